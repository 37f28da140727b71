//! What the user keeps in this browser: add-ons, and units of their own. The pickers search it, and the campaigns.
//!
//! No view's state depends on it. A unit that is picked from it is lent to the view, whose link then carries it.

pub mod addons;
mod elsewhere;
pub mod eras;
mod groups;
pub mod mine;
mod offer;
mod search;
mod storage;
mod undo;

pub use crate::browser::services::StoredAddon;
pub use addons::{Listed, NewAddon};
pub use elsewhere::{campaigns, use_elsewhere, use_library_groups};
pub use groups::{UnitGroup, all_groups, find, own_offer};
pub use mine::add as add_units;
pub use offer::{Offer, Source};
pub use search::{guess, matches, recent, remember};
pub use storage::StorageWarning;
pub use undo::{Change, ChangeNote, change_notes};

use crate::browser;
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

/// The numbers are the formats' versions. The first is only a mark, which spares others the look into IndexedDB.
const HAS_ADDONS_KEY: &str = "skirmish:has-addons:1";
const MY_UNITS_KEY: &str = "skirmish:my-units:1";
const CHANGE_EVENT: &str = "skirmish:library-changed";

thread_local! {
    static ADDON_CHANGES: Cell<u32> = Cell::default();
}

fn stored(key: &str) -> Option<String> {
    browser::storage()?.get_item(key).ok()?
}

/// A widget must not ask, since the storage is its host's.
pub fn is_empty() -> bool {
    stored(HAS_ADDONS_KEY).is_none() && stored(MY_UNITS_KEY).is_none()
}

/// How often an add-on has been added or removed since the page was opened.
pub fn addon_changes() -> u32 {
    ADDON_CHANGES.get()
}

fn tell_of_change() {
    let _ = Event::new(CHANGE_EVENT).map(|event| gloo::utils::window().dispatch_event(&event));
}

/// Draws the component again whenever the library changes, and counts how often that was.
#[hook]
pub fn use_changes() -> u32 {
    let count = use_state(|| 0);
    let (tell, mut heard) = (count.setter(), 0);
    use_memo((), |()| {
        browser::on_window(CHANGE_EVENT, move || {
            heard += 1;
            tell.set(heard);
        })
    });
    *count
}

/// The add-ons, once they have been read.
#[hook]
pub fn use_addons(is_wanted: bool) -> Option<Rc<[Rc<Listed>]>> {
    let (all, _) = (use_state(|| None), use_changes());
    let tell = all.setter();
    use_effect_with((is_wanted, addon_changes()), move |&(is_wanted, _)| {
        yew::platform::spawn_local(
            async move { tell.set(Some(if is_wanted { addons::all().await } else { Rc::new([]) })) },
        );
    });
    (*all).clone()
}
