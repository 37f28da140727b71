//! A game's rules and units as data. Core, a campaign and an add-on are three values of [`Ruleset`].

mod campaign;
mod filter;
mod ground;
mod id;
mod rule;
mod ruleset;
mod time;
mod traits;
mod translated;
mod unit_type;

pub use campaign::Campaign;
pub use filter::{Attribute, Facts, Filter, Formula, Whose};
pub use ground::{lacks_grass, named_terrains, usual_ground};
pub use id::Id;
pub(crate) use rule::Quantities;
pub use rule::{Affects, Operation, Overwrites, Quantity, Rule, Target};
pub use ruleset::{Faction, Layer, Race, Ruleset, Terrain};
pub use time::{Alignment, Time};
pub(crate) use traits::share;
pub use traits::{Effect, Increase, Status, Trait};
pub use unit_type::{Amla, ListedWeapon, Movetype, Table, UnitType};
