//! Sums up the source of all the crates, so that the page and `game.js` can tell whether they were built together.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn add(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        entries(path)?.iter().try_for_each(|inner| add(inner, hasher))
    } else {
        fs::read(path).map(|bytes| bytes.hash(hasher))
    }
}

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in entries(Path::new(".."))?.iter().map(|folder| folder.join("src")).filter(|source| source.is_dir()) {
        println!("cargo::rerun-if-changed={}", source.display());
        add(&source, &mut hasher)?;
    }
    println!("cargo::rustc-env=SOURCE_HASH={:016x}", hasher.finish());
    Ok(())
}
