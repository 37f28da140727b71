//! Yew pauses a drawing that takes over 16 ms. Timers and input that come in the pause would meet the old page.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use std::pin::pin;
use std::task::{Context, Waker};
use web_sys::Element;

/// Finishes a drawing that Yew has paused. It must not be called while a component draws or an effect runs.
fn finish_drawing() {
    // The first poll does all the work. Later ones would only wait for Yew's own timer.
    let _ = pin!(yew::scheduler::flush()).poll(&mut Context::from_waker(Waker::noop()));
}

/// Runs `work` once the current event is over and all that it changed is drawn.
pub fn after_drawing(work: impl FnOnce() + 'static) {
    Timeout::new(0, || {
        finish_drawing();
        work();
    })
    .forget();
}

/// Has each input within `root` meet the outcome of the one before. Call it before mounting, to be ahead of Yew.
pub fn draw_before_input(root: &Element) -> [EventListener; 3] {
    // `input` and `change` come too late: by then the field holds a new value, which a drawing would overwrite.
    ["keydown", "beforeinput", "pointerdown"].map(|event| {
        EventListener::new_with_options(root, event, EventListenerOptions::run_in_capture_phase(), |_| finish_drawing())
    })
}
