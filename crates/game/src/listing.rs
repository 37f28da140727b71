//! What the page stores of an add-on for its pickers. `src/library/addons.rs` reads it.

use serde_json::{Value, json};
use skirmish_addon::{Addon, Contents, Report};

pub fn listing(addon: &Addon, contents: &Contents, report: Report) -> String {
    let noted = contents.units.iter().filter(|piece| !piece.notes.is_empty());
    let unit_notes: Value = noted
        .map(|piece| json!([piece.kind, Vec::from_iter(piece.notes.iter().map(skirmish_board::Note::message))]))
        .collect();
    let notes = Vec::from_iter(contents.notes.iter().map(skirmish_addon::Note::message));
    let listing = json!({
        "id": addon.id(), "name": addon.name(), "version": addon.version(), "notes": notes,
        "states_its_id": addon.states_its_id(), "why_empty": contents.check_has_units().err().map(|why| why.message()),
        "unit_notes": unit_notes, "layer": skirmish_board::layer_to_json(&contents.layer(report)),
    });
    listing.to_string()
}
