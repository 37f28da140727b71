//! The requests and results of the JavaScript functions. A request is JSON text.

mod loaded;
mod read;
mod results;

pub use loaded::Loaded;

use crate::paste;
use read::Request;
use serde::{Deserialize, Serialize};
use skirmish_combat::spec::SettingKey;
use skirmish_combat::{self as combat, Result, Ruleset, Setting};
use skirmish_hero::Battle;
use skirmish_text::{self as text, Problem};

/// A function of `skirmish.js` that takes one request, by its name there.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Function {
    Battle,
    DeathOdds,
    Fight,
    Assault,
    Plan,
    Matchups,
    NextTurn,
    ToTheDeath,
}

fn write(result: impl Serialize) -> String {
    serde_json::to_string(&result).expect("a result has no key that JSON cannot hold")
}

impl Function {
    /// Calls the function with a request as JSON, and gives its result as JSON.
    pub fn call(self, json: &str, loaded: &Loaded) -> Result<String> {
        let read = |parts, own_keys| Request::read(json, parts, own_keys, loaded);
        Ok(match self {
            Self::Battle => write(Battle::new(&read::stats(json)?)?.answer()),
            Self::DeathOdds => {
                let pasted: String = serde_json::from_str(json).map_err(|_| Problem::NotPuzzleText.at("text"))?;
                write(death_odds(&pasted, &loaded.core)?)
            }
            Self::Fight => {
                let request = read(["attacker", "defender", ""], &[])?;
                let job = combat::fight(&request.rules, request.pair()?.each_ref(), &request.setting);
                write(results::Fight::from(job.finish()?))
            }
            Self::Assault => {
                let request = read(["attackers", "defender", ""], &[])?;
                let job = combat::assault(&request.rules, &request.list(0)?, &request.fighter(1)?, &request.setting);
                write(results::Assault::from(job.finish()?))
            }
            Self::Plan => {
                let request = read(["attackers", "defender", ""], &[])?;
                let job = combat::plan(&request.rules, &request.list(0)?, &request.fighter(1)?, &request.setting);
                write(results::Plan::from(job.finish()?))
            }
            Self::Matchups => {
                let request = read(["attackers", "defenders", ""], &[])?;
                let job = combat::matchups(&request.rules, [&request.list(0)?, &request.list(1)?], &request.setting);
                let row = |cells: Vec<_>| cells.iter().map(results::Matchup::from).collect::<Vec<_>>();
                write(job.finish()?.into_iter().map(row).collect::<Vec<_>>())
            }
            Self::NextTurn => {
                let request = read(["attacker", "defender", "enemies"], &[SettingKey::EnemyOrder])?;
                let job =
                    combat::next_turn(&request.rules, request.pair()?.each_ref(), &request.list(2)?, &request.setting);
                write(results::NextTurn::from(job.finish()?))
            }
            Self::ToTheDeath => {
                let request = read(["attacker", "defender", ""], &[SettingKey::Turns, SettingKey::Cycle])?;
                let job = combat::to_the_death(&request.rules, request.pair()?.each_ref(), &request.setting);
                write(results::ToTheDeath::from(job.finish()?))
            }
        })
    }
}

/// One page of a battle's log, as JSON. `from` is the number of the first round wanted, also as JSON.
pub fn battle_log(json: &str, from: &str) -> Result<String> {
    let battle = Battle::new(&read::stats(json)?)?;
    let from =
        text::whole(from.trim_matches('"'), 1..=battle.rounds().max(1) as i64).map_err(|error| error.at("from"))?;
    Ok(write(results::BattleLog::new(&battle, from as u64)))
}

pub fn death_odds(puzzle: &str, rules: &Ruleset) -> Result<String> {
    let fighters = paste::fighters(puzzle, &[]).value?;
    let answer = combat::fight(rules, fighters.each_ref(), &Setting::default()).finish()?.puzzle_answer();
    answer
        .map(|[attacker, defender]| format!("{attacker} {defender}"))
        .ok_or_else(|| Problem::NoBlows.at("attacker.strikes"))
}
