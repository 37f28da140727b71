//! Files that are dropped anywhere on the page, or that the system opens with the installed app.

use crate::store::{Action, GameAction};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, File};
use yew::prelude::*;

/// An attacker's card is dragged too, and is none of these.
fn files_in(event: &Event) -> Option<DataTransfer> {
    event.dyn_ref::<DragEvent>()?.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))
}

/// The last file offered, and whether one is being dragged over the page.
#[hook]
pub fn use_offered_file(send: &Callback<Action>, is_enabled: bool) -> (Option<File>, bool) {
    let (file, is_dragging) = (use_state(|| None), use_state_eq(|| false));
    let (keep, dragging, send) = (file.setter(), is_dragging.setter(), send.clone());
    let hear = move |event: &Event| {
        let (name, data) = (event.type_(), files_in(event));
        data.iter().for_each(|_| event.prevent_default());
        let is_within =
            name == "dragover" || event.dyn_ref::<DragEvent>().is_some_and(|own| own.related_target().is_some());
        dragging.set(data.is_some() && name != "drop" && is_within);
        let file = match &name[..] {
            "drop" => data.and_then(|data| data.files()?.get(0)),
            _ => js_sys::Reflect::get(event, &"detail".into()).ok().and_then(|file| file.dyn_into().ok()),
        };
        if file.is_some() {
            keep.set(file);
            send.emit(Action::Game(GameAction::LeaveLink));
        }
    };
    use_memo(is_enabled, |&is_enabled| {
        let listen = |name| {
            EventListener::new_with_options(
                &window(),
                name,
                EventListenerOptions::enable_prevent_default(),
                hear.clone(),
            )
        };
        is_enabled.then(|| ["dragover", "dragleave", "drop", "skirmish:open"].map(listen))
    });
    ((*file).clone(), *is_dragging)
}
