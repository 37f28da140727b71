//! The time of day on each hex.

use serde::{Deserialize, Serialize};
use skirmish_rules::Id;
use std::sync::LazyLock;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimeOfDay {
    pub id: Id,
    pub name: String,
    /// The percentage that it adds to a lawful unit's damage.
    pub light: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// The times of the scenario, and then those of each time area. Each list starts with the time of `first_turn`.
    pub cycles: Vec<Vec<TimeOfDay>>,
    /// For each hex by its index, the index of its list in `cycles`. Hexes past the end have the scenario's times.
    pub areas: Vec<u32>,
    pub first_turn: i32,
    /// What a liminal unit gains at twilight, in percent.
    pub liminal_bonus: i32,
}

impl Schedule {
    /// The time in a turn on the hex with this index, or else in the scenario as a whole.
    pub fn at(&self, turn: i32, hex: Option<usize>) -> &TimeOfDay {
        static TIMELESS: LazyLock<TimeOfDay> = LazyLock::new(TimeOfDay::default);
        let cycle = hex.and_then(|hex| self.areas.get(hex)).map_or(0, |&cycle| cycle as usize);
        let times = self.cycles.get(cycle).filter(|times| !times.is_empty());
        times.map_or(&TIMELESS, |times| &times[turn.abs_diff(self.first_turn) as usize % times.len()])
    }

    /// A copy with only this turn's and the next turn's times, for the hexes whose indices pass the test.
    pub(crate) fn part_for(&self, turn: i32, is_shown: impl Fn(usize) -> bool) -> Self {
        let mut part = Self { first_turn: turn, liminal_bonus: self.liminal_bonus, ..Self::default() };
        let mut kept = Vec::new();
        let mut number_of = |hex: Option<usize>| {
            let cycle = hex.map_or(0, |hex| self.areas[hex]);
            kept.iter().position(|&own| own == cycle).unwrap_or_else(|| {
                part.cycles.push([turn, turn + 1].map(|turn| self.at(turn, hex).clone()).into());
                kept.push(cycle);
                kept.len() - 1
            }) as u32
        };
        number_of(None);
        let areas = (0..self.areas.len()).map(|hex| number_of(is_shown(hex).then_some(hex))).collect();
        Self { areas, ..part }
    }
}
