//! A side: who plays it, its gold, and what it has seen of the map.

use crate::{Defeat, MapUnit};
use serde::{Deserialize, Serialize};
use skirmish_rules::Id;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Controller {
    Human,
    #[default]
    Ai,
    /// The game skips its turns.
    Nobody,
}

/// What a side lets its allies see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sharing {
    #[default]
    All,
    /// They see the terrain that it has explored, but not the units that it sees.
    Shroud,
    Nothing,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Economy {
    pub gold: i32,
    /// The gold that it gains each turn, besides that from its villages.
    pub base_income: i32,
    pub village_gold: i32,
    /// The upkeep that each of its villages pays.
    pub village_support: i32,
    pub recall_cost: i32,
    /// The ids of the types that it can recruit.
    pub recruits: Arc<[Id]>,
    pub recall_list: Arc<Vec<MapUnit>>,
}

/// The hexes that are clear of a side's fog or shroud, as a flag for each hex by its index. Hexes past the end of the
/// list are covered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct ClearHexes(pub Arc<Vec<bool>>);

/// As text, it has a 1 for each clear hex and a 0 for each other.
impl From<ClearHexes> for String {
    fn from(hexes: ClearHexes) -> Self {
        hexes.0.iter().map(|&is_clear| if is_clear { '1' } else { '0' }).collect()
    }
}

impl From<String> for ClearHexes {
    fn from(text: String) -> Self {
        Self(Arc::new(text.chars().map(|mark| mark == '1').collect()))
    }
}

impl ClearHexes {
    pub fn is_clear(&self, hex: usize) -> bool {
        self.0.get(hex) == Some(&true)
    }

    pub fn clear(&mut self, hexes: impl Iterator<Item = usize>) {
        let clear = Arc::make_mut(&mut self.0);
        for hex in hexes {
            clear.resize(clear.len().max(hex + 1), false);
            clear[hex] = true;
        }
    }

    pub fn cover(&mut self, hexes: impl Iterator<Item = usize>) {
        let clear = Arc::make_mut(&mut self.0);
        hexes.for_each(|hex| clear.get_mut(hex).into_iter().for_each(|is_clear| *is_clear = false));
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&hex| self.0[hex])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Side {
    /// The side's number, counting from 1.
    pub number: usize,
    pub name: Id,
    /// The name of whoever plays it.
    #[serde(skip)]
    pub player: Id,
    /// The game's name for its colour, such as `red`.
    pub color: Id,
    pub controller: Controller,
    pub defeat: Defeat,
    /// For each side in order, whether it is an enemy.
    pub enemies: Arc<[bool]>,
    /// Its gold and recruits. This is `None` in the view of a side that cannot know them.
    #[serde(skip)]
    pub economy: Option<Economy>,
    /// [`Self::village_income`], where the side comes from a link and so has no economy.
    pub linked_village_income: Option<i32>,
    pub sharing: Sharing,
    /// The hexes that it has explored, if it plays with shroud. Shroud hides both terrain and units.
    pub shroud: Option<ClearHexes>,
    /// The hexes that it sees now, if it plays with fog. Fog hides only units.
    pub fog: Option<ClearHexes>,
    /// The hexes that a scenario keeps clear of fog.
    #[serde(skip)]
    pub lifted_fog: ClearHexes,
}

impl Side {
    #[inline]
    pub fn is_enemy_of(&self, number: usize) -> bool {
        self.enemies.get(number.wrapping_sub(1)).is_some_and(|&is_enemy| is_enemy)
    }

    /// The gold that each of its villages gives, with the upkeep that it pays.
    pub fn village_income(&self) -> Option<i32> {
        let own = self.economy.as_ref().map(|own| own.village_gold.saturating_add(own.village_support));
        own.or(self.linked_village_income)
    }

    /// This side, with all that its allies show it and all that the scenario keeps clear for it.
    #[must_use]
    pub fn with_allies_sight(&self, sides: &[Self]) -> Self {
        let mut side = self.clone();
        for ally in sides.iter().filter(|other| other.number != self.number && !self.is_enemy_of(other.number)) {
            let shared = [
                (&mut side.shroud, ally.shroud.as_ref().filter(|_| ally.sharing != Sharing::Nothing)),
                (&mut side.fog, ally.fog.as_ref().filter(|_| ally.sharing == Sharing::All)),
            ];
            for (own, theirs) in shared.into_iter().filter_map(|(own, theirs)| own.as_mut().zip(theirs)) {
                own.clear(theirs.indices());
            }
        }
        side.fog.iter_mut().for_each(|fog| fog.clear(self.lifted_fog.indices()));
        side
    }

    pub fn is_shrouded(&self, hex: usize) -> bool {
        self.shroud.as_ref().is_some_and(|shroud| !shroud.is_clear(hex))
    }

    /// Whether fog or shroud covers the hex with this index.
    pub fn is_fogged(&self, hex: usize) -> bool {
        self.is_shrouded(hex) || self.fog.as_ref().is_some_and(|fog| !fog.is_clear(hex))
    }
}
