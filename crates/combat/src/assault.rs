//! Several attackers against one defender, in a given order.

use crate::choice::{ChosenWeapons, choose};
use crate::context::FightContext;
use crate::fate::{Event, Fate, FateSum};
use crate::fighter::{Combatant, Distribution, Fighter, in_list};
use crate::prepared::{PreparedFight, Visit, in_steps};
use crate::rules::{Condition, fight_xp};
use crate::spec::{FighterSpec, Setting};
use crate::{Error, FastMap, Job, JobHandle, Ruleset, too_large};
use serde::{Deserialize, Serialize};
use skirmish_odds::{Calculator, Duel, Role, State, Striker, TooLarge, both};
use skirmish_text::Excess;

/// The most attackers in an [`assault`].
pub const MAX_ASSAULT: usize = 12;
/// The most conditions of the defender that are tracked at once, which limits the memory.
pub(crate) const MAX_CONDITIONS: usize = 100_000;

const WORK_PER_POSITION: u64 = 600;

/// One attacker's part in an assault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// How the assault leaves this attacker. One that never had to attack ends as it began.
    pub fate: Fate,
    /// The chance that this attacker makes the kill.
    pub killing_blow: f64,
    /// The chance that the defender is dead once this attacker has had its turn.
    pub kill_so_far: f64,
    /// For each of its weapons, whether it is used in any outcome. The game's choice can depend on the earlier fights.
    pub uses_weapon: Vec<bool>,
}

/// The exact odds of several attacks on one defender.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assault {
    /// The attackers, in order.
    pub attacks: Vec<Attack>,
    /// How the assault leaves the defender.
    pub defender: Fate,
}

/// Attacks in the given order until the defender is dead or petrified.
pub fn assault(rules: &Ruleset, attackers: &[FighterSpec], defender: &FighterSpec, setting: &Setting) -> Job<Assault> {
    let (units, setting) = (check(rules, attackers, MAX_ASSAULT, defender, setting), *setting);
    Job::new(|handle| async move {
        let (attackers, defender) = units?;
        let attackers: Vec<Combatant> = attackers.iter().map(Fighter::at_start).collect();
        let mut under_attack = UnderAttack::new(&defender, &attackers, &setting);
        let start = Distribution::from_iter([(defender.start(), 1.0)]);
        under_attack.run(&attackers, start, &handle).await.map_err(refuse)
    })
}

pub(crate) fn check(
    rules: &Ruleset,
    attackers: &[FighterSpec],
    most: usize,
    defender: &FighterSpec,
    setting: &Setting,
) -> Result<(Vec<Fighter>, Fighter), Error> {
    let attackers = Fighter::list("attackers", attackers, most, rules, setting)?;
    for (index, unit) in attackers.iter().enumerate() {
        unit.check_armed().map_err(|error| in_list(error, "attackers", index))?;
    }
    Ok((attackers, Fighter::defender(defender, rules, setting)?))
}

pub(crate) fn refuse(_: TooLarge) -> Error {
    too_large("attackers", Excess::Attackers)
}

/// Works out a series of attacks on one unit.
pub(crate) struct UnderAttack<'a> {
    pub calculator: Calculator,
    /// Whether the target answers with the weapon that its request names.
    pub keeps_reply: bool,
    target: &'a Fighter,
    light: i32,
    pub most_xp_to_gain: u32,
}

impl<'a> UnderAttack<'a> {
    pub fn new(target: &'a Fighter, attackers: &[Combatant], setting: &Setting) -> Self {
        Self {
            calculator: Calculator::new(setting.reduced_rng),
            keeps_reply: true,
            target,
            light: setting.light(),
            most_xp_to_gain: attackers.iter().map(|attacker| fight_xp(attacker.profile.level, true)).sum(),
        }
    }

    /// Calls `visit` with every way in which one attack can leave the attacker and the target. Returns the weapon used,
    /// if there is a fight.
    pub async fn attack(
        &mut self,
        attacker: Combatant<'_>,
        weapon: Option<usize>,
        target: Condition,
        visit: &mut Visit<'_>,
    ) -> Result<Option<usize>, TooLarge> {
        let sides = [attacker, self.target.at(target)];
        let chosen = ChosenWeapons { weapon, reply: ChosenWeapons::of(&sides).reply.filter(|_| self.keeps_reply) };
        // XP that cannot lead to an advance would only multiply the conditions to track.
        let xp_matters = target.max_xp.is_some_and(|needed| target.xp + self.most_xp_to_gain >= needed);
        let mut visit = |mut ends: [Condition; 2], chance| {
            if !xp_matters && !ends[Role::Defender].is_dead() {
                ends[Role::Defender].xp = target.xp;
            }
            visit(ends, chance);
        };
        attack(&mut self.calculator, &sides, chosen, self.light, &mut visit).await
    }

    /// The target's conditions after an attack in each of these positions, with the game's choice of weapons.
    pub async fn attack_in_each(&mut self, positions: &[([Combatant<'_>; 2], f64)]) -> Result<Distribution, TooLarge> {
        let mut distribution = Distribution::default();
        // Berserk fights that differ only in their starting HP pass through the same states, so they are solved
        // together.
        let mut long = FastMap::<(Duel, [Condition; 2]), (PreparedFight, Vec<(State, f64)>)>::default();
        for (sides, reached) in positions {
            let mut add = |[_, target]: [Condition; 2], chance| {
                *distribution.entry(target).or_default() += both(*reached, chance)
            };
            if !sides[0].can_attack() || !sides[1].now.can_fight() {
                add(sides.map(|side| side.now), 1.0);
                continue;
            }
            let choice = choose(&mut self.calculator, sides, ChosenWeapons::default(), self.light).await?;
            let prepared = PreparedFight::new(&FightContext::new(sides, choice.weapon, choice.reply, self.light));
            if prepared.duel.rounds == 1 {
                prepared.fight(&mut self.calculator, &mut add).await?;
            } else {
                let duel = Duel { sides: prepared.duel.sides.map(|side| Striker { hp: 0, ..side }), ..prepared.duel };
                let (key, start) = ((duel, sides.map(|side| Condition { hp: 0, ..side.now })), prepared.duel.start());
                long.entry(key).or_insert((prepared, Vec::new())).1.push((start, *reached));
                self.calculator.budget.spend(WORK_PER_POSITION)?;
                self.calculator.budget.pause_if_due().await;
            }
            if distribution.len() > MAX_CONDITIONS {
                return Err(TooLarge);
            }
        }
        for (prepared, starts) in long.values() {
            let endings = self.calculator.solve_from(&prepared.duel, starts).await?;
            in_steps(endings, &mut |end, chance| {
                *distribution.entry(prepared.after(end, Role::Defender)).or_default() += chance
            })
            .await;
        }
        Ok(distribution)
    }

    /// Lets each attacker attack in turn, with the weapon that its request chose.
    pub async fn run(
        &mut self,
        attackers: &[Combatant<'_>],
        mut distribution: Distribution,
        handle: &JobHandle,
    ) -> Result<Assault, TooLarge> {
        let mut attacks = Vec::new();
        for &attacker in attackers {
            handle.report(attacks.len(), attackers.len());
            attacks.push(self.strike(attacker, attacker.chosen_weapon(), &mut distribution).await?);
        }
        Ok(Assault { attacks, defender: FateSum::of(&distribution) })
    }

    /// Works out one attack on the target in each condition of `distribution`, and replaces those by the conditions
    /// that it leaves.
    pub async fn strike(
        &mut self,
        attacker: Combatant<'_>,
        weapon: Option<usize>,
        distribution: &mut Distribution,
    ) -> Result<Attack, TooLarge> {
        let (mut fate, mut killing_blow, mut kill_so_far) = <(FateSum, Event, Event)>::default();
        let mut uses_weapon = vec![false; attacker.profile.weapons.len()];
        for (before, reached) in std::mem::take(distribution) {
            let mut add = |[me, target]: [Condition; 2], chance| {
                let chance = both(reached, chance);
                fate.add(me, chance);
                killing_blow.add(target.is_dead() && !before.is_dead(), chance);
                kill_so_far.add(target.is_dead(), chance);
                *distribution.entry(target).or_default() += chance;
            };
            if let Some(index) = self.attack(attacker, weapon, before, &mut add).await? {
                uses_weapon[index] = true;
            }
            if distribution.len() > MAX_CONDITIONS {
                return Err(TooLarge);
            }
        }
        Ok(Attack {
            fate: fate.finish(),
            killing_blow: killing_blow.chance(),
            kill_so_far: kill_so_far.chance(),
            uses_weapon,
        })
    }
}

/// Calls `visit` with every way in which an attack can leave two units. Returns the weapon used, if there is a fight.
pub(crate) async fn attack(
    calculator: &mut Calculator,
    sides: &[Combatant<'_>; 2],
    chosen: ChosenWeapons,
    light: i32,
    visit: &mut Visit<'_>,
) -> Result<Option<usize>, TooLarge> {
    let [attacker, defender] = sides;
    if !attacker.can_attack() || !defender.now.can_fight() {
        visit([attacker.now, defender.now], 1.0);
        return Ok(None);
    }
    let choice = choose(calculator, sides, chosen, light).await?;
    PreparedFight::new(&FightContext::new(sides, choice.weapon, choice.reply, light)).fight(calculator, visit).await?;
    Ok(Some(choice.weapon))
}
