//! The one way in for a user's files, whether they are dropped, picked in any view, or opened by the system.
//!
//! Each is told by its content. A save goes to the Game view, and an add-on or a list of units to the library.

mod drop;
mod handle;
mod inbox;

use crate::browser::files::Given;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use yew::prelude::*;

crate::loading::chunks::component!(pub Inbox = inbox::Inbox, in files);

/// What has been given and is not yet read. It waits here while the reader's code is downloaded.
#[derive(Clone, Default)]
pub struct Queue {
    waiting: Rc<RefCell<VecDeque<Given>>>,
    /// How often something has been given.
    count: u32,
}

impl PartialEq for Queue {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count
    }
}

pub struct Files {
    /// Takes whatever the user picks or pastes.
    pub on_give: Callback<Vec<Given>>,
    /// For the [`Inbox`], once something has been given.
    pub queue: Option<Queue>,
    pub is_dragging: bool,
}

#[hook]
pub fn use_files(is_enabled: bool) -> Files {
    let (queue, redraw) = (use_mut_ref(Queue::default), use_force_update());
    let shared = queue.clone();
    let on_give = use_callback((), move |given: Vec<Given>, ()| {
        shared.borrow().waiting.borrow_mut().extend(given);
        shared.borrow_mut().count += 1;
        redraw.force_update();
    });
    let queue = Some(queue.borrow().clone()).filter(|queue| queue.count > 0);
    Files { is_dragging: drop::use_drops(&on_give, is_enabled), on_give, queue }
}
