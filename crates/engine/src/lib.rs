//! The rules and the odds behind Skirmish, with no browser in sight.
//!
//! ```
//! use skirmish_engine::wesnoth::{Fighter, Setting, fight};
//!
//! let spearman = Fighter::new().with("unit", "Spearman")?;
//! let grunt = Fighter::new().with("unit", "Orcish Grunt")?.with("hp", "21")?;
//! let odds = fight(&spearman, &grunt, &Setting::new())?;
//! assert!((odds.defender.fate.dies - 0.216).abs() < 1e-12);
//! # Ok::<(), skirmish_engine::Error>(())
//! ```
//!
//! This crate's public items are stable. Its requests are built from keys and text, for the core units.
//! `skirmish-combat` holds the rules beneath it, and takes typed requests for any ruleset.

#![warn(missing_docs, clippy::exhaustive_structs)]

pub mod hero;
pub mod wesnoth;

pub use skirmish_combat::{Job, Pace};
pub use skirmish_text::{Error, Result};

use skirmish_text as text;
