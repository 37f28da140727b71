//! Keeps the author's diagrams in the browser, and which of them is open in this tab.

use crate::browser::{storage, store, stored, tab_storage};
use serde::{Deserialize, Serialize};
use skirmish_session::Hex;

const LIST_KEY: &str = "skirmish:diagrams:1";
const OPEN_KEY: &str = "skirmish:open-diagram:1";
pub const MOST_KEPT: usize = 20;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredDiagram {
    /// When it was begun, in milliseconds since 1970. This tells it from the others.
    pub begun: u64,
    /// The whole board, as the link key `position` spells it. It is absent for a blank board that has yet to be made.
    pub position: Option<String>,
    pub drawing: Option<String>,
    pub caption: Option<String>,
    pub crop: Option<[Hex; 2]>,
}

/// The diagram that is being edited in this tab.
#[derive(Serialize, Deserialize)]
struct OpenDiagram {
    /// The position in the page's address. A reload with another one is a visit to another link.
    address: Option<String>,
    diagram: StoredDiagram,
}

impl StoredDiagram {
    /// A diagram that begins now, with nothing in it.
    pub fn new() -> Self {
        Self { begun: js_sys::Date::now() as u64, ..Self::default() }
    }

    /// All that are kept, with the one that was last edited first.
    pub fn all() -> Vec<Self> {
        stored(storage(), LIST_KEY).unwrap_or_default()
    }

    fn others(&self) -> impl Iterator<Item = Self> {
        Self::all().into_iter().filter(|own| own.begun != self.begun)
    }

    pub fn is_listed(&self) -> bool {
        Self::all().iter().any(|own| own.begun == self.begun)
    }

    /// Stores it in place of its earlier state. Returns whether the browser took it.
    pub fn keep(&self) -> bool {
        store(storage(), LIST_KEY, &Vec::from_iter([self.clone()].into_iter().chain(self.others()).take(MOST_KEPT)))
    }

    pub fn forget(&self) {
        store(storage(), LIST_KEY, &Vec::from_iter(self.others()));
    }

    /// Makes it the one that a reload of this address opens. Returns whether the browser took it.
    pub fn keep_open(&self, address: Option<&str>) -> bool {
        store(tab_storage(), OPEN_KEY, &OpenDiagram { address: address.map(str::to_owned), diagram: self.clone() })
    }

    /// The one that was being edited at this address before the page was reloaded.
    pub fn left_open(address: Option<&str>) -> Option<Self> {
        let open: OpenDiagram = stored(tab_storage(), OPEN_KEY)?;
        (open.address.as_deref() == address).then_some(open.diagram)
    }

    pub fn close() {
        tab_storage().map(|storage| storage.remove_item(OPEN_KEY));
    }
}
