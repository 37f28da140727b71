//! A fighter as a request describes it.

use crate::rules::{Alignment, Id};
use serde::{Deserialize, Serialize};
use skirmish_text::words;

pub const MAX_WEAPONS: usize = 12;

/// Changes to one weapon's listed values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeaponEdit {
    pub name: Option<String>,
    pub damage: Option<i32>,
    pub strikes: Option<i32>,
    pub accuracy: Option<i32>,
    pub parry: Option<i32>,
    pub range: Option<Id>,
    pub damage_type: Option<Id>,
    pub specials: Option<Vec<Id>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WeaponChoice {
    Index(usize),
    /// The weapon with this name or this range.
    Named(String),
}

words! {
    /// The best healer beside a unit when its turn starts.
    #[derive(Default, Serialize, Deserialize)]
    Healer { #[default] None = "none", Four = "4", Eight = "8", Cures = "cures" }
}

/// One side of a fight: a unit type with any of its values overridden, or a blank built from values alone.
///
/// The default is a blank: neutral, level 1, 40% defense, and a weapon with no damage or strikes. It still needs `hp`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FighterSpec {
    pub unit: Option<Id>,
    pub variation: Option<String>,
    pub name: Option<String>,
    /// Its traits in the order gained, besides the mandatory ones.
    pub traits: Vec<Id>,
    pub hp: Option<i32>,
    pub xp: Option<i32>,
    /// Its maximum HP, with the effect of its traits already included.
    pub max_hp: Option<i32>,
    pub max_xp: Option<i32>,
    pub level: Option<i32>,
    pub cost: Option<i32>,
    pub alignment: Option<Alignment>,
    /// The id of a movetype, or of the unit type whose defenses and resistances it has.
    pub movetype: Option<Id>,
    /// Its resistance to each damage type, as the percentage that the game displays.
    pub resistance: Vec<(Id, Option<i32>)>,
    pub abilities: Option<Vec<Id>>,
    /// The unit type that it advances to. A blank fighter can also have `amla` or `none`.
    pub advance_to: Option<String>,
    /// The weapon that it uses. If this is left out, it takes the one that the game's dialog would.
    pub weapon: Option<WeaponChoice>,
    /// The changes to a unit's chosen or only weapon, or to a blank fighter's first.
    pub edit: WeaponEdit,
    /// The changes to each weapon, by its index.
    pub edits: Vec<WeaponEdit>,

    /// The terrains of its hex. Several of them make a mixed terrain, such as forest on hills.
    pub terrain: Vec<Id>,
    pub defense: Option<i32>,
    pub to_hit: Option<i32>,
    pub leader_level: Option<i32>,
    /// The percentage of damage that a leader adds. It takes the place of `leader_level`.
    pub leadership: Option<i32>,
    pub healer: Healer,
    pub slowed: bool,
    pub poisoned: bool,
    pub illuminated: bool,
    pub flanking: bool,
    pub diverted: bool,
    pub rested: bool,
}

impl WeaponChoice {
    pub fn index(&self) -> Option<usize> {
        match self {
            Self::Index(index) => Some(*index),
            Self::Named(_) => None,
        }
    }
}

impl WeaponEdit {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl FighterSpec {
    /// Updates the ids of the types that it names, after those types have been renamed.
    pub fn rename_units(&mut self, renamed: &crate::rules::Renamed) {
        self.unit.iter_mut().chain(&mut self.movetype).for_each(|id| renamed.apply(id));
    }

    /// A healthy unit of the type with this exact id.
    pub fn of(unit: impl Into<Id>) -> Self {
        Self { unit: Some(unit.into()), ..Self::default() }
    }

    /// Another type in the same situation: on the same ground, in the same state, with the same neighbours.
    #[must_use]
    pub fn replaced_by(&self, unit: Option<Id>) -> Self {
        let Self {
            leader_level, leadership, healer, slowed, poisoned, illuminated, flanking, diverted, rested, ..
        } = *self;
        let terrain = self.terrain.clone();
        Self {
            unit,
            terrain,
            leader_level,
            leadership,
            healer,
            slowed,
            poisoned,
            illuminated,
            flanking,
            diverted,
            rested,
            ..Self::default()
        }
    }
}
