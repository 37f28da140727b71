//! Unpacks gzip, bzip2, zip and tar. A file's format is told by its first bytes, never by its name.
//!
//! ```
//! use skirmish_archive::{Unpacked, open};
//!
//! let Unpacked::File(file) = open(std::io::Cursor::new("plain"))? else { panic!() };
//! assert_eq!(file.read(100)?.unwrap(), b"plain");
//! # Ok::<(), skirmish_archive::Problem>(())
//! ```

mod archive;
mod problem;

pub use archive::{Archive, Entry, MAX_FILES};
pub use problem::Problem;

use archive::Seekable;
use std::io::{Cursor, Read, Seek, SeekFrom};

/// The largest file that is opened, and the most that the files in a tar may add up to.
pub const MAX_BYTES: u64 = 1 << 30;
/// How many layers of gzip and bzip2 a file may have. A browser's download sometimes adds one.
const MAX_LAYERS: usize = 3;
/// A zip inside gzip or bzip2 has to be held in memory.
const MAX_INNER_ZIP: usize = 256 << 20;
/// One block of a tar, which is enough to tell every format.
const HEAD_BYTES: u64 = 512;

/// What is left of a file once its layers of gzip and bzip2 are taken off.
pub enum Unpacked<'a> {
    File(File<'a>),
    Archive(Archive<'a>),
}

/// A single file, which is unpacked only as it is read.
pub struct File<'a> {
    head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
}

enum Format {
    Gzip,
    Bzip2,
    Zip,
    Tar,
    /// An archive that cannot be read, by its usual name.
    Unsupported(&'static str),
    Other,
}

impl<'a> File<'a> {
    fn new(mut rest: Box<dyn Read + 'a>) -> Result<Self, Problem> {
        let mut head = Vec::new();
        rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(|_| Problem::Damaged)?;
        Ok(Self { head, rest })
    }

    fn format(&self) -> Format {
        match &self.head[..] {
            head if head.get(257..263).is_some_and(|mark| mark == b"ustar\0" || mark == b"ustar ") => Format::Tar,
            [0x1f, 0x8b, ..] => Format::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Format::Bzip2,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => Format::Zip,
            [b'7', b'z', 0xbc, 0xaf, ..] => Format::Unsupported("7z"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Format::Unsupported("RAR"),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Format::Unsupported("xz"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Format::Unsupported("Zstandard"),
            _ => Format::Other,
        }
    }

    fn reader(self) -> Box<dyn Read + 'a> {
        Box::new(Cursor::new(self.head).chain(self.rest))
    }

    /// Its first few hundred bytes.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// All its bytes, or `None` if there are more than `most`.
    pub fn read(self, most: usize) -> Result<Option<Vec<u8>>, Problem> {
        let mut bytes = Vec::new();
        self.reader().take(most as u64 + 1).read_to_end(&mut bytes).map_err(|_| Problem::Damaged)?;
        Ok(Some(bytes).filter(|bytes| bytes.len() <= most))
    }
}

/// Opens a file. A zip is read in place, so its pictures and music need not be in memory.
pub fn open<'a>(mut file: impl Read + Seek + 'a) -> Result<Unpacked<'a>, Problem> {
    let size = file.seek(SeekFrom::End(0)).map_err(|_| Problem::Damaged)?;
    if size > MAX_BYTES {
        return Err(Problem::TooLarge);
    }
    file.rewind().map_err(|_| Problem::Damaged)?;
    if matches!(File::new(Box::new(&mut file))?.format(), Format::Zip) {
        return Archive::zip(Box::new(file)).map(Unpacked::Archive);
    }
    file.rewind().map_err(|_| Problem::Damaged)?;
    open_stream(file)
}

/// Like [`open`], for a file that can be read only from start to end, such as an [`Entry`].
pub fn open_stream<'a>(stream: impl Read + 'a) -> Result<Unpacked<'a>, Problem> {
    let mut stream: Box<dyn Read + 'a> = Box::new(stream);
    for _ in 0..=MAX_LAYERS {
        let file = File::new(stream)?;
        stream = match file.format() {
            Format::Gzip => Box::new(flate2::read::MultiGzDecoder::new(file.reader())),
            Format::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(file.reader())),
            Format::Zip => {
                let zip: Box<dyn Seekable> = Box::new(Cursor::new(file.read(MAX_INNER_ZIP)?.ok_or(Problem::InnerZip)?));
                return Archive::zip(zip).map(Unpacked::Archive);
            }
            Format::Tar => return Ok(Unpacked::Archive(Archive::tar(file.reader()))),
            Format::Unsupported(name) => return Err(Problem::UnsupportedArchive(name)),
            Format::Other => return Ok(Unpacked::File(file)),
        };
    }
    Err(Problem::PackedTooOften)
}
