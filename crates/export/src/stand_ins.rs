//! Stand-ins for a campaign's files, for the add-ons that include them.

use crate::{Result, macros};
use skirmish_addon::{CAMPAIGN_KEY, name_key};
use skirmish_wml::preprocess::{File, Preprocessor, Tree};
use skirmish_wml::{Node, decode};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Adds a folder's files to a tree. A file that holds no markup is listed, but empty.
pub fn read_folder(folder: &Path, prefix: &str, tree: &mut Tree) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            read_folder(&path, &format!("{name}/"), tree)?;
        } else {
            let text = if name.ends_with(".cfg") { decode(&fs::read(&path)?).text } else { String::new() };
            tree.0.insert(name, text);
        }
    }
    Ok(())
}

/// For each file with macros or definitions, its path in the campaign and its stand-in.
pub fn of_campaign(tree: &Tree, id: &str, defines: &[&str], version: &str) -> Result<Vec<(String, String)>> {
    let folder = format!("campaigns/{id}/");
    let text = format!("{}{{core/macros}}{{{folder}}}", macros::preamble(version));
    let is_wanted = |path: &str| path.strip_prefix(&folder).is_some_and(|path| !path.starts_with("scenarios"));
    let mut files = BTreeMap::from([(format!("{folder}_main.cfg"), String::new())]);
    // A macro that is unclear is left out, so that a unit that calls it gets a note.
    for own in macros::export_all(tree, &text, defines, is_wanted, &[])?.into_values() {
        *files.entry(own.file).or_default() += if own.is_unclear { "" } else { &own.definition };
    }
    let mut game_files = tree;
    let mut reader = Preprocessor::new(&mut game_files);
    defines.iter().for_each(|symbol| reader.define(symbol));
    let markup = reader.read(File { path: "start", text: &text }).and_then(|()| reader.markup(&|_, _| true));
    let markup = markup.map_err(|refusal| format!("{refusal:?}"))?;
    let lists = markup.root.all("units").chain([&markup.root]);
    for (node, key) in lists.flat_map(|list| &list.children).filter_map(|node| Some((node, name_key(&node.tag)?))) {
        let mut stand_in = Node::new(&node.tag);
        stand_in.set(key, node.text(key));
        stand_in.set(CAMPAIGN_KEY, id);
        *files.entry(markup.place_of(node).file).or_default() += &format!("[{0}]\n{stand_in}[/{0}]\n", node.tag);
    }
    Ok(files.into_iter().filter_map(|(path, text)| Some((path.strip_prefix(&folder)?.to_owned(), text))).collect())
}
