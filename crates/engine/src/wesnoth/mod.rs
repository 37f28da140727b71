//! Battle for Wesnoth 1.18: its units, its rules, and the exact odds of its fights.
//!
//! Data runs one way. A [`Fighter`] is checked into a unit; two units and their weapons give each side's
//! numbers; those give every joint ending with its chance; and each figure is read off the endings.
//!
//! A chance is exactly 0 or 1 only if the event is impossible or certain.

mod assault;
mod bout;
mod caveat;
mod choice;
mod condition;
mod damage;
mod fate;
mod fight;
mod fighter;
mod hit_chance;
mod matchups;
mod next_turn;
mod plan;
mod profile;
mod puzzle;
mod replay;
mod roster;
mod setting;
mod traits;
mod unit;
mod words;

pub use assault::{Assault, Attack, MAX_ASSAULT, assault};
pub use caveat::Caveat;
pub use damage::Step;
pub use fate::Fate;
pub use fight::{Fight, Side, fight};
pub use fighter::Fighter;
pub use matchups::{MAX_MATCHUPS, Matchup, matchups};
pub use next_turn::{NextTurn, next_turn};
pub use plan::{MAX_PLAN, Move, Plan, plan};
pub use profile::{Profile, Weapon};
pub use replay::{Ending, Replay, Strike};
pub use roster::{Faction, UnitType, factions, roster};
pub use setting::Setting;
pub use skirmish_odds::Role;
pub use words::{Ability, Alignment, DamageType, Range, Special, Terrain, Time, Trait, Word};

/// `advice` says which numbers to lower.
fn too_large(field: &str, advice: &str) -> crate::Error {
    crate::Error::new(field, &format!("This is too large to compute exactly. {advice}"))
}
