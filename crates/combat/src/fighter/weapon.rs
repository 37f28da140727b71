//! What a spec says of a unit's weapons.

use super::profile::unknown;
use crate::rules::{Id, Profile, Ruleset, Weapon};
use crate::spec::{FighterSpec, WeaponChoice, WeaponEdit};
use crate::{Error, Result};
use skirmish_text::{self as text, Named, Problem, WeaponProblem, mark};

const BLANK_NAMES: [&str; 3] = [mark!("weapon"), mark!("second weapon"), mark!("third weapon")];

/// A blank's weapons before its spec fills them in.
pub fn blank_weapons(count: usize, rules: &Ruleset) -> Vec<Weapon> {
    let blank = |index: usize| Weapon {
        id: BLANK_NAMES.get(index).map_or_else(|| format!("weapon {}", index + 1).into(), |&name| Id::from(name)),
        range: rules.ranges[index.min(1)].clone(),
        answers_any_range: count == 1,
        damage_type: rules.damage_types[0].clone(),
        ..Weapon::default()
    };
    (0..count).map(blank).collect()
}

fn edit(weapon: &mut Weapon, edit: &WeaponEdit, rules: &Ruleset) -> Result<()> {
    weapon.damage = edit.damage.map_or(weapon.damage, |damage| damage as u32);
    weapon.listed_damage = weapon.damage;
    weapon.strikes = edit.strikes.map_or(weapon.strikes, |strikes| strikes as u32);
    weapon.accuracy = edit.accuracy.unwrap_or(weapon.accuracy);
    weapon.parry = edit.parry.unwrap_or(weapon.parry);
    if let Some(name) = &edit.name {
        weapon.name = Some(name.as_str().into());
    }
    if let Some(range) = &edit.range {
        (weapon.range, weapon.answers_any_range) = (range.clone(), false);
    }
    if let Some(damage_type) = &edit.damage_type {
        weapon.damage_type = damage_type.clone();
    }
    if let Some(names) = &edit.specials {
        let find = |name| rules.special(name).cloned().ok_or_else(|| unknown(name, "specials"));
        weapon.specials = names.iter().map(find).collect::<Result<_>>()?;
    }
    Ok(())
}

/// Applies a spec's changes to the weapons, and gives the index of the one that it chooses.
pub(super) fn edit_all(profile: &mut Profile, spec: &FighterSpec, rules: &Ruleset) -> Result<Option<usize>> {
    let is_blank = profile.kind.is_none();
    let weapons = &mut profile.weapons;
    for (index, change) in spec.edits.iter().enumerate().filter(|(_, change)| !change.is_empty()) {
        if index >= weapons.len() {
            return Err(refuse_weapon(WeaponProblem::NoneAt { position: index + 1 }, weapons));
        }
        edit(&mut weapons[index], change, rules)?;
    }
    // A blank fighter's unnumbered keys describe its first weapon, so they apply before a weapon is chosen by range.
    if is_blank {
        edit(&mut weapons[0], &spec.edit, rules)?;
    }
    let chosen = spec.weapon.as_ref().map(|choice| find(choice, weapons, rules)).transpose()?;
    if !is_blank && !spec.edit.is_empty() {
        let index = chosen.or((weapons.len() == 1).then_some(0));
        let index = index.ok_or_else(|| refuse_weapon(WeaponProblem::NotChosen, weapons))?;
        edit(&mut weapons[index], &spec.edit, rules)?;
    }
    Ok(chosen)
}

pub(crate) fn refuse_weapon(problem: WeaponProblem, weapons: &[Weapon]) -> Error {
    let weapons = weapons.iter().map(|weapon| (weapon.name().to_string(), weapon.range.to_string())).collect();
    Problem::Weapon { problem, weapons }.at("weapon")
}

fn find(choice: &WeaponChoice, weapons: &[Weapon], rules: &Ruleset) -> Result<usize> {
    let typed = match choice {
        WeaponChoice::Index(index) if *index < weapons.len() => return Ok(*index),
        WeaponChoice::Index(index) => {
            return Err(refuse_weapon(WeaponProblem::NoneAt { position: index + 1 }, weapons));
        }
        WeaponChoice::Named(typed) => typed.clone(),
    };
    let range = rules.ranges.iter().find(|range| text::same_name(range, &typed));
    let fits = |weapon: &Weapon| match range {
        Some(range) => weapon.answers(range),
        None => text::position(&typed, &[&weapon.id, weapon.name()]).is_some(),
    };
    let is_english = range.is_some() || weapons.iter().any(fits);
    let means = |what, english: &str| rules.meanings(what, &typed).any(|meaning| meaning == english);
    let fits_translated = |weapon: &Weapon| {
        means(Named::Weapon, weapon.name())
            || rules.ranges.iter().any(|range| weapon.answers(range) && means(Named::Range, range))
    };
    let mut fitting = (0..weapons.len())
        .filter(|&index| if is_english { fits(&weapons[index]) } else { fits_translated(&weapons[index]) });
    match (fitting.next(), fitting.next()) {
        (Some(index), None) => Ok(index),
        (Some(_), Some(_)) => Err(refuse_weapon(WeaponProblem::FitsSeveral { typed }, weapons)),
        (None, _) => {
            let names: Vec<&str> = weapons.iter().flat_map(|weapon| [&**weapon.name(), &*weapon.range]).collect();
            let suggestion = text::nearest(&typed, &names).filter(|_| range.is_none());
            Err(refuse_weapon(WeaponProblem::FitsNone { typed }, weapons).suggesting(suggestion))
        }
    }
}
