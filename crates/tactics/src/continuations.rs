//! The [`Bound`] on a single target after each attack that could come next.
//!
//! It is kept for each state of the target, so for any chances of those states it takes only a weighted sum. An attack
//! that cannot lead to a better plan is then dropped before its odds are worked out.

use crate::bound::{Bound, Edge};
use crate::fights::TableId;
use crate::line::{Line, Tables};
use crate::positions::AttackPositions;
use crate::target::{OUT_OF_PLAY, StateId};
use crate::work::OutOfWork;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

const WORK_PER_SUM: usize = 200;
const WORK_PER_ENDING: usize = 4;
/// The most words of memory that the bounds may take. They are forgotten when they pass it.
const MAX_SIZE: usize = 3_000_000;

/// An attack on a target that has not advanced.
#[derive(Clone, Copy)]
pub struct NextAttack {
    pub table: TableId,
    pub weapon: usize,
    /// The node that it leads to.
    pub next: usize,
    /// Whether its unit cannot attack after it.
    pub is_last: bool,
}

struct OfNode {
    /// The attacks, sorted by table and weapon.
    attacks: Rc<[NextAttack]>,
    /// For a state of the target, the bound after each of them.
    bounds: FxHashMap<StateId, Vec<f64>>,
}

#[derive(Default)]
pub struct Continuations {
    nodes: FxHashMap<usize, OfNode>,
    size: usize,
}

/// Tells which attacks are worth adding to one line.
pub struct Prospects {
    attacks: Rc<[NextAttack]>,
    /// For each branch, the bound after each attack on its outcomes in which the target has not advanced.
    branches: Vec<Vec<f64>>,
    /// What those must add up to.
    needed: f64,
}

fn attacks_after(bound: &mut Bound, positions: &mut AttackPositions, node: usize) -> Result<OfNode, OutOfWork> {
    let mut attacks = Vec::new();
    for &Edge { attacker, ruled_out, next } in bound.next(positions, node)?.iter() {
        let is_last = bound.waiting(next) & positions.attacks_of(attacker) == 0;
        let options = bound.options.unit_options(positions, [0, attacker, 0])?;
        let own = options.attacks.iter().filter(|own| positions.attacks_ruled_out(attacker, own.1) == ruled_out);
        attacks.extend(own.map(|&(table, weapon)| NextAttack { table, weapon, next, is_last }));
    }
    attacks.sort_by_key(|own| (own.table, own.weapon));
    Ok(OfNode { attacks: attacks.into(), bounds: FxHashMap::default() })
}

impl Continuations {
    /// Each attack that can follow a node, and the bound after each on a target with these chances of its states.
    pub fn bounds(
        &mut self,
        bound: &mut Bound,
        positions: &mut AttackPositions,
        node: usize,
        distribution: &[(StateId, f64)],
    ) -> Result<(Rc<[NextAttack]>, Vec<f64>), OutOfWork> {
        if self.size > MAX_SIZE {
            *self = Self::default();
        }
        let OfNode { attacks, bounds } = match self.nodes.entry(node) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let new = place.insert(attacks_after(bound, positions, node)?);
                self.size += 16 + 4 * new.attacks.len();
                new
            }
        };
        let (participants, mut sums) = (positions.participants, vec![0.0; attacks.len()]);
        for &(state, reached) in distribution {
            let row = match bounds.entry(state) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let mut row = Vec::with_capacity(attacks.len());
                    for &NextAttack { table, weapon, next, .. } in attacks.iter() {
                        let phases = [bound.phase(node), bound.phase(next)];
                        let state = positions.fights.defenders[0].after_healing(participants, state, phases)?;
                        let (effect, unchanged) = (positions.fights.effect(table, weapon, state)?, [(state, 1.0)]);
                        let leads_to = effect.as_ref().map_or(&unchanged[..], |own| &own.leads_to);
                        participants.work.spend(WORK_PER_ENDING * (4 + leads_to.len()))?;
                        row.push(bound.mean(positions, next, leads_to)?);
                    }
                    self.size += 8 + row.len();
                    place.insert(row)
                }
            };
            sums.iter_mut().zip(row).for_each(|(sum, most)| *sum += reached * *most);
        }
        participants.work.spend(WORK_PER_SUM + (10 + attacks.len() / 2) * (4 + distribution.len()))?;
        Ok((attacks.clone(), sums))
    }

    /// The prospects of a line that has led to this node, where a plan must reach the chance `needed`.
    pub fn prospects(
        &mut self,
        (bound, positions): (&mut Bound, &mut AttackPositions),
        line: &Line,
        node: usize,
        needed: f64,
    ) -> Result<Prospects, OutOfWork> {
        let mut prospects = Prospects { attacks: Rc::default(), branches: Vec::new(), needed };
        for branch in line.branches.iter() {
            let states = &positions.fights.defenders[0].states;
            let is_plain = |own: &(StateId, f64)| own.0 > OUT_OF_PLAY && states[own.0].stage == 0;
            let (plain, others): (Vec<_>, Vec<_>) = branch.distributions[0].iter().copied().partition(is_plain);
            prospects.needed -= bound.mean(positions, node, &others)?;
            let (attacks, bounds) = self.bounds(bound, positions, node, &plain)?;
            prospects.attacks = attacks;
            prospects.branches.push(bounds);
        }
        Ok(prospects)
    }
}

impl Prospects {
    /// The bound on a branch after an attack. One that the bound does not know, such as that of a unit that has fought
    /// before, is not ruled out.
    fn after(&self, branch: usize, attack: (TableId, usize)) -> f64 {
        let place = self.attacks.binary_search_by_key(&attack, |own| (own.table, own.weapon));
        place.map_or(f64::INFINITY, |place| self.branches[branch][place])
    }

    /// Whether a unit's first attack is worth trying, with this weapon and these tables.
    pub fn allow(&self, tables: &Tables, weapon: usize) -> bool {
        let plain = tables.iter().filter(|&&(_, stage, _)| stage == 0);
        plain.map(|&(branch, _, table)| self.after(branch, (table, weapon))).sum::<f64>() >= self.needed
    }

    /// Whether a unit's first attack is worth trying with any of these tables and weapons.
    pub fn allow_any(&self, attacks: impl Iterator<Item = (TableId, usize)> + Clone) -> bool {
        let best = |branch| attacks.clone().map(|attack| self.after(branch, attack)).fold(0.0, f64::max);
        (0..self.branches.len()).map(best).sum::<f64>() >= self.needed
    }
}
