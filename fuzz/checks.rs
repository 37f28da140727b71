//! What must hold for any input at all. The fuzzers and the seeded tests both run these.

use serde_json::Value;
use skirmish_combat::{Result, fight};
use skirmish_notation::flat::{Opened, Source, to_link};
use skirmish_notation::state::{MONSTER_STATS, State};
use skirmish_notation::{export, json, paste};

fn check<T>(result: Result<T>, check_value: impl Fn(T)) {
    match result {
        Ok(value) => check_value(value),
        Err(error) => assert!(!error.problem.is_empty(), "{error:?}"),
    }
}

fn check_fight(fight: skirmish_combat::Fight) {
    for fate in [&fight.attacker.fate, &fight.defender.fate] {
        let figures = [fate.dies, fate.unscathed, fate.poisoned, fate.slowed, fate.petrified, fate.advances];
        let by_hp = || fate.hp.iter().map(|(_, chance)| chance);
        assert!(by_hp().chain(&figures).all(|chance| (0.0..=1.0).contains(chance)), "{fate:?}");
        assert!((by_hp().sum::<f64>() - 1.0).abs() < 1e-9, "{fate:?}");
    }
    check(fight.replay(1).finish(), |replay| assert!(replay.chance > 0.0 && replay.chance <= 1.0, "{replay:?}"));
    assert!(fight.puzzle_answer().is_none_or(|[one, other]| one + other <= 101));
    let caveats = fight.caveats();
    let advances = fight.attacker.fate.advances + fight.defender.fate.advances > 0.0;
    assert!(advances || !caveats.contains(&skirmish_combat::Caveat::Advancement), "{caveats:?}");
}

fn check_state(state: &State) {
    let rules = skirmish_data::core_rules();
    let reopened = |state: &State| Opened::from_link(&to_link(&state.pairs()), Source::Link, rules).state;
    // The first opening may still undo some damage in a value. After that, a link must mean what it was written from.
    let settled = reopened(&reopened(state));
    if to_link(&settled.pairs()).len() <= 64 * 1024 {
        assert_eq!(reopened(&settled).pairs(), settled.pairs());
    }
    assert_eq!(export::template_call(&state.pairs(), "/").matches(['{', '}']).count(), 4);
    for battle in state.hero.battles(&state.hero.heroes[0]).unwrap_or_default() {
        let end = battle.round(battle.rounds());
        assert!(battle.rounds() == 0 || (end.hero_hp <= 0.0) != (end.monster_hp <= 0.0), "{battle:?}");
    }
    let matchup = &state.fight.matchup;
    check(
        fight(rules, matchup.fighters.each_ref().map(|form| &form.spec), &matchup.setting.setting).finish(),
        check_fight,
    );
}

pub fn link(text: &str) {
    check_state(&Opened::from_link(text, Source::Link, skirmish_data::core_rules()).state);
}

/// Attributes can hold anything.
pub fn attributes(text: &str) {
    let pairs = text.split('&').filter_map(|pair| pair.split_once('=')).map(|(key, value)| (key.into(), value.into()));
    check_state(&Opened::from_pairs(pairs.collect(), Source::Attributes, skirmish_data::core_rules()).state);
}

pub fn paste(text: &str) {
    check(json::death_odds(text, skirmish_data::core_rules()), |answer| assert_eq!(answer.split(' ').count(), 2));
    check(paste::dictionary(text), |read| assert!(MONSTER_STATS.iter().all(|&stat| read.form.value(stat).is_some())));
    check(paste::monsters(text, &[]).value, |monsters| {
        assert!(monsters.iter().all(|form| MONSTER_STATS.iter().all(|&stat| form.error(stat).is_none())));
    });
}

/// Whatever a result calls a chance must be one.
fn check_chances(value: &Value) {
    match value {
        Value::Array(items) => items.iter().for_each(check_chances),
        Value::Object(entries) => {
            for (key, value) in entries {
                if ["kill", "dies", "adaptiveKill", "unscathed"].contains(&key.as_str()) {
                    assert!(value.as_f64().is_some_and(|chance| (0.0..=1.0).contains(&chance)), "{key} is {value}");
                }
                if let Some(by_hp) = value.as_object().filter(|_| key == "hp") {
                    assert!((by_hp.values().filter_map(Value::as_f64).sum::<f64>() - 1.0).abs() < 1e-9, "{value}");
                }
                check_chances(value);
            }
        }
        _ => {}
    }
}

pub fn json(text: &str) {
    use json::Function::{Assault, Battle, Fight, NextTurn, Plan, ToTheDeath};
    for function in [Battle, Fight, Assault, Plan, NextTurn, ToTheDeath] {
        check(function.call(text, &json::Loaded::new(skirmish_data::core_rules())), |result| {
            check_chances(&serde_json::from_str(&result).unwrap())
        });
    }
}
