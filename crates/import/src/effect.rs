//! Reads traits, items and AMLAs, with their effects.

use crate::filter::{alignment, unit_filter, unit_filter_in, weapon_filter};
use crate::prose::COSMETIC_EFFECTS;
use crate::rule::{read_ability, read_rules, read_special, read_weapon};
use skirmish_rules::{Amla, Amount, Change, Effect, Id, MAX_LIST, Modification, Note, Source, Stat, Status, Table};
use skirmish_rules::{TableKind, WeaponEffect, WeaponStat};
use skirmish_text::shorten;
use skirmish_wml::Node;
use std::sync::Arc;

const MAX_TIMES: i32 = 100;
/// Effects that can be skipped, since they change no fight or move, or the save already holds their result.
const SKIPPED_EFFECTS: [&str; 8] =
    ["type", "variation", "experience", "recall_cost", "vision", "vision_costs", "jamming", "jamming_costs"];

/// Effects from World Conquest's Lua that can be skipped for the same reason. Its other effects get a note.
const SKIPPED_CONQUEST_EFFECTS: [&str; 5] =
    ["wc2_overlay", "wc2_update_aura", "wc2_unitmarker", "wc2_recall_cost", "wc2_move_on_recruit"];

/// A number such as `3`, or a percentage such as `-20%`.
fn amount(node: &Node, key: &str) -> Option<Amount> {
    let number = node.given(key).map(|_| node.int(key).unwrap_or(0))?;
    Some(if node.text(key).ends_with('%') { Amount::Percent(number) } else { Amount::Points(number) })
}

/// The change that sets a number to the whole number under a key.
fn set_to(node: &Node, key: &str) -> Option<Change> {
    node.int(key).map(|number| Change::Set(Amount::Points(number)))
}

fn listed(node: &Node, key: &str) -> Vec<Id> {
    node.list(key).take(MAX_LIST).map(Id::from).collect()
}

/// The numbers in a tag such as `[defense]`.
pub fn read_table(node: &Node) -> Table {
    node.pairs().filter_map(|(key, _)| Some((key.into(), node.int(key)?))).collect()
}

fn weapon_effects(effect: &Node) -> Vec<WeaponEffect> {
    let texts = [
        ("set_name", WeaponEffect::Id as fn(Id) -> WeaponEffect),
        ("set_description", WeaponEffect::Name),
        ("set_range", WeaponEffect::Range),
        ("set_type", WeaponEffect::DamageType),
    ];
    let mut effects: Vec<_> = texts.into_iter().filter_map(|(key, set)| Some(set(effect.given(key)?.into()))).collect();
    effects.extend(
        effect.given("remove_specials").map(|_| WeaponEffect::RemoveSpecials(listed(effect, "remove_specials"))),
    );
    effects.extend(effect.child("set_specials").map(|list| {
        let change = if list.text("mode") == "append" { WeaponEffect::AddSpecials } else { WeaponEffect::SetSpecials };
        change(read_rules([list], read_special))
    }));
    for (key, stat) in WeaponStat::KEYS {
        let changes =
            [set_to(effect, &format!("set_{key}")), amount(effect, &format!("increase_{key}")).map(Change::Add)];
        effects.extend(changes.into_iter().flatten().map(|change| WeaponEffect::Stat(stat, change)));
    }
    effects.extend(effect.number("attack_weight").map(|weight| WeaponEffect::NeverAttacks(weight <= 0.0)));
    effects.extend(effect.number("defense_weight").map(|weight| WeaponEffect::NeverAnswers(weight <= 0.0)));
    effects
}

fn left_out(effect: &Node, part: &str) -> Vec<Effect> {
    vec![Effect::LeftOut(Note::Unsupported { rule: shorten(effect.text("apply_to"), 60), part: part.to_owned() })]
}

/// What an `[effect]` does each time that it applies.
fn changes(effect: &Node) -> Vec<Effect> {
    let (add, set) =
        (|key| amount(effect, key).map(Change::Add), |key| effect.int(key).and(amount(effect, key)).map(Change::Set));
    let stat = |stat, changes: [Option<Change>; 2]| {
        changes.into_iter().flatten().map(|change| Effect::Stat(stat, change)).collect()
    };
    let switch = |status| {
        vec![if effect.flag("set") == Some(false) { Effect::RemoveStatus(status) } else { Effect::AddStatus(status) }]
    };
    let statuses = |key| effect.list(key).take(MAX_LIST).flat_map(Status::named);
    let table = |kind| {
        let change = if effect.is("replace") { Effect::SetTable } else { Effect::AddToTable };
        Vec::from_iter(effect.child(effect.text("apply_to")).map(|values| change(kind, read_table(values))))
    };
    match effect.text("apply_to") {
        "fearless" => switch(Status::Fearless),
        "healthy" => switch(Status::Healthy),
        "loyal" => vec![Effect::AddStatus(Status::Loyal)],
        "hitpoints" => {
            let healing =
                [effect.is("heal_full").then_some(Effect::HealFully), effect.int("increase").map(Effect::Heal)];
            [
                stat(Stat::MaxHp, [set("set_total"), add("increase_total")]),
                healing.into_iter().flatten().collect::<Vec<_>>(),
            ]
            .concat()
        }
        "max_experience" => stat(Stat::MaxXp, [set("set"), add("increase")]),
        "movement" => stat(Stat::Moves, [add("increase"), set_to(effect, "set")]),
        "max_attacks" => stat(Stat::MaxAttacks, [add("increase"), None]),
        "level" => stat(Stat::Level, [set_to(effect, "set"), add("increase")]),
        "alignment" => Vec::from_iter(alignment(effect.text("set")).map(Effect::Alignment)),
        "zoc" => Vec::from_iter(effect.flag("value").map(Effect::Zoc)),
        "status" => {
            statuses("add").map(Effect::AddStatus).chain(statuses("remove").map(Effect::RemoveStatus)).collect()
        }
        "defense" => table(TableKind::Exposure),
        "movement_costs" => table(TableKind::Costs),
        "resistance" => table(TableKind::Taken),
        "new_attack" => vec![Effect::AddWeapon(read_weapon(effect).into())],
        "attack" => vec![Effect::ChangeWeapons(weapon_filter(effect), weapon_effects(effect))],
        "remove_attacks" => vec![Effect::RemoveWeapons(weapon_filter(effect))],
        "new_ability" => vec![Effect::AddAbilities(read_rules(effect.child("abilities"), read_ability))],
        "remove_ability" if effect.child("experimental_filter_ability").is_some() => {
            left_out(effect, "experimental_filter_ability")
        }
        "remove_ability" => {
            let lost = effect.all("abilities").flat_map(|list| &list.children).take(MAX_LIST);
            vec![Effect::RemoveAbilities(lost.map(|ability| ability.text("id").into()).collect())]
        }
        "new_advancement" => {
            vec![Effect::AddAdvancements {
                types: listed(effect, "types"),
                amlas: read_amlas(effect),
                replaces: effect.is("replace"),
            }]
        }
        "remove_advancement" => {
            vec![Effect::RemoveAdvancements { types: listed(effect, "types"), amlas: listed(effect, "amlas") }]
        }
        other => vec![Effect::LeftOut(Note::UnknownEffect(shorten(other, 60)))],
    }
}

fn read_effect(effect: &Node) -> Vec<Effect> {
    let what = effect.text("apply_to");
    if COSMETIC_EFFECTS.contains(&what) || SKIPPED_EFFECTS.contains(&what) || SKIPPED_CONQUEST_EFFECTS.contains(&what) {
        return Vec::new();
    }
    let repeated = match effect.int("times").unwrap_or(1) {
        _ if effect.text("times") == "per level" && what != "level" => vec![Effect::PerLevel(changes(effect))],
        1 => changes(effect),
        times @ ..=MAX_TIMES => vec![Effect::Repeated(times.max(0) as u32, changes(effect))],
        _ => left_out(effect, "times"),
    };
    match effect.child("filter") {
        Some(filter) => vec![Effect::If(unit_filter(filter), repeated)],
        None => repeated,
    }
}

/// Reads a `[trait]`, an `[object]` or an `[advancement]`.
pub fn read_modification(node: &Node) -> Modification {
    let source = match (&*node.tag, node.text("duration")) {
        ("trait", _) => Source::Trait,
        ("advancement", _) => Source::Amla,
        (_, "turn end") => Source::ItemUntilTurnEnd,
        (_, "turn") => Source::ItemUntilNextTurn,
        _ => Source::Item,
    };
    let name = if matches!(source, Source::Trait | Source::Amla) { node.text("id") } else { "" };
    Modification { name: name.into(), id: None, source, effects: node.all("effect").flat_map(read_effect).collect() }
}

/// The AMLAs that a tag offers.
pub fn read_amlas(node: &Node) -> Vec<Arc<Amla>> {
    let read = |own: &Node| Amla {
        gives: read_modification(own).into(),
        // A negative number means that there is no limit.
        max_times: own.int("max_times").unwrap_or(1).try_into().ok(),
        requires: listed(own, "require_amla"),
        excludes: listed(own, "exclude_amla"),
        filter: unit_filter_in(own, "filter"),
    };
    node.all("advancement").take(MAX_LIST).map(|own| read(own).into()).collect()
}
