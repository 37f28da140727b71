//! The statuses that a unit can have.

use crate::Id;
use serde::{Deserialize, Serialize};

/// A state that a unit is in, or a lasting quality of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Slowed,
    Poisoned,
    Petrified,
    /// It has lost its zone of control until its turn ends.
    Stunned,
    /// It has attacked, and so cannot hide until its next turn.
    Uncovered,
    /// Its player ended its turn without moving it, so it still rests.
    NotMoved,
    /// The time of day never lowers its damage.
    Fearless,
    /// It always rests.
    Healthy,
    /// It costs no upkeep.
    Loyal,
    Unpoisonable,
    Undrainable,
    Unplagueable,
    Unslowable,
    Unpetrifiable,
    Unhealable,
    Invulnerable,
    /// A status that a scenario has made up.
    Other(Id),
}

impl Status {
    /// The three statuses that the game calls `not_living` together.
    pub const NOT_LIVING: [Self; 3] = [Self::Unpoisonable, Self::Undrainable, Self::Unplagueable];

    /// The statuses that the game knows, with its names for them. Fearless, healthy and loyal are not statuses there.
    pub const NAMED: [(&str, Self); 13] = [
        ("slowed", Self::Slowed),
        ("poisoned", Self::Poisoned),
        ("petrified", Self::Petrified),
        ("stunned", Self::Stunned),
        ("uncovered", Self::Uncovered),
        ("not_moved", Self::NotMoved),
        ("unpoisonable", Self::Unpoisonable),
        ("undrainable", Self::Undrainable),
        ("unplagueable", Self::Unplagueable),
        ("unslowable", Self::Unslowable),
        ("unpetrifiable", Self::Unpetrifiable),
        ("unhealable", Self::Unhealable),
        ("invulnerable", Self::Invulnerable),
    ];

    /// The statuses that one of the game's names stands for.
    pub fn named(name: &str) -> Vec<Self> {
        if name == "not_living" {
            return Self::NOT_LIVING.into();
        }
        vec![
            Self::NAMED.into_iter().find(|(own, _)| *own == name).map_or_else(|| Self::Other(name.into()), |own| own.1),
        ]
    }

    /// The game's name for it.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Other(name) => Some(name),
            _ => Self::NAMED.into_iter().find(|(_, own)| own == self).map(|(name, _)| name),
        }
    }

    /// Whether it comes and goes with fights and turns, and so is no part of a unit's profile.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::Slowed | Self::Poisoned | Self::Petrified | Self::Uncovered | Self::NotMoved)
    }
}
