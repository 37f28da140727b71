//! The Wesnoth rules, a file for each mechanic, and the odds against a plain enumeration.

mod choice;
mod damage;
#[path = "../../../combat/tests/combat/enumeration.rs"]
mod enumeration;
mod experience;
mod hit_chance;
mod input;
mod odds;
mod replay;
mod roster;

use skirmish_engine::Result;
use skirmish_engine::wesnoth::{Fight, Fighter, Setting, fight};

/// Keys as `key=value; …`. A bare value is the unit.
fn try_fighter(keys: &str) -> Result<Fighter> {
    let mut entries = keys.split("; ").map(|entry| entry.split_once('=').unwrap_or(("unit", entry)));
    entries.try_fold(Fighter::new(), |fighter, (key, value)| fighter.with(key, value))
}

#[track_caller]
fn fighter(keys: &str) -> Fighter {
    try_fighter(keys).unwrap()
}

impl enumeration::Unit {
    fn fighter(&self) -> Fighter {
        fighter(&self.keys())
    }
}

#[track_caller]
fn setting(keys: &str) -> Setting {
    let mut entries = keys.split("; ").filter_map(|entry| entry.split_once('='));
    entries.try_fold(Setting::new(), |setting, (key, value)| setting.with(key, value)).unwrap()
}

#[track_caller]
fn duel(attacker: &str, defender: &str, keys: &str) -> Fight {
    fight(&fighter(attacker), &fighter(defender), &setting(keys)).unwrap()
}

#[track_caller]
fn assert_close(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-11, "{got} is not {expected}");
}
