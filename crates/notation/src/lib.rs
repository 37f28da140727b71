//! The state of each view, and the ways to write requests and results as text: links, JSON, pastes and exports. The
//! rules, and the checks on each value, are in `skirmish-combat` and `skirmish-hero`.
//!
//! Users store what this crate writes, so every later release must read it.

pub mod carried;
pub mod export;
pub mod first_layers;
pub mod flat;
pub mod json;
pub mod kept;
pub mod paste;
pub mod state;

use skirmish_text::{Problem, Result};

const MAX_TEXT_KIB: usize = 64;

fn check_length(field: &str, text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_KIB * 1024 {
        Err(Problem::TextTooLong { most_kib: MAX_TEXT_KIB }.at(field))
    } else {
        Ok(())
    }
}
