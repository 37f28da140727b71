//! What the page stores of an add-on for its pickers and its sprites.

use serde_json::json;
use skirmish_addon::{Addon, Contents};
use wasm_bindgen::prelude::*;

const FORMAT: u8 = 2;

#[wasm_bindgen(getter_with_clone)]
pub struct Listing {
    /// The JSON that the page's library reads.
    pub listing: String,
    /// The JSON of an `ArtSource` of `web/art/types.d.ts`.
    pub art: String,
    /// The places of the other add-ons that may read differently now that this one is there.
    pub dependents: Vec<usize>,
}

pub fn listing(addon: &Addon, contents: &Contents, all: &[Addon]) -> Listing {
    let notes = Vec::from_iter(contents.notes.iter().map(skirmish_addon::Note::message));
    let listing = json!({
        "id": addon.id(), "name": addon.name(), "version": addon.version(), "notes": notes,
        "states_its_id": addon.states_its_id(), "why_empty": contents.check_has_units().err().map(|why| why.message()),
        "format": FORMAT, "layer": contents.layer.to_json(),
    });
    let is_dependent =
        |&place: &usize| all[place].id() != addon.id() && all[place].may_depend_on(addon, &contents.names);
    Listing {
        listing: listing.to_string(),
        art: json!({ "name": addon.name(), "types": contents.art }).to_string(),
        dependents: (0..all.len()).filter(is_dependent).collect(),
    }
}
