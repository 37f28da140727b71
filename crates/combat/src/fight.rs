//! One attack, with its exact odds.

use crate::choice::{Choice, ChosenWeapons, choose};
use crate::context::{FightContext, Working};
use crate::fate::{Fate, FateSum};
use crate::fighter::{Combatant, Fighter};
use crate::prepared::{PreparedFight, in_steps};
use crate::rules::Condition;
use crate::spec::{FighterSpec, Setting};
use crate::{Error, FastMap, Job, Result, Ruleset, too_large};
use serde::{Deserialize, Serialize};
use skirmish_odds::{Calculator, Goal, Role, TooLarge};
use skirmish_text::{Excess, WeaponProblem};
use std::rc::Rc;

/// One side of a fight: the numbers that it starts with, and its fate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// The index of the weapon in use. Without one, `damage`, `strikes` and `to_hit` are 0.
    pub weapon: Option<usize>,
    /// The damage of one hit. If the unit starts slowed, this is the slowed figure.
    pub damage: u32,
    /// The number of strikes in each round.
    pub strikes: u32,
    /// The chance to hit, in percent.
    pub to_hit: u32,
    /// Its HP before the fight.
    pub start_hp: u32,
    /// How the fight leaves it.
    pub fate: Fate,
}

impl Side {
    /// The mean HP that it loses overall, after drain, feeding and advancing.
    pub fn net_loss(&self) -> f64 {
        f64::from(self.start_hp) - self.fate.mean_hp
    }
}

/// The exact odds of one fight.
#[derive(Clone, Debug)]
pub struct Fight {
    pub attacker: Side,
    pub defender: Side,
    pub(crate) units: Rc<[Fighter; 2]>,
    pub(crate) setting: Setting,
}

/// Works out every outcome of one attack.
pub fn fight(rules: &Ruleset, fighters: [&FighterSpec; 2], setting: &Setting) -> Job<Fight> {
    let (units, setting) = (Fighter::pair(fighters, rules, setting).map(Rc::new), *setting);
    Job::new(|_| async move { Fight::solve(units?, None, setting, &mut Calculator::new(setting.reduced_rng)).await })
}

/// The error for a fight that is too large. It blames the side with more strikes, as the likelier cause.
pub(crate) fn refuse(units: &[Fighter; 2]) -> Error {
    let [attacker, defender] =
        units.each_ref().map(|unit| unit.profile().weapons.iter().map(|weapon| weapon.strikes).max());
    too_large(if attacker >= defender { "attacker.strikes" } else { "defender.strikes" }, Excess::Numbers)
}

impl Fight {
    pub(crate) async fn solve(
        units: Rc<[Fighter; 2]>,
        weapon: Option<usize>,
        setting: Setting,
        calculator: &mut Calculator,
    ) -> Result<Self> {
        let refuse = |TooLarge| refuse(&units);
        let sides = [units[0].at_start(), units[1].at_start()];
        let asked = ChosenWeapons::of(&sides);
        let chosen = ChosenWeapons { weapon: weapon.or(asked.weapon), ..asked };
        let Choice { weapon, reply, .. } = choose(calculator, &sides, chosen, setting.light()).await.map_err(refuse)?;
        let prepared = PreparedFight::new(&FightContext::new(&sides, weapon, reply, setting.light()));
        let odds = calculator.solve(&prepared.duel, Goal::Sides).await.map_err(refuse)?;
        let mut fates = <[FateSum; 2]>::default();
        for role in Role::BOTH {
            in_steps(odds.seen_by(role), &mut |end, chance| fates[role].add(prepared.after(end, role), chance)).await;
        }
        let [attacker, defender] = Role::BOTH.map(|role| {
            let striker = &prepared.duel.sides[role];
            Side {
                weapon: [Some(weapon), reply][role],
                damage: striker.damage,
                strikes: striker.strikes,
                to_hit: striker.to_hit,
                start_hp: striker.hp,
                fate: std::mem::take(&mut fates[role]).finish(),
            }
        });
        Ok(Self { attacker, defender, units, setting })
    }

    pub(crate) fn combatants(&self) -> [Combatant<'_>; 2] {
        self.units.each_ref().map(Fighter::at_start)
    }

    pub(crate) fn context<'a>(&self, sides: &'a [Combatant<'a>; 2]) -> FightContext<'a> {
        FightContext::new(sides, self.attacker.weapon.unwrap_or(0), self.defender.weapon, self.setting.light())
    }

    pub(crate) fn prepared(&self) -> PreparedFight {
        PreparedFight::new(&self.context(&self.combatants()))
    }

    pub fn side(&self, role: Role) -> &Side {
        [&self.attacker, &self.defender][role]
    }

    pub fn unit(&self, role: Role) -> &Fighter {
        &self.units[role]
    }

    /// How one side's numbers come about.
    pub fn working(&self, role: Role) -> Working {
        self.context(&self.combatants()).working(role)
    }

    /// The same fight with another of the attacker's weapons, by index, and the reply that it would meet.
    pub fn with_weapon(&self, index: usize) -> Job<Self> {
        let fight = self.clone();
        Job::new(|_| async move {
            if index >= fight.unit(Role::Attacker).profile().weapons.len() {
                let problem = WeaponProblem::NoneAt { position: index + 1 };
                return Err(crate::fighter::refuse_weapon(problem, &fight.unit(Role::Attacker).profile().weapons)
                    .within("attacker"));
            }
            if fight.attacker.weapon == Some(index) {
                return Ok(fight);
            }
            Self::solve(fight.units, Some(index), fight.setting, &mut Calculator::new(fight.setting.reduced_rng)).await
        })
    }

    /// Each way in which the fight can leave one side at this HP, with its chance, likeliest first.
    pub fn endings_with(&self, role: Role, hp: u32) -> Job<Vec<([Condition; 2], f64)>> {
        let fight = self.clone();
        Job::new(|_| async move {
            let mut endings = FastMap::<[Condition; 2], f64>::default();
            let mut keep = |ends: [Condition; 2], chance| {
                if ends[role].hp == hp {
                    *endings.entry(ends.map(Condition::without_history)).or_default() += chance;
                }
            };
            let mut calculator = Calculator::new(fight.setting.reduced_rng);
            fight.prepared().fight(&mut calculator, &mut keep).await.map_err(|TooLarge| refuse(&fight.units))?;
            let mut endings: Vec<_> = endings.into_iter().collect();
            endings.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
            Ok(endings)
        })
    }
}
