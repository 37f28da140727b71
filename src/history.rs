//! Keeps the page's address in step with its state.

use crate::browser;
use crate::state::{Action, State};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use skirmish_notation::flat::Opened;
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

/// Browsers refuse more than about three changes of address a second.
const QUIET_MS: u32 = 320;

#[derive(Default)]
struct Writer {
    step: u32,
    written_at: f64,
    waiting: Option<String>,
    timer: Option<Timeout>,
}

impl Writer {
    fn write(&mut self, link: &str, is_new_step: bool) {
        self.written_at = browser::now();
        browser::write_address(link, is_new_step);
    }

    fn flush(&mut self) {
        if let Some(link) = self.waiting.take() {
            self.write(&link, false);
        }
    }
}

fn record(shared: &Rc<RefCell<Writer>>, link: String, step: u32) {
    let mut writer = shared.borrow_mut();
    writer.timer = None;
    if std::mem::replace(&mut writer.step, step) != step {
        writer.flush();
        return writer.write(&link, true);
    }
    writer.waiting = Some(link);
    match f64::from(QUIET_MS) - (browser::now() - writer.written_at) {
        ..=0.0 => writer.flush(),
        wait => {
            let shared = shared.clone();
            writer.timer = Some(browser::after(wait as u32, Box::new(move || shared.borrow_mut().flush())));
        }
    }
}

#[hook]
pub fn use_history(state: &UseReducerHandle<State>, is_enabled: bool) {
    let writer = use_mut_ref(Writer::default);
    let (listening, dispatcher) = (writer.clone(), state.dispatcher());
    use_memo((), |()| {
        web_sys::window().filter(|_| is_enabled).map(|window| {
            EventListener::new(&window, "hashchange", move |_| {
                listening.borrow_mut().waiting = None;
                dispatcher.dispatch(Action::Open(Opened::from_link(&browser::fragment())));
            })
        })
    });
    let edited = (is_enabled && state.is_edited).then(|| (state.params.to_link(), state.step));
    use_effect_with(edited, move |edited| {
        if let Some((link, step)) = edited {
            record(&writer, link.clone(), *step);
        }
    });
}
