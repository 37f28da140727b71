//! What each view holds, and the spellings of requests and results. The rules, and the checks on each value, are those
//! of `skirmish-combat` and `skirmish-hero`.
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
