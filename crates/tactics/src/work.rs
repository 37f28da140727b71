//! Work is counted in steps of about a nanosecond, not timed, so a question gets the same answer everywhere.

use std::cell::Cell;

pub const MILLISECOND: u64 = 1_000_000;
const BETWEEN_REPORTS: u64 = 10 * MILLISECOND;

/// It is called now and then during a search, with the share of the expected work that is done.
pub type OnProgress<'a> = &'a dyn Fn(f64);

/// The search has used up its work or its memory.
#[derive(Debug)]
pub struct OutOfWork;

pub struct Work<'a> {
    spent: Cell<u64>,
    limit: Cell<u64>,
    next_report: Cell<u64>,
    expected: u64,
    on_progress: OnProgress<'a>,
}

impl<'a> Work<'a> {
    pub fn new(expected: u64, on_progress: OnProgress<'a>) -> Self {
        Self { spent: 0.into(), limit: 0.into(), next_report: BETWEEN_REPORTS.into(), expected, on_progress }
    }

    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), OutOfWork> {
        self.spent.update(|spent| spent + work as u64);
        if self.spent.get() > self.next_report.get() {
            self.next_report.set(self.spent.get() + BETWEEN_REPORTS);
            (self.on_progress)((self.spent.get() as f64 / self.expected as f64).min(1.0));
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;

    #[test]
    fn progress_is_reported_in_steps_and_never_passes_the_whole() {
        let shares = RefCell::new(Vec::new());
        let listener = |share| shares.borrow_mut().push(share);
        let work = Work::new(44 * MILLISECOND, &listener);
        work.allow(60 * MILLISECOND);
        (0..60).for_each(|_| work.spend(MILLISECOND as usize).unwrap());
        assert_eq!(*shares.borrow(), [0.25, 0.5, 0.75, 1.0, 1.0]);
        assert!(work.spend(1).is_err());
    }
}
