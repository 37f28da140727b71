//! Work is counted in steps of about a nanosecond, not timed, so a question gets the same answer everywhere.

use std::cell::Cell;

pub const MILLISECOND: u64 = 1_000_000;

/// The search has used up its work or its memory.
#[derive(Debug)]
pub struct OutOfWork;

#[derive(Default)]
pub struct Work {
    spent: Cell<u64>,
    limit: Cell<u64>,
}

impl Work {
    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), OutOfWork> {
        self.spent.update(|spent| spent + work as u64);
        if self.spent.get() > self.limit.get() { Err(OutOfWork) } else { Ok(()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Allows this much work from now on, in place of whatever was left.
    pub fn allow(&self, work: u64) {
        self.limit.set(self.spent.get() + work);
    }
}
