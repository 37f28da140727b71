//! The contents of `data/art.json`, which names the game's picture for each unit type and holds the sides' colours.

use serde_json::{Value, json};
use skirmish_addon::{TypeArt, art_in, art_of_types};
use skirmish_import::Hero;
use skirmish_wml::Node;
use std::collections::BTreeMap;

/// The pictures of the types in some expanded markup.
pub fn of_types(root: &Node) -> BTreeMap<String, TypeArt> {
    art_of_types(root.all("units").flat_map(|units| units.all("unit_type")).map(art_in).collect())
}

/// The same, with an entry for each hero who is shown in a gender or a variation of their type.
pub fn of_campaign(root: &Node, heroes: &[Hero], core: &BTreeMap<String, TypeArt>) -> BTreeMap<String, TypeArt> {
    let mut types = of_types(root);
    for Hero { name, unit } in heroes {
        let (id, variation) = (unit.text("type"), unit.text("variation"));
        let form = if unit.text("gender") == "female" { format!("{variation}/female") } else { variation.to_owned() };
        let sprite = types.get(id).or(core.get(id)).and_then(|art| art.sprites.get(&form)).filter(|_| !form.is_empty());
        if let Some(sprite) = sprite.cloned() {
            let sprites = [(String::new(), sprite)].into();
            types.insert(name.clone(), TypeArt { sprites, base: Some(id.to_owned()), ..TypeArt::default() });
        }
    }
    types
}

/// The colour ranges and the palettes of `team-colors.cfg`, each as a list of colours under its name.
pub fn colors(root: &Node) -> Value {
    let ranges = root.all("color_range").map(|range| (range.text("id"), range.text("rgb")));
    let palettes = root.all("color_palette").flat_map(Node::pairs);
    json!({ "ranges": BTreeMap::from_iter(ranges), "palettes": BTreeMap::from_iter(palettes) })
}
