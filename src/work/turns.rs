//! Slices of work take turns, one for each tick of a single timer. With a timer each, all would run before the next
//! input.

use gloo::timers::callback::Timeout;
use std::cell::RefCell;
use std::collections::VecDeque;
use yew::platform::pinned::oneshot::{Sender, channel};

thread_local! {
    static QUEUE: RefCell<VecDeque<Sender<()>>> = RefCell::default();
    static TICK: RefCell<Option<Timeout>> = RefCell::default();
}

fn tick() {
    // Work that has been cancelled refuses its turn.
    let is_taken = std::iter::from_fn(|| QUEUE.with_borrow_mut(VecDeque::pop_front)).any(|next| next.send(()).is_ok());
    TICK.set(is_taken.then(|| Timeout::new(0, tick)));
}

/// Waits until the work that asked earlier has had its turn, and the browser too.
pub async fn next_turn() {
    let (sender, turn) = channel();
    QUEUE.with_borrow_mut(|queue| queue.push_back(sender));
    TICK.with_borrow_mut(|timer| _ = timer.get_or_insert_with(|| Timeout::new(0, tick)));
    let _ = turn.await;
}

pub async fn wait(milliseconds: u32) {
    let (sender, done) = channel();
    let _timer = Timeout::new(milliseconds, move || _ = sender.send(()));
    let _ = done.await;
}
