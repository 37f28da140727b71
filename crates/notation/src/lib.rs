//! The spellings of a request and of a result. The rules, and the checks on each value, are the engine's.
//!
//! This crate serves the app alone. What it reads and writes is stable; its Rust items are not.

pub mod export;
pub mod flat;
pub mod json;
pub mod paste;

use skirmish_engine::{Error, Result};

const MAX_TEXT_BYTES: usize = 64 * 1024;

fn check_length(field: &str, text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES { Err(Error::new(field, "Must be at most 64 KiB long.")) } else { Ok(()) }
}
