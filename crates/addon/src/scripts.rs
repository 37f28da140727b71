//! Which events bear on which units. They are noted, never run.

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
const MAX_MOMENTS: usize = 5;

type Moments = BTreeMap<String, BTreeSet<String>>;

/// The moments of the events that look for a rule or for a type, by its id.
#[derive(Default)]
pub struct Scripts {
    rules: Moments,
    types: Moments,
}

fn record(moments: &mut Moments, id: &str, moment: &str) {
    let own = moments.entry(id.to_owned()).or_default();
    own.extend((own.len() < MAX_MOMENTS).then(|| moment.to_owned()));
}

impl Scripts {
    pub fn take(&mut self, root: &Node, core: &Layer) {
        self.walk(root, None, None);
        // Scripts ask about the core's rules for all sorts of reasons, and change nothing in them.
        for rule in core.specials.iter().chain(&core.abilities) {
            self.rules.remove(&**rule.game_id());
        }
    }

    fn walk(&mut self, node: &Node, owner: Option<&str>, moment: Option<&str>) {
        let owner = if &*node.tag == "unit_type" { node.get("id") } else { owner };
        let own_moment = (&*node.tag == "event").then(|| self.event(node, owner));
        let moment = own_moment.as_deref().or(moment);
        if let Some(moment) = moment {
            let lists = node.pairs().filter(|(key, _)| RULE_KEYS.contains(key));
            for id in lists.flat_map(|(_, list)| skirmish_wml::items(list)) {
                record(&mut self.rules, id, moment);
            }
        }
        for child in node.children.iter().filter(|child| &*child.tag != "not") {
            self.walk(child, owner, moment);
        }
    }

    /// Gives its moment. In a fight, it bears on the types that it names, or without a filter on the one that holds it.
    fn event(&mut self, event: &Node, owner: Option<&str>) -> String {
        let moments = || event.list("name").map(|name| shorten(name, 60).replace('_', " "));
        let Some(moment) = moments().find(|moment| IN_A_FIGHT.contains(&&moment[..])) else {
            return moments().next().unwrap_or_default();
        };
        let filters = || event.children.iter().filter(|child| child.tag.starts_with("filter"));
        let units = filters().filter(|filter| ["filter", "filter_second"].contains(&&*filter.tag));
        for id in units.flat_map(|filter| filter.list("type")).chain(owner.filter(|_| filters().next().is_none())) {
            record(&mut self.types, id, &moment);
        }
        moment
    }

    /// A note for each moment at which an event looks for a unit's type, or for one of its rules.
    pub fn notes_on(&self, profile: &Profile) -> impl Iterator<Item = Note> {
        let of_type = profile.game_type().and_then(|id| self.types.get(&**id));
        let of_rules = profile.all_rules().filter_map(|rule| self.rules.get(&**rule.game_id()));
        of_rules.chain(of_type).flatten().cloned().map(Note::Event)
    }
}
