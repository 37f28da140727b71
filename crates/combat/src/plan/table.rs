//! A table of every condition that the defender can reach, and of what each possible attack does to it there. Once it
//! is filled, no fight is solved again, and a plan's odds are only arithmetic.

use super::Step;
use crate::JobHandle;
use crate::assault::UnderAttack;
use crate::fighter::{Combatant, Distribution};
use crate::rules::Condition;
use skirmish_odds::TooLarge;

/// The most conditions, and the most transitions between them. These limit the memory.
const MAX_CONDITIONS: usize = 20_000;
const MAX_EDGES: usize = 500_000;

/// A set of attackers, one bit each.
pub type AttackerSet = usize;

/// The number of the dead defender's condition.
pub const DEAD: usize = 0;

/// What one attack does to the defender when that is in one condition.
#[derive(Clone, Default)]
pub struct Effect {
    /// The number of each condition that the attack can lead to, with its chance.
    pub leads_to: Box<[(usize, f64)]>,
    pub attacker_dies: f64,
    pub attacker_loses: f64,
}

#[derive(Default)]
pub struct AttackTable {
    pub moves: Vec<Step>,
    pub attackers: usize,
    /// The number of the condition that the defender starts in.
    pub start: usize,
    /// For each group, the conditions that the defender can be in once just that group has attacked.
    pub reached: Vec<Vec<usize>>,
    /// The conditions met so far, whose indices are their numbers. The values are scratch space for one attack's
    /// chances.
    numbered: Distribution,
    /// The effect of each move on each condition.
    effects: Vec<(Step, Vec<Effect>)>,
    edges: usize,
}

impl AttackTable {
    /// Lists the possible moves. An attacker has one with the weapon that `given` names, or else one for each of its
    /// weapons. With `may_adapt` it can also leave the choice to the game. Effects already worked out are kept.
    pub fn list_moves(&mut self, attackers: &[Combatant], given: &[Step], may_adapt: bool) {
        self.attackers = attackers.len();
        self.moves.clear();
        for (&step, attacker) in given.iter().zip(attackers) {
            let count = if step.weapon.is_none() && attacker.can_attack() { attacker.profile.weapons.len() } else { 0 };
            self.moves.extend((0..count).map(|index| Step { weapon: Some(index), ..step }));
            self.moves.extend((count == 0 || count > 1 && may_adapt).then_some(step));
        }
        let mut known = std::mem::take(&mut self.effects);
        let mut take =
            |step| known.iter_mut().find(|(own, _)| *own == step).map(|(_, effects)| std::mem::take(effects));
        self.effects = self.moves.iter().map(|&step| (step, take(step).unwrap_or_default())).collect();
    }

    /// Drops the effects of one attacker's moves, after that attacker has changed.
    pub fn forget(&mut self, attacker: usize) {
        self.effects.iter_mut().filter(|(step, _)| step.attacker == attacker).for_each(|(_, effects)| effects.clear());
        self.edges = self.effects.iter().flat_map(|(_, effects)| effects).map(|effect| effect.leads_to.len()).sum();
    }

    pub async fn explore(
        &mut self,
        under_attack: &mut UnderAttack<'_>,
        attackers: &[Combatant<'_>],
        start: Condition,
        handle: Option<&JobHandle>,
    ) -> Result<(), TooLarge> {
        self.numbered.entry(Condition::default()).or_default();
        self.start = self.numbered.insert_full(start.without_history(), 0.0).0;
        self.reached = vec![vec![self.start]];
        for group in 1..=self.everyone() {
            handle.iter().for_each(|handle| handle.report(group, 2 * self.everyone()));
            let mut is_reached = Vec::new();
            for (last, known) in self.effects.iter_mut().filter(|(last, _)| group & 1 << last.attacker != 0) {
                known.resize(self.numbered.len(), Effect::default());
                for &from in &self.reached[group ^ 1 << last.attacker] {
                    if known[from].leads_to.is_empty() {
                        known[from] =
                            effect(under_attack, attackers[last.attacker], last.weapon, from, &mut self.numbered)
                                .await?;
                        self.edges += known[from].leads_to.len();
                        if self.numbered.len() > MAX_CONDITIONS || self.edges > MAX_EDGES {
                            return Err(TooLarge);
                        }
                    }
                    under_attack.calculator.budget.spend(2 * known[from].leads_to.len() as u64)?;
                    is_reached.resize(self.numbered.len(), false);
                    known[from].leads_to.iter().for_each(|&(to, _)| is_reached[to] = true);
                }
                under_attack.calculator.budget.pause_if_due().await;
            }
            self.reached.push((0..is_reached.len()).filter(|&number| is_reached[number]).collect());
        }
        Ok(())
    }

    pub fn conditions(&self) -> usize {
        self.numbered.len()
    }

    pub fn everyone(&self) -> AttackerSet {
        (1 << self.attackers) - 1
    }

    /// The moves of the attackers in a group, by number, each with its attacker's bit.
    pub fn moves_of(&self, group: AttackerSet) -> impl Iterator<Item = (usize, AttackerSet)> {
        self.moves.iter().map(|one| 1 << one.attacker).enumerate().filter(move |(_, bit)| group & bit != 0)
    }

    pub fn effect(&self, one: usize, condition: usize) -> &Effect {
        &self.effects[one].1[condition]
    }
}

async fn effect(
    under_attack: &mut UnderAttack<'_>,
    attacker: Combatant<'_>,
    weapon: Option<usize>,
    from: usize,
    numbered: &mut Distribution,
) -> Result<Effect, TooLarge> {
    let before = numbered.get_index(from).map_or_else(Condition::default, |(&condition, _)| condition);
    let (mut effect, mut touched) = (Effect::default(), Vec::new());
    let mut add = |[me, target]: [Condition; 2], chance| {
        effect.attacker_dies += if me.is_dead() { chance } else { 0.0 };
        effect.attacker_loses += chance * (f64::from(attacker.now.hp) - f64::from(me.hp));
        let entry = numbered.entry(target.without_history());
        let number = entry.index();
        let sum = entry.or_default();
        if *sum == 0.0 {
            touched.push(number);
        }
        *sum += chance;
    };
    under_attack.attack(attacker, weapon, before, &mut add).await?;
    effect.leads_to = touched.into_iter().map(|to| (to, std::mem::take(&mut numbered[to]))).collect();
    Ok(effect)
}
