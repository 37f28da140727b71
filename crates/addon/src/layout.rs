//! Finds the add-ons among some files, and puts each where the game would have it.

use crate::Addon;
use serde::{Deserialize, Serialize};
use skirmish_text::shorten;
use skirmish_wml::preprocess::{Preprocessor, Tree};
use std::collections::{BTreeMap, BTreeSet};

pub const ADDONS: &str = "~add-ons/";
/// The id of an add-on that lies in no folder and names none.
pub const NAMELESS: &str = "Add-on";
const MAX_PARTS: usize = 100;

/// One folder of the game's `add-ons`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub id: String,
    pub name: String,
    pub version: String,
}

impl Part {
    /// Its path in the game. Like every folder's path in this file, it ends in a slash.
    pub fn folder(&self) -> String {
        format!("{ADDONS}{}/", self.id)
    }
}

/// The outermost folders with a `_main.cfg`, or else the one that holds everything.
pub fn roots(tree: &Tree) -> Vec<String> {
    let mains = tree.0.keys().filter_map(|path| path.strip_suffix("_main.cfg"));
    let mut folders: Vec<_> = mains.filter(|folder| folder.is_empty() || folder.ends_with('/')).collect();
    folders.sort_unstable();
    folders.dedup_by(|inner, outer| inner.starts_with(*outer));
    if folders.is_empty() {
        let top = tree.0.keys().next().and_then(|path| path.split_inclusive('/').next());
        folders.push(
            top.filter(|top| top.ends_with('/') && tree.0.keys().all(|path| path.starts_with(top))).unwrap_or(""),
        );
    }
    folders.into_iter().take(MAX_PARTS).map(str::to_owned).collect()
}

/// Finds an add-on's id. A download often renames the folder, so the name under which the add-on includes its own
/// files is preferred to the folder's.
fn id_of(tree: &Tree, root: &str) -> String {
    let folder = root.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let main = tree.file(&format!("{root}_main.cfg"));
    let loose = tree.starting_with(root.to_owned()).filter(|_| main.is_none());
    let mut votes = BTreeMap::<&str, [usize; 2]>::new();
    for text in main.into_iter().chain(loose).map(|file| file.text) {
        let paths = ["add-ons/", "campaigns/"].into_iter().flat_map(|start| text.split(start).skip(1).take(1000));
        for path in paths.filter_map(|rest| rest.split(|c: char| c.is_whitespace() || "{}\"'".contains(c)).next()) {
            let (name, inside) = path.split_once('/').unwrap_or((path, ""));
            let own = format!("{root}{}", inside.trim_end_matches('/'));
            let exists = tree.0.contains_key(&own) || tree.starting_with(own + "/").next().is_some();
            let [found, hinted] = votes.entry(name).or_default();
            *found += usize::from(exists && !inside.is_empty());
            *hinted += usize::from(inside.starts_with("translations"));
        }
    }
    votes.retain(|name, _| !name.is_empty() && name.len() <= 100);
    let is_own = |name: &str, count: &[usize; 2]| *count != [0, 0] || folder.starts_with(name);
    let best = votes.iter().filter(|(name, count)| is_own(name, count)).max_by_key(|&(&name, &[found, hinted])| {
        (name == folder, folder.starts_with(name) && found > 0, hinted.min(1), found)
    });
    best.map(|(name, _)| *name).or(Some(folder).filter(|name| !name.is_empty())).unwrap_or(NAMELESS).to_owned()
}

fn describe(tree: &Tree, root: &str) -> Part {
    let id = id_of(tree, root);
    let file = ["_server.pbl", "_info.cfg"].into_iter().find_map(|name| tree.file(&format!("{root}{name}")));
    let mut no_files = &Tree::default();
    let mut reader = Preprocessor::new(&mut no_files);
    let markup = file.and_then(|file| reader.read(file).and_then(|()| reader.markup(&|_, tag| tag == "info")).ok());
    let markup = markup.unwrap_or_default();
    let info = markup.root.child("info").unwrap_or(&markup.root);
    let name = shorten(info.given("title").unwrap_or(&id), 60).replace('_', " ");
    Part { name, version: shorten(info.text("version"), 60), id }
}

/// Moves each add-on's files to the paths that they have in the game.
///
/// `invalid_text` has the paths of those files that were not valid text.
pub fn arrange(mut tree: Tree, invalid_text: &BTreeSet<String>) -> Addon {
    let mut addon = Addon { parts: Vec::new(), tree: Tree::default(), invalid_text: BTreeSet::new() };
    for root in roots(&tree) {
        let part = describe(&tree, &root);
        if addon.parts.iter().all(|other| other.id != part.id) {
            for (path, text) in tree.0.extract_if(root.clone().., |path, _| path.starts_with(&root)) {
                let moved = part.folder() + &path[root.len()..];
                addon.invalid_text.extend(invalid_text.contains(&path).then(|| moved.clone()));
                addon.tree.0.insert(moved, text);
            }
            addon.parts.push(part);
        }
    }
    addon
}
