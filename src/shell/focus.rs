//! Keeps the user's place when the page changes under them.

use crate::browser;
use crate::browser::drawing::after_drawing;
use gloo::timers::callback::{Interval, Timeout};
use gloo::utils::{document_element, window};
use skirmish_notation::state::View;
use skirmish_text::Word;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};
use yew::prelude::*;

const FIELD: &str = "input:enabled:not([type=range]), select:enabled";
const CONTROL: &str = "button:enabled:not([tabindex='-1']), input:enabled, select:enabled, textarea, a[href]";
/// How long a view may take to grow to its full height.
const GROWING_MS: u32 = 5000;
const MEASURE_EVERY_MS: u32 = 25;

/// If the control that was used goes away, or is disabled, the focus moves to the nearest one that is left in its view.
/// Where the view itself has gone, the focus moves to the new one as a whole, so that no key can press a button there.
pub fn keep_focus(event: impl AsRef<Event>) {
    let path: Vec<Element> =
        event.as_ref().composed_path().iter().filter_map(|target| target.dyn_into().ok()).collect();
    let Some(control) =
        path.iter().find(|element| matches!(&element.tag_name()[..], "BUTTON" | "SELECT" | "INPUT")).cloned()
    else {
        return;
    };
    let rescue = move || {
        let root = path.iter().position(|element| element.class_list().contains("sk"))?;
        let has_focus = path[root].query_selector(":focus:enabled, [tabindex]:focus:not(:disabled)").ok()?.is_some();
        if has_focus || control.is_connected() && !control.has_attribute("disabled") {
            return None;
        }
        let within = |element: &Element| {
            let field = element.class_list().contains("field").then(|| element.query_selector(FIELD).ok()?).flatten();
            field.or_else(|| element.query_selector(CONTROL).ok()?)
        };
        let view = path.iter().position(|element| element.class_list().contains("view")).unwrap_or(root);
        match path[..view].iter().filter(|element| element.is_connected()).find_map(within) {
            Some(nearest) => browser::focus(&nearest),
            None => browser::focus_without_scrolling(&path[view]),
        }
        Some(())
    };
    // This runs after any move of the focus that the control itself asked for.
    after_drawing(move || _ = rescue());
}

/// Each view comes back as far down as it was left. A widget only brings its own top into sight.
#[hook]
pub fn use_scroll_memory(view: View, root: &NodeRef, is_widget: bool) {
    let memory = use_memo((), |()| (Cell::new(view), Cell::new([0.0; View::ALL.len()])));
    let (left, mut offsets) = (memory.0.replace(view), memory.1.get());
    if left != view {
        offsets[left.index()] = window().scroll_y().unwrap_or(0.0);
        memory.1.set(offsets);
    }
    let root = root.clone();
    use_effect_with(view, move |_| {
        if is_widget && left != view {
            root.cast::<Element>()
                .filter(|root| root.get_bounding_client_rect().top() < 0.0)
                .iter()
                .for_each(Element::scroll_into_view);
        }
        let hold = (!is_widget && left != view).then(|| hold_scroll(offsets[view.index()])).flatten();
        move || drop(hold)
    });
}

/// Scrolls to `offset`, and again whenever the page's height changes, until the user acts or the timeout is dropped.
/// Once is not enough: a view is drawn in parts, and the browser scrolls along with those that come late.
fn hold_scroll(offset: f64) -> Option<Timeout> {
    let scroll = move || window().scroll_to_with_x_and_y(0.0, offset);
    scroll();
    if offset <= 0.0 {
        return None;
    }
    let is_held = Rc::new(Cell::new(true));
    let releases = ["wheel", "pointerdown", "keydown"].map(|event| {
        let is_held = is_held.clone();
        browser::on_window(event, move || is_held.set(false))
    });
    let mut height = 0;
    let watch = Interval::new(MEASURE_EVERY_MS, move || {
        let was = std::mem::replace(&mut height, document_element().scroll_height());
        if is_held.get() && height != was {
            scroll();
        }
    });
    Some(Timeout::new(GROWING_MS, move || drop((watch, releases))))
}
