//! A fighter whose spec has been checked against a ruleset, and against itself.

mod condition;
mod neighbours;
mod profile;
mod respec;
mod turn;
mod weapon;

pub use condition::{Condition, fight_xp};
pub(crate) use condition::{Reward, Spread};
pub use profile::Profile;
pub use weapon::Weapon;
pub(crate) use weapon::refuse_weapon;

use crate::rules::{Facts, Id, Quantities, Ruleset, Terrain};
use crate::spec::{FighterSpec, Key, MAX_WEAPONS, Setting, Stat, WeaponStat};
use crate::{Error, Result};
use neighbours::Gift;
use skirmish_text::{self as text, Problem, WeaponProblem};
use std::cell::OnceCell;

/// A chain of advancements can be a loop.
const MAX_PROMOTIONS: usize = 100;

/// What enough XP makes of a unit.
#[derive(Clone, Debug, PartialEq)]
enum Advancement {
    To(Id),
    Amla,
    /// A blank stays as it is.
    Heals,
    None,
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub(crate) spec: FighterSpec,
    pub(crate) start: Condition,
    pub(crate) gifts: Vec<Gift>,
    pub(crate) gifts_touch: Quantities,
    first: Profile,
    /// The types that it would advance through. Few fights need them.
    later: OnceCell<Vec<Profile>>,
    advancement: Advancement,
    rules: Ruleset,
    setting: Setting,
}

/// A unit at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Combatant<'a> {
    pub unit: &'a Unit,
    pub profile: &'a Profile,
    pub now: Condition,
}

impl Combatant<'_> {
    #[inline]
    pub fn facts(&self) -> Facts {
        Facts { level: self.profile.level, hp: self.now.hp, max_hp: self.now.max_hp }
    }

    #[inline]
    pub fn can_attack(&self) -> bool {
        self.now.can_fight() && !self.profile.weapons.is_empty()
    }
}

impl Unit {
    /// The error names the first key at fault.
    pub fn new(spec: &FighterSpec, rules: &Ruleset, setting: &Setting) -> Result<Self> {
        check_numbers(spec)?;
        let first = Profile::new(spec, rules, setting)?;
        let gifts = neighbours::gifts(spec, rules);
        Ok(Self {
            start: starting_condition(&first, spec)?,
            advancement: advancement(&first, spec, rules).map_err(|error| error.within("advanceTo"))?,
            gifts_touch: Quantities::of(gifts.iter().map(|gift| &*gift.rule)),
            gifts,
            spec: spec.clone(),
            first,
            later: OnceCell::new(),
            rules: rules.clone(),
            setting: *setting,
        })
    }

    /// An attacker, which must have a weapon, and a defender.
    pub(crate) fn pair(
        [attacker, defender]: [&FighterSpec; 2],
        rules: &Ruleset,
        setting: &Setting,
    ) -> Result<[Self; 2]> {
        setting.check()?;
        let attacker = Self::new(attacker, rules, setting).and_then(|unit| unit.check_armed().map(|()| unit));
        Ok([attacker.map_err(|error| error.within("attacker"))?, Self::defender(defender, rules, setting)?])
    }

    pub(crate) fn defender(spec: &FighterSpec, rules: &Ruleset, setting: &Setting) -> Result<Self> {
        Self::new(spec, rules, setting).map_err(|error| error.within("defender"))
    }

    /// Checks the list at `field`, which may hold up to `most` fighters.
    pub(crate) fn list(
        field: &str,
        specs: &[FighterSpec],
        most: usize,
        rules: &Ruleset,
        setting: &Setting,
    ) -> Result<Vec<Self>> {
        setting.check()?;
        if !(1..=most).contains(&specs.len()) {
            return Err(Problem::FighterCount { most, count: specs.len() }.at(field));
        }
        let units = specs.iter().map(|spec| Self::new(spec, rules, setting));
        units.enumerate().map(|(index, unit)| unit.map_err(|error| in_list(error, field, index))).collect()
    }

    pub(crate) fn check_armed(&self) -> Result<()> {
        match self.first.kind.as_ref().filter(|_| self.first.weapons.is_empty()) {
            Some(kind) => Err(Problem::Unarmed { unit: kind.name().to_owned() }.at("weapon")),
            None => Ok(()),
        }
    }

    /// Its numbers before any fight.
    pub fn profile(&self) -> &Profile {
        &self.first
    }

    pub fn start(&self) -> Condition {
        self.start
    }

    /// The terrains of its hex.
    pub(crate) fn ground(&self) -> impl Iterator<Item = &Terrain> {
        self.rules.terrains.iter().filter(|terrain| self.spec.terrain.contains(&terrain.id))
    }

    /// Its profile after so many changes of type, if it can advance that far.
    pub(crate) fn stage(&self, promotions: u8) -> Option<&Profile> {
        match promotions {
            0 => Some(&self.first),
            _ => self.later.get_or_init(|| self.later_profiles()).get(usize::from(promotions) - 1),
        }
    }

    fn later_profiles(&self) -> Vec<Profile> {
        let Advancement::To(first) = &self.advancement else { return Vec::new() };
        let find = |id| Some(profile::in_variation(self.rules.unit(id)?, &self.spec, &self.rules));
        std::iter::successors(find(first), |kind| find(kind.advances_to.first()?))
            .take(MAX_PROMOTIONS)
            .map_while(|kind| Profile::advanced(kind, &self.spec, &self.rules, &self.setting).ok())
            .collect()
    }

    #[inline]
    pub(crate) fn at(&self, now: Condition) -> Combatant<'_> {
        Combatant { unit: self, profile: self.stage(now.promotions).unwrap_or(&self.first), now }
    }

    #[inline(always)]
    pub(crate) fn at_start(&self) -> Combatant<'_> {
        Combatant { unit: self, profile: &self.first, now: self.start }
    }
}

pub(crate) fn in_list(error: Error, field: &str, index: usize) -> Error {
    error.within(&format!("{field}.{}", index + 1))
}

/// Text is checked as it is read, but a typed request can hold any number.
fn check_numbers(spec: &FighterSpec) -> Result<()> {
    use {Stat::*, WeaponStat::*};
    if spec.edits.len() > MAX_WEAPONS {
        let problem = WeaponProblem::NoneAt { position: spec.edits.len() };
        return Err(Problem::Weapon { problem, weapons: Vec::new() }.at("weapon"));
    }
    let check = |stat: &Stat| match spec.number(stat).filter(|value| !stat.range().contains(value)) {
        Some(value) => {
            stat.read(&value.to_string()).map(drop).map_err(|error| error.within(&Key::Number(stat.clone()).name()))
        }
        None => Ok(()),
    };
    [Hp, Xp, MaxHp, MaxXp, Level, Cost, Defense, ToHit, LeaderLevel, Leadership].iter().try_for_each(check)?;
    spec.resistance.iter().try_for_each(|(kind, _)| check(&Resistance(kind.clone())))?;
    let mut slots = (0..spec.edits.len()).map(Some).chain([None]);
    slots
        .try_for_each(|slot| [Damage, Strikes, Accuracy, Parry].iter().try_for_each(|&stat| check(&Weapon(slot, stat))))
}

fn advancement(profile: &Profile, spec: &FighterSpec, rules: &Ruleset) -> Result<Advancement> {
    let Some(kind) = &profile.kind else {
        return Ok(match spec.advance_to.as_deref() {
            None => Advancement::Heals,
            Some(typed) if text::same_name(typed, "amla") => Advancement::Amla,
            Some(typed) if text::same_name(typed, "none") => Advancement::None,
            Some(typed) => Advancement::To(rules.find_unit(typed)?.id.clone()),
        });
    };
    match (&spec.advance_to, &kind.advances_to[..]) {
        (None, [first, ..]) => Ok(Advancement::To(first.clone())),
        (None, []) => Ok(if kind.has_amla { Advancement::Amla } else { Advancement::None }),
        (Some(_), []) => Err(Problem::CannotAdvance.into()),
        (Some(typed), choices) => {
            // A translated name that several types share may still fit only one of these.
            let among =
                || Ruleset::only_unit(typed, rules.translated_units(typed).filter(|kind| choices.contains(&kind.id)));
            let named = rules.unit_in_english(typed).map_or_else(among, |kind| Ok(Some(kind)))?;
            let id = named.map_or(typed.as_str(), |kind| &kind.id);
            let names: Vec<&str> = choices.iter().map(|id| &**id).collect();
            Ok(Advancement::To(choices[text::choice(id, &names)?].clone()))
        }
    }
}

fn starting_condition(profile: &Profile, spec: &FighterSpec) -> Result<Condition> {
    let (hp, xp) = (spec.hp.map_or(profile.max_hp, |hp| hp as u32), spec.xp.unwrap_or(0) as u32);
    if hp > profile.max_hp {
        return Err(Problem::AboveMaximum { value: hp, low: 1, maximum: profile.max_hp }.at("hp"));
    }
    if let Some(maximum) = profile.max_xp.filter(|&maximum| xp > maximum) {
        return Err(Problem::AboveMaximum { value: xp, low: 0, maximum }.at("xp"));
    }
    Ok(Condition {
        hp,
        max_hp: profile.max_hp,
        xp,
        max_xp: profile.max_xp,
        slowed: spec.slowed,
        poisoned: spec.poisoned,
        ..Condition::default()
    })
}
