//! Typed requests, rules as data, and what goes on for several fights. `skirmish-engine`'s tests cover each core rule.

mod balance;
mod enumeration;
mod languages;
mod orders;
mod rules;
mod specs;
mod to_the_death;

use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{Fight, FighterSpec, Ruleset, Setting, fight};
use skirmish_text::Word;

fn core() -> &'static Ruleset {
    Ruleset::core()
}

/// Keys as `key=value; …`. A bare value is the unit.
#[track_caller]
fn spec_in(rules: &Ruleset, keys: &str) -> FighterSpec {
    let mut spec = FighterSpec::default();
    for (key, value) in keys.split("; ").map(|entry| entry.split_once('=').unwrap_or(("unit", entry))) {
        spec.set(&Key::parse(key, rules).unwrap(), value, rules).unwrap();
    }
    spec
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
fn duel(attacker: &str, defender: &str) -> Fight {
    fight(core(), [&spec(attacker), &spec(defender)], &Setting::default()).finish().unwrap()
}

#[track_caller]
fn assert_close(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-11, "{got} is not {expected}");
}
