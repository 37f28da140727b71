//! Reads the game's markup into rules and games.
//!
//! A [`Catalog`] holds the definitions of the core, a campaign and add-ons as they are written, and turns them into a
//! ruleset. A [`Save`] is opened with one. Its [`Replay`] follows the record of the game. Nothing that
//! leaves this crate shows any markup.

mod catalog;
mod defaults;
mod effect;
mod event;
mod filter;
mod first_links;
mod heroes;
mod prose;
mod replay;
mod rule;
mod save;
mod scenario;
mod schedule;
mod side;
mod statistics;
mod terrain;
mod unit;
mod unit_type;
pub mod unpack;

pub use catalog::{Catalog, mark_unread};
pub use effect::read_modification;
pub use first_links::{open_any_link, open_link};
pub use prose::{drop_names, drop_prose, is_name_list, without_prose};
pub use replay::{MAX_COMMANDS, Replay};
pub use rule::{read_ability, read_special};
pub use save::{Kind, NeededAddon, OpenedSave, Save};
pub use unit_type::{Hero, TypeReader, modified_types};
