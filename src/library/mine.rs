//! The user's own units, in `localStorage`.

use super::{MY_UNITS_KEY, stored};
use crate::browser;
use crate::rules::core;
use skirmish_combat::{Error, Result};
use skirmish_notation::kept::{self, Kept};
use skirmish_text::mark;
use std::cell::RefCell;

thread_local! {
    /// The stored text with what it holds. Another tab may change it at any time.
    static KNOWN: RefCell<(String, Vec<Kept>)> = RefCell::default();
}

pub fn all() -> Result<Vec<Kept>> {
    let Some(text) = stored(MY_UNITS_KEY) else { return Ok(Vec::new()) };
    if KNOWN.with_borrow(|(known, _)| *known != text) {
        let units = kept::read(&text, core())?;
        KNOWN.set((text, units));
    }
    Ok(KNOWN.with_borrow(|(_, units)| units.clone()))
}

/// Units that cannot be read are not written over.
pub fn change(edit: impl FnOnce(&mut Vec<Kept>) -> Result<()>) -> Result<()> {
    let mut units = all()?;
    edit(&mut units)?;
    let (text, storage) = (kept::write(&units), browser::storage());
    let written = storage
        .map(|own| if units.is_empty() { own.remove_item(MY_UNITS_KEY) } else { own.set_item(MY_UNITS_KEY, &text) });
    written
        .and_then(Result::ok)
        .ok_or_else(|| Error::new("storage", mark!("This browser is full, or does not let Skirmish keep units.")))?;
    KNOWN.set((text, units));
    Ok(())
}
