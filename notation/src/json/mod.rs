//! The JavaScript functions, from JSON text to JSON text.

mod read;
mod write;

use crate::paste;
use read::Request;
use skirmish_engine::hero::Battle;
use skirmish_engine::wesnoth::{self, Setting};
use skirmish_engine::{Error, Result, text};

pub fn battle(stats: &str) -> Result<String> {
    Ok(Battle::new(&read::stats(stats)?)?.answer())
}

/// `from` is the number of the first round to list, or empty for round 1.
pub fn battle_log(stats: &str, from: &str) -> Result<String> {
    let battle = Battle::new(&read::stats(stats)?)?;
    let last = battle.rounds().max(1) as i64;
    let from = if from.is_empty() { 1 } else { text::whole(from, 1..=last).map_err(|error| error.within("from"))? };
    Ok(write::battle_log(&battle, from as u64))
}

pub fn death_odds(puzzle: &str) -> Result<String> {
    let [attacker, defender] = paste::puzzle(puzzle)?.map(|line| line.fighter);
    let answer = wesnoth::fight(&attacker, &defender, &Setting::new())?.puzzle_answer();
    let [attacker, defender] = answer
        .ok_or_else(|| Error::new("attacker.strikes", "Must be from 1 to 99: the attacker strikes at least once."))?;
    Ok(format!("{attacker} {defender}"))
}

pub fn fight(json: &str) -> Result<String> {
    let request = Request::read(json, &["attacker", "defender"])?;
    Ok(write::fight(&wesnoth::fight(&request.fighter(0)?, &request.fighter(1)?, &request.setting)?))
}

pub fn assault(json: &str) -> Result<String> {
    let request = Request::read(json, &["attackers", "defender"])?;
    Ok(write::assault(&wesnoth::assault(&request.list(0)?, &request.fighter(1)?, &request.setting).finish()?))
}

pub fn plan(json: &str) -> Result<String> {
    let request = Request::read(json, &["attackers", "defender"])?;
    Ok(write::plan(&wesnoth::plan(&request.list(0)?, &request.fighter(1)?, &request.setting).finish()?))
}

pub fn matchups(json: &str) -> Result<String> {
    let request = Request::read(json, &["attackers", "defenders"])?;
    Ok(write::matchups(&wesnoth::matchups(&request.list(0)?, &request.list(1)?, &request.setting).finish()?))
}

pub fn next_turn(json: &str) -> Result<String> {
    let request = Request::read(json, &["attacker", "defender", "enemies"])?;
    let job = wesnoth::next_turn(&request.fighter(0)?, &request.fighter(1)?, &request.list(2)?, &request.setting);
    Ok(write::next_turn(&job.finish()?))
}
