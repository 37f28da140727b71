//! The general method. It numbers the states that a duel reaches, works out each hit once,
//! and then moves chances along those edges strike by strike.

use crate::duel::{Duel, Role, State};
use crate::numbering::Numbering;
use crate::{Budget, GAME_CUTOFF, Goal, MAX_STATES, Odds, STRIKES_BETWEEN_RAISES, TooLarge, hit_and_miss, raise_tiny};

const UNEXPLORED: u32 = u32::MAX;
const WORK_PER_STATE: u64 = 100;
const WORK_PER_MOVE: u64 = 2;

#[derive(Default)]
pub struct Graph {
    found: Numbering,
    /// For each side, where its hit leads from each state.
    edges: [Vec<u32>; 2],
    /// For each side, how many states from the first have their edge.
    explored: [usize; 2],
    chances: Vec<f64>,
    earlier_chances: Vec<f64>,
}

impl Graph {
    /// Leaves only the duel's start, as state 0.
    pub fn reset(&mut self, duel: &Duel) {
        self.found.clear();
        self.found.number(duel.start());
        self.explored = [0; 2];
        for edges in &mut self.edges {
            edges.clear();
            edges.reserve(32);
            edges.push(UNEXPLORED);
        }
    }

    pub fn len(&self) -> usize {
        self.found.states.len()
    }

    pub fn state(&self, number: usize) -> State {
        self.found.states[number]
    }

    /// The state after a hit. A new one gets the next number.
    #[inline]
    pub fn after_hit(&mut self, duel: &Duel, from: usize, role: Role) -> usize {
        match self.edges[role][from] {
            UNEXPLORED => self.explore(duel, from, role),
            known => known as usize,
        }
    }

    #[inline(never)]
    fn explore(&mut self, duel: &Duel, from: usize, role: Role) -> usize {
        let to = self.found.number(duel.after_hit(self.state(from), role));
        if to == self.edges[role].len() {
            self.edges.iter_mut().for_each(|edges| edges.push(UNEXPLORED));
        }
        self.edges[role][from] = to as u32;
        to
    }

    pub fn hp_removed(&self, from: usize, to: usize, target: Role) -> f64 {
        f64::from(self.found.states[from].hp[target] - self.found.states[to].hp[target])
    }

    /// Pays for the states found since there were `known`, and for `moves` of chance.
    pub fn pay(&self, known: usize, moves: usize, budget: &mut Budget) -> Result<(), TooLarge> {
        if self.len() > MAX_STATES {
            return Err(TooLarge);
        }
        budget.spend(WORK_PER_STATE * (self.len() - known) as u64 + WORK_PER_MOVE * moves as u64)
    }

    pub fn solve(&mut self, duel: &Duel, goal: Goal, budget: &mut Budget, odds: &mut Odds) -> Result<(), TooLarge> {
        self.reset(duel);
        let (mut now, mut before) = (std::mem::take(&mut self.chances), std::mem::take(&mut self.earlier_chances));
        now.clear();
        now.push(1.0);
        let mut made = 0;
        for round in 1..=duel.rounds {
            for (role, _) in duel.order().filter(|&(role, _)| duel.sides[role].to_hit > 0) {
                std::mem::swap(&mut now, &mut before);
                self.strike(duel, role, &before, &mut now);
                self.pay(before.len(), before.len(), budget)?;
                if goal == Goal::Blows && duel.sides[role.other()].drains {
                    odds.removed[role.other()] += self.mean_blow(duel, role, &before);
                    budget.spend(WORK_PER_MOVE * before.len() as u64)?;
                }
                made += 1;
                if made % STRIKES_BETWEEN_RAISES == 0 {
                    now.iter_mut().for_each(raise_tiny);
                }
            }
            if goal == Goal::GamePrediction && round < duel.rounds && self.chance_over(duel, &now) >= GAME_CUTOFF {
                break;
            }
        }
        odds.endings
            .extend(self.found.states.iter().copied().zip(now.iter().copied()).filter(|&(_, chance)| chance > 0.0));
        (self.chances, self.earlier_chances) = (now, before);
        Ok(())
    }

    fn strike(&mut self, duel: &Duel, role: Role, before: &[f64], after: &mut Vec<f64>) {
        let (hit, miss) = hit_and_miss(duel, role);
        after.clear();
        after.extend(before.iter().map(|chance| chance * miss));
        // A long fight soon has all its edges, and then spends its time in this loop alone.
        let known = self.explored[role];
        let sums = &mut after[..];
        for (&to, chance) in self.edges[role][..known].iter().zip(before) {
            sums[to as usize] += chance * hit;
        }
        for (from, &chance) in before.iter().enumerate().skip(known).filter(|&(_, &chance)| chance > 0.0) {
            self.explored[role] += usize::from(self.explored[role] == from);
            match after.get_mut(self.after_hit(duel, from, role)) {
                Some(known) => *known += chance * hit,
                None => after.push(chance * hit),
            }
        }
    }

    fn mean_blow(&self, duel: &Duel, role: Role, chances: &[f64]) -> f64 {
        let live = chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
        let removed = |from: usize| self.hp_removed(from, self.edges[role][from] as usize, role.other());
        hit_and_miss(duel, role).0 * live.map(|(from, chance)| chance * removed(from)).sum::<f64>()
    }

    fn chance_over(&self, duel: &Duel, chances: &[f64]) -> f64 {
        self.found.states.iter().zip(chances).filter(|(state, _)| duel.is_over(**state)).map(|(_, chance)| chance).sum()
    }
}
