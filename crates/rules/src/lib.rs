//! The game's rules about units, each once, for the calculator and for a board alike.
//!
//! A [`Ruleset`] holds unit types. A [`Profile`] is a type with its traits and items applied, and a [`Unit`] is a
//! profile with its wounds and XP. A special or an ability is a [`Rule`]. Its conditions are [`Filter`]s, which ask
//! their [`Surroundings`] about all that lies outside the unit. A map answers on a board, and a form's switches answer
//! in the calculator.

mod advancing;
pub mod arithmetic;
mod campaign;
mod condition;
mod effect;
mod extract;
mod filter;
mod formula;
mod granting;
mod ground;
mod healing;
mod id;
pub mod json;
mod layer;
mod light;
mod namesakes;
mod note;
mod overrides;
mod profile;
mod rule;
mod ruleset;
mod status;
mod surroundings;
mod time;
mod translated;
mod unit_type;
mod usual_ground;
mod weapon;

pub use advancing::{Advance, Amla, Reward, fight_xp};
pub use campaign::Campaign;
pub use condition::{Condition, Unit, UnitRef};
pub use effect::{Amount, Change, Effect, Modification, Source, Stat, TableKind, WeaponEffect, WeaponStat, share};
pub use filter::{
    Answer, Around, DIRECTIONS, FLANKED, Filter, HexFilter, HexTest, PlaceTest, Ranges, RuleNames, UnitFilter,
    UnitTest, Variables, WeaponFilter, WeaponInUse, WeaponTest, any, both, unsupported,
};
pub use formula::{Names, Object, Value};
pub use granting::{GrantedRule, ReachingAbility, abilities_reaching, granted_rules};
pub use ground::{Alias, Ground, IMPASSABLE};
pub use healing::{POISON_DAMAGE, TurnStartHealing};
pub use id::Id;
pub use layer::LayerBuilder;
pub use light::illuminated;
pub use namesakes::Renamed;
pub use note::{Note, Notes};
pub use overrides::Overrides;
pub use profile::{Identity, MAX_LIST, MAX_POINTS, MAX_WEAPONS, Profile};
pub use rule::{
    Affects, MAX_ROUNDS, Neighbours, Operand, Operation, Overwrites, PoisonTreatment, Quantities, Quantity, Rule,
    Target, Tunnel, Whose,
};
pub use ruleset::{Faction, Layer, MAX_GROUP, Race, Ruleset, Terrain};
pub use skirmish_odds::Role;
pub use skirmish_wml::formula::{Formula, Operator, Unsupported};
pub use status::Status;
pub use surroundings::{Nowhere, Relation, Surroundings};
pub use time::{Alignment, Time, USUAL_LIMINAL_BONUS};
pub use unit_type::{Movetype, Table, UnitType};
pub use usual_ground::{lacks_grass, named_terrains, usual_ground};
pub use weapon::{ListedWeapon, Weapon};

use skirmish_text::{Error, Result};

/// A map that keeps its keys in the order in which they were added.
pub type FastMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
