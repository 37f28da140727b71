use super::{Alignment, Id, Status};
use crate::FastMap;
use serde::{Deserialize, Serialize};

/// A number for each terrain or damage type.
pub type Table = FastMap<Id, i32>;

/// How a body meets ground and blows, in the game's own numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Movetype {
    /// The chance to be hit by terrain, 100 where missing. A negative one is a cap.
    pub exposure: Table,
    /// The moves that a terrain takes. Where missing, it cannot be entered.
    pub costs: Table,
    /// The percentage taken of each damage type, 100 where missing.
    pub taken: Table,
}

impl Movetype {
    pub(crate) fn is_empty(&self) -> bool {
        self.exposure.is_empty() && self.costs.is_empty() && self.taken.is_empty()
    }

    pub(crate) fn merge(&mut self, overrides: &Self) {
        self.exposure.extend(overrides.exposure.clone());
        self.costs.extend(overrides.costs.clone());
        self.taken.extend(overrides.taken.clone());
    }

    #[inline]
    pub fn taken(&self, damage_type: &Id) -> i32 {
        self.taken.get(damage_type).copied().unwrap_or(100)
    }

    /// The displayed defense. On mixed ground the best counts, unless one of the terrains caps it.
    pub fn defense(&self, ground: &[Id]) -> u32 {
        let (mut best, mut cap) = (100, 0);
        for terrain in ground {
            let exposure = self.exposure.get(terrain).copied().unwrap_or(100);
            best = best.min(exposure.saturating_abs());
            cap = cap.max(exposure.saturating_neg());
        }
        (100 - best.max(cap)).max(0) as u32
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListedWeapon {
    pub id: Id,
    pub name: Option<Id>,
    pub range: Id,
    pub damage_type: Id,
    #[serde(default)]
    pub damage: u32,
    #[serde(default)]
    pub strikes: u32,
    #[serde(default)]
    pub accuracy: i32,
    #[serde(default)]
    pub parry: i32,
    /// By name.
    #[serde(default)]
    pub specials: Vec<Id>,
    /// Its attack weight is zero.
    #[serde(default)]
    pub never_attacks: bool,
    /// Its defense weight is zero.
    #[serde(default)]
    pub never_answers: bool,
}

/// What a unit gains by advancing without a change of type.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amla {
    pub hp: u32,
    pub xp_percent: u32,
}

impl Default for Amla {
    fn default() -> Self {
        Self { hp: 3, xp_percent: 20 }
    }
}

/// A unit type, or one variation of it. Abilities, traits and its movetype go by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnitType {
    /// Its variations share it.
    pub id: Id,
    /// Where the game shows another than the id.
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
    pub has_amla: bool,
    pub amla: Amla,
    /// The XP that an egg gets when its turn starts beside an enemy.
    pub hatching_xp: Option<u32>,
    /// Those that it always has.
    pub traits: Vec<Id>,
    /// Those that a recruit can draw.
    pub optional_traits: Vec<Id>,
    pub abilities: Vec<Id>,
    pub movetype: Id,
    /// Where it differs from its movetype.
    pub overrides: Movetype,
    pub weapons: Vec<ListedWeapon>,
    /// For a hero or a unit from a save: the game's type that it belongs to.
    pub base: Option<Id>,
    /// Traits that its numbers already include.
    pub included_traits: Vec<Id>,
    pub statuses: Vec<Status>,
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
