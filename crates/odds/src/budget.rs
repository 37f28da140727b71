//! Work is counted in steps of about a nanosecond, not timed, so a request is answered or refused alike everywhere.

use std::future::poll_fn;
use std::task::Poll;

/// The most work that one request may take.
const WORK_LIMIT: u64 = 700_000_000;
/// The most work that is done between two pauses.
const WORK_PER_SLICE: u64 = 400_000;

/// The request has used up its work or its memory.
#[derive(Debug)]
pub struct TooLarge;

pub struct Budget {
    left: u64,
    since_pause: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { left: WORK_LIMIT, since_pause: 0 }
    }
}

impl Budget {
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), TooLarge> {
        self.since_pause += work;
        self.left = self.left.checked_sub(work).ok_or(TooLarge)?;
        Ok(())
    }

    /// The work done since the budget was last renewed.
    pub fn spent(&self) -> u64 {
        WORK_LIMIT - self.left
    }

    /// Starts the count again, for a series of requests.
    pub fn renew(&mut self) {
        self.left = WORK_LIMIT;
    }

    /// Hands control back to whoever polls the work, if a slice of it has been done.
    #[inline]
    pub fn pause_if_due(&mut self) -> impl Future<Output = ()> + use<> {
        let is_due = self.since_pause > WORK_PER_SLICE;
        if is_due {
            self.since_pause = 0;
        }
        pause_if(is_due)
    }
}

/// Hands control back to whoever polls the work, once.
#[inline]
pub fn pause_if(mut is_due: bool) -> impl Future<Output = ()> {
    poll_fn(move |_| if std::mem::take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) })
}
