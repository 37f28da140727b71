//! A unit as the game rebuilds it from a save: its type, then its modifications, then what the save overrides.

mod arm;
mod build;
mod effect;
mod growth;

pub use arm::Arm;
pub(crate) use growth::Growth;

use crate::{Hex, Notes, Power};
use skirmish_combat::rules::{Alignment, Amla, Id, Movetype};
use skirmish_wml::Node;
use std::collections::BTreeSet;
use std::rc::Rc;

pub(crate) const MAX_WEAPONS: usize = 32;
/// Of one weapon's specials, and of a unit's abilities, traits or statuses.
const MAX_LIST: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub id: String,
    /// Its own name, which may be empty.
    pub name: String,
    /// The id of its type.
    pub kind: Id,
    pub kind_name: String,
    pub variation: String,
    pub race: Id,
    pub is_female: bool,
    pub is_leader: bool,
    /// Counting from 1.
    pub side: usize,
    /// 0,0 for a unit that waits to be recalled.
    pub hex: Hex,
    pub level: i32,
    pub alignment: Alignment,
    pub cost: i32,
    pub hp: i32,
    pub max_hp: i32,
    pub xp: i32,
    pub max_xp: i32,
    pub moves: i32,
    pub max_moves: i32,
    pub attacks_left: i32,
    pub max_attacks: i32,
    pub has_zoc: bool,
    pub is_petrified: bool,
    pub traits: Vec<Id>,
    pub statuses: BTreeSet<String>,
    pub movetype: Movetype,
    pub weapons: Vec<Arm>,
    pub abilities: Vec<Rc<Power>>,
    pub advances_to: Vec<String>,
    /// What could not be modelled of the unit itself.
    pub notes: Notes,
    pub(crate) is_fearless: bool,
    pub(crate) is_healthy: bool,
    pub(crate) is_known: bool,
    pub(crate) is_resting: bool,
    /// It or a neighbour may light its surroundings.
    pub(crate) may_shine: bool,
    pub(crate) advancements: Rc<Vec<Node>>,
    /// The first of them that it can still take.
    pub(crate) amla: Option<Amla>,
    pub(crate) saved: Rc<Node>,
}

impl Piece {
    /// Whether it has a status, such as `slowed` or `poisoned`.
    pub fn is(&self, status: &str) -> bool {
        match status {
            "not_living" => build::NOT_LIVING.iter().all(|part| self.statuses.contains(*part)),
            _ => self.statuses.contains(status),
        }
    }

    pub fn gender(&self) -> &'static str {
        if self.is_female { "female" } else { "male" }
    }

    /// Its displayed resistance in percent, before abilities.
    pub fn resistance(&self, damage_type: &Id) -> i32 {
        100 - self.movetype.taken(damage_type)
    }

    pub(crate) fn powers(&self) -> impl Iterator<Item = &Power> {
        self.abilities.iter().chain(self.weapons.iter().flat_map(|arm| &arm.specials)).map(|power| &**power)
    }
}

/// Adds an amount such as `3` or `-20%`. A half rounds away from zero.
fn increased(value: i32, amount: &str) -> i32 {
    let mut change = i64::from(skirmish_wml::leading_int(amount).unwrap_or(0));
    if amount.ends_with('%') {
        change *= i64::from(value);
        change = (change + 50 * change.signum()) / 100;
    }
    (i64::from(value) + change).clamp(-1_000_000, 1_000_000) as i32
}
