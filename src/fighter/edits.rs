//! Changes to a fighter that touch several keys at once.

use super::sheet::{Name, Sheet};
use crate::format::slug;
use skirmish_engine::wesnoth::{Ability, DamageType, Special, Trait, UnitType, Word};
use skirmish_notation::flat::{Owner, Params, WEAPON_PARTS};

/// These describe the situation, so they outlast a change of unit.
const SITUATION: &[&str] =
    &["terrain", "slowed", "poisoned", "leader-level", "illuminated", "flanking", "diverted", "healer", "rested"];

fn keep_only(params: &mut Params, owner: Owner, parts: &[&str]) {
    params
        .retain(&|key| Owner::of(key).is_none_or(|(of, part)| of != owner || part.is_empty() || parts.contains(&part)));
}

pub fn pick_unit(params: &mut Params, owner: Owner, kind: &UnitType) {
    let (unit_key, traits_key) = (owner.key(""), owner.key("traits"));
    let is_same = params.get(&unit_key).is_some_and(|typed| match UnitType::find(typed) {
        Ok(before) => before == kind,
        Err(misspelt) => misspelt.suggestion.as_deref() == Some(kind.id),
    });
    if !is_same {
        let traits = params.get(&traits_key).and_then(|list| Trait::parse_list(list).ok()).unwrap_or_default();
        let kept: Vec<&str> =
            traits.iter().filter(|one| kind.optional_traits.contains(one)).map(|one| one.id()).collect();
        keep_only(params, owner, SITUATION);
        params.put(&traits_key, &kept.join(","));
    }
    params.set(&unit_key, kind.id);
}

pub fn ids<W: Word>(has: &dyn Fn(W) -> bool) -> Vec<&'static str> {
    W::ALL.iter().filter(|&&word| has(word)).map(|word| word.id()).collect()
}

/// Turns a unit into a blank with the same numbers, as a start for a campaign's own unit.
pub fn make_blank(params: &mut Params, owner: Owner) {
    let (name, sheet) = (Name::of(params, owner).plain, Sheet::read(params, owner));
    keep_only(params, owner, &[SITUATION, &["hp", "xp", "to-hit"]].concat());
    params.remove(&owner.key(""));
    let Some(Sheet { current: profile, mut traits, .. }) = sheet else { return params.set(&owner.key("hp"), "30") };
    let hp = params.get(&owner.key("hp")).map_or_else(|| profile.max_hp.to_string(), str::to_owned);
    traits.extend(
        profile
            .kind
            .iter()
            .flat_map(|kind| &kind.mandatory_traits)
            .filter(|one| !traits.contains(one))
            .collect::<Vec<_>>(),
    );
    let mut put = |part: &str, value: &str| params.put(&owner.key(part), value);
    put("name", &name);
    put("hp", &hp);
    for (part, number) in [
        ("max-hp", Some(profile.max_hp).filter(|max| max.to_string() != hp)),
        ("max-xp", profile.max_xp),
        ("level", Some(profile.level)),
        ("defense", Some(profile.defense)),
    ] {
        put(part, &number.map(|number| number.to_string()).unwrap_or_default());
    }
    put("alignment", profile.alignment.id());
    put("traits", &traits.iter().map(|one| one.id()).collect::<Vec<_>>().join(","));
    put("abilities", &slug(&ids::<Ability>(&|ability| profile.has(ability)).join(",")));
    for &kind in DamageType::ALL.iter().filter(|&&kind| profile.resistance(kind) != 0) {
        put(&format!("resistance-{}", kind.id()), &profile.resistance(kind).to_string());
    }
    for (index, weapon) in profile.weapons.iter().enumerate() {
        let values = [
            weapon.damage.to_string(),
            weapon.strikes.to_string(),
            weapon.range.map_or("", Word::id).to_owned(),
            weapon.damage_type.id().to_owned(),
            ids::<Special>(&|special| weapon.has(special)).join(","),
        ];
        for (part, value) in WEAPON_PARTS.iter().zip(values) {
            put(&if index == 0 { (*part).to_owned() } else { by_position(index, part) }, &value);
        }
    }
}

fn by_position(index: usize, part: &str) -> String {
    format!("weapon{}-{part}", index + 1)
}

/// The key that holds one of a weapon's values. Plain keys belong to a unit's chosen or only weapon, or a blank's first.
pub fn weapon_key(params: &Params, owner: Owner, sheet: &Sheet, index: usize, part: &str) -> String {
    let (profile, numbered) = (&sheet.current, owner.key(&by_position(index, part)));
    let is_plain = match profile.kind {
        Some(_) => profile.weapons.len() == 1 || profile.chosen_weapon == Some(index),
        None => index == 0,
    };
    if is_plain && (params.get(&numbered).is_none() || params.get(&owner.key(part)).is_some()) {
        owner.key(part)
    } else {
        numbered
    }
}

fn move_key(params: &mut Params, from: &str, to: &str) {
    if let Some(value) = params.get(from).map(str::to_owned) {
        params.remove(from);
        params.set(to, &value);
    }
}

/// Chooses a weapon by index, or leaves it to the game. Overrides stay with the weapon that they were made on.
pub fn choose_weapon(params: &mut Params, owner: Owner, index: Option<usize>) {
    let profile = Sheet::read(params, owner).map(|sheet| sheet.current);
    if let Some(profile) = profile.filter(|profile| profile.kind.is_some() && profile.weapons.len() > 1) {
        for part in WEAPON_PARTS {
            if let Some(old) = profile.chosen_weapon.filter(|&old| Some(old) != index) {
                move_key(params, &owner.key(part), &owner.key(&by_position(old, part)));
            }
            if let Some(new) = index.filter(|_| params.get(&owner.key(part)).is_none()) {
                move_key(params, &owner.key(&by_position(new, part)), &owner.key(part));
            }
        }
    }
    params.put(&owner.key("weapon"), &index.map(|index| (index + 1).to_string()).unwrap_or_default());
}

/// Chooses a weapon that is about to be changed, or the change could turn the game to another one.
pub fn hold_weapon(params: &mut Params, owner: Owner, index: usize) {
    if Sheet::read(params, owner).is_some_and(|sheet| sheet.current.weapons.len() > 1) {
        choose_weapon(params, owner, Some(index));
    }
}

pub fn set_weapon_number(params: &mut Params, owner: Owner, index: usize, part: &str, value: &str) {
    hold_weapon(params, owner, index);
    if let Some(sheet) = Sheet::read(params, owner) {
        params.put(&weapon_key(params, owner, &sheet, index, part), value);
    }
}

pub fn swap_sides(params: &mut Params) {
    // The best weapon to attack with need not be the best to answer with.
    choose_weapon(params, Owner::ATTACKER, None);
    choose_weapon(params, Owner::DEFENDER, None);
    let before = params.clone();
    params.copy_from(&before, Owner::DEFENDER, Owner::ATTACKER);
    params.copy_from(&before, Owner::ATTACKER, Owner::DEFENDER);
}

#[cfg(test)]
mod tests {
    use super::*;
    use skirmish_engine::wesnoth::fight;
    use skirmish_notation::flat::Reader;

    #[test]
    fn an_override_stays_with_its_weapon() {
        let mut params = Params::from_link("attacker=Spearman");
        set_weapon_number(&mut params, Owner::ATTACKER, 0, "damage", "8");
        assert_eq!(params.to_link(), "attacker=Spearman&attacker-weapon=1&attacker-damage=8");
        choose_weapon(&mut params, Owner::ATTACKER, Some(1));
        assert_eq!(params.to_link(), "attacker=Spearman&attacker-weapon=2&attacker-weapon1-damage=8");
    }

    #[test]
    fn a_unit_made_blank_fights_as_before() {
        let mut params = Params::from_link(
            "attacker=Elvish+Shaman&attacker-traits=dextrous&attacker-terrain=forest&defender=Wraith&defender-hp=20&time=midnight",
        );
        let fates = |params: &Params| {
            let mut reader = Reader::new(params);
            let odds =
                fight(&reader.fighter(Owner::ATTACKER), &reader.fighter(Owner::DEFENDER), &reader.setting).unwrap();
            (odds.attacker, odds.defender)
        };
        let before = fates(&params);
        make_blank(&mut params, Owner::ATTACKER);
        make_blank(&mut params, Owner::DEFENDER);
        assert_eq!((params.get("attacker"), fates(&params)), (None, before));
    }
}
