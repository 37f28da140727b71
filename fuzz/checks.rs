//! What must hold for any input at all. The fuzzers and the seeded tests both run these.

use serde_json::Value;
use skirmish_combat::{Result, Ruleset};
use skirmish_engine::wesnoth::{self, Fate};
use skirmish_notation::flat::{Opened, Owner, Reader};
use skirmish_notation::{export, json, paste};

fn check_fate(fate: &Fate) {
    let figures = [fate.dies, fate.unscathed, fate.poisoned, fate.slowed, fate.petrified, fate.advances];
    assert!(
        fate.hp.iter().map(|(_, chance)| chance).chain(&figures).all(|chance| (0.0..=1.0).contains(chance)),
        "{fate:?}"
    );
    assert!((fate.hp.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9, "{fate:?}");
}

fn check<T>(result: Result<T>, check_value: impl Fn(T)) {
    match result {
        Ok(value) => check_value(value),
        Err(error) => assert!(!error.problem.is_empty(), "{error:?}"),
    }
}

fn check_fight(fight: wesnoth::Fight) {
    check_fate(&fight.attacker.fate);
    check_fate(&fight.defender.fate);
    check(fight.replay(1), |replay| assert!(replay.chance > 0.0 && replay.chance <= 1.0, "{replay:?}"));
    assert!(fight.puzzle_answer().is_none_or(|[one, other]| one + other <= 101));
}

fn check_state(Opened { mut params, .. }: Opened) {
    params.add_examples();
    let link = params.to_link();
    if link.len() <= 64 * 1024 {
        assert_eq!(Opened::from_link(&link).params.to_link(), link);
    }
    assert_eq!(export::template_call(&params).matches(['{', '}']).count(), 4);
    for battle in Reader::battles(&params).unwrap_or_default() {
        let end = battle.round(battle.rounds());
        assert!(battle.rounds() == 0 || (end.hero_hp <= 0.0) != (end.monster_hp <= 0.0), "{battle:?}");
    }
    let mut reader = Reader::new(&params);
    reader.side(Owner::ATTACKER, Owner::ATTACKERS);
    let request = (reader.fighter(Owner::ATTACKER), reader.fighter(Owner::DEFENDER));
    if let Ok(((attacker, defender), setting)) = reader.finish(request) {
        check(wesnoth::fight(&attacker, &defender, &setting), check_fight);
    }
}

pub fn link(text: &str) {
    check_state(Opened::from_link(text));
}

/// Attributes can hold anything, and `embed.js` escapes all of it into a link.
pub fn attributes(text: &str) {
    let escape = |part: &str| part.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
    let pairs = text.split('&').filter_map(|pair| pair.split_once('='));
    link(&pairs.map(|(key, value)| format!("{}={}&", escape(key), escape(value))).collect::<String>());
}

pub fn paste(text: &str) {
    check(json::death_odds(text, Ruleset::core()), |answer| assert_eq!(answer.split(' ').count(), 2));
    check(paste::dictionary(text), |dictionary| assert!(dictionary.fields.len() >= 7));
    check(paste::monsters(text), |monsters| assert!(monsters.iter().all(|fields| fields.len() >= 3)));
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
        check(function.call(text, Ruleset::core()), |result| check_chances(&serde_json::from_str(&result).unwrap()));
    }
}
