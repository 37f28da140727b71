//! An add-on as a browser keeps it: a mark, a version, and its text in gzip.

use crate::addon::MAX_TEXT;
use crate::layout::Part;
use crate::{Addon, Problem};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use skirmish_wml::preprocess::Tree;
use std::io::Read;

const MARK: &[u8] = b"skirmish add-on";
const VERSION: u8 = 1;
/// Latin-1 doubles in UTF-8, and the paths come on top.
const MAX_BYTES: usize = 4 * MAX_TEXT;

impl Addon {
    pub fn to_stored(&self) -> Vec<u8> {
        let packer = GzEncoder::new([MARK, &[VERSION]].concat(), Compression::new(3));
        let packed = postcard::to_io(&(&self.parts, &self.tree.0), packer).ok().and_then(|packer| packer.finish().ok());
        packed.expect("writing to memory cannot fail")
    }

    pub fn from_stored(stored: &[u8]) -> Result<Self, Problem> {
        let packed = match stored.strip_prefix(MARK) {
            Some([VERSION, packed @ ..]) => packed,
            Some([version, ..]) => return Err(Problem::StoredVersion(*version)),
            _ => return Err(Problem::DamagedStore),
        };
        let mut bytes = Vec::new();
        GzDecoder::new(packed).take(MAX_BYTES as u64).read_to_end(&mut bytes).map_err(|_| Problem::DamagedStore)?;
        let (parts, files): (Vec<Part>, _) = postcard::from_bytes(&bytes).map_err(|_| Problem::DamagedStore)?;
        (!parts.is_empty()).then_some(Self { parts, tree: Tree(files) }).ok_or(Problem::DamagedStore)
    }
}
