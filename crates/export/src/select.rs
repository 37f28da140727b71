//! What is exported of the game's expanded markup.

use skirmish_addon::rules_in;
use skirmish_import::Hero;
use skirmish_rules::Ruleset;
use skirmish_wml::Node;

pub fn rules(root: &Node) -> Node {
    let mut rules = Node::default();
    rules.children.extend(root.all("terrain_type").chain(root.all("units")).cloned().map(rules_in));
    rules.children.retain(|node| !node.children.is_empty() || &*node.tag != "units");
    rules
}

/// Gives each egg the key `hatching_xp`, with the XP that its own event sets when its turn starts beside an enemy.
pub fn with_hatching(mut root: Node) -> Node {
    for kind in root.children.iter_mut().flat_map(|units| &mut units.children) {
        let event = kind.all("event").find(|event| event.text("id") == "ant_egg_hatch_turn");
        let xp = event.and_then(|event| event.child("for")?.child("do")?.child("set_variable")?.int("value"));
        xp.inspect(|xp| kind.set("hatching_xp", &xp.to_string()));
    }
    root
}

/// A `[difficulty]` with the definitions in which another difficulty differs from the usual one.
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
pub fn heroes(root: &Node, core: &Ruleset) -> Vec<Hero> {
    fn gather(node: &Node, side: &str, found: &mut Vec<Hero>) {
        let (name, side) = (node.text("name"), node.given("side").unwrap_or(side));
        let is_unit = ["side", "leader", "unit"].contains(&&*node.tag) && node.given("id").is_some();
        let is_named =
            !name.is_empty() && !name.contains('$') && !node.text("type").contains('$') && node.given("type").is_some();
        if is_unit && is_named && (side == "1" || node.is("unrenamable")) && !found.iter().any(|hero| hero.name == name)
        {
            found.push(Hero { name: name.to_owned(), unit: node.clone() });
        }
        node.children.iter().for_each(|child| gather(child, side, found));
    }
    let mut found = Vec::new();
    gather(root, "1", &mut found);
    let kinds = || root.all("units").flat_map(|units| units.all("unit_type"));
    found.retain(|hero| {
        core.unit_named(&hero.name).is_none()
            && !kinds().any(|kind| skirmish_text::same_name(kind.text("id"), &hero.name))
    });
    found
}
