//! Finds the events that may affect a unit. Events are never run, so such a unit gets a note.

use skirmish_rules::{Layer, Note, Profile};
use skirmish_text::shorten;
use skirmish_wml::Node;
use std::collections::{BTreeMap, BTreeSet};

const IN_A_FIGHT: [&str; 8] = [
    "attack",
    "attack end",
    "attacker hits",
    "attacker misses",
    "defender hits",
    "defender misses",
    "last breath",
    "die",
];
const RULE_KEYS: [&str; 6] =
    ["special", "special_id", "special_active", "special_id_active", "ability", "ability_id_active"];
const MAX_EVENTS: usize = 5;

type EventNames = BTreeMap<String, BTreeSet<String>>;

/// For the id of each rule and each type, the names of the events that look for it.
#[derive(Default)]
pub struct Scripts {
    rules: EventNames,
    types: EventNames,
}

fn record(names: &mut EventNames, id: &str, event_name: &str) {
    let own = names.entry(id.to_owned()).or_default();
    own.extend((own.len() < MAX_EVENTS).then(|| event_name.to_owned()));
}

impl Scripts {
    pub fn add_events(&mut self, root: &Node, core: &Layer) {
        self.walk(root, None, None);
        // Scripts ask about the core's rules for all sorts of reasons, and change nothing in them.
        for rule in core.specials.iter().chain(&core.abilities) {
            self.rules.remove(&**rule.game_id());
        }
    }

    fn walk(&mut self, node: &Node, owner: Option<&str>, event_name: Option<&str>) {
        let owner = if &*node.tag == "unit_type" { node.get("id") } else { owner };
        let own_event = (&*node.tag == "event").then(|| self.event(node, owner));
        let event_name = own_event.as_deref().or(event_name);
        if let Some(event_name) = event_name {
            let lists = node.pairs().filter(|(key, _)| RULE_KEYS.contains(key));
            for id in lists.flat_map(|(_, list)| skirmish_wml::items(list)) {
                record(&mut self.rules, id, event_name);
            }
        }
        for child in node.children.iter().filter(|child| &*child.tag != "not") {
            self.walk(child, owner, event_name);
        }
    }

    /// Returns an event's name. An event of a fight is recorded for the types that its filters name. Without a filter,
    /// it is recorded for the type that holds it.
    fn event(&mut self, event: &Node, owner: Option<&str>) -> String {
        let names = || event.list("name").map(|name| shorten(name, 60).replace('_', " "));
        let Some(event_name) = names().find(|name| IN_A_FIGHT.contains(&&name[..])) else {
            return names().next().unwrap_or_default();
        };
        let filters = || event.children.iter().filter(|child| child.tag.starts_with("filter"));
        let units = filters().filter(|filter| ["filter", "filter_second"].contains(&&*filter.tag));
        for id in units.flat_map(|filter| filter.list("type")).chain(owner.filter(|_| filters().next().is_none())) {
            record(&mut self.types, id, &event_name);
        }
        event_name
    }

    /// A note for each event that looks for a unit's type, or for one of its rules.
    pub fn notes_on(&self, profile: &Profile) -> impl Iterator<Item = Note> {
        let of_type = profile.game_type().and_then(|id| self.types.get(&**id));
        let of_rules = profile.all_rules().filter_map(|rule| self.rules.get(&**rule.game_id()));
        of_rules.chain(of_type).flatten().cloned().map(Note::Event)
    }
}
