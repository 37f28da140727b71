//! Which files the game's own `data` folder has, for `#ifhave`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Each line is a folder's path and the names of its files, parted by tabs. The first line is a credit.
const LIST: &str = include_str!("../../../data/files.txt");

/// Whether the game has a file or a folder. `None` for music, which an installation may come without.
pub fn game_has(path: &str) -> Option<bool> {
    static FOLDERS: LazyLock<BTreeMap<&str, &str>> =
        LazyLock::new(|| LIST.lines().skip(1).map(|line| line.split_once('\t').unwrap_or((line, ""))).collect());
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_file = FOLDERS.get(folder).is_some_and(|names| names.split('\t').any(|own| own == name));
    (!path.starts_with("core/music")).then(|| is_file || FOLDERS.contains_key(path))
}
