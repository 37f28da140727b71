//! A tighter upper bound for a single target: the best fixed order and weapons, whoever ends up on which hex.
//!
//! It is sound because a plan also fixes its order and weapons, and this bound lets each attacker take the best of its
//! situations. But an attack's situation can differ between outcomes once the target has advanced, or once a unit that
//! changes other fights has died. Those outcomes are set aside and valued by the looser [`Bound`].

use crate::bound::Bound;
use crate::continuations::{Continuations, NextAttack};
use crate::fights::merged;
use crate::fingerprint::{projection, rounded};
use crate::line::{Line, TIE, total};
use crate::participants::Fate;
use crate::positions::{AttackPositions, AttackerSet};
use crate::target::{OUT_OF_PLAY, StateId};
use crate::work::OutOfWork;
use rustc_hash::FxHashMap;
use skirmish_rules::{Quantity, Rule};
use std::sync::Arc;

const WORK_PER_ATTACK: usize = 150;
const WORK_PER_ENDING: usize = 6;
/// The most entries of `known`, which limits the memory.
const MAX_KNOWN: usize = 500_000;

type Distribution = Vec<(StateId, f64)>;

#[derive(Default)]
pub struct FixedOrderBound {
    /// For each node and each distribution of states, a chance that the best order is known to exceed, and one that it
    /// is known not to exceed.
    known: FxHashMap<(usize, u64), [f64; 2]>,
    pub continuations: Continuations,
    /// The rounding error that a comparison allows for. It is far less than a tie.
    slack: f64,
    sums: Vec<f64>,
    /// Whether [`wounds_never_help`] holds.
    ignores_wounds: bool,
}

/// Whether the target is still to be killed and has not advanced, so that its state is followed and not set aside.
fn is_followed(positions: &AttackPositions, state: StateId) -> bool {
    let defender = &positions.fights.defenders[0];
    state > OUT_OF_PLAY && (defender.stages.len() == 1 || defender.states[state].stage == 0)
}

/// Whether a unit that attacks again can be taken to be unhurt, whatever its earlier fights did to it.
///
/// With the same dice an unhurt attacker lands every hit that a hurt or a dead one does. That makes no fixed order less
/// likely to kill, unless the target gains by fighting or a hit can take it out of play. A search in which the attacker
/// itself may gain by fighting is not exact anyway.
fn wounds_never_help(positions: &AttackPositions) -> bool {
    use Quantity::{Drains, Feeding, HealOnHit, Petrifies};
    let (participants, defender) = (positions.participants, &positions.fights.defenders[0]);
    // An ability can lend any of these, so every unit counts.
    let units = || participants.phases[0].board.units().iter();
    let spoils = |rule: &Arc<Rule>| matches!(rule.changes, Drains | Feeding | HealOnHit | Petrifies);
    let lends = |rule: &Arc<Rule>| spoils(rule) && !rule.affects.neighbours.is_empty();
    !defender.counts_xp
        && participants.finisher.is_none()
        && !defender.stages[0].all_rules().any(spoils)
        && !units().any(|unit| unit.abilities.iter().any(lends))
        && !positions.attackers.iter().any(|&unit| participants.may_inflict(unit, Petrifies))
}

impl FixedOrderBound {
    pub fn new(positions: &AttackPositions) -> Self {
        let attacks_again = positions.all.iter().any(|position| position.earlier > 0);
        Self { ignores_wounds: attacks_again && wounds_never_help(positions), ..Self::default() }
    }

    /// Whether a line that goes on from this one could have a chance above `to_beat`.
    pub fn may_beat(
        &mut self,
        (bound, positions): (&mut Bound, &mut AttackPositions),
        line: &Line,
        (waiting, left): (AttackerSet, usize),
        to_beat: f64,
    ) -> Result<bool, OutOfWork> {
        self.slack = to_beat * TIE / 100.0;
        let node = bound.node_after(positions, line, 0, waiting, left)?;
        let distributions = || line.branches.iter().map(|branch| &branch.distributions[0]).enumerate();
        let likeliest =
            distributions().max_by(|one, other| total(one.1).total_cmp(&total(other.1))).map(|(index, _)| index);
        let (mut followed, mut aside) = (Distribution::new(), 0.0);
        let influencers =
            |index: usize| line.branches[index].fates.iter().filter(|own| positions.is_influential(own.0));
        let is_alike =
            |index, other| index == other || self.ignores_wounds && influencers(index).eq(influencers(other));
        let are_alike = distributions().map(|(index, _)| likeliest.is_some_and(|other| is_alike(index, other)));
        for ((_, distribution), is_alike) in distributions().zip(are_alike.collect::<Vec<_>>()) {
            for &(state, chance) in distribution.iter() {
                if is_alike && is_followed(positions, state) {
                    followed.push((state, chance));
                } else {
                    aside += chance * bound.value(positions, node, state)?;
                }
            }
        }
        self.exceeds(bound, positions, node, &merged(followed), to_beat - aside)
    }

    fn exceeds(
        &mut self,
        bound: &mut Bound,
        positions: &mut AttackPositions,
        node: usize,
        distribution: &Distribution,
        threshold: f64,
    ) -> Result<bool, OutOfWork> {
        let key = (node, rounded(projection(distribution, 0)));
        let [low, high] = self.known.get(&key).copied().unwrap_or([0.0, f64::INFINITY]);
        positions.participants.work.spend(WORK_PER_ATTACK + WORK_PER_ENDING * distribution.len())?;
        // The same threshold, reached by attacks in another order, differs in its last bits.
        if threshold < low || threshold + self.slack >= high {
            return Ok(threshold < low);
        }
        let (attacks, bounds) = self.continuations.bounds(bound, positions, node, distribution)?;
        let mut ranked: Vec<_> = bounds.into_iter().zip(attacks.iter()).filter(|own| own.0 > threshold).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut is_exceeded = false;
        for (_, &attack @ NextAttack { next, .. }) in ranked {
            let (after, aside) = self.strike(bound, positions, node, distribution, attack)?;
            if self.exceeds(bound, positions, next, &after, threshold - aside)? {
                is_exceeded = true;
                break;
            }
        }
        if self.known.len() < MAX_KNOWN {
            self.known.insert(key, if is_exceeded { [threshold.next_up(), high] } else { [low, threshold] });
        }
        Ok(is_exceeded)
    }

    /// Applies one attack. Returns the outcomes that are still followed, and the looser bound on those set aside.
    fn strike(
        &mut self,
        bound: &mut Bound,
        positions: &mut AttackPositions,
        node: usize,
        distribution: &Distribution,
        NextAttack { table, weapon, next, is_last }: NextAttack,
    ) -> Result<(Distribution, f64), OutOfWork> {
        let (participants, unit) = (positions.participants, positions.fights.tables[table].unit);
        let is_influential = positions.is_influential(unit) || !is_last && !self.ignores_wounds;
        let phases = [bound.phase(node), bound.phase(next)];
        let (mut after, mut aside, mut endings) = (Distribution::with_capacity(2 * distribution.len()), 0.0, 0);
        self.sums.fill(0.0);
        for &(state, reached) in distribution {
            let state = positions.fights.defenders[0].after_healing(participants, state, phases)?;
            let Some(effect) = positions.fights.effect(table, weapon, state)? else {
                aside += reached * bound.value(positions, next, state)?;
                continue;
            };
            self.sums.resize(positions.fights.defenders[0].states.len(), 0.0);
            for &(state, [fate, _], chance) in &effect.endings {
                if is_followed(positions, state) && (!is_influential || fate == Fate::Unchanged) {
                    self.sums[state] += reached * chance;
                } else {
                    aside += reached * chance * bound.value(positions, next, state)?;
                }
            }
            endings += 2 + effect.endings.len();
        }
        after.extend(self.sums.iter().copied().enumerate().filter(|&(_, chance)| chance > 0.0));
        participants.work.spend(WORK_PER_ATTACK + WORK_PER_ENDING * endings + self.sums.len())?;
        Ok((after, aside))
    }
}
