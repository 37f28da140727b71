//! A unit's reach, ready to be cut down by enemies that are not yet on the board.
//!
//! A planner asks this many thousand times, for each way to place its units. A test holds it to [`crate::Reach`].

use crate::{Hex, MapUnit};
use rustc_hash::FxHashMap;
use std::collections::BinaryHeap;

/// What a unit's enemies make of a hex.
#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    Nothing,
    ZoneOfControl,
    Enemy,
}

/// A hex that the unit can reach while no further enemy is in its way.
pub(crate) struct Waypoint {
    pub hex: Hex,
    /// The hex before it on the best way there.
    pub from: Hex,
    pub cost: i32,
    /// Whether an enemy that is already on the board ends the unit's move here.
    pub ends_move: bool,
    pub skirmishes: bool,
}

pub struct Routes {
    /// The unit's own hex comes first.
    waypoints: Vec<Waypoint>,
    /// For each waypoint, the indices of those that are one step further.
    next: Vec<Vec<u32>>,
    moves: i32,
    is_slowed: bool,
}

impl Routes {
    pub(crate) fn new(waypoints: Vec<Waypoint>, unit: &MapUnit) -> Self {
        let indices: FxHashMap<Hex, u32> = waypoints.iter().map(|waypoint| waypoint.hex).zip(0..).collect();
        let beside = |own: &Waypoint| own.hex.neighbours().iter().filter_map(|hex| indices.get(hex)).copied().collect();
        let mut next: Vec<Vec<u32>> = waypoints.iter().map(beside).collect();
        for exit in waypoints.iter().filter(|waypoint| waypoint.from.distance(waypoint.hex) > 1) {
            next[indices[&exit.from] as usize].push(indices[&exit.hex]);
        }
        Self { waypoints, next, moves: unit.moves_left, is_slowed: unit.now.slowed }
    }

    /// The hexes that the unit can reach or pass while no further enemy is in its way.
    pub fn hexes(&self) -> impl ExactSizeIterator<Item = Hex> {
        self.waypoints.iter().map(|waypoint| waypoint.hex)
    }

    /// For each of [`Routes::hexes`], whether the unit still gets there past these obstacles.
    pub fn reached(&self, gets_slowed: bool, obstacle: impl Fn(Hex) -> Obstacle) -> Vec<bool> {
        let factor = if gets_slowed && !self.is_slowed { 2 } else { 1 };
        let (mut reached, mut queue) = (vec![false; self.waypoints.len()], BinaryHeap::from([(self.moves, 0)]));
        reached[0] = true;
        while let Some((left, from)) = queue.pop() {
            for &index in &self.next[from as usize] {
                let waypoint = &self.waypoints[index as usize];
                let spare = left - waypoint.cost.saturating_mul(factor);
                if reached[index as usize] || spare < 0 {
                    continue;
                }
                let obstacle = obstacle(waypoint.hex);
                reached[index as usize] = obstacle != Obstacle::Enemy;
                let goes_on =
                    obstacle == Obstacle::Nothing || obstacle == Obstacle::ZoneOfControl && waypoint.skirmishes;
                if goes_on && spare > 0 && !waypoint.ends_move {
                    queue.push((spare, index));
                }
            }
        }
        reached
    }
}
