use crate::Problem;
use std::borrow::Cow;
use std::io::Read;

const MAX_BYTES: usize = 64 << 20;
const MAX_PACKINGS: usize = 3;

fn drain(packed: impl Read) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    packed.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|_| Problem::Damaged)?;
    Ok(bytes)
}

/// The text in a file, which is told by its first bytes and not by its name.
pub fn unpack(file: &[u8]) -> Result<String, Problem> {
    let mut bytes = Cow::Borrowed(file);
    for _ in 0..=MAX_PACKINGS {
        bytes = Cow::Owned(match &*bytes {
            large if large.len() > MAX_BYTES => return Err(Problem::TooLarge),
            [0x1f, 0x8b, ..] => drain(flate2::read::MultiGzDecoder::new(&*bytes))?,
            [b'B', b'Z', b'h', ..] => drain(bzip2::read::MultiBzDecoder::new(&*bytes))?,
            [b'P', b'K', 3, 4, ..] => return Err(Problem::Zip),
            blank if blank.trim_ascii().is_empty() => return Err(Problem::Empty),
            binary if binary.iter().take(1024).any(|&byte| byte == 0) => return Err(Problem::NotText),
            _ => {
                let text = String::from_utf8(bytes.into_owned());
                return Ok(text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()));
            }
        });
    }
    Err(Problem::PackedTooOften)
}
