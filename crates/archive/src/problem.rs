use skirmish_text::{Message, message, shorten};

/// Why a file cannot be unpacked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Damaged,
    /// One file in an archive is damaged. This is its path.
    DamagedFile(String),
    Password(String),
    /// An archive of another format, by its usual name.
    UnsupportedArchive(&'static str),
    /// A file in a zip is packed with something other than Deflate.
    UnsupportedPacking {
        path: String,
        packing: String,
    },
    PackedTooOften,
    /// A large zip lies inside another packing.
    InnerZip,
    TooLarge,
    TooManyFiles,
}

impl Problem {
    pub fn message(&self) -> Message {
        let cut = |path: &str| shorten(path, 160);
        match self {
            Self::Damaged => message!("The file is cut short or damaged, and cannot be unpacked."),
            Self::DamagedFile(path) => message!("The file “{path}” in the archive is damaged.", path = cut(path)),
            Self::Password(path) => {
                message!("The file “{path}” in the zip has a password. Unpack the zip first.", path = cut(path))
            }
            Self::UnsupportedArchive(format) => {
                message!("This is an archive in the format {format}, which cannot be read. Unpack it first.", format)
            }
            Self::UnsupportedPacking { path, packing } => message!(
                "The file “{path}” in the zip has the unusual packing {packing}. Unpack the zip first.",
                path = cut(path),
                packing
            ),
            Self::PackedTooOften => message!("The file is packed more than three times over."),
            Self::InnerZip => message!("This holds a zip of more than 256 MB. Unpack it first."),
            Self::TooLarge => message!("The file, or what it holds, is larger than 1 GB."),
            Self::TooManyFiles => message!("There are more than 200,000 files in it."),
        }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message().fmt(out)
    }
}

impl std::error::Error for Problem {}
