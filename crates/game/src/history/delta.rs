//! The difference between a game at one moment and at the next, which takes far less memory than a copy.

use crate::{ClearHexes, Game, Hex, MapUnit, Scenario, Side};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A side that has changed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SideDelta {
    /// The side as it has become, with its fog and its shroud left empty.
    pub side: Side,
    /// The indices of the hexes on which its fog has come or gone, and the same for its shroud.
    pub flips: [Vec<u32>; 2],
}

#[derive(Clone)]
pub(super) struct Delta {
    pub turn: i32,
    pub playing: usize,
    pub viewer: Option<usize>,
    pub scenario: Option<Arc<Scenario>>,
    pub villages: Option<Arc<BTreeMap<Hex, usize>>>,
    /// The hexes of the units that have left, died or changed.
    pub gone: Vec<Hex>,
    /// The units that have come or changed.
    pub placed: Vec<MapUnit>,
    pub sides: Vec<SideDelta>,
}

fn is_unchanged(old: &MapUnit, new: &MapUnit) -> bool {
    let state = |unit: &MapUnit| {
        let flags = [unit.is_resting, unit.is_uncovered, unit.has_not_moved, unit.is_hidden, unit.is_hero];
        (unit.now, unit.side, unit.moves_left, unit.attacks_left, unit.facing, flags)
    };
    Arc::ptr_eq(&old.profile, &new.profile) && state(old) == state(new)
}

/// A view under shroud gets a scenario of its own each time, so two that are not the same one may still be equal.
fn is_same_scenario(old: &Arc<Scenario>, new: &Arc<Scenario>) -> bool {
    Arc::ptr_eq(old, new)
        || (&old.map, &old.schedule, old.last_turn, old.is_over, &old.notes)
            == (&new.map, &new.schedule, new.last_turn, new.is_over, &new.notes)
}

fn flips(old: Option<&ClearHexes>, new: Option<&ClearHexes>) -> Vec<u32> {
    let (none, Some(new)) = (ClearHexes::default(), new) else { return Vec::new() };
    let old = old.unwrap_or(&none);
    let hexes = 0..if old == new { 0 } else { old.0.len().max(new.0.len()) };
    hexes.filter(|&hex| old.is_clear(hex) != new.is_clear(hex)).map(|hex| hex as u32).collect()
}

fn flipped(old: Option<ClearHexes>, flips: &[u32]) -> ClearHexes {
    let mut hexes = old.unwrap_or_default();
    for &hex in flips {
        let clear = Arc::make_mut(&mut hexes.0);
        clear.resize(clear.len().max(hex as usize + 1), false);
        clear[hex as usize] ^= true;
    }
    hexes
}

impl SideDelta {
    fn between(old: &Side, new: &Side) -> Option<Self> {
        let flips = [flips(old.fog.as_ref(), new.fog.as_ref()), flips(old.shroud.as_ref(), new.shroud.as_ref())];
        let emptied = |side: &Side| {
            let [fog, shroud] = [&side.fog, &side.shroud].map(|own| own.as_ref().map(|_| ClearHexes::default()));
            Side { fog, shroud, ..side.clone() }
        };
        let side = (old != new).then(|| emptied(new))?;
        (flips.iter().any(|own| !own.is_empty()) || side != emptied(old)).then_some(Self { side, flips })
    }

    fn apply(&self, side: &mut Side) {
        let fog = self.side.fog.as_ref().map(|_| flipped(side.fog.take(), &self.flips[0]));
        let shroud = self.side.shroud.as_ref().map(|_| flipped(side.shroud.take(), &self.flips[1]));
        *side = Side { fog, shroud, ..self.side.clone() };
    }
}

impl Delta {
    /// The two games must have the same number of sides.
    pub fn between(old: &Game, new: &Game) -> Self {
        let mut gone: FxHashMap<Hex, &MapUnit> = old.units.iter().map(|unit| (unit.hex, unit)).collect();
        let mut is_placed = |unit: &&MapUnit| {
            let has_stayed = gone.get(&unit.hex).is_some_and(|old| is_unchanged(old, unit));
            !has_stayed || gone.remove(&unit.hex).is_none()
        };
        let placed = new.units.iter().filter(&mut is_placed).cloned().collect();
        Self {
            turn: new.turn,
            playing: new.playing,
            viewer: new.viewer,
            scenario: (!is_same_scenario(&old.scenario, &new.scenario)).then(|| new.scenario.clone()),
            villages: (old.villages != new.villages).then(|| new.villages.clone()),
            gone: old.units.iter().map(|unit| unit.hex).filter(|hex| gone.contains_key(hex)).collect(),
            placed,
            sides: old.sides.iter().zip(&new.sides).filter_map(|(old, new)| SideDelta::between(old, new)).collect(),
        }
    }

    pub fn apply(&self, game: &mut Game) {
        (game.turn, game.playing, game.viewer) = (self.turn, self.playing, self.viewer);
        self.scenario.iter().for_each(|own| game.scenario = own.clone());
        self.villages.iter().for_each(|own| game.villages = own.clone());
        // The units that come take the places in the list of those that go, so that the list keeps its order.
        let (gone, mut placed) = (FxHashSet::from_iter(&self.gone), self.placed.iter().cloned());
        game.units.retain_mut(|unit| !gone.contains(&unit.hex) || placed.next().map(|next| *unit = next).is_some());
        game.units.extend(placed);
        for delta in &self.sides {
            game.sides.get_mut(delta.side.number.wrapping_sub(1)).into_iter().for_each(|side| delta.apply(side));
        }
    }

    /// Whether a player could see the difference on the board.
    pub fn is_visible(&self) -> bool {
        !self.gone.is_empty() || !self.placed.is_empty() || self.villages.is_some() || self.scenario.is_some()
    }

    /// Roughly the bytes of memory that it adds to a history. `old` is the game that it starts from.
    pub fn memory(&self, old: &Game) -> usize {
        const PROFILE: usize = 3000;
        let known: FxHashSet<_> = old.units.iter().map(|unit| Arc::as_ptr(&unit.profile)).collect();
        let unit = |own: &MapUnit| match known.contains(&Arc::as_ptr(&own.profile)) {
            true => size_of::<MapUnit>(),
            false => size_of::<MapUnit>() + PROFILE + 200 * (own.modifications.len() + own.weapons.len()),
        };
        let side = |own: &SideDelta| {
            let waiting = own.side.economy.as_ref().map_or(0, |economy| economy.recall_list.len());
            let lists = 4 * (own.flips[0].len() + own.flips[1].len()) + own.side.lifted_fog.0.len() / 8;
            size_of::<SideDelta>() + 100 + lists + size_of::<MapUnit>() * waiting
        };
        let scenario = |own: &Arc<Scenario>| own.map.memory() + 1000 * (own.events.len() + own.schedule.cycles.len());
        self.scenario.as_ref().map_or(0, scenario)
            + self.villages.as_ref().map_or(0, |own| 32 * own.len())
            + size_of_val(&self.gone[..])
            + self.placed.iter().map(unit).sum::<usize>()
            + self.sides.iter().map(side).sum::<usize>()
    }
}
