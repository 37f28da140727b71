//! The files in a zip or a tar, one after another.

use crate::{MAX_BYTES, Problem};
use std::cell::Cell;
use std::io::{self, Read, Seek};
use zip::{CompressionMethod, ZipArchive};

/// The most files in an archive, counting its pictures and sounds.
pub const MAX_FILES: usize = 200_000;
/// What a tar may spend between two files. Its reader holds all of that in memory.
const MAX_HEADER_BYTES: u64 = 1 << 20;

pub(crate) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub struct Archive<'a>(Kind<'a>);

enum Kind<'a> {
    Zip(ZipArchive<Box<dyn Seekable + 'a>>),
    Tar(Box<dyn Read + 'a>),
}

/// A file in an archive.
pub struct Entry<'e> {
    pub path: String,
    /// Its size as the archive states it, which may be wrong.
    pub size: u64,
    /// How many entries came before it, and how many there are. A tar does not say, so its total grows.
    pub place: [usize; 2],
    /// Its bytes, or why they cannot be had. They are unpacked only if they are read.
    pub bytes: Result<&'e mut dyn Read, Problem>,
}

impl Entry<'_> {
    /// All its bytes, or `None` if there are more than `most`.
    pub fn read(&mut self, most: usize) -> Result<Option<Vec<u8>>, Problem> {
        let (source, mut bytes) = (self.bytes.as_mut().map_err(|problem| problem.clone())?, Vec::new());
        if self.size > most as u64 {
            return Ok(None);
        }
        source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|_| Problem::DamagedFile(self.path.clone()))?;
        Ok(Some(bytes).filter(|bytes| bytes.len() <= most))
    }
}

type Visit<'v, E> = &'v mut dyn FnMut(Entry) -> Result<(), E>;

impl<'a> Archive<'a> {
    pub(crate) fn zip(file: Box<dyn Seekable + 'a>) -> Result<Self, Problem> {
        ZipArchive::new(file).map(|zip| Self(Kind::Zip(zip))).map_err(|_| Problem::Damaged)
    }

    pub(crate) fn tar(stream: Box<dyn Read + 'a>) -> Self {
        Self(Kind::Tar(stream))
    }

    /// Visits each file. Folders and links are left out.
    pub fn for_each<E: From<Problem>>(self, mut visit: impl FnMut(Entry) -> Result<(), E>) -> Result<(), E> {
        match self.0 {
            Kind::Zip(zip) => visit_zip(zip, &mut visit),
            Kind::Tar(stream) => visit_tar(stream, &mut visit),
        }
    }
}

/// The usual name of a packing that cannot be read.
fn unsupported(method: CompressionMethod) -> Option<String> {
    let named = [
        (CompressionMethod::DEFLATE64, "Deflate64"),
        (CompressionMethod::BZIP2, "bzip2"),
        (CompressionMethod::LZMA, "LZMA"),
        (CompressionMethod::ZSTD, "Zstandard"),
        (CompressionMethod::XZ, "xz"),
        (CompressionMethod::PPMD, "PPMd"),
    ];
    let name = named.iter().find(|(own, _)| *own == method).map_or_else(|| method.to_string(), |own| own.1.to_owned());
    (![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&method)).then_some(name)
}

/// A file of a zip that is looked up only once it is read.
enum ZipFile<'z, R: Read + Seek> {
    Unread(Option<&'z mut ZipArchive<R>>, usize),
    Open(Box<zip::read::ZipFile<'z, R>>),
}

impl<R: Read + Seek> Read for ZipFile<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Open(file) => file.read(buffer),
            Self::Unread(zip, index) => {
                *self = Self::Open(Box::new(zip.take().ok_or(io::ErrorKind::InvalidData)?.by_index(*index)?));
                self.read(buffer)
            }
        }
    }
}

fn visit_zip<E: From<Problem>>(mut zip: ZipArchive<impl Read + Seek>, visit: Visit<E>) -> Result<(), E> {
    let total = zip.len();
    if total > MAX_FILES {
        return Err(Problem::TooManyFiles.into());
    }
    for index in 0..total {
        let path = zip.name_for_index(index).and_then(Result::ok).ok_or(Problem::Damaged)?.into_owned();
        let listed = zip.by_index_data(index).map_err(|_| Problem::Damaged)?;
        let obstacle = match listed.encrypted() {
            true => Some(Problem::Password(path.clone())),
            false => unsupported(listed.compression())
                .map(|packing| Problem::UnsupportedPacking { path: path.clone(), packing }),
        };
        let size = listed.size();
        if !path.ends_with(['/', '\\']) {
            let mut file = ZipFile::Unread(Some(&mut zip), index);
            visit(Entry { path, size, place: [index, total], bytes: obstacle.map_or(Ok(&mut file), Err) })?;
        }
    }
    Ok(())
}

/// A stream that fails once it has given the bytes that it is allowed.
struct Limited<'l, R> {
    stream: R,
    allowed: &'l Cell<u64>,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.allowed.set(self.allowed.get().checked_sub(count as u64).ok_or(io::ErrorKind::InvalidData)?);
        Ok(count)
    }
}

fn visit_tar<E: From<Problem>>(mut stream: impl Read, visit: Visit<E>) -> Result<(), E> {
    let (allowed, mut total) = (Cell::new(MAX_HEADER_BYTES), 0_u64);
    let mut tar = tar::Archive::new(Limited { stream: &mut stream, allowed: &allowed });
    for (index, file) in tar.entries().map_err(|_| Problem::Damaged)?.enumerate() {
        let mut file = file.map_err(|_| Problem::Damaged)?;
        let size = file.size();
        total = total.max(file.raw_file_position()).saturating_add(size);
        if index == MAX_FILES {
            return Err(Problem::TooManyFiles.into());
        } else if total > MAX_BYTES {
            return Err(Problem::TooLarge.into());
        }
        allowed.set(size + MAX_HEADER_BYTES);
        if file.header().entry_type().is_file() {
            let path = String::from_utf8_lossy(&file.path_bytes()).into_owned();
            visit(Entry { path, size, place: [index, index + 1], bytes: Ok(&mut file) })?;
        }
    }
    // The checksum of gzip or bzip2 lies behind the tar's last block.
    io::copy(&mut stream.take(MAX_HEADER_BYTES), &mut io::sink()).map_err(|_| Problem::Damaged)?;
    Ok(())
}
