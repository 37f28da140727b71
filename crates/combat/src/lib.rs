//! Battle for Wesnoth's fights, under any ruleset.
//!
//! ```
//! use skirmish_combat::{FighterSpec, Setting, fight};
//!
//! let spearman = FighterSpec::of("Spearman");
//! let grunt = FighterSpec { hp: Some(21), ..FighterSpec::of("Orcish Grunt") };
//! let odds = fight(skirmish_data::core_rules(), [&spearman, &grunt], &Setting::default()).finish()?;
//! assert!((odds.defender.fate.dies - 0.216).abs() < 1e-12);
//! # Ok::<(), skirmish_combat::Error>(())
//! ```
//!
//! Data runs one way. A [`FighterSpec`] is checked and becomes a [`Fighter`]. The [`rules`] of two fighters and their
//! weapons are turned into a duel's plain numbers. Those give every joint ending with its chance, and each figure is
//! read off the endings. A chance is exactly 0 or 1 only if it is impossible or certain.

mod assault;
pub mod balance;
mod caveat;
mod choice;
mod context;
mod fate;
mod fight;
mod fighter;
mod matchups;
mod next_turn;
mod plan;
mod prepared;
mod puzzle;
mod replay;
mod solver;
pub mod spec;
mod summary;
mod sweep;
mod to_the_death;

pub use assault::{Assault, Attack, MAX_ASSAULT, assault};
pub use caveat::Caveat;
pub use context::{Line, Working};
pub use fate::{Fate, settled};
pub use fight::{Fight, Side, fight};
pub use fighter::{Fighter, blank_weapons};
pub use matchups::{MAX_MATCHUPS, Matchup, duels, matchups};
pub use next_turn::{NextTurn, next_turn};
pub use plan::{Advice, MAX_PLAN, Move, Plan, Step, advise, plan};
pub use replay::{Ending, Replay, Strike};
pub use rules::{Condition, Profile, Ruleset, Weapon, fight_xp};
pub use skirmish_odds::{JobHandle, Role, both};
pub use skirmish_rules as rules;
pub use skirmish_text::{Error, Result};
pub use solver::{DeclaredAttack, Exchange, FightSolver, NextStrike};
pub use spec::{FighterSpec, Setting};
pub use summary::{AttackSummariser, AttackSummary};
pub use sweep::{Point, Sweep, sweep};
pub use to_the_death::{DeathChances, ToTheDeath, to_the_death};

use rules::FastMap;

/// Long work on a request, which may turn out to be refused.
pub type Job<T> = skirmish_odds::Job<Result<T>>;

fn too_large(field: &str, excess: skirmish_text::Excess) -> Error {
    skirmish_text::Problem::TooLarge(excess).at(field)
}
