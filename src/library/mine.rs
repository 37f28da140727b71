//! The user's own units, in `localStorage`.

use super::undo::{CHANGED_AGAIN, Undo};
use super::{MY_UNITS_KEY, storage, stored, tell_of_change};
use crate::browser;
use crate::rules::core;
use skirmish_combat::{Error, Result};
use skirmish_notation::kept::{self, Kept};
use skirmish_text::{mark, same_name};
use std::cell::RefCell;
use std::rc::Rc;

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
fn change<T>(edit: impl FnOnce(&mut Vec<Kept>) -> Result<T>) -> Result<T> {
    let mut units = all()?;
    let outcome = edit(&mut units)?;
    let (text, storage) = (kept::write(&units), browser::storage());
    let written = storage
        .map(|own| if units.is_empty() { own.remove_item(MY_UNITS_KEY) } else { own.set_item(MY_UNITS_KEY, &text) });
    written
        .and_then(Result::ok)
        .ok_or_else(|| Error::new("storage", mark!("This browser is full, or does not let Skirmish keep units.")))?;
    KNOWN.set((text, units));
    tell_of_change();
    Ok(outcome)
}

/// The unit under one name, before and after a change.
pub struct Swap {
    name: String,
    before: Option<Kept>,
    after: Option<Kept>,
}

fn named<'a>(units: &'a [Kept], name: &str) -> Option<&'a Kept> {
    units.iter().find(|own| same_name(&own.name, name))
}

/// Gives the names of the units that were replaced with different ones, and if there are any, the way back.
pub fn add(added: Vec<Kept>) -> Result<(Vec<String>, Option<Rc<Undo>>)> {
    let swaps = change(|units| {
        let before = units.clone();
        kept::merge(units, added)?;
        let swap = |new: &Kept| Swap {
            name: new.name.clone(),
            before: named(&before, &new.name).cloned(),
            after: Some(new.clone()),
        };
        let is_changed = |new: &&Kept| named(&before, &new.name).is_none_or(|old| old.link() != new.link());
        Ok(units.iter().filter(is_changed).map(swap).collect::<Vec<_>>())
    })?;
    storage::ask_to_keep();
    let replaced: Vec<_> = swaps.iter().filter_map(|swap| Some(swap.before.as_ref()?.name.clone())).collect();
    let undo = (!replaced.is_empty()).then(|| Rc::new(Undo::Units(swaps)));
    Ok((replaced, undo))
}

pub fn remove(name: &str) -> Result<Rc<Undo>> {
    let before = change(|units| Ok(units.extract_if(.., |own| own.name == name).next()))?;
    Ok(Rc::new(Undo::Units(vec![Swap { name: name.to_owned(), before, after: None }])))
}

/// Changes nothing if one of the units has been changed again, since that work would be lost.
pub fn undo(swaps: &[Swap]) -> Result<()> {
    change(|units| {
        for Swap { name, before, after } in swaps {
            if named(units, name).map(Kept::link) != after.as_ref().map(Kept::link) {
                return Err(Error::new("units", CHANGED_AGAIN));
            }
            units.retain(|own| before.is_some() || !same_name(&own.name, name));
            kept::merge(units, Vec::from_iter(before.clone()))?;
        }
        Ok(())
    })
}
