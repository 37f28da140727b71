//! A future that runs for as long as somebody holds it.

use super::Later;
use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Work that is under way. Dropping this cancels it.
pub struct Running {
    _work: Rc<RefCell<Later<()>>>,
}

impl Running {
    /// Runs `work` up to its first wait at once, so that a quick result is there before this returns.
    pub fn start(mut work: Later<()>) -> Option<Self> {
        if work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
            return None;
        }
        let work = Rc::new(RefCell::new(work));
        let weak = Rc::downgrade(&work);
        yew::platform::spawn_local(poll_fn(move |context| {
            weak.upgrade().map_or(Poll::Ready(()), |work| work.borrow_mut().as_mut().poll(context))
        }));
        Some(Self { _work: work })
    }
}
