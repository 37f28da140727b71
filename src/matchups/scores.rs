//! The table of fights, scored by one measure.

use super::task::{Cell, TableTask};
use crate::charts::GridCell;
use crate::fighter::Name;
use crate::format::{chance, count, number, signed};
use crate::jobs::Solved;
use crate::setting::{rules_in_force, time_name};
use crate::share;
use skirmish_combat::{FighterSpec, Role, Ruleset};
use skirmish_notation::export;
use skirmish_notation::flat::Kind;
use skirmish_notation::state::Metric;
use std::rc::Rc;

#[derive(PartialEq)]
pub struct Scores {
    pub table: Rc<Solved<TableTask>>,
    pub metric: Metric,
    pub names: [Vec<String>; 2],
}

/// One fight of the table: the attacker's and the defender's index, and whether they have changed roles.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub indices: [usize; 2],
    pub is_reversed: bool,
}

impl Place {
    pub fn at(row: usize, column: usize) -> Self {
        Self { indices: [row, column], is_reversed: false }
    }

    /// The side of the table that plays this role.
    fn side(self, role: Role) -> Role {
        if self.is_reversed { role.other() } else { role }
    }
}

/// The scores in order, best first, with those that have none last.
pub fn best_first(one: &Option<f64>, other: &Option<f64>) -> std::cmp::Ordering {
    other.unwrap_or(f64::MIN).total_cmp(&one.unwrap_or(f64::MIN))
}

pub fn mean(scores: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let (sum, count) = scores.flatten().fold((0.0, 0), |(sum, count), score| (sum + score, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

impl Scores {
    pub fn new(table: Rc<Solved<TableTask>>, metric: Metric, rules: &Ruleset) -> Self {
        let names = Role::BOTH.map(|role| {
            let side = &table.task.sides[role];
            (0..side.len()).map(|index| Name::new(&side.fighter(index), Kind::of(role).into(), rules).plain).collect()
        });
        // Until the new measure's fights are in, the old ones keep theirs.
        let metric = match (table.task.is_duel, metric) {
            (true, _) => Metric::Duel,
            (false, Metric::Duel) => Metric::Hp,
            (false, metric) => metric,
        };
        Self { table, metric, names }
    }

    pub fn cell(&self, place: Place) -> &Cell {
        let ([row, column], fights) = (place.indices, &self.table.output);
        if place.is_reversed { &fights.reversed[column][row] } else { &fights.cells[row][column] }
    }

    pub fn fighters(&self, place: Place) -> [FighterSpec; 2] {
        Role::BOTH.map(|role| self.table.task.sides[place.side(role)].fighter(place.indices[place.side(role)]))
    }

    /// What the fight is worth to its attacker. Nothing, without a fight or without a price.
    pub fn score(&self, place: Place, metric: Metric) -> Option<f64> {
        let cell = Some(self.cell(place)).filter(|cell| cell.is_fought)?;
        let price = |role: Role| self.table.output.gold_per_hp[place.side(role)][place.indices[place.side(role)]];
        Some(match metric {
            Metric::Hp => cell.loss[1] - cell.loss[0],
            Metric::Kill | Metric::Duel => cell.kill,
            Metric::Gold => cell.loss[1] * price(Role::Defender)? - cell.loss[0] * price(Role::Attacker)?,
        })
    }

    pub fn describe(&self, place: Place) -> String {
        let (cell, [attacker, defender]) =
            (self.cell(place), Role::BOTH.map(|role| &self.names[place.side(role)][place.indices[place.side(role)]]));
        let (kill, dies) = (chance(cell.kill), chance(cell.dies));
        match self.metric {
            _ if !cell.is_fought => format!("{attacker} has no weapon to attack {defender} with"),
            Metric::Duel => format!("{attacker} attacks {defender} first: wins {kill}, loses {dies}"),
            _ => format!(
                "{attacker} attacks {defender}: costs it {} HP, loses {}, kills {kill}, dies {dies}",
                number(cell.loss[1]),
                number(cell.loss[0])
            ),
        }
    }

    pub fn assumptions(&self) -> String {
        let task = &self.table.task;
        let traits =
            if task.sides.iter().any(|side| !side.spec.traits.is_empty()) { "Traits as set" } else { "No traits" };
        let fought = if task.is_duel {
            let cycle = if task.setting.cycle || task.is_whole_day { " as the day moves on" } else { "" };
            format!("up to {}{cycle}, the attacker first", count(task.setting.turns() as u64, "turn"))
        } else {
            "one attack".to_owned()
        };
        let time = if task.is_whole_day { "Mean over the day".to_owned() } else { time_name(&task.setting) };
        format!(
            "{traits} · {fought}, with the weapons that the game would choose · {time} · {}",
            rules_in_force(&task.setting)
        )
    }

    pub fn caption(&self, what: &str) -> String {
        let [attackers, defenders] = self.table.task.sides.each_ref().map(|side| &side.description);
        format!("{attackers} against {defenders}: {what} ({})", self.assumptions())
    }
}

/// How the page tells a measure.
pub trait Measure: Copy {
    fn is_chance(self) -> bool;
    fn name(self) -> &'static str;
    /// The score above which a side is ahead.
    fn par(self) -> f64;
    fn ahead_verb(self) -> &'static str;
    /// With its unit.
    fn tell(self, score: f64) -> String;
    fn grid_cell(self, score: Option<f64>, description: String) -> GridCell;
    fn export(self, score: Option<f64>) -> export::Cell;
}

impl Measure for Metric {
    fn is_chance(self) -> bool {
        matches!(self, Self::Kill | Self::Duel)
    }

    fn name(self) -> &'static str {
        ["HP traded", "Kill chance %", "Gold traded", "Wins to the death %"][self as usize]
    }

    fn par(self) -> f64 {
        if self == Self::Duel { 0.5 } else { 0.0 }
    }

    fn ahead_verb(self) -> &'static str {
        ["comes out ahead in HP", "can kill", "comes out ahead in gold", "is the likelier winner"][self as usize]
    }

    fn tell(self, score: f64) -> String {
        if self.is_chance() { chance(score) } else { signed(score) + if self == Self::Gold { " gold" } else { " HP" } }
    }

    /// The shades have a fixed scale, so that two maps can be compared.
    fn grid_cell(self, score: Option<f64>, description: String) -> GridCell {
        let (lead, steps) = match (self, score.unwrap_or(0.0)) {
            (Self::Hp, score) => (score, [1.0, 4.0, 8.0, 14.0]),
            (Self::Gold, score) => (score, [0.5, 2.0, 4.0, 7.0]),
            (Self::Kill, score) => (score, [1e-300, 0.1, 0.3, 0.6]),
            (Self::Duel, _) => (score.map_or(0.0, |score| score - 0.5), [0.05, 0.15, 0.3, 0.42]),
        };
        let shade = lead.signum() as i32 * steps.iter().filter(|&&step| lead.abs() >= step).count() as i32;
        let text = score.map_or("–".to_owned(), if self.is_chance() { chance } else { signed });
        GridCell { text, shade, description, is_current: false }
    }

    fn export(self, score: Option<f64>) -> export::Cell {
        score.map_or(export::Cell::Empty, |score| share::figure(if self.is_chance() { 100.0 * score } else { score }))
    }
}
