//! The stored add-ons, as the pickers need them.

use super::{ADDON_CHANGES, HAS_ADDONS_KEY, stored};
use crate::browser;
use crate::game::{result_of, services};
use js_sys::Array;
use serde::Deserialize;
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Id, Layer};
use skirmish_text::{Message, mark};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// As `crates/game/src/listing.rs` writes it.
#[derive(Deserialize)]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub version: String,
    pub layer: Layer,
    pub notes: Vec<Message>,
    pub unit_notes: Vec<(Id, Vec<Message>)>,
}

pub struct Listed {
    pub listing: Listing,
    /// Its own over the core's.
    pub rules: Ruleset,
    /// Its own alone, to search in.
    pub own: Ruleset,
}

impl PartialEq for Listed {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Listed {
    /// What could not be modelled of these types, each note with its type's name.
    pub fn notes_on(&self, ids: &[Id]) -> Vec<Message> {
        let noted = self.listing.unit_notes.iter().filter(|(id, _)| ids.contains(id));
        let named = noted.filter_map(|(id, notes)| Some((self.rules.unit(id)?.name(), notes)));
        named.flat_map(|(name, notes)| notes.iter().map(move |note| note.about(name))).collect()
    }
}

thread_local! {
    static KNOWN: RefCell<Option<Rc<[Rc<Listed>]>>> = RefCell::default();
}

async fn read() -> Option<Rc<[Rc<Listed>]>> {
    let listed = |json: JsValue| {
        let listing: Listing = serde_json::from_slice(json.as_string()?.as_bytes()).ok()?;
        let (rules, own) = (crate::rules::core().with(listing.layer.clone()), Ruleset::of(listing.layer.clone()));
        Some(Rc::new(Listed { listing, rules, own }))
    };
    Some(result_of::<Array>(services().await?.addon_listings()).await?.into_iter().filter_map(listed).collect())
}

pub async fn all() -> Rc<[Rc<Listed>]> {
    if KNOWN.with_borrow(Option::is_none) && stored(HAS_ADDONS_KEY).is_some() {
        KNOWN.set(read().await);
    }
    KNOWN.with_borrow(Option::clone).unwrap_or_default()
}

async fn renew() {
    let all = read().await;
    if let Some((storage, all)) = browser::storage().zip(all.as_ref()) {
        let _ =
            if all.is_empty() { storage.remove_item(HAS_ADDONS_KEY) } else { storage.set_item(HAS_ADDONS_KEY, "yes") };
    }
    KNOWN.set(all);
    ADDON_CHANGES.set(ADDON_CHANGES.get() + 1);
}

/// Takes what `addAddon` in `web/game/addons.js` does. Gives the add-on's id, or why it was refused.
pub async fn add(given: &JsValue, on_progress: impl Fn(String, f64, f64) + 'static) -> Result<String, Message> {
    let services = services().await.ok_or(mark!("The reader for add-ons could not load. Check your connection."))?;
    let on_progress = Closure::<dyn Fn(String, f64, f64)>::new(on_progress);
    let refusal = |error: JsValue| js_sys::Reflect::get(&error, &"message".into()).ok().and_then(|why| why.as_string());
    let id = JsFuture::from(services.add_addon(given, on_progress.as_ref())).await;
    let id =
        id.map_err(|error| Message::from(refusal(error).as_deref().unwrap_or(mark!("Its files cannot be read."))))?;
    renew().await;
    Ok(id.as_string().unwrap_or_default())
}

pub async fn remove(id: &str) {
    if let Some(services) = services().await {
        result_of::<JsValue>(services.remove_addon(id)).await;
    }
    renew().await;
}
