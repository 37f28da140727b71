//! Keeps the user's place when the page changes under them.

use crate::browser;
use gloo::timers::callback::{Interval, Timeout};
use gloo::utils::{document, window};
use skirmish_notation::state::View;
use skirmish_text::Word;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};
use yew::prelude::*;

const FIELD: &str = "input:enabled:not([type=range]), select:enabled";
const CONTROL: &str = "button:enabled:not([tabindex='-1']), input:enabled, select:enabled, textarea, a[href]";
/// A view's results can take this many tries to come, and to make the page long enough to scroll.
const SCROLL_TRIES: u32 = 60;
const SCROLL_TRY_MS: u32 = 25;

/// If the control that was used goes away, or is disabled, the focus moves to the nearest one that is left.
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
        path[..=root].iter().filter(|element| element.is_connected()).find_map(within)
    };
    // After any move that the control itself asked for.
    Timeout::new(1, move || rescue().iter().for_each(browser::focus)).forget();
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
        let (wanted, mut tries) = (offsets[view.index()], 0);
        let mut restore = move || {
            tries += 1;
            let height = document().document_element().map_or(0, |page| page.scroll_height() - page.client_height());
            if tries <= SCROLL_TRIES && (f64::from(height) + 1.0 >= wanted || tries == SCROLL_TRIES) {
                tries = SCROLL_TRIES;
                window().scroll_to_with_x_and_y(0.0, wanted);
            }
        };
        if is_widget && left != view {
            root.cast::<Element>()
                .filter(|root| root.get_bounding_client_rect().top() < 0.0)
                .iter()
                .for_each(Element::scroll_into_view);
        }
        let timer = (!is_widget && left != view).then(|| {
            restore();
            Interval::new(SCROLL_TRY_MS, restore)
        });
        let end = timer.map(|timer| Timeout::new(SCROLL_TRIES * SCROLL_TRY_MS + 100, move || drop(timer)));
        move || drop(end)
    });
}
