//! The flat, lower-case spelling that serves a link's fragment, an embed's attributes and a template's parameters.
//!
//! Errors from this module name a flat key, such as `attacker2-max-hp`, as their field.

mod examples;
mod key;
mod link;
mod options;
mod params;
mod request;

pub use examples::{ASSAULT_EXAMPLE, FIGHT_EXAMPLE};
pub use key::{Owner, WEAPON_PARTS, flat_field, kebab, stat_key};
pub use options::{METRICS, PARTS, SORTS, SWEEPS, View};
pub use params::{Opened, Params};
pub use request::{Checked, Reader, group, races};
