//! Lets an add-on use the unit types, movetypes and races of the others in the library, as the game does.

use crate::definitions::Definitions;
use crate::{Addon, Library, Report};
use std::collections::BTreeSet;

/// The keys by which a unit type or a faction names a definition. `id` is that of a `[base_unit]`.
const NAMING_KEYS: [&str; 6] = ["id", "movement_type", "race", "advances_to", "recruit", "leader"];

impl Addon {
    /// Whether its text sets one of these keys to one of these names. This is far quicker than expanding the text.
    fn mentions(&self, keys: &[&str], names: &BTreeSet<String>) -> bool {
        let pairs = self.tree.0.values().flat_map(|text| text.lines()).filter_map(|line| line.split_once('='));
        let values = pairs.filter(|(key, _)| keys.contains(&key.trim())).map(|(_, value)| value);
        let mut items = values.filter_map(|value| value.split('#').next()).flat_map(skirmish_wml::items);
        items.any(|item| names.contains(item.trim_matches('"')))
    }

    /// Whether it may read differently once another add-on is in the library. `names` are those of the other's
    /// definitions.
    pub fn may_depend_on(&self, other: &Self, names: &BTreeSet<String>) -> bool {
        let includes = |id| self.tree.0.values().any(|text| text.contains(&format!("add-ons/{id}")));
        other.ids().any(includes) || self.mentions(&NAMING_KEYS, names)
    }
}

impl Library<'_> {
    /// Reads those other add-ons that define something which an add-on uses and lacks.
    pub(crate) fn dependencies(&self, addon: &Addon, own: &Definitions, report: Report) -> Vec<Definitions> {
        let (mut missing, mut found) = (own.missing(self.core), Vec::new());
        for other in self.addons.iter().filter(|other| other.id() != addon.id()) {
            let names = missing.iter().map(|(_, name)| name.clone()).collect();
            if missing.is_empty() || !other.mentions(&["id", "name"], &names) {
                continue;
            }
            // A fault in the other add-on only means that it cannot help.
            let Ok(definitions) = self.definitions_of(other, report) else { continue };
            if missing.extract_if(.., |(tag, name)| definitions.has(tag, name)).count() > 0 {
                found.push(definitions);
            }
        }
        found
    }
}
