//! Battle for Wesnoth's fights, under any ruleset.
//!
//! ```
//! use skirmish_combat::{FighterSpec, Ruleset, Setting, fight};
//!
//! let spearman = FighterSpec::of("Spearman");
//! let grunt = FighterSpec { hp: Some(21), ..FighterSpec::of("Orcish Grunt") };
//! let odds = fight(Ruleset::core(), [&spearman, &grunt], &Setting::default()).finish()?;
//! assert!((odds.defender.fate.dies - 0.216).abs() < 1e-12);
//! # Ok::<(), skirmish_combat::Error>(())
//! ```
//!
//! Data runs one way. A [`FighterSpec`] is checked into a [`Unit`]; two units and their weapons make a stance, in
//! which one evaluator turns their [`rules`] into a duel's plain numbers; those give every joint ending with its
//! chance; and each figure is read off the endings. A chance is exactly 0 or 1 only if it is impossible or certain.

mod assault;
pub mod balance;
mod bout;
mod caveat;
mod choice;
mod fate;
mod fight;
mod glance;
mod job;
mod matchups;
mod next_turn;
mod plan;
mod puzzle;
mod referee;
mod replay;
pub mod rules;
pub mod spec;
mod stance;
mod sweep;
mod to_the_death;
mod unit;

pub use assault::{Assault, Attack, MAX_ASSAULT, assault};
pub use caveat::Caveat;
pub use fate::{Fate, settled};
pub use fight::{Fight, Side, fight};
pub use glance::{Glance, Glancer};
pub use job::{Job, Pace};
pub use matchups::{MAX_MATCHUPS, Matchup, duels, matchups};
pub use next_turn::{NextTurn, next_turn};
pub use plan::{Advice, MAX_PLAN, Move, Plan, Step, advise, plan};
pub use referee::{Clash, Exchange, Referee};
pub use replay::{Ending, Replay, Strike};
pub use rules::Ruleset;
pub use skirmish_odds::{Role, both};
pub use skirmish_text::{Error, Result};
pub use spec::{FighterSpec, Setting};
pub use stance::{Line, MAX_ROUNDS, Working, composite, illuminate};
pub use sweep::{Point, Sweep, sweep};
pub use to_the_death::{ToTheDeath, Toll, to_the_death};
pub use unit::{Condition, Profile, Unit, Weapon, fight_xp};

type FastMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

fn too_large(field: &str, excess: skirmish_text::Excess) -> Error {
    skirmish_text::Problem::TooLarge(excess).at(field)
}
