//! Every ending of a duel with its chance. Three methods give the same answer at different costs.
//!
//! This is a crate of its own so that it can be built for speed while the rest is built for size.
//! It serves `skirmish-engine` alone, and its Rust items are not stable.

mod duel;
mod graph;
mod independent;
mod numbering;
mod reduced;
mod summary;

pub use duel::{Duel, Role, State, Striker};
use graph::Graph;
use independent::Tally;
pub use reduced::chance_of_next_hit;
pub use summary::Totals;

/// What one request may cost, in steps of about a nanosecond.
const WORK_LIMIT: u64 = 500_000_000;
const WORK_PER_DUEL: u64 = 300;
/// Covers what callers do with an ending.
const WORK_PER_ENDING: u64 = 150;
const WORK_PER_TOTAL: u64 = 15;
/// Bounds the memory.
const MAX_STATES: usize = 200_000;

/// A possible ending must not underflow to "impossible", so smaller chances are raised to this one.
const SMALLEST_CHANCE: f64 = 1e-120;
/// So many strikes cannot take [`SMALLEST_CHANCE`], even squared, out of a float's range.
const STRIKES_BETWEEN_RAISES: u32 = 16;
/// The game stops predicting a berserk fight once a death is this likely.
pub const GAME_CUTOFF: f64 = 0.99;

/// The chance of two independent, possible events.
#[inline]
pub fn both(one: f64, other: f64) -> f64 {
    (one * other).max(f64::MIN_POSITIVE)
}

fn raise_tiny(chance: &mut f64) {
    if *chance > 0.0 && *chance < SMALLEST_CHANCE {
        *chance = SMALLEST_CHANCE;
    }
}

/// The request has used up its work or its memory.
#[derive(Debug)]
pub struct TooLarge;

pub struct Budget(u64);

impl Default for Budget {
    fn default() -> Self {
        Self(WORK_LIMIT)
    }
}

impl Budget {
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), TooLarge> {
        self.0 = self.0.checked_sub(work).ok_or(TooLarge)?;
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// [`Odds::endings`].
    Endings,
    /// Only [`Odds::seen_by`], which can take far less work.
    Sides,
    /// That, and the HP removed from a side that drains.
    Blows,
    /// The sides as the game predicts them: with the default dice, and berserk cut short.
    GamePrediction,
}

/// States, each with its chance.
pub type Endings = Vec<(State, f64)>;

#[derive(Default)]
pub struct Odds {
    pub endings: Endings,
    /// Filled in place of `endings` by a method that can merge those that one side cannot tell apart.
    by_side: [Endings; 2],
    removed: [f64; 2],
}

impl Odds {
    /// The endings, true in all that concerns this side: its HP, whether it was hit, and whether it killed.
    #[inline]
    pub fn seen_by(&self, role: Role) -> &Endings {
        if self.endings.is_empty() { &self.by_side[role] } else { &self.endings }
    }
}

/// Solves the duels of one request, within one budget and reusing its memory.
pub struct Calculator {
    reduced_rng: bool,
    pub budget: Budget,
    odds: Odds,
    tallies: [Tally; 2],
    graph: Graph,
    recent: summary::Recent,
}

impl Calculator {
    pub fn new(reduced_rng: bool) -> Self {
        let (budget, odds, tallies, graph, recent) = Default::default();
        Self { reduced_rng, budget, odds, tallies, graph, recent }
    }

    #[inline(never)]
    pub fn solve(&mut self, duel: &Duel, goal: Goal) -> Result<&Odds, TooLarge> {
        let Self { budget, odds, .. } = self;
        odds.endings.clear();
        odds.removed = [0.0; 2];
        if self.reduced_rng && goal != Goal::GamePrediction {
            reduced::solve(duel, goal, &mut self.graph, budget, odds)?;
        } else if independent::applies(duel) {
            independent::solve(duel, goal, &mut self.tallies, budget, odds)?;
        } else {
            self.graph.solve(duel, goal, budget, odds)?;
        }
        let per_ending = if matches!(goal, Goal::Endings | Goal::Sides) { WORK_PER_ENDING } else { WORK_PER_TOTAL };
        budget.spend(WORK_PER_DUEL + per_ending * odds.seen_by(Role::Attacker).len() as u64)?;
        Ok(odds)
    }
}

/// The chances of a hit and of a miss. Subtracting one from 1.0 would round it twice.
fn hit_and_miss(duel: &Duel, role: Role) -> (f64, f64) {
    let to_hit = duel.sides[role].to_hit;
    (f64::from(to_hit) / 100.0, f64::from(100 - to_hit) / 100.0)
}
