//! Every ending of a duel with its chance. Three methods give the same answer at different costs.
//!
//! This is a crate of its own so that it can be built for speed while the rest is built for size.
//! A long duel pauses now and then (see [`Budget::pause_if_due`]), which is why solving one is `async`.

mod budget;
mod duel;
mod graph;
mod independent;
mod job;
mod reduced;
mod summary;

pub use budget::{Budget, TooLarge, pause_if};
pub use duel::{Duel, Role, State, Striker};
use graph::Graph;
use independent::Tally;
pub use job::{Job, JobHandle, finish};
pub use reduced::chance_of_next_hit;
pub use summary::Totals;

const WORK_PER_DUEL: u64 = 300;
/// The work charged for each ending, which covers what callers do with it.
const WORK_PER_ENDING: u64 = 150;
const WORK_PER_TOTAL: u64 = 15;
/// The most states of one duel, which limits the memory.
const MAX_STATES: usize = 200_000;

/// A possible ending must not underflow to "impossible", so smaller chances are raised to this one.
const SMALLEST_CHANCE: f64 = 1e-120;
/// Tiny chances are raised after this many strikes. So few cannot take [`SMALLEST_CHANCE`], even squared, out of a
/// float's range.
const STRIKES_BETWEEN_RAISES: u32 = 16;
/// Rounds that are less likely than this to be fought, and can bring no new ending, are left out.
const NEGLIGIBLE: f64 = 1e-20;
/// The game stops predicting a berserk fight once a death is this likely.
pub const GAME_CUTOFF: f64 = 0.99;

/// The chance of two independent, possible events.
#[inline]
pub fn both(one: f64, other: f64) -> f64 {
    // In wasm `f64::max` is a call to a function, which this inner loop cannot afford.
    let product = one * other;
    if product > f64::MIN_POSITIVE { product } else { f64::MIN_POSITIVE }
}

fn raise_tiny(chance: &mut f64) {
    if *chance > 0.0 && *chance < SMALLEST_CHANCE {
        *chance = SMALLEST_CHANCE;
    }
}

/// How much of a duel's result the caller needs. Needing less can save much work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Every joint ending, in [`Odds::endings`].
    Endings,
    /// Only each side's own endings, in [`Odds::seen_by`].
    Sides,
    /// Each side's own endings, and also the HP that strikes remove from a side that drains.
    Damage,
    /// Each side's endings as the game predicts them: with the default RNG, and with berserk cut short.
    GamePrediction,
}

/// States, each with its chance.
pub type Endings = Vec<(State, f64)>;

#[derive(Default)]
pub struct Odds {
    pub endings: Endings,
    /// Each side's own endings. A method that can merge the endings that one side cannot tell apart fills these in
    /// place of `endings`.
    by_side: [Endings; 2],
    removed: [f64; 2],
}

impl Odds {
    /// Endings that are right in all that concerns this side: its HP, whether it was hit, and whether it killed.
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
}

impl Calculator {
    pub fn new(reduced_rng: bool) -> Self {
        let (budget, odds, tallies, graph) = Default::default();
        Self { reduced_rng, budget, odds, tallies, graph }
    }

    pub async fn solve(&mut self, duel: &Duel, goal: Goal) -> Result<&Odds, TooLarge> {
        if !self.solve_at_once(duel, goal)? {
            let has_plain_dice = self.has_plain_dice(goal);
            let Self { budget, odds, .. } = self;
            if !has_plain_dice {
                reduced::solve(duel, &[(duel.start(), 1.0)], goal, &mut self.graph, budget, odds).await?;
            } else if independent::applies(duel) {
                independent::solve_in_slices(duel, goal, &mut self.tallies, budget, odds).await?;
            } else {
                self.graph.solve(duel, &[(duel.start(), 1.0)], goal, budget, odds).await?;
            }
            self.pay_for_endings(goal)?;
        }
        self.budget.pause_if_due().await;
        Ok(&self.odds)
    }

    /// The endings of one duel from several different HP, each with its chance. Long fights from nearby HP pass
    /// through the same states, so this costs little more than one of them.
    pub async fn solve_from(&mut self, duel: &Duel, starts: &[(State, f64)]) -> Result<&Endings, TooLarge> {
        let Self { budget, odds, graph, .. } = self;
        odds.endings.clear();
        if self.reduced_rng {
            reduced::solve(duel, starts, Goal::Endings, graph, budget, odds).await?;
        } else {
            graph.solve(duel, starts, Goal::Endings, budget, odds).await?;
        }
        self.pay_for_endings(Goal::Endings)?;
        Ok(&self.odds.endings)
    }

    /// Solves a duel that is too short to need a pause, and says whether this is one.
    #[inline(never)]
    fn solve_at_once(&mut self, duel: &Duel, goal: Goal) -> Result<bool, TooLarge> {
        self.odds.endings.clear();
        self.odds.removed = [0.0; 2];
        let is_short = duel.rounds == 1 && self.has_plain_dice(goal) && independent::applies(duel);
        if is_short {
            independent::solve_one_round(duel, goal, &mut self.tallies, &mut self.budget, &mut self.odds)?;
            self.pay_for_endings(goal)?;
        }
        Ok(is_short)
    }

    fn has_plain_dice(&self, goal: Goal) -> bool {
        !self.reduced_rng || goal == Goal::GamePrediction
    }

    fn pay_for_endings(&mut self, goal: Goal) -> Result<(), TooLarge> {
        let per_ending = if matches!(goal, Goal::Endings | Goal::Sides) { WORK_PER_ENDING } else { WORK_PER_TOTAL };
        self.budget.spend(WORK_PER_DUEL + per_ending * self.odds.seen_by(Role::Attacker).len() as u64)
    }
}

/// The chances of a hit and of a miss. Subtracting one from 1.0 would round it twice.
fn hit_and_miss(duel: &Duel, role: Role) -> (f64, f64) {
    let to_hit = duel.sides[role].to_hit;
    (f64::from(to_hit) / 100.0, f64::from(100 - to_hit) / 100.0)
}
