//! What the page stores of an add-on for its pickers. `src/library/addons.rs` reads it.

use serde_json::json;
use skirmish_addon::{Addon, Contents};

const FORMAT: u8 = 2;

pub fn listing(addon: &Addon, contents: &Contents) -> String {
    let notes = Vec::from_iter(contents.notes.iter().map(skirmish_addon::Note::message));
    let listing = json!({
        "id": addon.id(), "name": addon.name(), "version": addon.version(), "notes": notes,
        "states_its_id": addon.states_its_id(), "why_empty": contents.check_has_units().err().map(|why| why.message()),
        "format": FORMAT, "layer": contents.layer.to_json(),
    });
    listing.to_string()
}
