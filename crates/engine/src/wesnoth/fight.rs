use super::bout::{Bout, Stance};
use super::choice::{Wishes, choose};
use super::damage::{Factors, Step};
use super::fate::{Fate, FateSum};
use super::fighter::Fighter;
use super::hit_chance;
use super::profile::Profile;
use super::setting::Setting;
use super::too_large;
use super::unit::Unit;
use crate::{Error, Result};
use skirmish_odds::{Calculator, Goal, Role, TooLarge};
use std::rc::Rc;

/// One side of a fight: the numbers that it starts with, and its fate.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Side {
    /// The index of the weapon in use. Without one, `damage`, `strikes` and `to_hit` are 0.
    pub weapon: Option<usize>,
    /// The damage of one hit; the slowed figure if it starts slowed.
    pub damage: u32,
    /// Strikes per round.
    pub strikes: u32,
    /// The chance to hit, in percent.
    pub to_hit: u32,
    /// Its HP before the fight.
    pub start_hp: u32,
    /// How the fight leaves it.
    pub fate: Fate,
}

/// The exact odds of one fight.
#[derive(Clone, Debug)]
pub struct Fight {
    /// The side that starts it.
    pub attacker: Side,
    /// The side that answers.
    pub defender: Side,
    pub(super) units: Rc<[Unit; 2]>,
    pub(super) setting: Setting,
    weapon: usize,
    reply: Option<usize>,
}

/// Works out every outcome of one attack.
pub fn fight(attacker: &Fighter, defender: &Fighter, setting: &Setting) -> Result<Fight> {
    let units = Rc::new([Unit::attacker(attacker, setting)?, Unit::defender(defender, setting)?]);
    Fight::new(units, None, setting)
}

/// Names the side whose strikes are the likelier cause.
pub(super) fn refuse(units: [&Unit; 2]) -> Error {
    let strikes = units.map(|unit| unit.at_start().profile.weapons.iter().map(|weapon| weapon.strikes).max());
    let field =
        if strikes[Role::Attacker] >= strikes[Role::Defender] { "attacker.strikes" } else { "defender.strikes" };
    too_large(field, "Lower the strikes or the HP.")
}

impl Fight {
    fn new(units: Rc<[Unit; 2]>, weapon: Option<usize>, setting: &Setting) -> Result<Self> {
        let refuse = |TooLarge| refuse(units.each_ref());
        let mut calculator = Calculator::new(setting.reduced_rng());
        let sides = [units[0].at_start(), units[1].at_start()];
        let asked = Wishes::of(sides);
        let wishes = Wishes { weapon: weapon.or(asked.weapon), ..asked };
        let stance = choose(&mut calculator, sides, wishes, setting.light()).map_err(refuse)?;
        let bout = Bout::new(&stance);
        let odds = calculator.solve(&bout.duel, Goal::Sides).map_err(refuse)?;
        let weapons = stance.weapons;
        let side = |role: Role| {
            let (striker, mut fate) = (&bout.duel.sides[role], FateSum::default());
            for &(end, chance) in odds.seen_by(role) {
                fate.add(bout.after(end, role), chance);
            }
            Side {
                weapon: weapons[role],
                damage: striker.damage,
                strikes: striker.strikes,
                to_hit: striker.to_hit,
                start_hp: striker.hp,
                fate: fate.finish(),
            }
        };
        let (attacker, defender) = (side(Role::Attacker), side(Role::Defender));
        let (weapon, reply) = (weapons[Role::Attacker].unwrap_or(0), weapons[Role::Defender]);
        Ok(Self { attacker, defender, units, setting: setting.clone(), weapon, reply })
    }

    pub(super) fn stance(&self) -> Stance<'_> {
        Stance::new(self.units.each_ref().map(Unit::at_start), self.weapon, self.reply, self.setting.light())
    }

    /// The attacker or the defender.
    pub fn side(&self, role: Role) -> &Side {
        [&self.attacker, &self.defender][role]
    }

    /// One side's numbers before the fight.
    pub fn profile(&self, role: Role) -> &Profile {
        self.units[role].at_start().profile
    }

    /// The same fight with another of the attacker's weapons, by index, and the reply that it would meet.
    pub fn with_weapon(&self, index: usize) -> Result<Self> {
        if index >= self.profile(Role::Attacker).weapons.len() {
            return Err(Error::new("attacker.weapon", "There is no such weapon."));
        }
        if index == self.weapon { Ok(self.clone()) } else { Self::new(self.units.clone(), Some(index), &self.setting) }
    }

    /// How one side's damage comes about. Empty if it has no weapon.
    pub fn damage_working(&self, role: Role) -> Vec<Step> {
        let slowed = self.units[role].start.slowed;
        Factors::new(&self.stance(), role).map(|factors| factors.working(slowed)).unwrap_or_default()
    }

    /// How one side's chance to hit comes about, in percent. Empty if it has no weapon.
    pub fn to_hit_working(&self, role: Role) -> Vec<Step> {
        hit_chance::working(&self.stance(), role)
    }
}
