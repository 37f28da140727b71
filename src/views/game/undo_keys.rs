//! The keys for Undo and Redo.

use crate::env::sending_some;
use yew::prelude::*;

/// Gives a handler that sends `undo` on Ctrl+Z, and `redo` on Ctrl+Y or Ctrl+Shift+Z. A text field keeps those keys.
pub fn undo_keys<A: Clone + 'static>(send: &Callback<A>, [undo, redo]: [A; 2]) -> Callback<KeyboardEvent> {
    sending_some(send, move |event: KeyboardEvent| {
        let is_typing = event.target_dyn_into::<web_sys::HtmlInputElement>().is_some();
        let action = match &event.key().to_ascii_lowercase()[..] {
            _ if is_typing || !event.ctrl_key() && !event.meta_key() => return None,
            "z" if !event.shift_key() => &undo,
            "z" | "y" => &redo,
            _ => return None,
        };
        event.prevent_default();
        Some(action.clone())
    })
}
