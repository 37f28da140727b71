//! The rules, with a file for each mechanic, and the odds against a plain enumeration.

mod balance;
mod choice;
mod damage;
mod enumeration;
mod experience;
mod hit_chance;
mod input;
mod languages;
mod odds;
mod orders;
mod replay;
mod roster;
mod rules;
mod specs;
mod to_the_death;

use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{Fight, FighterSpec, Result, Ruleset, Setting, fight};
use skirmish_text::Word;

fn core() -> &'static Ruleset {
    skirmish_data::core_rules()
}

/// Keys as `key=value; …`. A bare value is the unit.
fn try_spec(rules: &Ruleset, keys: &str) -> Result<FighterSpec> {
    let mut spec = FighterSpec::default();
    for (key, value) in keys.split("; ").map(|entry| entry.split_once('=').unwrap_or(("unit", entry))) {
        spec.set(&Key::parse(key, rules)?, value, rules)?;
    }
    Ok(spec)
}

#[track_caller]
fn spec_in(rules: &Ruleset, keys: &str) -> FighterSpec {
    try_spec(rules, keys).unwrap()
}

#[track_caller]
fn spec(keys: &str) -> FighterSpec {
    spec_in(core(), keys)
}

#[track_caller]
fn setting(keys: &str) -> Setting {
    let mut setting = Setting::default();
    for (key, value) in keys.split("; ").filter_map(|entry| entry.split_once('=')) {
        setting.set(SettingKey::parse(key).unwrap(), value).unwrap();
    }
    setting
}

#[track_caller]
fn duel_in(attacker: &str, defender: &str, setting_keys: &str) -> Fight {
    fight(core(), [&spec(attacker), &spec(defender)], &setting(setting_keys)).finish().unwrap()
}

#[track_caller]
fn duel(attacker: &str, defender: &str) -> Fight {
    duel_in(attacker, defender, "")
}

#[track_caller]
fn assert_close(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-11, "{got} is not {expected}");
}
