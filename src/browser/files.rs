//! What a user can hand to the page.

use web_sys::{File, FileSystemEntry};

#[derive(Clone, PartialEq)]
pub enum Given {
    File(File),
    DroppedFolder(FileSystemEntry),
    /// All the files under it.
    PickedFolder(Vec<File>),
    Text(String),
}

impl Given {
    pub fn files(files: Vec<File>) -> Vec<Self> {
        files.into_iter().map(Self::File).collect()
    }
}
