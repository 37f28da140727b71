//! Picks the names and numbers out of the game's markup, and leaves its prose, art and scripts.

use skirmish_import::{drop_names, drop_prose, is_name_list};
use skirmish_wml::Node;
use skirmish_wml::preprocess::Markup;
use std::collections::BTreeSet;

#[rustfmt::skip]
const TYPE_KEYS: &[&str] = &[
    "id", "name", "race", "level", "cost", "hitpoints", "experience", "movement", "movement_type",
    "alignment", "advances_to", "attacks", "zoc", "num_traits", "ignore_race_traits", "inherit", "variation",
    "variation_id", "variation_name", "undead_variation", "abilities_list", "hide_help", "hatching_xp", "__remove",
    "gender", "generate_name", "upkeep", "vision", "jamming",
];
#[rustfmt::skip]
const TYPE_TAGS: &[&str] = &[
    "attack", "abilities", "defense", "resistance", "movement_costs", "trait", "advancement", "male", "female",
    "variation", "base_unit", "vision_costs",
];
#[rustfmt::skip]
const TERRAIN_KEYS: &[&str] = &[
    "id", "name", "string", "aliasof", "mvt_alias", "def_alias", "light", "min_light", "max_light",
    "heals", "gives_income", "recruit_onto", "recruit_from",
];
const UNITS_TAGS: &[&str] = &["unit_type", "movetype", "race", "trait", "resistance_defaults", "terrain_defaults"];
/// The tags of what a player can choose to play.
pub(crate) const PLAYABLE: [&str; 6] = ["era", "campaign", "modification", "resource", "multiplayer", "scenario"];

/// The key that names a definition.
pub fn name_key(tag: &str) -> Option<&'static str> {
    match tag {
        "unit_type" | "race" => Some("id"),
        "movetype" => Some("name"),
        "terrain_type" => Some("string"),
        _ => None,
    }
}

/// Whether the parser should keep a tag. Animations and scenarios are most of an add-on, and are not needed.
pub(crate) fn is_kept(parent: &str, tag: &str) -> bool {
    match (parent, tag) {
        ("", _) => {
            matches!(tag, "units" | "terrain_type" | "event") || PLAYABLE.contains(&tag) || UNITS_TAGS.contains(&tag)
        }
        ("scenario" | "multiplayer", _) => false,
        (_, "animation" | "defend" | "death" | "message" | "ai" | "about" | "lua" | "options") => false,
        _ => !tag.ends_with("_anim") && !tag.ends_with("frame"),
    }
}

/// Keeps only what affects play of a `[units]`, of one of its children or of a `[terrain_type]`.
pub fn rules_in(mut node: Node) -> Node {
    let (keys, tags): (&[&str], &[&str]) = match &*node.tag {
        "units" => (&[], UNITS_TAGS),
        "unit_type" | "male" | "female" | "variation" => (TYPE_KEYS, TYPE_TAGS),
        "movetype" => (&["name"], &["defense", "resistance", "movement_costs", "vision_costs"]),
        "race" => (&["id", "plural_name", "num_traits", "ignore_global_traits", "undead_variation"], &["trait"]),
        "terrain_type" => (TERRAIN_KEYS, &[]),
        _ => {
            drop_prose(&mut node);
            return node;
        }
    };
    let is_race = &*node.tag == "race";
    node.retain_keys(|key| keys.contains(&key) || is_race && is_name_list(key));
    drop_names(&mut node);
    // Of each of a movetype's tables, the game reads only the first.
    let (is_movetype, mut seen) = (&*node.tag == "movetype", BTreeSet::new());
    let is_read = |child: &Node| tags.contains(&&*child.tag) && (!is_movetype || seen.insert(child.tag.clone()));
    node.children = std::mem::take(&mut node.children).into_iter().filter(is_read).map(rules_in).collect();
    node
}

/// Removes the keys with which the preprocessor marks places and flaws.
pub fn remove_marks(node: &mut Node) {
    node.retain_keys(Markup::is_written);
    node.children.iter_mut().for_each(remove_marks);
}
