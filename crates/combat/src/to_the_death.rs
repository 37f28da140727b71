//! Two units that stand their ground and attack each other, turn after turn.

use crate::assault::attack;
use crate::choice::ChosenWeapons;
use crate::fate::settled;
use crate::fighter::{Combatant, Fighter};
use crate::rules::{Condition, Reward};
use crate::spec::{FighterSpec, Setting, SettingKey};
use crate::{FastMap, Job, JobHandle, Result, Ruleset, too_large};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use skirmish_odds::{Calculator, Role, TooLarge, both};
use skirmish_text::Excess;

/// Once each side is known to be able to die, a position less likely than this cannot show in a float, and is dropped.
const NEGLIGIBLE: f64 = 1e-19;
/// The most pairs of conditions, and the most transitions that are remembered. These limit the memory.
const MAX_PAIRS: usize = 150_000;
const MAX_REMEMBERED_EDGES: usize = 1_200_000;

/// The chance that each side is dead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DeathChances {
    /// The chance that the defender is dead.
    pub kill: f64,
    /// The chance that the attacker is dead.
    pub dies: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToTheDeath {
    /// The chances after the last turn.
    pub end: DeathChances,
    /// The chances by the end of each turn.
    pub turns: Vec<DeathChances>,
}

/// Works out a fight over many turns. In each turn the attacker attacks, and then the defender does.
pub fn to_the_death(rules: &Ruleset, fighters: [&FighterSpec; 2], setting: &Setting) -> Job<ToTheDeath> {
    let (units, setting) = (Fighter::pair(fighters, rules, setting), *setting);
    Job::new(|handle| async move {
        play(units?.each_ref(), setting, &mut Calculator::new(setting.reduced_rng), Some(&handle)).await
    })
}

pub(crate) async fn play(
    units: [&Fighter; 2],
    mut setting: Setting,
    calculator: &mut Calculator,
    handle: Option<&JobHandle>,
) -> Result<ToTheDeath> {
    let mut fights = RepeatedFights::new(units, calculator);
    let mut turns = Vec::new();
    for turn in 0..setting.turns() as usize {
        handle.iter().for_each(|handle| handle.report(turn, setting.turns() as usize));
        for role in Role::BOTH {
            let half = HalfTurn { role, light: setting.light(), heals: turn > 0 || role == Role::Defender };
            fights.play(half).await.map_err(|TooLarge| too_large("turns", Excess::Turns))?;
        }
        turns.push(fights.death_chances());
        if setting.cycle {
            setting = setting.a_turn_later(SettingKey::Cycle)?;
        }
    }
    Ok(ToTheDeath { end: fights.death_chances(), turns })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct HalfTurn {
    role: Role,
    light: i32,
    heals: bool,
}

/// All that one attack needs to know of a unit's XP. XP grows every turn, so with the exact figure no position would
/// ever recur.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum XpClass {
    Far,
    AdvancesByKill,
    Exactly(u32),
}

/// What a half turn does to one position.
struct Effect {
    deaths: [f64; 2],
    /// Each pair of conditions in which both units survive, by its number, with its chance.
    leads_to: Box<[(u32, f64)]>,
    xp_gained: [i32; 2],
}

/// The state of a fight to the death, as it is played half a turn at a time.
struct RepeatedFights<'a> {
    units: [&'a Fighter; 2],
    calculator: &'a mut Calculator,
    /// Each pair of the units' conditions met so far, without their XP. A pair's index is its number.
    pairs: IndexSet<[Condition; 2], FxBuildHasher>,
    /// The outcomes in which both units still live. For each pair of their XP, it lists the chance of each of `pairs`.
    living: Vec<([u32; 2], Vec<f64>)>,
    deaths: [f64; 2],
    known: FastMap<(usize, HalfTurn, [XpClass; 2]), Effect>,
    known_edges: usize,
}

fn without_xp(condition: Condition) -> Condition {
    Condition { xp: 0, ..condition.without_history() }
}

impl<'a> RepeatedFights<'a> {
    fn new(units: [&'a Fighter; 2], calculator: &'a mut Calculator) -> Self {
        Self {
            pairs: IndexSet::from_iter([units.map(|unit| without_xp(unit.start()))]),
            living: vec![(units.map(|unit| unit.start().xp), vec![1.0])],
            units,
            calculator,
            deaths: [0.0; 2],
            known: FastMap::default(),
            known_edges: 0,
        }
    }

    fn death_chances(&self) -> DeathChances {
        let ([dies, kill], undecided) = (self.deaths, self.living.len() as f64);
        DeathChances { kill: settled(kill, dies + undecided), dies: settled(dies, kill + undecided) }
    }

    async fn play(&mut self, half: HalfTurn) -> Result<(), TooLarge> {
        let floor = if self.deaths.contains(&0.0) { 0.0 } else { NEGLIGIBLE };
        for (xp, chances) in std::mem::take(&mut self.living) {
            self.calculator.budget.spend(chances.len() as u64)?;
            for (pair, &reached) in chances.iter().enumerate().filter(|&(_, &chance)| chance > floor) {
                let sides =
                    Role::BOTH.map(|role| self.units[role].at(Condition { xp: xp[role], ..self.pairs[pair][role] }));
                let key = (pair, half, Role::BOTH.map(|role| xp_class(&sides, role)));
                let place = match self.known.get_index_of(&key) {
                    Some(place) => place,
                    None => {
                        let effect = self.effect(sides, half).await?;
                        self.known.insert_full(key, effect).0
                    }
                };
                self.follow(place, xp, reached)?;
                self.calculator.budget.pause_if_due().await;
            }
        }
        Ok(())
    }

    fn follow(&mut self, place: usize, xp: [u32; 2], reached: f64) -> Result<(), TooLarge> {
        let effect = &self.known[place];
        for role in Role::BOTH.into_iter().filter(|&role| effect.deaths[role] > 0.0) {
            self.deaths[role] += both(reached, effect.deaths[role]);
        }
        if !effect.leads_to.is_empty() {
            let xp = Role::BOTH.map(|role| xp[role].saturating_add_signed(effect.xp_gained[role]));
            let group = self.living.iter().position(|(own, _)| *own == xp).unwrap_or_else(|| {
                self.living.push((xp, Vec::new()));
                self.living.len() - 1
            });
            let chances = &mut self.living[group].1;
            chances.resize(self.pairs.len(), 0.0);
            effect.leads_to.iter().for_each(|&(pair, chance)| chances[pair as usize] += both(reached, chance));
        }
        self.calculator.budget.spend(100 + 3 * effect.leads_to.len() as u64)
    }

    async fn effect(&mut self, before: [Combatant<'_>; 2], half: HalfTurn) -> Result<Effect, TooLarge> {
        if self.known_edges > MAX_REMEMBERED_EDGES {
            (self.known, self.known_edges) = (FastMap::default(), 0);
        }
        let (role, striker) = (half.role, before[half.role]);
        let sides = [if half.heals { striker.begin_turn(false) } else { striker }, before[role.other()]];
        let (mut deaths, mut leads_to, mut xp_gained) = ([0.0; 2], Vec::new(), [0; 2]);
        let mut add = |[striker, target]: [Condition; 2], chance| {
            let mut ends = [target; 2];
            // Slow ends with the slowed side's own turn.
            ends[role] = Condition { slowed: false, ..striker };
            match Role::BOTH.into_iter().find(|&role| ends[role].is_dead()) {
                Some(dead) => deaths[dead] += chance,
                None => {
                    xp_gained = Role::BOTH.map(|role| ends[role].xp as i32 - before[role].now.xp as i32);
                    leads_to.push((self.pairs.insert_full(ends.map(without_xp)).0 as u32, chance));
                }
            }
        };
        attack(self.calculator, &sides, ChosenWeapons::of(&sides), half.light, &mut add).await?;
        self.known_edges += leads_to.len() + 8;
        if self.pairs.len() > MAX_PAIRS {
            Err(TooLarge)
        } else {
            Ok(Effect { deaths, leads_to: leads_to.into(), xp_gained })
        }
    }
}

fn xp_class(sides: &[Combatant; 2], role: Role) -> XpClass {
    let advances = |killed| Reward::can_advance(sides[role].unit(), sides[role.other()].unit(), killed);
    match advances(true) {
        // Hatching changes both the egg's XP and what it is worth.
        _ if advances(false) || sides.iter().any(Combatant::can_hatch) => XpClass::Exactly(sides[role].now.xp),
        true => XpClass::AdvancesByKill,
        false => XpClass::Far,
    }
}
