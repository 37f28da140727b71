//! A saved game of Battle for Wesnoth, as the side to move sees it.
//!
//! [`Save::read`] unpacks and parses a file, and says which campaign's [`Catalog`] it needs. [`Save::open`] rebuilds
//! its units and drops all that the side cannot see, so nothing that a [`Board`] answers can depend on that.
//!
//! The conditions of specials and abilities are settled here, against the map. Their arithmetic is left to the one
//! evaluator in `skirmish-combat`. Whatever cannot be modelled becomes a [`Note`] on the results that it touches.

mod attacks;
mod board;
mod catalog;
mod change;
mod defaults;
mod filter;
mod gifts;
mod hex;
mod layer;
mod link;
mod luck;
mod map;
mod outcome;
mod piece;
mod power;
mod reach;
mod save;
mod scene;
mod schedule;
mod script;
mod side;
mod tactics;
mod terrain;
mod turn;
pub mod unpack;
mod words;
mod world;

pub use attacks::Attack;
pub use board::Board;
pub use catalog::{Catalog, drop_prose, mark_gap, without_prose};
pub use change::{Change, Recruit};
pub use hex::Hex;
pub use layer::{Fighters, Hero, Listing, campaign_layer, layer_to_json};
pub use luck::{Luck, Record, Tally};
pub use outcome::{End, Outcome};
pub use piece::{Arm, Piece};
pub use power::Power;
pub use reach::Reach;
pub use save::{Game, Kind, NeededAddon, Save};
pub use side::Side;
pub use tactics::{Blow, Effort, Fewer, Goal, MAX_TARGETS, Plan, Step, Wishes};
pub use terrain::Ground;
pub use words::{Note, Notes, Problem};
