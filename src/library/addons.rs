//! The stored add-ons, as the pickers need them.

use super::undo::{CHANGED_AGAIN, Change, Undo};
use super::{ADDON_CHANGES, HAS_ADDONS_KEY, storage, stored, tell_of_change};
use crate::browser;
use crate::browser::services::{StoredAddon, result_of, services};
use js_sys::Array;
use serde::Deserialize;
use serde_json::Value;
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Id, Layer, Note};
use skirmish_notation::first_layers::read_first_layer;
use skirmish_text::{Locale, Message, fold, mark, same_name, t};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

const NOT_KEPT: &str = mark!("This browser is full, or does not let Skirmish keep add-ons.");

/// As `crates/js-game/src/listing.rs` writes it.
#[derive(Deserialize)]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub version: String,
    pub layer: Layer,
    pub notes: Vec<Message>,
    /// Whether its own text calls it by its id. Otherwise the id is only a folder's name, which others may share.
    #[serde(default)]
    states_its_id: bool,
    /// Why it has no units, if so.
    why_empty: Option<Message>,
}

impl Listing {
    /// The ids of its unit types, and the names of its eras.
    fn contents(&self) -> impl Iterator<Item = &str> {
        self.layer
            .units
            .iter()
            .map(|kind| &**kind.base.as_ref().unwrap_or(&kind.id))
            .chain(self.layer.eras.iter().map(|era| &era.name[..]))
    }

    /// Where the id proves nothing, a new copy has the same name and most of the same units.
    fn is_copy_of(&self, old: &Self) -> bool {
        let own: BTreeSet<&str> = self.contents().collect();
        let (kept, lost): (Vec<_>, Vec<_>) = old.contents().partition(|id| own.contains(id));
        let is_alike = self.name == old.name && (lost.is_empty() || kept.len() > lost.len());
        self.id == old.id && (self.states_its_id || is_alike)
    }
}

pub struct Listed {
    /// What it is stored under: its id, with a number if another add-on had that id already.
    pub key: String,
    /// Its listing's name, made longer if another add-on has the same.
    pub name: String,
    pub listing: Listing,
    /// Its own over the core's.
    pub rules: Ruleset,
    /// Its own alone, to search in.
    pub own: Ruleset,
}

impl PartialEq for Listed {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.key == other.key
    }
}

impl Listed {
    /// What could not be read of it, and then the notes of each type with its name.
    pub fn notes(&self) -> Vec<Message> {
        let of_types =
            self.own.types().flat_map(|kind| kind.notes.iter().map(|note| note.message().about(kind.name())));
        self.listing.notes.iter().cloned().chain(of_types).collect()
    }
}

thread_local! {
    static KNOWN: RefCell<Option<Rc<[Rc<Listed>]>>> = RefCell::default();
}

/// A listing of format 1 has no `format`, a layer of the first format, and its types' notes in a list of their own.
fn parse(json: &str) -> Option<Listing> {
    let mut json: Value = serde_json::from_slice(json.as_bytes()).ok()?;
    if json.get("format").is_none() {
        let mut layer = read_first_layer(json.get_mut("layer")?.take())?;
        for (id, notes) in serde_json::from_value::<Vec<(Id, Vec<Message>)>>(json["unit_notes"].take()).ok()? {
            for kind in layer.units.iter_mut().filter(|kind| kind.id == id) {
                Arc::make_mut(kind).notes = notes.iter().cloned().map(Note::Unread).collect();
            }
        }
        json["layer"] = layer.to_json();
    }
    serde_json::from_value(json).ok()
}

async fn read() -> Option<Rc<[Rc<Listed>]>> {
    let entry = |pair: JsValue| {
        let pair: Array = pair.unchecked_into();
        Some((pair.get(0).as_string()?, parse(&pair.get(1).as_string()?)?))
    };
    let all: Vec<_> = result_of::<Array>(services().await?.addon_listings()).await?.iter().filter_map(entry).collect();
    let names: Vec<String> = all.iter().map(|(_, listing)| listing.name.clone()).collect();
    let listed = |(key, mut listing): (String, Listing)| {
        let name = match names.iter().filter(|other| same_name(other, &listing.name)).count() {
            1 => listing.name.clone(),
            _ if fold(&key).starts_with(&fold(&listing.name)) => key.replace('_', " "),
            _ => format!("{} ({key})", listing.name),
        };
        let core = crate::rules::core();
        listing.layer.set_source(&name);
        listing.layer.set_apart(|kind| core.has_namesake_of(kind));
        let (rules, own) = (core.with(listing.layer.clone()), Ruleset::of(listing.layer.clone()));
        Rc::new(Listed { key, name, listing, rules, own })
    };
    Some(all.into_iter().map(listed).collect())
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
    tell_of_change();
}

/// What was stored under a key, before and after a change.
pub struct Swap {
    key: String,
    before: Option<StoredAddon>,
    after: Option<StoredAddon>,
}

async fn swap(key: &str, after: Option<StoredAddon>) -> Result<Swap, Message> {
    let swapping = services().await.ok_or(NOT_KEPT)?.swap_addon(key, after.as_ref());
    let before = result_of::<Array>(swapping).await.ok_or(NOT_KEPT)?.get(0);
    renew().await;
    Ok(Swap { key: key.to_owned(), before: before.is_truthy().then(|| before.unchecked_into()), after })
}

pub async fn remove(key: &str) -> Result<Rc<Undo>, Message> {
    Ok(Rc::new(Undo::Addon(swap(key, None).await?)))
}

/// Leaves things as they are if something else has been stored under the key since.
pub async fn undo(Swap { key, before, after }: &Swap) -> Result<(), Message> {
    let found = swap(key, before.clone()).await?.before;
    if found.as_ref().map(StoredAddon::listing) == after.as_ref().map(StoredAddon::listing) {
        return Ok(());
    }
    swap(key, found).await?;
    Err(CHANGED_AGAIN.into())
}

/// An add-on that has been read, and is not yet stored.
pub struct NewAddon {
    stored: StoredAddon,
    listing: Listing,
}

impl NewAddon {
    pub fn read(stored: StoredAddon) -> Result<Self, Message> {
        Ok(Self { listing: parse(&stored.listing()).ok_or(mark!("Its files cannot be read."))?, stored })
    }

    pub fn why_empty(&self) -> Option<&Message> {
        self.listing.why_empty.as_ref()
    }

    /// It takes the place of an earlier copy of itself, and of no other add-on.
    pub async fn add(&self, lang: Locale) -> Result<Change, Message> {
        // Another tab may have added some.
        let (all, Listing { id, name, .. }) = (read().await.unwrap_or_default(), &self.listing);
        let old = all.iter().find(|old| self.listing.is_copy_of(&old.listing));
        let mut keys = (1..).map(|number| if number == 1 { id.clone() } else { format!("{id} ({number})") });
        let key = old.map(|old| old.key.clone()).or_else(|| keys.find(|key| all.iter().all(|own| own.key != *key)));
        let swapped = swap(&key.unwrap_or_default(), Some(self.stored.clone())).await?;
        storage::ask_to_keep();
        let words = match old.map(|old| &old.listing.version) {
            _ if swapped.before.is_none() => t!(lang, "Added “{name}”.", name),
            Some(version) if !version.is_empty() => {
                t!(lang, "Added “{name}”, in the place of your version {version}.", name, version)
            }
            _ => t!(lang, "Added “{name}”, in the place of your earlier copy.", name),
        };
        Ok(Change { words, undo: swapped.before.is_some().then(|| Rc::new(Undo::Addon(swapped))) })
    }
}
