//! The game's core units.

use super::{Trait, Word};
use crate::Result;
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{self, Id};
use std::sync::LazyLock;

/// A unit type, or one variation of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct UnitType {
    /// The game's id, which its variations share.
    pub id: &'static str,
    /// The name that the game shows.
    pub name: &'static str,
    /// The variation's id.
    pub variation: Option<&'static str>,
    /// The race, in the plural.
    pub race: &'static str,
    /// Its level.
    pub level: u32,
    /// Its price in gold.
    pub cost: u32,
    /// The ids of the types that it can become.
    pub advances_to: Vec<&'static str>,
    /// The traits that it always has.
    pub mandatory_traits: Vec<Trait>,
    /// The traits that a recruit can draw.
    pub optional_traits: Vec<Trait>,
    is_armed: bool,
}

impl PartialEq for UnitType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The recruits of a multiplayer faction.
#[derive(Debug)]
#[non_exhaustive]
pub struct Faction {
    /// The name that the game shows.
    pub name: &'static str,
    /// The ids of its recruits.
    pub recruits: Vec<&'static str>,
}

fn names(ids: &'static [Id]) -> Vec<&'static str> {
    ids.iter().map(|id| &**id).collect()
}

/// Every core unit type in order of id, each followed by its variations.
pub fn roster() -> &'static [UnitType] {
    static ROSTER: LazyLock<Vec<UnitType>> =
        LazyLock::new(|| Ruleset::core().units.iter().map(|kind| UnitType::new(kind)).collect());
    &ROSTER
}

/// The factions of the default era, and the Dunefolk.
pub fn factions() -> &'static [Faction] {
    static FACTIONS: LazyLock<Vec<Faction>> = LazyLock::new(|| {
        let factions = Ruleset::core().factions.iter();
        factions.map(|faction| Faction { name: &faction.name, recruits: names(&faction.recruits) }).collect()
    });
    &FACTIONS
}

impl UnitType {
    fn new(kind: &'static rules::UnitType) -> Self {
        let traits = |ids: &[Id]| ids.iter().filter_map(|id| Trait::parse(id).ok()).collect();
        Self {
            id: &kind.id,
            name: kind.name(),
            variation: kind.variation.as_deref(),
            race: Ruleset::core().race_name(&kind.race),
            level: kind.level,
            cost: kind.cost,
            advances_to: names(&kind.advances_to),
            mandatory_traits: traits(&kind.traits),
            optional_traits: traits(&kind.optional_traits),
            is_armed: !kind.weapons.is_empty(),
        }
    }

    pub(super) fn of(id: &str, variation: Option<&str>) -> Option<&'static Self> {
        Self::family(id).iter().find(|kind| kind.variation == variation)
    }

    /// A type, then its variations.
    fn family(id: &str) -> &'static [Self] {
        &roster()[roster().partition_point(|kind| kind.id < id)..roster().partition_point(|kind| kind.id <= id)]
    }

    /// The type with this id or displayed name. The error has no field yet.
    pub fn find(typed: &str) -> Result<&'static Self> {
        Ruleset::core().find_unit(typed).map(|kind| &Self::family(&kind.id)[0])
    }

    /// Every type of the [`roster`], once.
    pub fn without_variations() -> impl Iterator<Item = &'static Self> {
        roster().iter().filter(|kind| kind.variation.is_none())
    }

    /// The variations of this type.
    pub fn variations(&self) -> impl Iterator<Item = &'static Self> {
        Self::family(self.id).iter().skip(1)
    }

    /// Whether it has a weapon.
    pub fn is_armed(&self) -> bool {
        self.is_armed
    }
}
