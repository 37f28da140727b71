//! Battle for Wesnoth 1.18's core units, and the exact odds of their fights.
//!
//! This is a thin, stable layer over `skirmish-combat`, which takes any ruleset.
//! A chance is exactly 0 or 1 only if the event is impossible or certain.

mod fight;
mod profile;
mod request;
mod roster;
mod words;

pub use fight::{Ending, Fight, Replay, Step, fight};
pub use profile::{Profile, Weapon};
pub use request::{Fighter, Setting};
pub use roster::{Faction, UnitType, factions, roster};
pub use skirmish_combat::rules::{Alignment, Time};
pub use skirmish_combat::{
    Assault, Attack, Caveat, Fate, MAX_ASSAULT, MAX_MATCHUPS, MAX_PLAN, Matchup, Move, NextTurn, Plan, Role, Side,
    Strike,
};
pub use skirmish_text::Word;
pub use words::{Ability, DamageType, Range, Special, Terrain, Trait};

use crate::Job;
use skirmish_combat::{self as combat, FighterSpec, Ruleset};

fn specs(fighters: &[Fighter]) -> Vec<FighterSpec> {
    fighters.iter().map(|fighter| fighter.0.clone()).collect()
}

/// Attacks in the given order until the defender is dead or petrified.
pub fn assault(attackers: &[Fighter], defender: &Fighter, setting: &Setting) -> Job<Assault> {
    combat::assault(Ruleset::core(), &specs(attackers), &defender.0, &setting.0)
}

/// Tries every order, and every weapon of each attacker that has none chosen.
pub fn plan(attackers: &[Fighter], defender: &Fighter, setting: &Setting) -> Job<Plan> {
    combat::plan(Ruleset::core(), &specs(attackers), &defender.0, &setting.0)
}

/// A row for each attacker, with a cell for each defender.
pub fn matchups(attackers: &[Fighter], defenders: &[Fighter], setting: &Setting) -> Job<Vec<Vec<Matchup>>> {
    combat::matchups(Ruleset::core(), [&specs(attackers), &specs(defenders)], &setting.0)
}

/// The attacker attacks, or holds back. The turn changes. Then the defender, if it can, and each of `enemies`
/// attack it in order.
pub fn next_turn(attacker: &Fighter, defender: &Fighter, enemies: &[Fighter], setting: &Setting) -> Job<NextTurn> {
    combat::next_turn(Ruleset::core(), [&attacker.0, &defender.0], &specs(enemies), &setting.0)
}
