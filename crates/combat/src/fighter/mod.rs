//! A unit that is ready to fight: one that a spec describes, or one that stands on a board.

mod form;
mod profile;
mod respec;
mod weapon;

pub(crate) use form::Form;
pub use weapon::blank_weapons;
pub(crate) use weapon::refuse_weapon;

use crate::rules::{Condition, GrantedRule, Profile, Quantities, Ruleset, Terrain, Unit, UnitRef};
use crate::spec::{FighterSpec, Key, MAX_WEAPONS, Setting, Stat, WeaponStat};
use crate::{Error, FastMap, Result};
use skirmish_text::{Problem, WeaponProblem};

/// The chance of each condition that a unit may be in.
pub(crate) type Distribution = FastMap<Condition, f64>;

/// A unit with all that its place adds to its fights.
#[derive(Clone, Debug)]
pub struct Fighter {
    /// The unit as it is before any fight.
    pub unit: Unit,
    /// Its displayed defense where it stands, in percent.
    pub defense: u32,
    /// The index of the weapon that the request chose.
    pub chosen_weapon: Option<usize>,
    pub(crate) spec: FighterSpec,
    /// The rules that it is known to hold. In the calculator these come from switches. On a board they are all its
    /// rules except the specials that have no conditions.
    pub(crate) granted: Vec<GrantedRule>,
    /// The units beside it that lead, illuminate or heal it. This is `None` on a board, where `granted` already covers
    /// them.
    pub(crate) bystanders: Option<Vec<Unit>>,
    /// The quantities that its granted rules and its bystanders' abilities change.
    pub(crate) given: Quantities,
}

/// A fighter at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Combatant<'a> {
    pub fighter: &'a Fighter,
    pub profile: &'a Profile,
    pub now: Condition,
}

impl<'a> Combatant<'a> {
    #[inline(always)]
    pub fn unit(&self) -> UnitRef<'a> {
        UnitRef { profile: self.profile, now: self.now }
    }

    #[inline]
    pub fn can_attack(&self) -> bool {
        self.now.can_fight() && !self.profile.weapons.is_empty()
    }

    /// The weapon that the request chose. The choice no longer holds once the unit has become another type.
    #[inline]
    pub fn chosen_weapon(&self) -> Option<usize> {
        self.fighter.chosen_weapon.filter(|&index| self.now.promotions == 0 && index < self.profile.weapons.len())
    }

    #[inline]
    pub fn defense(&self) -> u32 {
        if self.now.promotions == 0 { self.fighter.defense } else { profile::defense(self.profile, &self.fighter.spec) }
    }

    /// The quantities that its abilities and its neighbours' may change.
    #[inline]
    pub fn changed_quantities(&self) -> Quantities {
        Quantities::of(&self.profile.abilities).and(self.fighter.given)
    }
}

impl Fighter {
    /// Checks a spec and builds its fighter. The error names the first key at fault.
    pub fn new(spec: &FighterSpec, rules: &Ruleset, setting: &Setting) -> Result<Self> {
        check_numbers(spec)?;
        let (mut profile, chosen_weapon) = profile::described_by(spec, rules, setting)?;
        let now = starting_condition(&profile, spec)?;
        profile::choose_advancement(&mut profile, spec, rules).map_err(|error| error.within("advanceTo"))?;
        let (granted, bystanders) = (form::switched_on(spec, rules), form::bystanders(spec, rules));
        let given = granted.iter().map(|own| &own.rule).chain(bystanders.iter().flat_map(|own| &own.abilities));
        Ok(Self {
            defense: profile::defense(&profile, spec),
            unit: Unit { profile: profile.into(), now },
            chosen_weapon,
            spec: spec.clone(),
            given: Quantities::of(given),
            granted,
            bystanders: Some(bystanders),
        })
    }

    /// A unit on a hex of a board, where it has this defense and holds these rules.
    pub fn on_board(unit: Unit, defense: u32, granted: Vec<GrantedRule>) -> Self {
        let given = Quantities::of(granted.iter().map(|own| &own.rule));
        Self { unit, defense, chosen_weapon: None, spec: FighterSpec::default(), granted, bystanders: None, given }
    }

    /// Checks an attacker, which must have a weapon, and a defender.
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
        match self.unit.kind.as_ref().filter(|_| self.unit.weapons.is_empty()) {
            Some(kind) => Err(Problem::Unarmed { unit: kind.name().to_owned() }.at("weapon")),
            None => Ok(()),
        }
    }

    /// Its numbers before any fight.
    pub fn profile(&self) -> &Profile {
        &self.unit.profile
    }

    pub fn start(&self) -> Condition {
        self.unit.now
    }

    /// The terrains of its hex.
    pub(crate) fn ground(&self) -> impl Iterator<Item = &Terrain> {
        self.unit.rules.terrains.iter().filter(|terrain| self.spec.terrain.contains(&terrain.id))
    }

    #[inline]
    pub(crate) fn at(&self, now: Condition) -> Combatant<'_> {
        Combatant { fighter: self, profile: self.unit.profile_at(now), now }
    }

    #[inline(always)]
    pub(crate) fn at_start(&self) -> Combatant<'_> {
        Combatant { fighter: self, profile: &self.unit.profile, now: self.unit.now }
    }
}

pub(crate) fn in_list(error: Error, field: &str, index: usize) -> Error {
    error.within(&format!("{field}.{}", index + 1))
}

/// Checks that each number is in its range. Text is checked as it is read, but a spec built in code can hold any
/// number.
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

fn starting_condition(profile: &Profile, spec: &FighterSpec) -> Result<Condition> {
    let (hp, xp) = (spec.hp.map_or(profile.max_hp, |hp| hp as u32), spec.xp.unwrap_or(0) as u32);
    if hp > profile.max_hp {
        return Err(Problem::AboveMaximum { value: hp, low: 1, maximum: profile.max_hp }.at("hp"));
    }
    if let Some(maximum) = profile.max_xp.filter(|&maximum| xp > maximum) {
        return Err(Problem::AboveMaximum { value: xp, low: 0, maximum }.at("xp"));
    }
    Ok(Condition { hp, xp, slowed: spec.slowed, poisoned: spec.poisoned, ..Condition::of(profile) })
}
