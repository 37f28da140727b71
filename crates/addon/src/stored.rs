//! An add-on as a browser keeps it: a mark, a version, and its text in gzip.

use crate::addon::MAX_TEXT;
use crate::layout::Part;
use crate::{Addon, Problem};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use skirmish_wml::preprocess::Tree;
use std::collections::BTreeSet;
use std::io::Read;

const MARK: &[u8] = b"skirmish add-on";
/// Version 1 lacks the list of the files that are not valid text.
const VERSION: u8 = 2;
/// This leaves room for the paths, and for invalid bytes, each of which is replaced by three.
const MAX_BYTES: usize = 4 * MAX_TEXT;

impl Addon {
    pub fn to_stored(&self) -> Vec<u8> {
        let packer = GzEncoder::new([MARK, &[VERSION]].concat(), Compression::new(3));
        let packer = postcard::to_io(&(&self.parts, &self.tree.0, &self.invalid_text), packer);
        packer.ok().and_then(|packer| packer.finish().ok()).expect("writing to memory cannot fail")
    }

    pub fn from_stored(stored: &[u8]) -> Result<Self, Problem> {
        let (version, packed) = match stored.strip_prefix(MARK) {
            Some([version @ 1..=VERSION, packed @ ..]) => (*version, packed),
            Some([version, ..]) => return Err(Problem::StoredVersion(*version)),
            _ => return Err(Problem::DamagedStore),
        };
        let mut bytes = Vec::new();
        GzDecoder::new(packed).take(MAX_BYTES as u64).read_to_end(&mut bytes).map_err(|_| Problem::DamagedStore)?;
        let ((parts, files), rest): ((Vec<Part>, _), _) =
            postcard::take_from_bytes(&bytes).map_err(|_| Problem::DamagedStore)?;
        let invalid_text = match version {
            1 => BTreeSet::new(),
            _ => postcard::from_bytes(rest).map_err(|_| Problem::DamagedStore)?,
        };
        (!parts.is_empty()).then_some(Self { parts, tree: Tree(files), invalid_text }).ok_or(Problem::DamagedStore)
    }
}
