//! The hero's battles: one, a gauntlet, or each monster from full strength.

use super::log;
use crate::controls::{Answer, card, cell, row, table, text};
use crate::format::{count, number};
use crate::page::Page;
use crate::share::{self, Picture, Report};
use skirmish_engine::Job;
use skirmish_engine::hero::{Battle, Outcome};
use skirmish_notation::export::{Cell, Table};
use skirmish_notation::flat::{Checked, Owner, Params, Reader};
use std::rc::Rc;
use yew::prelude::*;

const RESULT_HEADINGS: [&str; 5] = ["Monster", "Outcome", "Rounds", "HP left", "Potions left"];

pub struct Run {
    pub hero: String,
    pub monsters: Vec<String>,
    /// Each monster against the hero at full strength.
    pub fresh: Vec<Battle>,
    /// The battles that take place. A gauntlet stops at the first that is not won.
    fought: Vec<Battle>,
    is_gauntlet: bool,
}

fn outcome(battle: &Battle) -> &'static str {
    match battle.outcome() {
        Outcome::Victory => "Victory",
        Outcome::Defeat => "Game Over",
        _ => "Stalemate",
    }
}

/// The puzzle's answer, but with "1 round".
pub fn verdict(battle: &Battle) -> String {
    match battle.rounds() {
        0 => outcome(battle).to_owned(),
        rounds => format!("{} in {}", outcome(battle), count(rounds, "round")),
    }
}

/// The index of the monster that the log, the changes and the map are about.
pub fn chosen(params: &Params) -> usize {
    let number = params.get("against").and_then(|number| number.parse().ok()).unwrap_or_else(|| {
        let first_unbeaten =
            Reader::battles(params).unwrap_or_default().iter().position(|one| one.outcome() != Outcome::Victory);
        first_unbeaten.unwrap_or(0) + 1
    });
    usize::min(number, params.count(Owner::MONSTER)).max(1) - 1
}

pub fn monster_name(params: &Params, index: usize) -> String {
    let unnamed =
        || if params.count(Owner::MONSTER) > 1 { format!("Monster {}", index + 1) } else { "Monster".to_owned() };
    params.get(&Owner::MONSTER.numbered(index + 1).key("name")).map_or_else(unnamed, str::to_owned)
}

impl Run {
    pub fn start(params: &Params) -> Checked<Job<Self>> {
        let fresh = Reader::battles(params)?;
        let is_gauntlet = params.get("run") != Some("restored");
        let mut fought: Vec<Battle> = Vec::new();
        for battle in &fresh {
            match fought.last().filter(|_| is_gauntlet).map_or(Some(battle.clone()), |last| last.then(battle)) {
                Some(next) => fought.push(next),
                None => break,
            }
        }
        let hero = params.get("hero-name").unwrap_or("Hero").to_owned();
        let run = Self {
            hero,
            monsters: (0..fresh.len()).map(|index| monster_name(params, index)).collect(),
            fresh,
            fought,
            is_gauntlet,
        };
        Ok(Job::new(|_| async { Ok(run) }))
    }

    /// The battles of the log and the chart, each with its monster's name.
    pub fn shown(&self, page: &Page) -> Vec<(&str, &Battle)> {
        let all = self.monsters.iter().map(String::as_str).zip(&self.fought);
        if self.is_gauntlet {
            all.collect()
        } else {
            all.skip(chosen(page.params()).min(self.fought.len() - 1)).take(1).collect()
        }
    }

    pub fn is_gauntlet(&self) -> bool {
        self.is_gauntlet
    }

    fn sentence(&self) -> String {
        let (total, place) = (self.fresh.len(), self.fought.len());
        let (last, monster) = (&self.fought[place - 1], &self.monsters[place - 1]);
        let rounds = count(self.fought.iter().map(Battle::rounds).sum(), "round");
        match last.outcome() {
            _ if total == 1 => verdict(last),
            _ if !self.is_gauntlet => {
                let wins = self.fought.iter().filter(|battle| battle.outcome() == Outcome::Victory).count();
                format!("From full strength, {} beats {wins} of {total} monsters", self.hero)
            }
            Outcome::Victory => format!("Victory over {total} monsters, in {rounds}"),
            Outcome::Defeat => {
                format!("Game Over in fight {place} of {total}, against {monster}, after {rounds} in all")
            }
            _ => format!("Stalemate in fight {place} of {total}, against {monster}"),
        }
    }

    pub fn answer(&self) -> Answer {
        let last = &self.fought[self.fought.len() - 1];
        let end = last.round(last.rounds());
        let detail = match last.outcome() {
            _ if !self.is_gauntlet && self.fresh.len() > 1 => "The hero is restored before each fight.".to_owned(),
            Outcome::Victory => format!(
                "{} has {} HP and {} left.",
                self.hero,
                number(end.hero_hp),
                count(end.potions.into(), "potion")
            ),
            Outcome::Defeat => {
                format!("{} has {} HP left.", self.monsters[self.fought.len() - 1], number(end.monster_hp))
            }
            _ => "Neither can hurt the other.".to_owned(),
        };
        Answer { sentence: self.sentence(), notes: vec![detail], ..Answer::default() }
    }

    fn figures(battle: &Battle) -> [f64; 3] {
        let end = battle.round(battle.rounds());
        [battle.rounds() as f64, end.hero_hp.max(0.0), end.potions.into()]
    }

    fn table(&self) -> Table {
        let line = |(name, battle): (&String, &Battle)| {
            [&name[..], outcome(battle)]
                .map(|text| Cell::Text(text.to_owned()))
                .into_iter()
                .chain(Self::figures(battle).map(share::figure))
                .collect()
        };
        let rows =
            [share::headings(&RESULT_HEADINGS)].into_iter().chain(self.monsters.iter().zip(&self.fought).map(line));
        Table { caption: self.sentence(), rows: rows.collect() }
    }

    /// Each monster's outcome, where there are several.
    pub fn results(self: &Rc<Self>, page: &Page) -> Html {
        if self.fresh.len() == 1 {
            return Html::default();
        }
        let line = |(index, name): (usize, &String)| match self.fought.get(index) {
            Some(battle) => {
                let class = if battle.outcome() == Outcome::Victory { "" } else { "death" };
                row(
                    class,
                    name,
                    [cell(outcome(battle))]
                        .into_iter()
                        .chain(Self::figures(battle).map(|figure| cell(&number(figure))))
                        .collect(),
                )
            }
            None => row("muted", name, ["Not reached", "", "", ""].map(cell).into()),
        };
        let headings = RESULT_HEADINGS.map(|heading| text("th", "", heading)).into();
        let run = self.clone();
        let parts = vec![
            table("log", "Each monster's outcome", headings, self.monsters.iter().enumerate().map(line).collect()),
            share::table_downloads(page, "monsters", Rc::new(move || run.table())),
        ];
        card("stack outcome", "Results", parts)
    }

    pub fn report(&self, page: &Page) -> Report {
        let sentence = format!("{}. {}", self.sentence(), self.answer().notes.concat());
        let table = if self.fresh.len() > 1 { self.table() } else { log::export(self, &sentence) };
        Report { sentence, table, picture: Picture::Plot(log::plot(&self.shown(page), self)) }
    }
}
