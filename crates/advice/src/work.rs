//! Work is counted in steps of about two nanoseconds, not timed, so a question gets the same answer everywhere.

use std::cell::Cell;

pub const MILLISECOND: u64 = 500_000;
/// The most work that one question may take besides its effort. Only a forged board comes near it.
const SPARE_WORK: u64 = 1500 * MILLISECOND;

pub struct Work {
    spent: Cell<u64>,
    limit: u64,
}

impl Work {
    pub fn new(effort: u64) -> Self {
        Self { spent: 0.into(), limit: effort + SPARE_WORK }
    }

    #[inline]
    pub fn spend(&self, work: usize) {
        self.spent.update(|spent| spent + work as u64);
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Whether the question has taken all that it ever may.
    pub fn is_used_up(&self) -> bool {
        self.spent.get() > self.limit
    }
}
