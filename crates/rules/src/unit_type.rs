//! A unit type and its movetype, as a ruleset lists them.

use crate::{Alignment, FastMap, Id, ListedWeapon, Note, Status};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A number for each terrain or damage type.
pub type Table = FastMap<Id, i32>;

/// A unit's defense, movement costs and resistances, in the game's own numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Movetype {
    /// The chance to be hit on each terrain, which is 100 where it is missing. A negative number is a cap.
    pub exposure: Table,
    /// The moves that a terrain takes. Where missing, it cannot be entered.
    pub costs: Table,
    /// The percentage taken of each damage type, 100 where missing.
    pub taken: Table,
}

impl Movetype {
    pub fn is_empty(&self) -> bool {
        self.exposure.is_empty() && self.costs.is_empty() && self.taken.is_empty()
    }

    pub fn merge(&mut self, overrides: &Self) {
        self.exposure.extend(overrides.exposure.clone());
        self.costs.extend(overrides.costs.clone());
        self.taken.extend(overrides.taken.clone());
    }

    #[inline]
    pub fn taken(&self, damage_type: &Id) -> i32 {
        self.taken.get(damage_type).copied().unwrap_or(100)
    }

    /// This one without the values that `base` has already.
    #[must_use]
    pub fn beyond(&self, base: &Self) -> Self {
        let table = |own: &Table, base: &Table| {
            own.iter()
                .filter(|&(key, value)| base.get(key) != Some(value))
                .map(|(key, &value)| (key.clone(), value))
                .collect()
        };
        Self {
            exposure: table(&self.exposure, &base.exposure),
            costs: table(&self.costs, &base.costs),
            taken: table(&self.taken, &base.taken),
        }
    }
}

/// A unit type, or one variation of it. Its abilities, traits, AMLAs and movetype go by their names in the
/// ruleset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnitType {
    /// The type's id, which its variations share.
    pub id: Id,
    /// The name of the campaign or the add-on that it comes from. The core's types have none.
    pub source: Option<String>,
    /// The name that the game shows, where that is not the id.
    pub name: Option<String>,
    pub female_name: Option<String>,
    pub variation: Option<Id>,
    pub variation_name: Option<String>,
    pub race: Id,
    pub level: u32,
    pub cost: u32,
    pub hp: u32,
    pub xp: u32,
    pub moves: u32,
    pub alignment: Alignment,
    pub advances_to: Vec<Id>,
    pub amlas: Vec<Id>,
    /// The attacks that it can make in a turn, where that is not one.
    pub attacks: Option<u32>,
    /// Whether it has a zone of control, where its level does not decide that.
    pub has_zoc: Option<bool>,
    /// The variation that plague raises it in. `null` stands for none at all.
    pub undead_variation: Id,
    /// The XP that an egg gets when its turn starts beside an enemy.
    pub hatching_xp: Option<u32>,
    /// The traits that it always has.
    pub traits: Vec<Id>,
    /// The traits that a recruit can get at random.
    pub optional_traits: Vec<Id>,
    pub abilities: Vec<Id>,
    pub movetype: Id,
    /// The numbers in which it differs from its movetype.
    pub overrides: Movetype,
    pub weapons: Vec<ListedWeapon>,
    /// If it stands for a hero or a unit from a save, the id of the game's type that it is based on.
    pub base: Option<Id>,
    /// Traits that its numbers already include.
    pub included_traits: Vec<Id>,
    pub statuses: Vec<Status>,
    /// Its female form, where that has other numbers.
    pub female: Option<Arc<UnitType>>,
    /// The game keeps it out of its help, and so do the lists here.
    pub is_hidden: bool,
    /// What could not be read or modelled of it.
    pub notes: Vec<Note>,
}

impl UnitType {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// Its id, and each name that the game shows for it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [Some(&*self.id), self.name.as_deref(), self.female_name.as_deref()].into_iter().flatten()
    }
}
