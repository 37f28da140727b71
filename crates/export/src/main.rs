//! Writes the core, its macros, the campaigns and the names of the game's files and pictures to `data/`.
//!
//! `scripts/update-roster` runs it as `skirmish-export GAME GAME_FOLDER VERSION`.

mod art;
mod core;
mod file_list;
mod macros;
mod select;
mod stand_ins;

use serde_json::{Value, json};
use skirmish_addon::TypeArt;
use skirmish_import::{Catalog, TypeReader};
use skirmish_rules::Campaign;
use skirmish_wml::Node;
use skirmish_wml::preprocess::Tree;
use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, process::Command};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A file with its macros expanded by the game itself.
fn expand(game: &str, file: &Path, defines: &str) -> Result<Node> {
    let scratch = tempfile::tempdir()?;
    let mut command = Command::new(game);
    command.env("HOME", scratch.path()).arg("--no-log-to-file").arg("--preprocess").arg(file).arg(scratch.path());
    command.args(["--preprocess-defines", defines]).output()?;
    let text = fs::read_to_string(scratch.path().join(file.file_name().unwrap_or_default()))?;
    Ok(skirmish_wml::parse(&text).map_err(|error| format!("{}: {error:?}", file.display()))?)
}

/// Writes JSON with a line for each item of each list, so that its diffs are easy to read.
fn lines(json: &Value) -> String {
    let field = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) => {
            format!("\"{key}\":[\n{}\n]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n"))
        }
        None => format!("\"{key}\":{value}"),
    };
    format!("{{{}}}\n", json.as_object().into_iter().flatten().map(field).collect::<Vec<_>>().join(",\n"))
}

/// Writes a campaign's file, and returns the campaign with its entry for `data/art.json`.
fn export_campaign(
    game: &str,
    folder: &Path,
    files: &core::GameFiles,
    core: &Catalog,
    core_art: &BTreeMap<String, TypeArt>,
    credit: &str,
) -> Result<Option<(Campaign, Value)>> {
    let main = folder.join("_main.cfg");
    let Some(header) = expand(game, &main, "NORMAL")?.child("campaign").cloned() else { return Ok(None) };
    let at = |level: &str| expand(game, &main, &format!("{},{level}", header.text("define")));
    let levels: Vec<&str> = header.all("difficulty").map(|level| level.text("define")).collect();
    let usual = levels.iter().copied().find(|&level| level == "NORMAL").or(levels.first().copied()).unwrap_or("NORMAL");
    let whole = at(usual)?;
    let mut root = select::rules(&whole);
    let catalog = core.clone().with(&root);
    let mut reader = TypeReader::of_own_types(&catalog);
    let heroes = select::heroes(&whole, core.core_rules());
    reader.add_heroes(&heroes);
    let mut layer = reader.into_layer();
    layer.set_source(header.text("name"));
    let mut json = layer.to_json();
    for level in levels.into_iter().filter(|&level| level != usual) {
        root.children.extend(select::changes(&root, select::rules(&at(level)?), level));
    }
    json["credit"] = credit.into();
    json["wml"] = root.to_string().split_inclusive("[/unit_type]\n").collect();
    let id = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    json["files"] =
        serde_json::to_value(stand_ins::of_campaign(files.tree, &id, &[header.text("define"), usual], files.version)?)?;
    let campaign = Campaign { id, name: header.text("name").to_owned(), define: header.text("define").to_owned() };
    fs::write(Path::new("data").join(campaign.file()), lines(&json))?;
    let types = art::of_campaign(&whole, &heroes, core_art);
    let art = json!({ "name": campaign.name, "folder": format!("campaigns/{}", campaign.id), "types": types });
    Ok(Some((campaign, art)))
}

fn main() -> Result<()> {
    let [_, game, folder, version] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("run scripts/update-roster".into());
    };
    let credit = format!(
        "Names and numbers from Battle for Wesnoth {version}, by its contributors, GPL-2.0-or-later. \
         Written by scripts/update-roster."
    );
    let data = Path::new(folder).join("data");
    let core = |file| expand(game, &data.join("core").join(file), "NORMAL");
    let (terrains, units) = (core("terrain.cfg")?, select::with_hatching(core("units.cfg")?));
    let text = format!("# {credit}\n{}{}", select::rules(&terrains), select::rules(&units));
    let mut tree = Tree::default();
    stand_ins::read_folder(&data, "", &mut tree)?;
    fs::write("data/macros.cfg", format!("# {credit}\n{}", macros::core(&tree, version)?))?;
    fs::write("data/files.txt", format!("# {credit}\n{}", file_list::lines(&tree)))?;
    fs::write("data/core.cfg", &text)?;
    let files = core::GameFiles { tree: &tree, version };
    let rules = files.core_rules(&skirmish_wml::parse(&text).map_err(|error| format!("{error:?}"))?)?;
    let mut json = rules.to_json();
    json["credit"] = credit[..].into();
    fs::write("data/core.json", lines(&json))?;
    println!("data/core.json: {} unit types and variations", rules.units.len());

    let catalog = Catalog::of_core(&text, &rules)?;
    let mut folders: Vec<_> = fs::read_dir(data.join("campaigns"))?.flatten().map(|entry| entry.path()).collect();
    folders.sort();
    fs::create_dir_all("data/campaigns")?;
    let (mut list, core_art) = (Vec::new(), art::of_types(&units));
    let mut sources = vec![json!({ "name": "", "folder": "core", "types": core_art })];
    for folder in folders {
        if let Some((campaign, art)) = export_campaign(game, &folder, &files, &catalog, &core_art, &credit)? {
            list.push(serde_json::to_string(&campaign)?);
            sources.push(art);
        }
    }
    let art = json!({ "credit": credit, "colors": art::colors(&core("team-colors.cfg")?), "sources": sources });
    fs::write("data/art.json", lines(&art))?;
    println!("data/campaigns: {} campaigns", list.len());
    Ok(fs::write("data/campaigns.json", format!("[\n{}\n]\n", list.join(",\n")))?)
}
