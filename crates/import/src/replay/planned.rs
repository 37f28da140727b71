//! The game's own modification "Plan Unit Advance", which lets a player narrow a unit's advancements beforehand.
//!
//! It is written in Lua, and is known here by its names. It matters because the record gives an advancement as an index
//! among those that are left.

use skirmish_game::MapUnit;
use skirmish_rules::Id;
use skirmish_wml::Node;
use std::collections::BTreeMap;

/// A name that only its code uses.
pub(super) const LUA_NAME: &str = "pickadvance";
/// The event of its menu item.
pub(super) const MENU_EVENT: &str = "menu_item_pickadvance";

#[derive(Default)]
pub(super) struct PlannedAdvancements {
    /// The types that are left to each unit, by its id.
    of_units: BTreeMap<String, Vec<Id>>,
    /// The types that are left to a side's later units, by the side and by all that their type advances to.
    of_types: BTreeMap<(usize, Vec<String>), Vec<Id>>,
}

fn type_key(unit: &MapUnit) -> (usize, Vec<String>) {
    (unit.side, unit.advances_to.iter().map(Id::to_string).collect())
}

/// Whether a player's answer is one to this modification's dialog.
pub(super) fn is_plan(answer: &Node) -> bool {
    answer.get("is_unit_override").is_some()
}

impl PlannedAdvancements {
    /// Takes a player's answer to the dialog about one of these units.
    pub fn plan(&mut self, answer: &Node, unit: &MapUnit, units: &[MapUnit]) {
        let listed =
            |key| answer.list(key).map(Id::from).filter(|id| unit.advances_to.contains(id)).take(100).collect();
        let is_for_type = answer.is("is_game_override");
        if is_for_type {
            self.of_types.insert(type_key(unit), listed("game_override"));
        }
        let is_alike = |other: &MapUnit| is_for_type && other.side == unit.side && other.type_id() == unit.type_id();
        for other in units.iter().filter(|other| other.hex == unit.hex || is_alike(other)) {
            self.of_units.insert(other.identity.id.to_string(), listed("unit_override"));
        }
    }

    /// Gives a unit that has just been recruited, or has just advanced, the plan for its type.
    pub fn renew(&mut self, unit: &MapUnit) {
        self.of_units.remove(&*unit.identity.id);
        self.of_units.extend(self.of_types.get(&type_key(unit)).map(|own| (unit.identity.id.to_string(), own.clone())));
    }

    /// Turns the record's index of an advancement into its index among all that the unit's type has.
    pub fn choice(&self, unit: &MapUnit, recorded: usize) -> Option<usize> {
        match self.of_units.get(&*unit.identity.id).filter(|left| !left.is_empty()) {
            Some(left) => unit.advances_to.iter().position(|id| Some(id) == left.get(recorded)),
            None => Some(recorded),
        }
    }
}
