//! Files that are dropped anywhere on the page, or that the system opens with the installed app.

use crate::store::{Action, GameAction};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use skirmish_notation::state::View;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DataTransfer, File};
use yew::prelude::*;

/// An attacker's card is dragged too, and is none of these.
fn files_in(event: &Event) -> Option<DataTransfer> {
    event.dyn_ref::<DragEvent>()?.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))
}

/// A folder, a zip or a file of markup. A dropped folder can be taken hold of only during the event.
fn addon_in(data: &DataTransfer) -> Option<JsValue> {
    let folder =
        data.items().get(0).and_then(|item| item.webkit_get_as_entry().ok()?).filter(|entry| entry.is_directory());
    let is_addon =
        |file: &File| [".zip", ".cfg"].iter().any(|ending| file.name().to_ascii_lowercase().ends_with(ending));
    folder.map(JsValue::from).or_else(|| data.files()?.get(0).filter(is_addon).map(JsValue::from))
}

pub struct Offered {
    /// The last one.
    pub save: Option<File>,
    /// Until the library has taken it.
    pub addon: UseStateHandle<Option<JsValue>>,
    pub is_dragging: bool,
}

#[hook]
pub fn use_offered(send: &Callback<Action>, is_enabled: bool) -> Offered {
    let (file, addon, is_dragging) = (use_state(|| None), use_state(|| None), use_state_eq(|| false));
    let (keep, keep_addon, dragging, send) = (file.setter(), addon.setter(), is_dragging.setter(), send.clone());
    let hear = move |event: &Event| {
        let (name, data) = (event.type_(), files_in(event));
        data.iter().for_each(|_| event.prevent_default());
        let is_within =
            name == "dragover" || event.dyn_ref::<DragEvent>().is_some_and(|own| own.related_target().is_some());
        dragging.set(data.is_some() && name != "drop" && is_within);
        if let Some(addon) = data.as_ref().filter(|_| name == "drop").and_then(addon_in) {
            keep_addon.set(Some(addon));
            return send.emit(Action::Show(View::Library));
        }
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
    Offered { save: (*file).clone(), addon, is_dragging: *is_dragging }
}
