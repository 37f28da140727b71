//! The map's terrain as plain numbers: each unit's defense on it, and how far it is to march.

use crate::grid::Grid;
use rustc_hash::FxHashMap;
use skirmish_game::{Hex, View};
use skirmish_rules::{IMPASSABLE, Profile};
use std::rc::Rc;
use std::sync::Arc;

pub const UNREACHABLE: u16 = u16::MAX;

pub struct Terrain {
    /// The index of each hex's terrain among those of the map.
    grounds: Grid<usize>,
    /// Hexes with the same number here have the same light at all times, unless a unit illuminates them.
    pub lighting: Grid<u32>,
    /// For each unit, its defense on each terrain.
    defenses: Vec<Rc<[u8]>>,
}

/// The moves that each of the map's terrains costs a unit, or `None` where it cannot go.
pub type Costs = Vec<Option<u8>>;

pub fn costs(view: &View, unit: &Profile) -> Costs {
    let is_possible = |&cost: &i32| cost < IMPASSABLE && cost <= unit.moves as i32;
    let costs = view.map().grounds().iter().map(|ground| Some(ground.cost(&unit.movetype)).filter(is_possible));
    costs.map(|cost| cost.map(|cost| cost as u8)).collect()
}

impl Terrain {
    pub fn new(view: &View) -> Self {
        let (map, mut by_movetype, mut lightings) = (view.map(), FxHashMap::default(), FxHashMap::default());
        let defenses = view.units().iter().map(|unit| {
            let on_each = || map.grounds().iter().map(|ground| ground.defense(&unit.movetype) as u8).collect();
            Rc::clone(by_movetype.entry(Arc::as_ptr(&unit.movetype)).or_insert_with(on_each))
        });
        let lighting = Grid::new(map, |hex| {
            let area = map.index(hex).and_then(|index| view.scenario().schedule.areas.get(index));
            let light = map.ground(hex).map(|ground| (ground.light, ground.min_light, ground.max_light));
            let next = lightings.len() as u32;
            *lightings.entry((area, light)).or_insert(next)
        });
        let grounds = Grid::new(map, |hex| map.numbered_ground(hex).map_or(0, |(number, _)| number));
        Self { grounds, lighting, defenses: defenses.collect() }
    }

    /// The defense of the unit with this index.
    #[inline]
    pub fn defense(&self, unit: usize, hex: Hex) -> u8 {
        self.defenses[unit][self.grounds[hex]]
    }

    /// The moves that it takes from each hex to the nearest goal, over an empty map. Beyond `most` they count as
    /// [`UNREACHABLE`].
    pub fn distances(&self, view: &View, costs: &Costs, goals: &[Hex], most: u16) -> Grid<u16> {
        let mut distances = Grid::new(view.map(), |_| UNREACHABLE);
        goals.iter().for_each(|&goal| distances[goal] = 0);
        let (mut by_distance, mut distance) = (vec![goals.to_vec()], 0);
        while let Some(hexes) = by_distance.get_mut(usize::from(distance)).filter(|_| distance < most) {
            for hex in std::mem::take(hexes) {
                let further = distance + u16::from(costs[self.grounds[hex]].unwrap_or(1));
                by_distance.resize(by_distance.len().max(usize::from(further) + 1), Vec::new());
                for beside in hex.neighbours() {
                    if further < distances[beside]
                        && costs[self.grounds[beside]].is_some()
                        && view.map().is_in_play(beside)
                    {
                        distances[beside] = further;
                        by_distance[usize::from(further)].push(beside);
                    }
                }
            }
            distance += 1;
        }
        distances
    }
}
