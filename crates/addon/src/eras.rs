//! Eras and their factions, and the names under which the pickers list them.

use crate::{Note, Remark};
use skirmish_import::{Catalog, modified_types};
use skirmish_rules::{self as rules, Id, Layer, Ruleset};
use skirmish_text::{fold, shorten};
use skirmish_wml::Node;
use skirmish_wml::preprocess::Place;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The most unit types that one era may change.
const MAX_CHANGES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faction {
    pub id: String,
    pub name: String,
    /// The ids of unit types, each once.
    pub recruits: Vec<String>,
    pub leaders: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Era {
    pub id: String,
    pub name: String,
    pub factions: Vec<Faction>,
    /// Its `[modify_unit_type]`s.
    changes: Vec<Node>,
    place: Place,
}

fn distinct<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    ids.filter(|id| seen.insert(*id)).map(str::to_owned).collect()
}

/// The name of an era or a faction as plain text. Commas are left out, since a link uses them to separate groups.
fn name_of(node: &Node) -> String {
    let name = node.text("name");
    let name = name.strip_prefix('&').and_then(|rest| rest.split_once('=')).map_or(name, |(_, name)| name);
    let plain: String = name.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect();
    let words: Vec<_> =
        plain.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty()).collect();
    shorten(&if words.is_empty() { node.text("id").to_owned() } else { words.join(" ") }, 80)
}

impl Era {
    pub(crate) fn read(node: &Node, place: Place) -> Self {
        let faction = |side: &Node| Faction {
            id: side.text("id").to_owned(),
            name: name_of(side),
            recruits: distinct(side.list("recruit")),
            leaders: distinct(side.list("leader")),
        };
        let factions = node.all("multiplayer_side").filter(|side| !side.is("random_faction")).map(faction).collect();
        Self {
            id: node.text("id").to_owned(),
            name: name_of(node),
            factions,
            changes: node.all("modify_unit_type").take(MAX_CHANGES).cloned().collect(),
            place,
        }
    }

    /// The ids of its factions' recruits and leaders.
    pub(crate) fn unit_types(&self) -> impl Iterator<Item = &str> {
        self.factions.iter().flat_map(|faction| faction.recruits.iter().chain(&faction.leaders)).map(String::as_str)
    }

    /// Drops the recruits and leaders that nothing defines.
    pub(crate) fn check(&mut self, catalog: &Catalog, notes: &mut BTreeSet<Note>) {
        for list in self.factions.iter_mut().flat_map(|faction| [&mut faction.recruits, &mut faction.leaders]) {
            for name in list.extract_if(.., |id| catalog.definition("unit_type", id).is_none()) {
                notes.insert(Note {
                    place: self.place.clone(),
                    remark: Remark::Unknown { tag: "unit_type".into(), name },
                });
            }
        }
    }
}

/// The recruits that each name stands for. Factions and eras share the names.
struct Names(BTreeMap<String, Vec<Id>>);

impl Names {
    /// Gives a group a name that no other has, by adding `context` if need be. `None` if it is listed already.
    fn claim(&mut self, group: &rules::Faction, context: &str) -> Option<rules::Faction> {
        for number in 0..100 {
            let name = match number {
                0 => group.name.clone(),
                1 => format!("{} ({context})", group.name),
                _ => format!("{} ({context} {number})", group.name),
            };
            match self.0.get(&fold(&name)) {
                Some(recruits) if *recruits == group.recruits && group.factions.is_empty() => break,
                Some(_) => {}
                None => {
                    self.0.insert(fold(&name), group.recruits.clone());
                    return Some(rules::Faction { name, ..group.clone() });
                }
            }
        }
        None
    }
}

/// Adds the eras and factions that have recruits to a layer, without replacing any of the core's. A type that an era
/// changes is listed a second time, under that era's name. `rules` is the core with the layer on top.
pub(crate) fn list_in(layer: &mut Layer, eras: &[Era], addon: &str, rules: &Ruleset) {
    let core = rules.factions.iter().chain(&rules.eras);
    let mut names = Names(core.map(|group| (fold(&group.name), group.recruits.clone())).collect());
    for era in eras {
        let mut changed = Layer { units: modified_types(&era.changes, rules), ..Layer::default() };
        changed.units.iter_mut().for_each(|kind| Arc::make_mut(kind).source = Some(era.name.clone()));
        let renamed = changed.set_apart(|_| true);
        layer.units.append(&mut changed.units);
        let group = |name: &str, recruits: &[String], factions| {
            let mut recruits: Vec<Id> = recruits.iter().map(|id| id[..].into()).collect();
            recruits.iter_mut().for_each(|id| renamed.apply(id));
            rules::Faction { name: name.to_owned(), recruits, factions }
        };
        let recruiting = era.factions.iter().filter(|faction| !faction.recruits.is_empty());
        let factions: Vec<_> = recruiting.map(|faction| group(&faction.name, &faction.recruits, Vec::new())).collect();
        let recruits = distinct(era.factions.iter().flat_map(|faction| &faction.recruits).map(String::as_str));
        if !factions.is_empty() {
            layer
                .eras
                .extend(names.claim(&group(&era.name, &recruits, factions.clone()), &addon.replace([',', ';'], "")));
            layer.factions.extend(factions.iter().filter_map(|faction| names.claim(faction, &era.name)));
        }
    }
}
