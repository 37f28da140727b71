//! The table of fights, and the three ways to score a cell.

use super::{heat_map, ranking};
use crate::controls::segmented;
use crate::fighter::Name;
use crate::format::{chance, signed};
use crate::page::Page;
use crate::setting::{any_traits, assumptions};
use crate::share::{Picture, Report};
use skirmish_engine::Job;
use skirmish_engine::wesnoth::{Fighter, Matchup, Role, Setting, matchups};
use skirmish_notation::export::Table;
use skirmish_notation::flat::{Checked, Owner, Params, Reader};
use yew::prelude::*;

/// The owner of each side's keys: as one fighter, and as a list.
pub const SIDES: [(Owner, Owner); 2] = [(Owner::ATTACKER, Owner::ATTACKERS), (Owner::DEFENDER, Owner::DEFENDERS)];

pub struct Entrant {
    pub name: String,
    pub unit: Option<&'static str>,
    /// Its price spread over its HP.
    gold_per_hp: f64,
}

pub struct Analysis {
    pub entrants: [Vec<Entrant>; 2],
    pub cells: Vec<Vec<Matchup>>,
    /// The side that is a single unit, if one is.
    pub subject: Option<Role>,
    /// For a single unit: the same fights with the roles reversed.
    pub reversed: Vec<Vec<Matchup>>,
    pub assumptions: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    Hp,
    Kill,
    Gold,
}

impl Metric {
    pub fn of(params: &Params) -> Self {
        match params.get("metric") {
            Some("kill") => Self::Kill,
            Some("gold") => Self::Gold,
            _ => Self::Hp,
        }
    }

    pub fn name(self) -> &'static str {
        ["HP dealt minus taken", "Kill chance", "Trade in gold"][self as usize]
    }

    pub fn switch(self, page: &Page) -> Html {
        let choices = [("", "HP traded"), ("kill", "Kill chance"), ("gold", "Gold traded")];
        segmented(page, "metric", "Show", &choices, choices[self as usize].0)
    }

    /// What the fight is worth to the attacker.
    pub fn score(self, cell: &Matchup, attacker: &Entrant, defender: &Entrant) -> f64 {
        match self {
            Self::Hp => cell.dealt - cell.taken,
            Self::Kill => cell.kill,
            Self::Gold => cell.dealt * defender.gold_per_hp - cell.taken * attacker.gold_per_hp,
        }
    }

    pub fn show(self, score: f64) -> String {
        if self == Self::Kill { chance(score) } else { signed(score) }
    }

    /// From -4 to 4, on a fixed scale, so that two maps can be compared.
    pub fn shade(self, score: f64) -> i32 {
        let steps = if self == Self::Kill {
            [1e-300, 0.1, 0.3, 0.6]
        } else {
            [1.0, 4.0, 8.0, 14.0].map(|hp| if self == Self::Gold { hp / 2.0 } else { hp })
        };
        score.signum() as i32 * steps.iter().filter(|&&step| score.abs() >= step).count() as i32
    }
}

fn entrants(params: &Params, (one, many): (Owner, Owner), fighters: &[Fighter], setting: &Setting) -> Vec<Entrant> {
    let is_list = params.get(many.kind).is_some();
    let entrant = |profile: skirmish_engine::wesnoth::Profile| Entrant {
        name: profile.kind.filter(|_| is_list).map_or_else(|| Name::of(params, one).plain, |kind| kind.name.to_owned()),
        unit: profile.kind.filter(|_| is_list).map(|kind| kind.id),
        gold_per_hp: f64::from(profile.kind.map_or(0, |kind| kind.cost)) / f64::from(profile.max_hp),
    };
    fighters.iter().filter_map(|fighter| fighter.profile(setting).ok()).map(entrant).collect()
}

impl Analysis {
    pub fn start(params: &Params) -> Checked<Job<Self>> {
        let mut reader = Reader::new(params);
        let sides = SIDES.map(|(one, many)| reader.side(one, many));
        let (sides, setting) = reader.finish(sides)?;
        let entrants = Role::BOTH.map(|role| entrants(params, SIDES[role], &sides[role], &setting));
        let subject = Role::BOTH.into_iter().find(|&role| sides[role].len() == 1);
        let [attackers, defenders] = &sides;
        let (forward, backward) =
            (matchups(attackers, defenders, &setting), subject.map(|_| matchups(defenders, attackers, &setting)));
        let traits = any_traits(params);
        let assumptions =
            format!("{traits} · one attack, with the weapons that the game would choose · {}", assumptions(&setting));
        Ok(Job::new(|pace| async move {
            let cells = pace.run(forward).await?;
            let reversed = match backward {
                Some(job) => pace.run(job).await?,
                None => Vec::new(),
            };
            Ok(Self { entrants, cells, subject, reversed, assumptions })
        }))
    }

    pub fn score(&self, metric: Metric, attacker: usize, defender: usize) -> f64 {
        metric.score(&self.cells[attacker][defender], &self.entrants[0][attacker], &self.entrants[1][defender])
    }

    pub fn sentence(&self, metric: Metric) -> String {
        let [attackers, defenders] = &self.entrants;
        let (mut best, mut ahead) = ((0, 0), 0);
        for place in (0..attackers.len()).flat_map(|row| (0..defenders.len()).map(move |column| (row, column))) {
            let score = self.score(metric, place.0, place.1);
            ahead += i64::from(score > 0.0);
            if score > self.score(metric, best.0, best.1) {
                best = place;
            }
        }
        let [ahead, all] = [ahead, (attackers.len() * defenders.len()) as i64].map(skirmish_text::grouped);
        let (verb, unit) =
            [("comes out ahead in HP", " HP"), ("can kill", ""), ("comes out ahead in gold", " gold")][metric as usize];
        let score = metric.show(self.score(metric, best.0, best.1));
        format!(
            "The attacker {verb} in {ahead} of {all} fights. Best: {} on {}, {score}{unit}.",
            attackers[best.0].name, defenders[best.1].name
        )
    }

    pub fn table(&self, metric: Metric, sort: Option<&str>) -> Table {
        if self.subject.is_some() { ranking::export(self, metric, sort) } else { heat_map::export(self, metric) }
    }

    pub fn report(&self, page: &Page, metric: Metric) -> Report {
        Report {
            sentence: format!("{} ({})", self.sentence(metric), self.assumptions),
            table: self.table(metric, page.get("sort")),
            picture: Picture::Grid(heat_map::grid(self, metric, &heat_map::window(page, self))),
        }
    }

    /// Opens one cell in the fight view; with `is_reversed`, the defender attacks.
    pub fn open(&self, page: &Page, places: [usize; 2], is_reversed: bool) {
        let units = Role::BOTH.map(|role| self.entrants[role][places[role]].unit);
        page.set_local("table", &page.params().to_link());
        page.edit("", move |params| {
            for (unit, (one, many)) in units.into_iter().zip(SIDES) {
                let Some(unit) = unit else { continue };
                let before = params.clone();
                params.clear(one);
                before
                    .shared_parts(one, many)
                    .into_iter()
                    .for_each(|(_, part, value)| params.set(&one.key(part), value));
                params.set(&one.key(""), unit);
            }
            if is_reversed {
                crate::fighter::swap_sides(params);
            }
            params.remove("view");
        });
    }
}
