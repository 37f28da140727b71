//! The search for a good plan, by simulated annealing.
//!
//! It makes a random change to the present plan, and keeps the change if the plan is no worse by more than a random
//! margin. The margin shrinks as the work runs out.

use crate::changes::{Changes, Restriction};
use crate::judge::Judge;
use crate::options::Options;
use crate::orders::Orders;
use crate::work::MILLISECOND;

/// The mean margin in gold, at the start and at the end.
const MARGINS: [f64; 2] = [1.0, 0.03];
/// A longer search is split into rounds of about this work, each of which starts from the best plan so far.
const WORK_PER_ROUND: u64 = 400 * MILLISECOND;
/// A change takes at least this work, and more on a board with very many options.
const WORK_PER_CHANGE: usize = 500;
const OPTIONS_PER_WORK: usize = 8;
/// A round with few options ends after this many changes for each of them.
const CHANGES_PER_OPTION: usize = 40;
const MAX_MEMORY: usize = 100_000_000;

#[derive(Clone)]
pub struct Found {
    pub orders: Orders,
    pub value: f64,
}

pub struct Search<'a, 'b> {
    pub judge: &'b mut Judge<'a>,
    pub options: &'b [Options],
    pub random: fastrand::Rng,
    /// It is called now and then with the work spent so far.
    pub on_progress: &'b dyn Fn(u64),
}

impl Search<'_, '_> {
    /// The value of some orders, if they can be carried out. Only those that beat `best` are checked for open ways.
    fn judged(&mut self, orders: Orders, best: f64) -> Option<Found> {
        let setup = self.judge.setup;
        let sequence = self.judge.sequence(&orders)?;
        let value = self.judge.judge(&orders, &sequence)?.sum();
        (value <= best || orders.are_ways_open(setup, &sequence)).then_some(Found { orders, value })
    }

    /// The best plan found with so much work, from the best of some starts that keep to the restriction.
    pub fn best(&mut self, starts: Vec<Orders>, restriction: Restriction, work: u64) -> Option<Found> {
        let setup = self.judge.setup;
        let changes = Changes { setup, options: self.options, restriction };
        let starts = starts.into_iter().filter_map(|orders| self.judged(orders, f64::MIN));
        let mut best = starts.max_by(|one, other| one.value.total_cmp(&other.value))?;
        let rounds = work.div_ceil(WORK_PER_ROUND);
        for _ in 0..rounds {
            self.round(&changes, &mut best, work / rounds);
        }
        Some(best)
    }

    fn round(&mut self, changes: &Changes, best: &mut Found, allowed: u64) {
        let work = self.judge.setup.work;
        let options = self.options.iter().map(|own| own.ranked.len() - 1).sum::<usize>();
        let most = CHANGES_PER_OPTION * options;
        let (start, mut present) = (work.spent(), best.clone());
        for made in 0..most {
            let progress = ((work.spent() - start) as f64 / allowed as f64).max(made as f64 / most as f64);
            if progress >= 1.0 || work.is_used_up() || self.judge.memory() > MAX_MEMORY {
                return;
            } else if made % 1024 == 0 {
                (self.on_progress)(work.spent());
            }
            work.spend(WORK_PER_CHANGE.max(options / OPTIONS_PER_WORK));
            let changed = changes.random_change(&present.orders, &mut self.random);
            let Some(next) = changed.and_then(|orders| self.judged(orders, best.value)) else { continue };
            let margin = MARGINS[0] * (MARGINS[1] / MARGINS[0]).powf(progress) * -self.random.f64().ln();
            if next.value > best.value {
                *best = next.clone();
            }
            if next.value > present.value - margin {
                present = next;
            }
        }
    }
}
