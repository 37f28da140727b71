//! The text of `data/files.txt`, by which `#ifhave` knows the game's files.

use skirmish_wml::preprocess::Tree;
use std::collections::BTreeMap;

/// A line for each folder: its path, and the names of its files, parted by tabs.
pub fn lines(tree: &Tree) -> String {
    let mut folders = BTreeMap::<&str, String>::new();
    // The core's music is a package of its own, which may not be installed.
    for path in tree.0.keys().filter(|path| !path.starts_with("core/music")) {
        for (end, _) in path.match_indices('/') {
            folders.entry(&path[..end]).or_default();
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        folders.entry(folder).or_default().extend(["\t", name]);
    }
    folders.into_iter().map(|(folder, names)| format!("{folder}{names}\n")).collect()
}
