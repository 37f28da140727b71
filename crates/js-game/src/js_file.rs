use js_sys::Uint8Array;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

/// Reads a file that stays in JavaScript's memory. Most of an add-on is pictures and music, which need no copy.
pub struct JsFile {
    bytes: Uint8Array,
    length: u64,
    at: u64,
}

impl JsFile {
    pub fn open(bytes: Uint8Array) -> BufReader<Self> {
        BufReader::new(Self { length: bytes.length().into(), bytes, at: 0 })
    }
}

impl Read for JsFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let [start, end] = [self.at, self.at.saturating_add(buffer.len() as u64)].map(|at| at.min(self.length) as u32);
        let count = (end - start) as usize;
        self.bytes.subarray(start, end).copy_to(&mut buffer[..count]);
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for JsFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(step) => self.length.checked_add_signed(step),
            SeekFrom::Current(step) => self.at.checked_add_signed(step),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
