use crate::{Id, Quantity, Rule};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One of a unit's attacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "Special: Deserialize<'de>"))]
pub struct Weapon<Special = Arc<Rule>> {
    pub id: Id,
    /// What the game shows, where that is not the id.
    pub name: Option<Id>,
    pub range: Id,
    pub damage_type: Id,
    pub damage: u32,
    pub strikes: u32,
    pub accuracy: i32,
    pub parry: i32,
    pub specials: Vec<Special>,
    pub never_attacks: bool,
    pub never_answers: bool,
    /// The moves that an attack with it takes.
    pub movement_used: i32,
    /// How many of the turn's attacks one attack with it uses up.
    pub attacks_used: i32,
    /// Its damage before the unit's traits and items.
    #[serde(skip)]
    pub listed_damage: u32,
    /// A blank fighter's only weapon answers at any range, unless it is given one.
    #[serde(skip)]
    pub answers_any_range: bool,
}

/// A weapon as a unit type lists it, with its specials by their names in the ruleset.
pub type ListedWeapon = Weapon<Id>;

impl<Special> Default for Weapon<Special> {
    fn default() -> Self {
        Self {
            id: Id::default(),
            name: None,
            range: Id::default(),
            damage_type: Id::default(),
            damage: 0,
            strikes: 0,
            accuracy: 0,
            parry: 0,
            specials: Vec::new(),
            never_attacks: false,
            never_answers: false,
            movement_used: 100_000,
            attacks_used: 1,
            listed_damage: 0,
            answers_any_range: false,
        }
    }
}

impl<Special> Weapon<Special> {
    /// The name that the game shows for it.
    pub fn name(&self) -> &Id {
        self.name.as_ref().unwrap_or(&self.id)
    }

    /// The same weapon with other specials, and with its present damage as the listed one.
    pub fn with_specials<Other>(&self, specials: Vec<Other>) -> Weapon<Other> {
        Weapon {
            id: self.id.clone(),
            name: self.name.clone(),
            range: self.range.clone(),
            damage_type: self.damage_type.clone(),
            damage: self.damage,
            strikes: self.strikes,
            accuracy: self.accuracy,
            parry: self.parry,
            specials,
            never_attacks: self.never_attacks,
            never_answers: self.never_answers,
            movement_used: self.movement_used,
            attacks_used: self.attacks_used,
            listed_damage: self.damage,
            answers_any_range: self.answers_any_range,
        }
    }

    #[inline]
    pub fn answers(&self, range: &Id) -> bool {
        self.answers_any_range || self.range == *range
    }
}

impl Weapon {
    /// Whether one of its specials changes this quantity.
    pub fn changes(&self, quantity: Quantity) -> bool {
        self.specials.iter().any(|rule| rule.changes == quantity)
    }
}
