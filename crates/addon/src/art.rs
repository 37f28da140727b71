//! Finds which picture each unit type and weapon has. The page's `web/art/` draws them.

use crate::Problem;
use serde::Serialize;
use skirmish_archive::{Unpacked, open};
use skirmish_import::Catalog;
use skirmish_rules::{Layer, Ruleset};
use skirmish_wml::Node;
use std::collections::BTreeMap;
use std::io::{Read, Seek};

const ART_KEYS: [&str; 9] =
    ["id", "image", "flag_rgb", "variation", "variation_id", "inherit", "name", "range", "icon"];
const ART_TAGS: [&str; 5] = ["attack", "male", "female", "variation", "base_unit"];

/// The pictures of one unit type. Each is a path, perhaps followed by image path functions such as `~FL()`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TypeArt {
    /// The key is a variation's id, which is empty for the type itself. A female form adds `/female`.
    pub sprites: BTreeMap<String, String>,
    /// The key is a weapon's name and range, as in `sword/melee`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub icons: BTreeMap<String, String>,
    /// The shades that stand for the side's colour, where they are not the usual magenta.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flag_rgb: Option<String>,
    /// A `[base_unit]` that is defined elsewhere. It has the pictures that are missing here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
}

/// Copies only those parts of a `[unit_type]` that decide its pictures.
pub fn art_in(node: &Node) -> Node {
    let mut art = Node::new(&node.tag);
    node.pairs().filter(|(key, _)| ART_KEYS.contains(key)).for_each(|(key, value)| art.set(key, value));
    art.children.extend(node.children.iter().filter(|child| ART_TAGS.contains(&&*child.tag)).map(art_in));
    art
}

fn type_art(catalog: &Catalog, id: &str) -> TypeArt {
    let whole = catalog.inherited(id).unwrap_or_default();
    let base = catalog.bases(id).last().and_then(|last| last.child("base_unit")?.given("id"));
    let flag_rgb = whole.given("flag_rgb").map(str::to_owned);
    let mut art = TypeArt { flag_rgb, base: base.map(str::to_owned), ..TypeArt::default() };
    for variation in [""].into_iter().chain(whole.all("variation").filter_map(|own| own.given("variation_id"))) {
        for (gender, key) in [("male", variation.to_owned()), ("female", format!("{variation}/female"))] {
            let form = catalog.form(id, gender, variation).unwrap_or_default();
            let is_new = |image: &&str| art.sprites.get(variation).is_none_or(|male| male != image);
            if let Some(image) = form.given("image").filter(is_new) {
                art.sprites.insert(key, image.to_owned());
            }
            for (attack, icon) in form.all("attack").filter_map(|attack| Some((attack, attack.given("icon")?))) {
                let key = format!("{}/{}", attack.text("name"), attack.text("range"));
                art.icons.entry(key).or_insert_with(|| icon.to_owned());
            }
        }
    }
    art
}

/// The pictures of some `[unit_type]`s, by their ids. Pass each type through [`art_in`] first.
pub fn art_of_types(types: Vec<Node>) -> BTreeMap<String, TypeArt> {
    let ids: Vec<String> = types.iter().map(|kind| kind.text("id").to_owned()).collect();
    let (mut root, mut units) = (Node::default(), Node::new("units"));
    units.children = types;
    root.children.push(units);
    let catalog = Catalog::over(&Ruleset::of(Layer::default())).with(&root);
    ids.into_iter().map(|id| (id.clone(), type_art(&catalog, &id))).collect()
}

/// Hands over each file of an archive that `room_for` asks for, unless it has more bytes than that allows.
pub fn extract_files(
    mut file: impl Read + Seek,
    room_for: impl Fn(&str) -> Option<usize>,
    take: impl Fn(&str, &[u8]),
) -> Result<(), Problem> {
    let Unpacked::Archive(archive) = open(&mut file)? else { return Ok(()) };
    archive.for_each(|mut entry| {
        // A damaged picture is only left out.
        if let Some(Ok(Some(bytes))) = room_for(&entry.path).map(|room| entry.read(room)) {
            take(&entry.path, &bytes);
        }
        Ok(())
    })
}
