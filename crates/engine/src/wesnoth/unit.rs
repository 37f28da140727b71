//! A fighter whose keys have been checked against each other.

use super::condition::Condition;
use super::fighter::Fighter;
use super::profile::{Profile, Weapon};
use super::roster::UnitType;
use super::setting::Setting;
use super::words::{Range, Word};
use crate::{Error, Result, text};
use std::cell::OnceCell;

#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub fighter: Fighter,
    pub start: Condition,
    first: Profile,
    /// The types that it would advance through. Few fights need them.
    later: OnceCell<Vec<Profile>>,
    advances_to: Option<&'static str>,
    xp_modifier: u32,
}

/// A unit at one moment.
#[derive(Clone, Copy)]
pub(super) struct Combatant<'a> {
    pub unit: &'a Unit,
    pub profile: &'a Profile,
    pub now: Condition,
}

impl Fighter {
    /// Its numbers after traits and overrides, or the first conflict between its keys.
    pub fn profile(&self, setting: &Setting) -> Result<Profile> {
        Unit::new(self, setting).map(|unit| unit.first)
    }
}

impl Unit {
    pub fn new(fighter: &Fighter, setting: &Setting) -> Result<Self> {
        let xp_modifier = setting.xp_modifier();
        let mut first = match unit_type(fighter)? {
            Some(kind) => Profile::of_type(kind, fighter.level.unwrap_or(kind.level), fighter, xp_modifier),
            None => {
                let needs_hp = || Error::new("hp", "Needs a whole number from 1 to 9,999, or a unit.");
                Profile::of_blank(fighter, fighter.max_hp.or(fighter.hp).ok_or_else(needs_hp)?)
            }
        };
        override_numbers(&mut first, fighter);
        override_weapons(&mut first, fighter)?;
        Ok(Self {
            start: starting_condition(&first, fighter)?,
            advances_to: advancement(first.kind, fighter).map_err(|error| error.within("advanceTo"))?,
            fighter: fighter.clone(),
            first,
            later: OnceCell::new(),
            xp_modifier,
        })
    }

    pub fn defender(fighter: &Fighter, setting: &Setting) -> Result<Self> {
        Self::new(fighter, setting).map_err(|error| error.within("defender"))
    }

    pub fn attacker(fighter: &Fighter, setting: &Setting) -> Result<Self> {
        let unit = Self::new(fighter, setting);
        match unit.as_ref().map_err(Error::clone).and_then(Self::check_armed) {
            Ok(()) => unit,
            Err(error) => Err(error.within("attacker")),
        }
    }

    /// Checks the list at `field`, which may hold up to `most` fighters.
    pub fn list(field: &str, fighters: &[Fighter], most: usize, setting: &Setting) -> Result<Vec<Self>> {
        if !(1..=most).contains(&fighters.len()) {
            return Err(Error::new(field, &format!("Must list from 1 to {most} fighters, not {}.", fighters.len())));
        }
        let units = fighters.iter().map(|fighter| Self::new(fighter, setting));
        units.enumerate().map(|(index, unit)| unit.map_err(|error| in_list(error, field, index))).collect()
    }

    /// Like [`Unit::list`], for fighters that must be able to attack.
    pub fn armed_list(field: &str, fighters: &[Fighter], most: usize, setting: &Setting) -> Result<Vec<Self>> {
        let units = Self::list(field, fighters, most, setting)?;
        for (index, unit) in units.iter().enumerate() {
            unit.check_armed().map_err(|error| in_list(error, field, index))?;
        }
        Ok(units)
    }

    fn check_armed(&self) -> Result<()> {
        match self.first.kind.filter(|kind| !kind.is_armed()) {
            Some(kind) => Err(Error::new("weapon", &format!("The {} has no weapon, so it cannot attack.", kind.name))),
            None => Ok(()),
        }
    }

    /// Its profile after so many changes of type, if it can advance that far.
    pub fn stage(&self, promotions: u8) -> Option<&Profile> {
        match promotions {
            0 => Some(&self.first),
            _ => self.later.get_or_init(|| self.later_profiles()).get(usize::from(promotions) - 1),
        }
    }

    fn later_profiles(&self) -> Vec<Profile> {
        let variation = self.first.kind.and_then(|kind| kind.variation);
        let find = |id: &str| {
            let kind = UnitType::find(id).ok()?;
            Some(variation.and_then(|id| kind.find_variation(id).ok()).unwrap_or(kind))
        };
        std::iter::successors(self.advances_to.and_then(find), |kind| find(kind.advances_to.first()?))
            .map(|kind| Profile::of_type(kind, kind.level, &self.fighter, self.xp_modifier))
            .collect()
    }

    pub fn at(&self, now: Condition) -> Combatant<'_> {
        Combatant { unit: self, profile: self.stage(now.promotions).unwrap_or(&self.first), now }
    }

    #[inline(always)]
    pub fn at_start(&self) -> Combatant<'_> {
        Combatant { unit: self, profile: &self.first, now: self.start }
    }
}

fn in_list(error: Error, field: &str, index: usize) -> Error {
    error.within(&format!("{field}.{}", index + 1))
}

fn unit_type(fighter: &Fighter) -> Result<Option<&'static UnitType>> {
    match (fighter.unit, &fighter.variation) {
        (Some(kind), Some(typed)) => kind.find_variation(typed).map(Some).map_err(|error| error.within("variation")),
        (None, Some(_)) => Err(Error::new("variation", "Needs a unit.")),
        (kind, None) => Ok(kind),
    }
}

fn advancement(kind: Option<&'static UnitType>, fighter: &Fighter) -> Result<Option<&'static str>> {
    let choices = kind.map_or(&[][..], |kind| &kind.advances_to);
    let Some(typed) = &fighter.advance_to else { return Ok(choices.first().copied()) };
    if choices.is_empty() {
        return Err(Error::new("", "This fighter has no type to advance to."));
    }
    let id = UnitType::find(typed).map_or(typed.as_str(), |kind| kind.id);
    Ok(Some(choices[text::choice(id, choices)?]))
}

fn override_numbers(profile: &mut Profile, fighter: &Fighter) {
    profile.max_hp = fighter.max_hp.unwrap_or(profile.max_hp);
    profile.max_xp = fighter.max_xp.or(profile.max_xp);
    profile.alignment = fighter.alignment.unwrap_or(profile.alignment);
    profile.abilities = fighter.abilities.unwrap_or(profile.abilities);
    for (index, resistance) in fighter.resistance.iter().enumerate() {
        if let Some(shown) = resistance {
            profile.damage_taken[index] = 100 - shown;
        }
    }
}

fn override_weapons(profile: &mut Profile, fighter: &Fighter) -> Result<()> {
    let is_blank = profile.kind.is_none();
    let weapons = &mut profile.weapons;
    for (index, edit) in fighter.edits_by_position.iter().enumerate().filter(|(_, edit)| !edit.is_empty()) {
        if index >= weapons.len() {
            return Err(weapon_error(&format!("There is no weapon {} to change.", index + 1), weapons));
        }
        weapons[index].apply(edit);
    }
    // A blank's plain keys describe its first weapon, so they come before a choice by range.
    if is_blank {
        weapons[0].apply(&fighter.edit);
    }
    profile.chosen_weapon = fighter.weapon.as_deref().map(|typed| find_weapon(typed, weapons)).transpose()?;
    if !is_blank && !fighter.edit.is_empty() {
        let index = profile.chosen_weapon.or((weapons.len() == 1).then_some(0));
        let index = index.ok_or_else(|| weapon_error("Say which weapon to change.", weapons))?;
        weapons[index].apply(&fighter.edit);
    }
    Ok(())
}

fn weapon_error(problem: &str, weapons: &[Weapon]) -> Error {
    let describe =
        |(index, weapon): (usize, &Weapon)| format!("{} ({}, {})", index + 1, weapon.name, weapon.attack_range().id());
    let listed: Vec<String> = weapons.iter().enumerate().map(describe).collect();
    let choices = if listed.is_empty() { "none".to_owned() } else { listed.join(", ") };
    Error::new("weapon", &format!("{problem} Its weapons: {choices}."))
}

fn find_weapon(typed: &str, weapons: &[Weapon]) -> Result<usize> {
    let refuse = |why: &str| weapon_error(&format!("{} {why}.", text::quote(typed)), weapons);
    if !typed.as_bytes().iter().any(u8::is_ascii_alphabetic) {
        let position = text::whole(typed, 1..=weapons.len() as i64).map_err(|_| refuse("fits no weapon"))?;
        return Ok(position as usize - 1);
    }
    let range = text::position(typed, Range::IDS).map(|index| Range::ALL[index]);
    let fits = |weapon: &Weapon| match range {
        Some(range) => weapon.range.is_none_or(|own| own == range),
        None => text::position(typed, &[weapon.id, weapon.name]).is_some(),
    };
    let mut fitting = (0..weapons.len()).filter(|&index| fits(&weapons[index]));
    match (fitting.next(), fitting.next()) {
        (Some(index), None) => Ok(index),
        (Some(_), Some(_)) => Err(refuse("fits more than one weapon, so give its position")),
        (None, _) => {
            let names: Vec<&str> =
                weapons.iter().flat_map(|weapon| [weapon.name, weapon.attack_range().id()]).collect();
            Err(refuse("fits no weapon").suggesting(text::nearest(typed, &names).filter(|_| range.is_none())))
        }
    }
}

fn starting_condition(profile: &Profile, fighter: &Fighter) -> Result<Condition> {
    let hp = fighter.hp.unwrap_or(profile.max_hp);
    if hp > profile.max_hp {
        return Err(Error::new("hp", &format!("Must be from 1 to its maximum of {}, not {hp}.", profile.max_hp)));
    }
    if let Some(max_xp) = profile.max_xp.filter(|&max_xp| fighter.xp > max_xp) {
        return Err(Error::new("xp", &format!("Must be from 0 to its maximum of {max_xp}, not {}.", fighter.xp)));
    }
    Ok(Condition {
        hp,
        max_hp: profile.max_hp,
        xp: fighter.xp,
        max_xp: profile.max_xp,
        slowed: fighter.slowed,
        poisoned: fighter.poisoned,
        ..Condition::default()
    })
}
