//! The flat, lower-case spelling of the state, which serves a link's fragment, an embed's attributes and a template's
//! parameters. Errors from this module name a flat key, such as `attacker2-max-hp`, as their field.

mod examples;
mod key;
mod link;
pub(crate) mod options;
mod pairs;
mod read;
mod write;

pub use examples::{ASSAULT_EXAMPLE, FIGHT_EXAMPLE, RIFLEMAN_EXAMPLE};
pub use key::{FlatKey, Kind, Opt, Owner};
pub use link::{Pairs, WHOLE_LINK, to_link};
pub use pairs::{Correction, Notice, Opened, Source};
pub use write::{pairs_of, slug};

pub(crate) use examples::{FACTIONS, HERO_EXAMPLE, UNITS};
pub(crate) use read::Keys;
pub(crate) use write::Writer;
