//! Files by their paths, and the order in which the game reads a folder.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

pub trait Files<'a> {
    /// The files that an include of this path reads, in order, or `None` if there is no such file or folder.
    fn find(&mut self, path: &str) -> Option<Vec<File<'a>>>;

    /// Whether there is such a file or folder, for `#ifhave`. `None` if that cannot be known.
    fn has(&mut self, path: &str) -> Option<bool> {
        Some(self.find(path).is_some())
    }

    /// Is called for each file as it is read.
    fn opened(&mut self, _file: File<'a>) {}
}

/// Texts by their paths, which are joined by `/`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree(pub BTreeMap<String, String>);

impl Tree {
    pub fn file(&self, path: &str) -> Option<File<'_>> {
        self.0.get_key_value(path).map(|(path, text)| File { path, text })
    }

    /// The files whose paths start with this text, in alphabetical order.
    pub fn starting_with(&self, start: String) -> impl Iterator<Item = File<'_>> {
        let files = self.0.range(start.clone()..).map(|(path, text)| File { path, text });
        files.take_while(move |file| file.path.starts_with(&start))
    }

    /// The files that an include reads. A folder stands for its `_main.cfg`, or else for its `.cfg` files and its
    /// subfolders' `_main.cfg`.
    pub fn included(&self, path: &str) -> Option<Vec<File<'_>>> {
        if let Some(file) = self.file(path).or_else(|| self.file(&format!("{path}/_main.cfg"))) {
            return Some(vec![file]);
        }
        let mut inside = self.starting_with(format!("{path}/")).peekable();
        inside.peek()?;
        let is_read = |file: &File| match file.path[path.len() + 1..].split_once('/') {
            Some((folder, name)) => name == "_main.cfg" && !["images", "sounds"].contains(&folder),
            None => file.path.ends_with(".cfg"),
        };
        let mut files: Vec<_> = inside.filter(is_read).collect();
        files.sort_by_key(|file| (file.path.ends_with("/_final.cfg"), !file.path.ends_with("/_initial.cfg")));
        Some(files)
    }
}

impl<'a> Files<'a> for &'a Tree {
    fn find(&mut self, path: &str) -> Option<Vec<File<'a>>> {
        self.included(path)
    }
}
