//! A plan so far, with the chance of each state in which it leaves the targets.

use crate::Goal;
use crate::fights::{TableId, merged};
use crate::participants::{Fate, Participants};
use crate::positions::{AttackPosition, AttackPositions, AttackerSet, Placement};
use crate::target::{DEAD, OUT_OF_PLAY, StateId};
use crate::work::OutOfWork;
use skirmish_combat::{both, settled};
use skirmish_game::Hex;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Figures this close count as equal.
pub const TIE: f64 = 1e-12;
const WORK_PER_BRANCH: usize = 300;
const WORK_PER_EDGE: usize = 4;

/// A unit goes to a hex, unless it is there already, and may then attack.
#[derive(Clone, Copy, PartialEq)]
pub struct Action {
    pub unit: usize,
    pub via: Hex,
    /// The index of the attack position and that of the weapon, if the unit attacks.
    pub attack: Option<(usize, usize)>,
}

pub type FateTest = fn(Fate) -> bool;
pub type Distribution = Rc<[(StateId, f64)]>;

/// The outcomes of a line in which the units that can change later fights have met the same fates.
///
/// Within a branch the targets are independent, so its chance is the product of each target's total.
#[derive(Clone)]
pub struct Branch {
    /// What has become of those units. The last entry for a unit counts, and a unit without one is unchanged.
    pub fates: Vec<(usize, Fate)>,
    pub distributions: Vec<Distribution>,
}

/// The table of one attack for each branch, and for each stage that the target can have in that branch.
pub type Tables = Vec<(usize, usize, TableId)>;

/// The result of adding one attack to a line.
#[derive(Clone)]
pub struct Odds {
    pub branches: Rc<[Branch]>,
    /// The chance that the attacker dies.
    pub risk: f64,
    pub hp_lost: f64,
}

/// The moves and attacks of a plan so far, with their outcomes.
#[derive(Clone)]
pub struct Line {
    pub actions: Vec<Action>,
    pub attacked: AttackerSet,
    /// The phase and the target of the last attack.
    pub phase: usize,
    pub target: usize,
    pub branches: Rc<[Branch]>,
    /// The mean number of attackers that die.
    pub deaths: f64,
    pub hp_lost: f64,
}

/// Where a unit has gone, if it has acted.
pub fn moved_to(actions: &[Action], unit: usize) -> Option<Hex> {
    actions.iter().find(|action| action.unit == unit).map(|action| action.via)
}

pub fn total(distribution: &Distribution) -> f64 {
    distribution.iter().map(|&(_, chance)| chance).sum()
}

impl Branch {
    pub fn fate(&self, unit: usize) -> Fate {
        self.fates.iter().rfind(|&&(own, _)| own == unit).map_or(Fate::Unchanged, |&(_, fate)| fate)
    }

    /// The factor by which the other targets' totals scale a chance of this target.
    pub fn weight(&self, target: usize) -> f64 {
        self.distributions
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != target)
            .map(|(_, distribution)| total(distribution))
            .product()
    }

    /// The stages in which a target can still be attacked in this branch.
    pub fn stages(&self, positions: &AttackPositions, target: usize) -> Vec<usize> {
        let (mut stages, states) = (Vec::new(), &positions.fights.defenders[target].states);
        for &(state, _) in self.distributions[target].iter().filter(|&&(state, _)| state > OUT_OF_PLAY) {
            stages.extend(Some(states[state].stage).filter(|stage| !stages.contains(stage)));
        }
        stages
    }

    fn dead(&self, target: usize) -> f64 {
        self.distributions[target].first().filter(|&&(state, _)| state == DEAD).map_or(0.0, |&(_, chance)| chance)
    }
}

impl Odds {
    /// Joins the branches that differ only in the fates of units that no longer matter. Branches with several targets
    /// stay apart, since those would not be independent in the sum.
    pub fn join_branches(
        &mut self,
        participants: &Participants,
        matters: impl Fn(usize) -> bool,
    ) -> Result<(), OutOfWork> {
        let is_spent = |branch: &Branch| branch.fates.iter().any(|&(unit, _)| !matters(unit));
        if participants.targets.len() > 1 || !self.branches.iter().any(is_spent) {
            return Ok(());
        }
        let mut joined = BTreeMap::<Vec<(usize, Fate)>, Vec<(StateId, f64)>>::new();
        for branch in self.branches.iter() {
            participants.work.spend(WORK_PER_BRANCH + 2 * WORK_PER_EDGE * branch.distributions[0].len())?;
            let mut fates = branch.fates.clone();
            fates.retain(|&(unit, fate)| matters(unit) && branch.fate(unit) == fate);
            fates.sort_unstable();
            joined.entry(fates).or_default().extend_from_slice(&branch.distributions[0]);
        }
        let branch = |(fates, chances)| Branch { fates, distributions: vec![merged(chances).into()] };
        self.branches = joined.into_iter().map(branch).collect();
        Ok(())
    }
}

impl Line {
    pub fn start(positions: &AttackPositions) -> Self {
        let distributions = positions.fights.defenders.iter().map(|defender| defender.start.clone()).collect();
        let branches = [Branch { fates: Vec::new(), distributions }].into();
        Self { actions: Vec::new(), attacked: 0, phase: 0, target: 0, branches, deaths: 0.0, hp_lost: 0.0 }
    }

    pub fn attacks(&self) -> usize {
        self.attacked.count_ones() as usize
    }

    fn may_live(&self, target: usize) -> bool {
        self.branches.iter().any(|branch| branch.distributions[target].iter().any(|&(state, _)| state != DEAD))
    }

    pub fn chance_against(&self, target: usize) -> f64 {
        let chance = self.branches.iter().map(|branch| branch.dead(target) * branch.weight(target)).sum();
        settled(chance, self.may_live(target).into())
    }

    /// The chance that all the targets die.
    pub fn chance(&self) -> f64 {
        let targets = || 0..self.branches[0].distributions.len();
        let chance = self.branches.iter().map(|branch| targets().map(|target| branch.dead(target)).product::<f64>());
        settled(chance.sum(), targets().any(|target| self.may_live(target)).into())
    }

    pub fn expected_kills(&self) -> f64 {
        (0..self.branches[0].distributions.len()).map(|target| self.chance_against(target)).sum()
    }

    pub fn value(&self, participants: &Participants) -> f64 {
        match participants.request.goal {
            Goal::KillAll => self.chance(),
            Goal::MostKills => self.expected_kills(),
        }
    }

    /// This line extended to `actions`, the last of which is an attack with these odds.
    pub fn then(&self, positions: &AttackPositions, actions: Vec<Action>, position: usize, odds: &Odds) -> Self {
        let position = positions.all[position];
        Self {
            actions,
            attacked: self.attacked | 1 << position.attacker,
            phase: positions.participants.phase(position.unit),
            target: position.target,
            branches: odds.branches.clone(),
            deaths: self.deaths + odds.risk,
            hp_lost: self.hp_lost + odds.hp_lost,
        }
    }

    /// The tables for an attack from a position, once `actions` have been made.
    pub fn tables(
        &self,
        positions: &mut AttackPositions,
        actions: &[Action],
        position: usize,
    ) -> Result<Tables, OutOfWork> {
        let (participants, mut tables) = (positions.participants, Tables::new());
        let AttackPosition { unit, via, earlier, target, .. } = positions.all[position];
        for (index, branch) in self.branches.iter().enumerate() {
            let itself = (earlier > 0).then(|| Placement { unit, hex: via, fate: branch.fate(unit) });
            if itself.is_some_and(|placement| !placement.fate.can_attack()) {
                continue;
            }
            for stage in branch.stages(positions, target) {
                let influences = positions.influences(position, stage)?;
                participants.work.spend(WORK_PER_BRANCH + 10 * influences.influencers.len())?;
                if influences.influencers.is_empty() && itself.is_none() {
                    tables.push((index, stage, influences.tables[0]));
                    continue;
                }
                let there = influences
                    .influencers
                    .iter()
                    .filter(|&&(unit, hex)| moved_to(actions, unit).unwrap_or(participants.start_hex(unit)) == hex);
                let layout = there.map(|&(unit, hex)| Placement { unit, hex, fate: branch.fate(unit) });
                let layout = layout.filter(|placement| placement.fate != Fate::Dead).chain(itself).collect();
                tables.push((index, stage, positions.table(position, stage, layout)?));
            }
        }
        Ok(tables)
    }

    /// Applies one attack to every branch. `tells_apart` says which fates of the attacker, and of the target, get a
    /// branch of their own.
    pub fn strike(
        &self,
        positions: &mut AttackPositions,
        (position, weapon): (usize, usize),
        tables: &Tables,
        tells_apart: [Option<FateTest>; 2],
    ) -> Result<Odds, OutOfWork> {
        let (position, fights) = (positions.all[position], &mut positions.fights);
        let (participants, target) = (positions.participants, position.target);
        let (units, phases) =
            ([position.unit, participants.targets[target]], [self.phase, participants.phase(position.unit)]);
        let (mut branches, [mut dies, mut lives, mut hp_lost]) = (Vec::new(), [0.0; 3]);
        for (index, branch) in self.branches.iter().enumerate() {
            let (weight, before, mut work) = (branch.weight(target), units.map(|unit| branch.fate(unit)), 0);
            let mut parts = Parts { by_fates: Vec::new(), states: fights.defenders[target].states.len() };
            for &(state, reached) in branch.distributions[target].iter() {
                let state = fights.defenders[target].after_healing(participants, state, phases)?;
                let stage = fights.defenders[target].states[state].stage;
                let table = tables.iter().find(|own| (own.0, own.1) == (index, stage) && state > OUT_OF_PLAY);
                let Some(effect) = table.map_or(Ok(None), |own| fights.effect(own.2, weapon, state))? else {
                    parts.add(before, state, reached);
                    lives += weight * reached;
                    continue;
                };
                dies += if effect.dies > 0.0 { both(weight * reached, effect.dies) } else { 0.0 };
                lives += if effect.lives > 0.0 { both(weight * reached, effect.lives) } else { 0.0 };
                hp_lost += weight * reached * effect.hp_lost;
                for &(next, fates, chance) in &effect.endings {
                    let kept = |side: usize| tells_apart[side].is_some_and(|test| test(fates[side]));
                    let fates = [0, 1].map(|side| if kept(side) { fates[side] } else { before[side] });
                    parts.add(fates, next, both(reached, chance));
                }
                work += 5 + 2 * effect.endings.len();
            }
            for (fates, chances) in parts.by_fates {
                work += chances.len() / 4;
                let mut part = branch.clone();
                part.fates
                    .extend((0..2).filter(|&side| fates[side] != before[side]).map(|side| (units[side], fates[side])));
                part.distributions[target] =
                    chances.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0).collect();
                branches.push(part);
            }
            participants.work.spend(WORK_PER_BRANCH + WORK_PER_EDGE * work)?;
        }
        Ok(Odds { branches: branches.into(), risk: settled(dies, lives), hp_lost })
    }
}

/// The parts into which one attack splits a branch.
struct Parts {
    /// For each pair of fates, the chance of each state.
    by_fates: Vec<([Fate; 2], Vec<f64>)>,
    /// How many states the target had before. A part has room for them from the start, so that it seldom moves.
    states: usize,
}

impl Parts {
    #[inline]
    fn add(&mut self, fates: [Fate; 2], state: StateId, chance: f64) {
        let place = self.by_fates.iter().position(|(own, _)| *own == fates).unwrap_or_else(|| {
            self.by_fates.push((fates, Vec::with_capacity(self.states + 32)));
            self.by_fates.len() - 1
        });
        let chances = &mut self.by_fates[place].1;
        if chances.len() <= state {
            chances.resize(state + 32, 0.0);
        }
        chances[state] += chance;
    }
}
