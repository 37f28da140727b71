//! The lines of working behind a number.

use serde::{Deserialize, Serialize};

/// The rule that a line applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    Weapon,
    Traits,
    /// A special or an ability, by the name that it shows.
    Rule {
        name: String,
        hits_both: bool,
        rounds_down: bool,
    },
    TimeOfDay,
    Leadership {
        adds_to_time: bool,
    },
    /// `rules` are those that changed the damage type or the resistance.
    Resistance {
        damage_type: String,
        is_weakness: bool,
        rules: Vec<String>,
    },
    Slowed,
    Rounded {
        is_half: bool,
    },
    AtLeastOne,
    Given,
    Defense,
    Accuracy,
    Parry,
    Invulnerable,
    Wounds {
        name: String,
        hp: u32,
        max_hp: u32,
    },
}

/// What a line does to the figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Sets,
    Adds(i32),
    AddsPercent(i32),
    Multiplies(f64),
    Divides(f64),
}
