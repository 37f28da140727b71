//! Files that are dropped anywhere on the page, or that the system opens with the installed app.

use super::Given;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DataTransferItem};
use yew::prelude::*;

/// An attacker's card is dragged too, and is none of these.
fn files_in(event: &Event) -> Option<DataTransfer> {
    event.dyn_ref::<DragEvent>()?.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))
}

/// A dropped folder can be taken hold of only during the event.
fn dropped(data: &DataTransfer) -> Vec<Given> {
    let given = |item: DataTransferItem| {
        let folder = item.webkit_get_as_entry().ok().flatten().filter(|entry| entry.is_directory());
        folder.map(Given::DroppedFolder).or_else(|| item.get_as_file().ok()?.map(Given::File))
    };
    (0..data.items().length()).filter_map(|index| data.items().get(index)).filter_map(given).collect()
}

/// The file of a `skirmish:open` event.
fn launched(event: &Event) -> Option<Given> {
    js_sys::Reflect::get(event, &"detail".into()).ok()?.dyn_into().ok().map(Given::File)
}

/// Hands on what is dropped, and says whether files are being dragged over the page.
#[hook]
pub fn use_drops(on_give: &Callback<Vec<Given>>, is_enabled: bool) -> bool {
    let is_dragging = use_state_eq(|| false);
    let (dragging, on_give) = (is_dragging.setter(), on_give.clone());
    let hear = move |event: &Event| {
        let (name, data) = (event.type_(), files_in(event));
        data.iter().for_each(|_| event.prevent_default());
        let is_within =
            name == "dragover" || event.dyn_ref::<DragEvent>().is_some_and(|own| own.related_target().is_some());
        dragging.set(data.is_some() && name != "drop" && is_within);
        let given = match data {
            Some(data) if name == "drop" => dropped(&data),
            _ => Vec::from_iter(launched(event)),
        };
        if !given.is_empty() {
            on_give.emit(given);
        }
    };
    use_memo(is_enabled, |&is_enabled| {
        let options = EventListenerOptions::enable_prevent_default();
        let listen = |name| EventListener::new_with_options(&window(), name, options, hear.clone());
        is_enabled.then(|| ["dragover", "dragleave", "drop", "skirmish:open"].map(listen))
    });
    *is_dragging
}
