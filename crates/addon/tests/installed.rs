//! Needs an installed game, so `scripts/test-game` runs it.

use skirmish_addon::{Addon, Library};
use skirmish_combat::rules::{Campaign, Layer, Profile};
use std::path::{Path, PathBuf};
use std::{env, fs};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn exported(campaign: &Campaign) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data").join(campaign.file())).unwrap()
}

/// The generator has the game expand them, with the core's real macros.
#[test]
#[ignore = "needs the game"]
fn each_campaign_read_as_an_addon_has_the_exported_types() {
    let campaigns = Path::new(&env::var("WESNOTH_FOLDER").expect("run scripts/test-game")).join("data/campaigns");
    for campaign in Campaign::all() {
        let files = files_in(&campaigns.join(&campaign.id)).into_iter().map(|file| {
            let path = file.strip_prefix(&campaigns).unwrap().to_string_lossy().into_owned();
            let bytes = if Addon::is_text(&path) { fs::read(file).unwrap() } else { Vec::new() };
            (path, bytes)
        });
        let addon = Addon::from_files(files).unwrap();
        let mut library = Library::new(skirmish_data::core_catalog(), [&addon]);
        library.wanted_campaigns().into_iter().for_each(|other| library.add_campaign(other, &exported(other)).unwrap());
        let contents = library.contents(&addon, &mut |_| {}).unwrap();
        let notes: Vec<_> = contents.notes.iter().map(ToString::to_string).collect();
        println!("{}: {} types, notes {notes:#?}", campaign.id, contents.units.len());

        let json: serde_json::Value = serde_json::from_str(&exported(campaign)).unwrap();
        let outline = |layer: &Layer| -> Vec<_> {
            let kinds = layer.units.iter().filter(|kind| kind.base.is_none());
            let rules = skirmish_data::core_rules().with(layer.clone());
            let profile = |kind| Profile::of_type(kind, Default::default(), &rules, 100);
            let numbers = |own: Profile| (own.max_hp, own.max_xp, own.level, own.movetype, own.weapons, own.abilities);
            kinds.map(|kind| (kind.id.clone(), kind.variation.clone(), numbers(profile(kind)))).collect()
        };
        assert_eq!(outline(&contents.layer), outline(&serde_json::from_value(json).unwrap()), "{}", campaign.id);
    }
}
