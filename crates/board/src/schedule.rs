//! The time of day on each hex.

use crate::hex::Area;
use crate::map::Map;
use crate::world::Budget;
use crate::{Hex, Note, Notes};
use skirmish_wml::Node;
use std::rc::Rc;

const LIMINAL_PEAK: i32 = 25;
const MAX_LIGHT: i32 = 1000;
/// Nothing looks further ahead than the next turn.
const MAX_TIMES: usize = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct TimeOfDay {
    pub id: String,
    pub name: String,
    pub light: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The times of the scenario, and then of each time area. None is empty, and each starts with that of the save.
    pub cycles: Rc<[Vec<TimeOfDay>]>,
    /// Indices of `cycles`, by hex.
    pub cells: Rc<[u32]>,
    pub turns_passed: usize,
    /// What a liminal unit gains at twilight, in percent.
    pub liminal_peak: i32,
}

fn light(time: &Node) -> i32 {
    time.int("lawful_bonus").unwrap_or(0).clamp(-MAX_LIGHT, MAX_LIGHT)
}

fn cycle(schedule: &Node) -> Option<Vec<TimeOfDay>> {
    let place = schedule.int("current_time").unwrap_or(0).checked_rem_euclid(schedule.all("time").count() as i32)?;
    let read = |time: &Node| TimeOfDay {
        id: time.text("id").to_owned(),
        name: time.text("name").to_owned(),
        light: light(time),
    };
    let from_now = schedule.all("time").skip(place as usize).chain(schedule.all("time").take(place as usize));
    Some(from_now.take(MAX_TIMES).map(read).collect())
}

/// The peak that brings a liminal unit's day closest to that of the better of a fearless lawful or chaotic one.
fn fitted_peak(scenario: &Node) -> i32 {
    let lights: Vec<i64> = scenario.all("time").map(|time| light(time).into()).collect();
    let sum = |of: fn(i64) -> i64| lights.iter().map(|&light| of(light)).sum::<i64>();
    let (target, lost) = (sum(|light| light.max(0)).max(sum(|light| (-light).max(0))), sum(i64::abs));
    let gaps = lights.iter().map(|light| ((target - (light.abs() * lights.len() as i64 - lost)).abs(), light.abs()));
    gaps.filter(|&(gap, _)| gap < target).min().map_or(0, |(_, peak)| peak as i32)
}

impl Schedule {
    pub fn read(scenario: &Node, map: &Map, notes: &mut Notes) -> Self {
        let (mut times, mut cells) =
            (vec![cycle(scenario).unwrap_or_else(|| vec![TimeOfDay::default()])], vec![0; map.size()]);
        let budget = Budget::default();
        for (area, time) in scenario.all("time_area").filter_map(|area| Some((area, cycle(area)?))) {
            for run in map.runs(&Area::read(area.text("x"), area.text("y"))) {
                if !budget.spend(8) {
                    notes.insert(Note::TooMuchWork);
                    break;
                }
                cells[run].fill(times.len() as u32);
            }
            times.push(time);
        }
        let liminal_peak = scenario.int("liminal_bonus").unwrap_or_else(|| fitted_peak(scenario).max(LIMINAL_PEAK));
        Self { cycles: times.into(), cells: cells.into(), turns_passed: 0, liminal_peak }
    }

    pub fn at(&self, map: &Map, hex: Hex) -> &TimeOfDay {
        self.present(map.index(hex).map_or(0, |index| self.cells[index] as usize))
    }

    pub fn general(&self) -> &TimeOfDay {
        self.present(0)
    }

    fn present(&self, cycle: usize) -> &TimeOfDay {
        &self.cycles[cycle][self.turns_passed % self.cycles[cycle].len()]
    }

    pub fn has_usual_peak(&self) -> bool {
        self.liminal_peak == LIMINAL_PEAK
    }
}
