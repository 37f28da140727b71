//! The table of fights, scored by one measure.

use crate::components::charts::GridCell;
use crate::components::odds::{Cell, TableTask};
use crate::components::setting::{rules_in_force, time_name};
use crate::components::share;
use crate::components::sprite::UnitArt;
use crate::words::describe::Name;
use crate::words::names::distinct_name;
use crate::work::Solved;
use skirmish_combat::{FighterSpec, Role, Ruleset};
use skirmish_notation::export;
use skirmish_notation::flat::Kind;
use skirmish_notation::state::Metric;
use skirmish_text::{Locale, t};
use std::rc::Rc;

#[derive(PartialEq)]
pub struct Scores {
    pub table: Rc<Solved<TableTask>>,
    pub metric: Metric,
    pub lang: Locale,
    pub names: [Vec<String>; 2],
    pub units: [Vec<UnitArt>; 2],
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

/// Orders scores with the best first, and the missing ones last.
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
            let name = |spec: FighterSpec| match spec.unit.as_ref().and_then(|id| rules.unit(id)) {
                Some(kind) if spec.name.is_none() => distinct_name(kind, rules),
                _ => Name::new(&spec, Kind::of(role).into(), rules).plain,
            };
            (0..side.len()).map(|index| name(side.fighter(index))).collect()
        });
        let units = table
            .task
            .sides
            .each_ref()
            .map(|side| (0..side.len()).map(|index| UnitArt::of_spec(&side.fighter(index), rules)).collect());
        // Until the fights for a new measure have been computed, the old ones keep their own measure.
        let metric = match (table.task.is_duel, metric) {
            (true, _) => Metric::Duel,
            (false, Metric::Duel) => Metric::Hp,
            (false, metric) => metric,
        };
        Self { table, metric, lang: rules.lang(), names, units }
    }

    pub fn cell(&self, place: Place) -> &Cell {
        let ([row, column], fights) = (place.indices, &self.table.output);
        if place.is_reversed { &fights.reversed[column][row] } else { &fights.cells[row][column] }
    }

    pub fn fighters(&self, place: Place) -> [FighterSpec; 2] {
        Role::BOTH.map(|role| self.table.task.sides[place.side(role)].fighter(place.indices[place.side(role)]))
    }

    /// Gives what the fight is worth to its attacker. There is no score without a fight, or in gold without a cost.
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
        let lang = self.lang;
        let (kill, dies) = (lang.chance(cell.kill), lang.chance(cell.dies));
        match self.metric {
            _ if !cell.is_fought => t!(lang, "{attacker} has no weapon to attack {defender} with", attacker, defender),
            Metric::Duel => t!(
                lang,
                "{attacker} attacks {defender} first: wins {kill}, loses {dies}",
                attacker,
                defender,
                kill,
                dies
            ),
            _ => t!(
                lang,
                "{attacker} attacks {defender}: costs it {dealt} HP, loses {taken}, kills {kill}, dies {dies}",
                attacker,
                defender,
                dealt = lang.number(cell.loss[1]),
                taken = lang.number(cell.loss[0]),
                kill,
                dies
            ),
        }
    }

    pub fn assumptions(&self) -> String {
        let (lang, task) = (self.lang, &self.table.task);
        let traits = if task.sides.iter().any(|side| !side.spec.traits.is_empty()) {
            t!(lang, "Traits as set")
        } else {
            t!(lang, "No traits")
        };
        let turns = task.setting.turns();
        let fought = match (task.is_duel, task.setting.cycle || task.is_whole_day) {
            (false, _) => t!(lang, "one attack").to_owned(),
            (true, false) => {
                t!(lang, "up to {n} turn, the attacker first" | "up to {n} turns, the attacker first", n = turns)
            }
            (true, true) => t!(
                lang,
                "up to {n} turn as the day moves on, the attacker first"
                    | "up to {n} turns as the day moves on, the attacker first",
                n = turns
            ),
        };
        let fought = t!(lang, "{fights}, with the weapons that the game would choose", fights = fought);
        let time =
            if task.is_whole_day { t!(lang, "Mean over the day").to_owned() } else { time_name(&task.setting, lang) };
        format!("{traits} · {fought} · {time} · {}", rules_in_force(&task.setting, lang))
    }

    pub fn caption(&self, what: &str) -> String {
        let [one, other] = self.table.task.sides.each_ref().map(|side| &side.description);
        let sides = t!(self.lang, "{one} against {other}", one, other);
        self.lang.aside(&self.lang.labelled(&sides, &what), &self.assumptions())
    }
}

/// How the page shows one measure of the fights.
pub trait Measure: Copy {
    fn is_chance(self) -> bool;
    fn name(self, lang: Locale) -> &'static str;
    /// The score above which a side is ahead.
    fn par(self) -> f64;
    /// Says that a side is ahead in so many fights of so many.
    fn lead(self, counts: [i64; 2], lang: Locale) -> String;
    /// Writes a score with its unit.
    fn tell(self, score: f64, lang: Locale) -> String;
    fn grid_cell(self, score: Option<f64>, description: String, lang: Locale) -> GridCell;
    fn export(self, score: Option<f64>) -> export::Cell;
}

impl Measure for Metric {
    fn is_chance(self) -> bool {
        matches!(self, Self::Kill | Self::Duel)
    }

    fn name(self, lang: Locale) -> &'static str {
        [t!(lang, "HP traded"), t!(lang, "Kill chance %"), t!(lang, "Gold traded"), t!(lang, "Wins to the death %")]
            [self as usize]
    }

    fn par(self) -> f64 {
        if self == Self::Duel { 0.5 } else { 0.0 }
    }

    fn lead(self, [ahead, all]: [i64; 2], lang: Locale) -> String {
        let fights =
            t!(lang, "in {count} of {n} fight" | "in {count} of {n} fights", n = all, count = lang.grouped(ahead));
        match self {
            // Translators: {fights} is "in 3 of 7 fights".
            Self::Hp => t!(lang, "comes out ahead in HP {fights}", fights),
            Self::Kill => t!(lang, "can kill {fights}", fights),
            Self::Gold => t!(lang, "comes out ahead in gold {fights}", fights),
            Self::Duel => t!(lang, "is the likelier winner {fights}", fights),
        }
    }

    fn tell(self, score: f64, lang: Locale) -> String {
        match self {
            Self::Hp => t!(lang, "{hp} HP", hp = lang.signed(score)),
            Self::Gold => t!(lang, "{amount} gold", amount = lang.signed(score)),
            Self::Kill | Self::Duel => lang.chance(score),
        }
    }

    /// The shades have a fixed scale, so that two maps can be compared.
    fn grid_cell(self, score: Option<f64>, description: String, lang: Locale) -> GridCell {
        let (lead, steps) = match (self, score.unwrap_or(0.0)) {
            (Self::Hp, score) => (score, [1.0, 4.0, 8.0, 14.0]),
            (Self::Gold, score) => (score, [0.5, 2.0, 4.0, 7.0]),
            (Self::Kill, score) => (score, [1e-300, 0.1, 0.3, 0.6]),
            (Self::Duel, _) => (score.map_or(0.0, |score| score - 0.5), [0.05, 0.15, 0.3, 0.42]),
        };
        let shade = lead.signum() as i32 * steps.iter().filter(|&&step| lead.abs() >= step).count() as i32;
        let text = score
            .map_or("–".to_owned(), |score| if self.is_chance() { lang.chance(score) } else { lang.signed(score) });
        GridCell { text, shade, description, is_current: false }
    }

    fn export(self, score: Option<f64>) -> export::Cell {
        score.map_or(export::Cell::Empty, |score| share::figure(if self.is_chance() { 100.0 * score } else { score }))
    }
}
