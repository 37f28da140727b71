//! The conditions and the arithmetic that a rule can hold.

use super::{Alignment, Id, Quantity, Status};
use serde::{Deserialize, Serialize};

/// Which fighter a filter tests, seen from the one that holds the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whose {
    Own,
    Opponent,
    Attacker,
    Defender,
}

/// A test of one unit. A list passes if any of its items fits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    All(Vec<Filter>),
    Any(Vec<Filter>),
    Not(Box<Filter>),
    Type(Vec<Id>),
    Race(Vec<Id>),
    Trait(Vec<Id>),
    Alignment(Alignment),
    Status(Status),
    Slowed,
    Poisoned,
    /// Of the weapon that it fights with.
    Range(Vec<Id>),
    /// Its weapon's own type, or one that a special gives it.
    DamageType(Vec<Id>),
    /// It fights with one of these weapons, by index.
    Weapon(Vec<usize>),
    /// An ally stands behind its target.
    Flanking,
    /// It stands between an enemy that diverts and another enemy.
    Diverted,
    Less(Formula, Formula),
    /// A special is at work on its weapon that has one of these ids, or changes one of these quantities.
    ActiveSpecial(Vec<Id>, Vec<Quantity>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attribute {
    Level,
    Hp,
    MaxHp,
}

/// What a formula can read of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facts {
    pub level: u32,
    pub hp: u32,
    pub max_hp: u32,
}

/// Whole-number arithmetic on two units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Formula {
    Number(i32),
    Own(Attribute),
    Other(Attribute),
    Plus(Box<Formula>, Box<Formula>),
    Minus(Box<Formula>, Box<Formula>),
    Times(Box<Formula>, Box<Formula>),
    /// Rounds toward zero. Dividing by zero gives zero.
    Over(Box<Formula>, Box<Formula>),
}

impl Facts {
    fn get(self, attribute: Attribute) -> i32 {
        (match attribute {
            Attribute::Level => self.level,
            Attribute::Hp => self.hp,
            Attribute::MaxHp => self.max_hp,
        }) as i32
    }
}

impl Formula {
    pub fn value(&self, own: Facts, other: Facts) -> i32 {
        let value = |part: &Self| part.value(own, other);
        match self {
            Self::Number(number) => *number,
            Self::Own(attribute) => own.get(*attribute),
            Self::Other(attribute) => other.get(*attribute),
            Self::Plus(left, right) => value(left).saturating_add(value(right)),
            Self::Minus(left, right) => value(left).saturating_sub(value(right)),
            Self::Times(left, right) => value(left).saturating_mul(value(right)),
            Self::Over(left, right) => value(left).checked_div(value(right)).unwrap_or(0),
        }
    }
}
