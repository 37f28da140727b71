//! What sets one unit apart from others of its type. Traits apply in the order gained, each with its own rounding.

use super::Id;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Trait {
    pub name: Id,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Hp(Increase),
    /// The XP needed to advance.
    Xp(Increase),
    Moves(Increase),
    Damage {
        range: Id,
        by: Increase,
    },
    /// Sets the chance to be hit on one terrain. A negative one is a cap.
    Exposure {
        terrain: Id,
        to: i32,
    },
    Status(Status),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Increase {
    Points(i32),
    Percent(i32),
    PerLevel(i32),
}

/// A lasting quality of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The time of day never lowers its damage.
    Fearless,
    /// It always rests.
    Healthy,
    Unpoisonable,
    Undrainable,
    Unplagueable,
    Unslowable,
    Unpetrifiable,
    Unhealable,
    Invulnerable,
}

/// `percent` of `value`, rounded as the game rounds a trait, an AMLA or the XP setting.
pub(crate) fn share(value: u32, percent: u32) -> u32 {
    ((u64::from(value) * u64::from(percent) + 50) / 100) as u32
}

impl Increase {
    pub fn apply(self, value: u32, level: u32) -> u32 {
        value.saturating_add_signed(match self {
            Self::Points(points) => points,
            Self::Percent(percent) => percent.signum() * share(value, percent.unsigned_abs()) as i32,
            Self::PerLevel(points) => points.saturating_mul(level as i32),
        })
    }
}
