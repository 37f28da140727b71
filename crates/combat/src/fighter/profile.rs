//! The unit that a spec describes: a type or a blank, with its traits and the spec's own numbers.

use super::weapon::{self, blank_weapons};
use crate::Result;
use crate::rules::{Amla, Id, Identity, Overrides, Profile, Ruleset, UnitType};
use crate::spec::{FighterSpec, Setting};
use skirmish_text::{self as text, Problem};
use std::sync::Arc;

const BLANK_DEFENSE: u32 = 40;

/// The error for a name that is not in the ruleset, which only a spec built in code can hold.
pub(super) fn unknown(name: &Id, field: &str) -> crate::Error {
    Problem::NotOneOf { typed: name.to_string(), choices: vec!["the ruleset's".to_owned()] }.at(field)
}

/// Builds the profile that a spec describes, and gives the index of the weapon that the spec chooses.
pub(super) fn described_by(spec: &FighterSpec, rules: &Ruleset, setting: &Setting) -> Result<(Profile, Option<usize>)> {
    let whole = |number: Option<i32>| number.map(|number| number as u32);
    let identity = Arc::new(Identity { variation: spec.variation.clone().unwrap_or_default(), ..Identity::default() });
    let (kind, xp_percent) = (unit_type(spec, rules)?, setting.xp_modifier() as i32);
    let mut profile = match kind {
        Some(kind) => Profile::of_type(kind, identity, rules, xp_percent),
        None => Profile::blank(identity, rules, xp_percent),
    };
    let max_hp = whole(if kind.is_some() { spec.max_hp } else { spec.max_hp.or(spec.hp) });
    if kind.is_none() {
        max_hp.ok_or_else(|| Problem::NeedsHpOrUnit.at("hp"))?;
        profile.weapons =
            blank_weapons(spec.edits.iter().rposition(|edit| !edit.is_empty()).map_or(1, |last| last + 1), rules);
    }

    // The level, the movetype and the weapons' listed values come before the traits, which build on them.
    profile.level = whole(spec.level).unwrap_or(profile.level);
    if let Some(id) = &spec.movetype {
        let of_unit = || Some(Profile::built(rules.unit(id)?, profile.identity.clone(), [], rules, 100).movetype);
        profile.movetype = rules.movetype(id).cloned().or_else(of_unit).ok_or_else(|| unknown(id, "movetype"))?;
    }
    let chosen_weapon = weapon::edit_all(&mut profile, spec, rules)?;
    profile.take_mandatory_traits();
    for name in spec.traits.iter().filter(|name| !kind.is_some_and(|kind| kind.traits.contains(name))) {
        profile.take(rules.trait_named(name).ok_or_else(|| unknown(name, "traits"))?.clone());
    }

    let ability = |name| rules.ability(name).cloned().ok_or_else(|| unknown(name, "abilities"));
    let mut overrides = Overrides {
        max_hp,
        max_xp: whole(spec.max_xp),
        cost: whole(spec.cost),
        alignment: spec.alignment,
        abilities: spec.abilities.as_ref().map(|names| names.iter().map(ability).collect()).transpose()?,
        ..Overrides::default()
    };
    overrides
        .movetype
        .taken
        .extend(spec.resistance.iter().filter_map(|(kind, shown)| Some((kind.clone(), 100 - (*shown)?))));
    overrides.apply(&mut profile);
    let chosen_weapon = chosen_weapon.filter(|&index| index < profile.weapons.len());
    Ok((profile.finish(), chosen_weapon))
}

/// Its displayed defense on the spec's ground.
pub(super) fn defense(profile: &Profile, spec: &FighterSpec) -> u32 {
    let ground =
        if spec.terrain.is_empty() { std::slice::from_ref(&profile.rules.terrains[0].id) } else { &spec.terrain };
    match spec.defense {
        Some(given) => given as u32,
        None if profile.kind.is_none() && spec.movetype.is_none() => BLANK_DEFENSE,
        None => profile.movetype.defense(ground),
    }
}

/// Puts the advancement that the spec names first among those that the unit is offered.
pub(super) fn choose_advancement(profile: &mut Profile, spec: &FighterSpec, rules: &Ruleset) -> Result<()> {
    match (spec.advance_to.as_deref(), profile.kind.is_some()) {
        (None, true) => {}
        (None, false) => profile.amlas.extend(profile.max_xp.map(|_| Amla::healing_only().into())),
        (Some(typed), false) if text::same_name(typed, "none") => {}
        (Some(typed), false) if text::same_name(typed, "amla") => {
            profile.amlas.extend(rules.amla(Amla::USUAL).cloned())
        }
        (Some(typed), false) => profile.advances_to.push(rules.find_unit(typed)?.id.clone()),
        (Some(_), true) if profile.advances_to.is_empty() => return Err(Problem::CannotAdvance.into()),
        (Some(typed), true) => {
            let choices = &profile.advances_to;
            // A translated name that several types share may still fit only one of these.
            let among =
                || Ruleset::only_unit(typed, rules.translated_units(typed).filter(|kind| choices.contains(&kind.id)));
            let named = rules.unit_in_english(typed).map_or_else(among, |kind| Ok(Some(kind)))?;
            let names: Vec<&str> = choices.iter().map(|id| &**id).collect();
            let chosen = text::choice(named.map_or(typed, |kind| &kind.id), &names)?;
            profile.advances_to[..=chosen].rotate_right(1);
        }
    }
    Ok(())
}

fn unit_type<'a>(spec: &FighterSpec, rules: &'a Ruleset) -> Result<Option<&'a Arc<UnitType>>> {
    let find = |id: &Id| rules.unit(id).map_or_else(|| rules.find_unit(id), Ok).map_err(|error| error.within("unit"));
    match (spec.unit.as_ref().map(find).transpose()?, &spec.variation) {
        (Some(kind), Some(typed)) => {
            rules.find_variation(kind, typed).map(Some).map_err(|error| error.within("variation"))
        }
        // A blank fighter's variation applies to the types that it takes its movetype from or advances to.
        (None, Some(_)) if spec.advance_to.is_none() && spec.movetype.is_none() => {
            Err(Problem::NeedsUnit.at("variation"))
        }
        (kind, _) => Ok(kind),
    }
}
