//! The names and numbers in the game's markup, without its prose, art and scripts.

use skirmish_board::{Hero, without_prose};
use skirmish_wml::Node;

const TYPE_KEYS: &str = "id name race level cost hitpoints experience movement movement_type alignment advances_to \
    attacks zoc num_traits ignore_race_traits inherit variation variation_id variation_name undead_variation";
const TYPE_TAGS: &str =
    "attack abilities defense resistance movement_costs trait advancement male female variation base_unit";
const TERRAIN_KEYS: &str = "id name string aliasof mvt_alias def_alias light min_light max_light heals gives_income \
    recruit_onto recruit_from";

fn pick(node: &Node) -> Option<Node> {
    let (keys, tags) = match &*node.tag {
        "units" => ("", "unit_type movetype race trait"),
        "unit_type" | "male" | "female" | "variation" => (TYPE_KEYS, TYPE_TAGS),
        "movetype" => ("name", "defense resistance movement_costs"),
        "race" => ("id plural_name num_traits ignore_global_traits undead_variation", "trait"),
        "terrain_type" => (TERRAIN_KEYS, ""),
        _ => return Some(without_prose(node)),
    };
    let mut picked = node.clone();
    picked.retain_keys(|key| keys.split(' ').any(|kept| kept == key));
    picked.children =
        node.children.iter().filter(|child| tags.split(' ').any(|tag| tag == &*child.tag)).filter_map(pick).collect();
    (!picked.children.is_empty() || &*node.tag != "units").then_some(picked)
}

pub fn rules(root: &Node) -> Node {
    let mut rules = Node::default();
    rules.children.extend(root.all("terrain_type").chain(root.all("units")).filter_map(pick));
    rules
}

/// What another difficulty has that the usual one lacks.
pub fn changes(usual: &Node, mut other: Node, level: &str) -> Option<Node> {
    for units in &mut other.children {
        units.children.retain(|item| !usual.all("units").any(|known| known.children.contains(item)));
    }
    other.children.retain(|units| !units.children.is_empty());
    other.tag = "difficulty".into();
    other.set("define", level);
    (!other.children.is_empty()).then_some(other)
}

/// The player's leaders and the named units that join the player's side, as each first appears.
pub fn heroes(root: &Node) -> Vec<Hero> {
    fn gather(node: &Node, side: &str, found: &mut Vec<Hero>) {
        let (name, side) = (node.text("name"), node.given("side").unwrap_or(side));
        let is_unit = ["side", "leader", "unit"].contains(&&*node.tag) && node.given("id").is_some();
        let is_named =
            !name.is_empty() && !name.contains('$') && !node.text("type").contains('$') && node.given("type").is_some();
        if is_unit && is_named && (side == "1" || node.is("unrenamable")) && !found.iter().any(|hero| hero.name == name)
        {
            found.push(Hero { name: name.to_owned(), unit: without_prose(node) });
        }
        node.children.iter().for_each(|child| gather(child, side, found));
    }
    let mut found = Vec::new();
    gather(root, "1", &mut found);
    let kinds = || root.all("units").flat_map(|units| units.all("unit_type"));
    found.retain(|hero| {
        skirmish_combat::Ruleset::core().unit_named(&hero.name).is_none()
            && !kinds().any(|kind| skirmish_text::same_name(kind.text("id"), &hero.name))
    });
    found
}
