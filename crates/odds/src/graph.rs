//! The general method. It numbers the states that a duel reaches, works out each hit once,
//! and then moves chances along those edges strike by strike.

use crate::duel::{Duel, Role, State};
use crate::{
    Budget, GAME_CUTOFF, Goal, MAX_STATES, NEGLIGIBLE, Odds, SMALLEST_CHANCE, STRIKES_BETWEEN_RAISES, TooLarge,
    hit_and_miss, raise_tiny,
};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

const UNEXPLORED: u32 = u32::MAX;
const WORK_PER_STATE: u64 = 100;
const WORK_PER_MOVE: u64 = 2;

#[derive(Default)]
pub struct Graph {
    found: IndexSet<State, FxBuildHasher>,
    /// For each side and each state, the number of the state that a hit by that side leads to.
    edges: [Vec<u32>; 2],
    /// For each side, how many states at the start of the list are known to have their edge.
    explored: [usize; 2],
    chances: Vec<f64>,
    earlier_chances: Vec<f64>,
}

impl Graph {
    /// Empties the graph, and numbers the starting states in their order. They must all differ.
    #[inline(never)]
    pub fn reset(&mut self, starts: &[(State, f64)]) {
        // Clearing a large table would cost each small duel after it.
        if self.found.capacity() > 16 * self.found.len().max(64) {
            self.found = IndexSet::default();
        }
        self.found.clear();
        self.found.extend(starts.iter().map(|&(state, _)| state));
        self.explored = [0; 2];
        for edges in &mut self.edges {
            edges.clear();
            edges.reserve(32);
            edges.resize(starts.len(), UNEXPLORED);
        }
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    pub fn state(&self, number: usize) -> State {
        self.found[number]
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
        let (to, _) = self.found.insert_full(duel.after_hit(self.state(from), role));
        if to == self.edges[role].len() {
            self.edges.iter_mut().for_each(|edges| edges.push(UNEXPLORED));
        }
        self.edges[role][from] = to as u32;
        to
    }

    pub fn hp_removed(&self, from: usize, to: usize, target: Role) -> f64 {
        f64::from(self.found[from].hp[target] - self.found[to].hp[target])
    }

    /// Charges the budget for the states found since there were `known`, and for `moves` steps of chance along an edge.
    pub fn pay(&self, known: usize, moves: usize, budget: &mut Budget) -> Result<(), TooLarge> {
        if self.len() > MAX_STATES {
            return Err(TooLarge);
        }
        budget.spend(WORK_PER_STATE * (self.len() - known) as u64 + WORK_PER_MOVE * moves as u64)
    }

    pub async fn solve(
        &mut self,
        duel: &Duel,
        starts: &[(State, f64)],
        goal: Goal,
        budget: &mut Budget,
        odds: &mut Odds,
    ) -> Result<(), TooLarge> {
        self.reset(starts);
        let (mut now, mut before) = (std::mem::take(&mut self.chances), std::mem::take(&mut self.earlier_chances));
        now.clear();
        now.extend(starts.iter().map(|&(_, chance)| chance.max(SMALLEST_CHANCE)));
        let mut made = 0;
        for round in 1..=duel.rounds {
            let known = self.len();
            for (role, _) in duel.order().filter(|&(role, _)| duel.sides[role].to_hit > 0) {
                std::mem::swap(&mut now, &mut before);
                self.strike(duel, role, &before, &mut now);
                self.pay(before.len(), before.len(), budget)?;
                if goal == Goal::Damage && duel.sides[role.other()].heals_itself() {
                    odds.removed[role.other()] += self.mean_damage(duel, role, &before);
                    budget.spend(WORK_PER_MOVE * before.len() as u64)?;
                }
                made += 1;
                if made % STRIKES_BETWEEN_RAISES == 0 {
                    now.iter_mut().for_each(raise_tiny);
                }
                budget.pause_if_due().await;
            }
            if round < duel.rounds && self.can_stop(duel, goal, &now, self.len() == known) {
                break;
            }
        }
        odds.endings.extend(self.found.iter().copied().zip(now.iter().copied()).filter(|&(_, chance)| chance > 0.0));
        (self.chances, self.earlier_chances) = (now, before);
        Ok(())
    }

    #[inline(never)]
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

    fn mean_damage(&self, duel: &Duel, role: Role, chances: &[f64]) -> f64 {
        let live = chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
        let removed = |from: usize| self.hp_removed(from, self.edges[role][from] as usize, role.other());
        hit_and_miss(duel, role).0 * live.map(|(from, chance)| chance * removed(from)).sum::<f64>()
    }

    /// Whether further rounds can be left out. `is_complete` says that the last round found no new state.
    #[inline(never)]
    fn can_stop(&self, duel: &Duel, goal: Goal, chances: &[f64], is_complete: bool) -> bool {
        let chance = |is_over: bool| -> f64 {
            let states = self.found.iter().zip(chances);
            states.filter(|(state, _)| duel.is_over(**state) == is_over).map(|(_, chance)| chance).sum()
        };
        // While both sides can miss, a state that is possible now stays so.
        let can_last = duel.sides.iter().all(|side| side.to_hit < 100);
        match goal {
            Goal::GamePrediction => chance(true) >= GAME_CUTOFF,
            _ => is_complete && can_last && chance(false) < NEGLIGIBLE,
        }
    }
}
