//! Reads the time of day on each hex.

use crate::filter::rectangles;
use skirmish_game::{Budget, Map, Schedule, TimeOfDay};
use skirmish_rules::{Note, Notes, USUAL_LIMINAL_BONUS};
use skirmish_wml::Node;

const MAX_LIGHT: i32 = 1000;

fn light(time: &Node) -> i32 {
    time.int("lawful_bonus").unwrap_or(0).clamp(-MAX_LIGHT, MAX_LIGHT)
}

/// The times of a scenario or a time area, from the present one on.
pub fn cycle(schedule: &Node) -> Option<Vec<TimeOfDay>> {
    let place = schedule.int("current_time").unwrap_or(0).checked_rem_euclid(schedule.all("time").count() as i32)?;
    let read =
        |time: &Node| TimeOfDay { id: time.text("id").into(), name: time.text("name").to_owned(), light: light(time) };
    let from_now = schedule.all("time").skip(place as usize).chain(schedule.all("time").take(place as usize));
    Some(from_now.map(read).collect())
}

/// The liminal bonus that the game derives from a schedule. It brings a liminal unit's total over a day closest to that
/// of a fearless lawful or chaotic unit, whichever does better.
fn fitted_liminal_bonus(scenario: &Node) -> i32 {
    let lights: Vec<i64> = scenario.all("time").map(|time| light(time).into()).collect();
    let sum = |of: fn(i64) -> i64| lights.iter().map(|&light| of(light)).sum::<i64>();
    let (target, lost) = (sum(|light| light.max(0)).max(sum(|light| (-light).max(0))), sum(i64::abs));
    let gaps = lights.iter().map(|light| ((target - (light.abs() * lights.len() as i64 - lost)).abs(), light.abs()));
    gaps.filter(|&(gap, _)| gap < target).min().map_or(0, |(_, peak)| peak as i32)
}

pub fn read_schedule(scenario: &Node, turn: i32, map: &Map, notes: &mut Notes) -> Schedule {
    let (mut cycles, mut areas, budget) = (vec![cycle(scenario).unwrap_or_default()], Vec::new(), Budget::default());
    for (area, times) in scenario.all("time_area").filter_map(|area| Some((area, cycle(area)?))) {
        areas.resize(map.area(), 0);
        for run in map.runs(&rectangles(area)) {
            if !budget.spend(8) {
                notes.insert(Note::TooMuchWork);
                break;
            }
            areas[run].fill(cycles.len() as u32);
        }
        cycles.push(times);
    }
    let liminal_bonus =
        scenario.int("liminal_bonus").unwrap_or_else(|| fitted_liminal_bonus(scenario).max(USUAL_LIMINAL_BONUS));
    Schedule { cycles, areas, first_turn: turn, liminal_bonus }
}
