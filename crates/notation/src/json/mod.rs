//! The requests of the JavaScript functions, as JSON text.

mod read;
pub mod results;
mod value;

use crate::paste;
use read::Request;
use skirmish_engine::hero::Battle;
use skirmish_engine::wesnoth::{self, Assault, Fight, Matchup, NextTurn, Plan, Setting};
use skirmish_engine::{Error, Result};

pub fn battle(json: &str) -> Result<Battle> {
    Battle::new(&read::stats(json)?)
}

pub fn death_odds(puzzle: &str) -> Result<String> {
    let [attacker, defender] = paste::puzzle(puzzle)?.map(|line| line.fighter);
    let answer = wesnoth::fight(&attacker, &defender, &Setting::new())?.puzzle_answer();
    let no_blows = || Error::new("attacker.strikes", "Must be from 1 to 99: the attacker strikes at least once.");
    answer.map(|[attacker, defender]| format!("{attacker} {defender}")).ok_or_else(no_blows)
}

pub fn fight(json: &str) -> Result<Fight> {
    let request = Request::read(json, &["attacker", "defender"])?;
    wesnoth::fight(&request.fighter(0)?, &request.fighter(1)?, &request.setting)
}

pub fn assault(json: &str) -> Result<Assault> {
    let request = Request::read(json, &["attackers", "defender"])?;
    wesnoth::assault(&request.list(0)?, &request.fighter(1)?, &request.setting).finish()
}

pub fn plan(json: &str) -> Result<Plan> {
    let request = Request::read(json, &["attackers", "defender"])?;
    wesnoth::plan(&request.list(0)?, &request.fighter(1)?, &request.setting).finish()
}

pub fn matchups(json: &str) -> Result<Vec<Vec<Matchup>>> {
    let request = Request::read(json, &["attackers", "defenders"])?;
    wesnoth::matchups(&request.list(0)?, &request.list(1)?, &request.setting).finish()
}

pub fn next_turn(json: &str) -> Result<NextTurn> {
    let request = Request::read(json, &["attacker", "defender", "enemies"])?;
    wesnoth::next_turn(&request.fighter(0)?, &request.fighter(1)?, &request.list(2)?, &request.setting).finish()
}

/// A function of `skirmish.js`, by its name there.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Function {
    Battle,
    DeathOdds,
    Fight,
    Assault,
    Plan,
    Matchups,
    NextTurn,
}

impl Function {
    /// From a request as JSON to its result as JSON.
    pub fn call(self, json: &str) -> Result<String> {
        let written = match self {
            Self::Battle => serde_json::to_string(&battle(json)?.answer()),
            Self::DeathOdds => {
                serde_json::to_string(&death_odds(&serde_json::from_str::<String>(json).unwrap_or_default())?)
            }
            Self::Fight => serde_json::to_string(&results::Fight::from(fight(json)?)),
            Self::Assault => serde_json::to_string(&results::Assault::from(assault(json)?)),
            Self::Plan => serde_json::to_string(&results::Plan::from(plan(json)?)),
            Self::Matchups => {
                let row = |cells: &Vec<Matchup>| cells.iter().map(results::Matchup::from).collect::<Vec<_>>();
                serde_json::to_string(&matchups(json)?.iter().map(row).collect::<Vec<_>>())
            }
            Self::NextTurn => serde_json::to_string(&results::NextTurn::from(next_turn(json)?)),
        };
        Ok(written.unwrap_or_default())
    }
}
