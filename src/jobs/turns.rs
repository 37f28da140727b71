//! Slices take turns, one for each tick of a single timer. With a timer each, all would run before the next input.

use gloo::timers::callback::Timeout;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

thread_local! {
    static QUEUE: RefCell<VecDeque<Weak<dyn Fn()>>> = RefCell::default();
    static TICK: RefCell<Option<Timeout>> = RefCell::default();
}

fn tick() {
    let next = QUEUE.with_borrow_mut(|queue| std::iter::from_fn(|| queue.pop_front()).find_map(|own| own.upgrade()));
    next.iter().for_each(|slice| slice());
    TICK.set(next.map(|_| Timeout::new(0, tick)));
}

/// A place in the queue. Dropping this gives it up.
pub struct Turn {
    _slice: Rc<dyn Fn()>,
    _delay: Option<Timeout>,
}

impl Turn {
    pub fn after(delay_ms: u32, slice: impl Fn() + 'static) -> Self {
        let slice: Rc<dyn Fn()> = Rc::new(slice);
        let waiting = Rc::downgrade(&slice);
        let join = move || {
            QUEUE.with_borrow_mut(|queue| queue.push_back(waiting));
            TICK.with_borrow_mut(|timer| {
                timer.get_or_insert_with(|| Timeout::new(0, tick));
            });
        };
        if delay_ms == 0 {
            join();
            return Self { _slice: slice, _delay: None };
        }
        Self { _slice: slice, _delay: Some(Timeout::new(delay_ms, join)) }
    }
}
