//! The numbers in which a unit differs from what its type and its modifications make of it.

use crate::{Alignment, Amla, Id, Movetype, Profile, Rule, Status, Weapon};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The values that a scenario can set directly on a unit. They are lost when the unit is next rebuilt from its type.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Overrides {
    pub race: Option<Id>,
    pub level: Option<u32>,
    pub alignment: Option<Alignment>,
    pub max_hp: Option<u32>,
    pub max_xp: Option<u32>,
    pub moves: Option<u32>,
    pub max_attacks: Option<u32>,
    pub cost: Option<u32>,
    pub has_zoc: Option<bool>,
    /// These values replace those of the same terrains and damage types.
    pub movetype: Movetype,
    pub weapons: Option<Vec<Weapon>>,
    pub abilities: Option<Vec<Arc<Rule>>>,
    /// The statuses that the unit has besides those from its type and its modifications.
    pub statuses: Vec<Status>,
    pub advances_to: Option<Vec<Id>>,
    pub amlas: Option<Vec<Arc<Amla>>>,
}

fn if_other<T: PartialEq + Clone>(plain: &T, own: &T) -> Option<T> {
    (plain != own).then(|| own.clone())
}

impl Overrides {
    /// The overrides that turn the profile `plain` into `own`.
    pub fn between(plain: &Profile, own: &Profile) -> Self {
        Self {
            race: if_other(&plain.race, &own.race),
            level: if_other(&plain.level, &own.level),
            alignment: if_other(&plain.alignment, &own.alignment),
            max_hp: if_other(&plain.max_hp, &own.max_hp),
            max_xp: if_other(&plain.max_xp, &own.max_xp).flatten(),
            moves: if_other(&plain.moves, &own.moves),
            max_attacks: if_other(&plain.max_attacks, &own.max_attacks),
            cost: if_other(&plain.cost, &own.cost).flatten(),
            has_zoc: if_other(&plain.has_zoc, &own.has_zoc),
            movetype: own.movetype.beyond(&plain.movetype),
            weapons: if_other(&plain.weapons, &own.weapons),
            abilities: if_other(&plain.abilities, &own.abilities),
            statuses: own.statuses.iter().filter(|status| !plain.has(status)).cloned().collect(),
            advances_to: if_other(&plain.advances_to, &own.advances_to),
            amlas: if_other(&plain.amlas, &own.amlas),
        }
    }

    pub fn apply(self, profile: &mut Profile) {
        fn set<T>(own: &mut T, given: Option<T>) {
            given.into_iter().for_each(|given| *own = given);
        }
        let number = |value: Option<u32>| value.map(|value| value.min(1_000_000));
        set(&mut profile.race, self.race);
        set(&mut profile.level, number(self.level));
        set(&mut profile.alignment, self.alignment);
        set(&mut profile.max_hp, number(self.max_hp));
        set(&mut profile.max_xp, number(self.max_xp).map(Some));
        set(&mut profile.moves, number(self.moves));
        set(&mut profile.max_attacks, number(self.max_attacks));
        set(&mut profile.cost, number(self.cost).map(Some));
        set(&mut profile.has_zoc, self.has_zoc);
        set(
            &mut profile.weapons,
            self.weapons.map(|all| all.iter().map(|own| own.with_specials(own.specials.clone())).collect()),
        );
        set(&mut profile.abilities, self.abilities);
        set(&mut profile.advances_to, self.advances_to);
        set(&mut profile.amlas, self.amlas);
        self.statuses.iter().for_each(|status| profile.add_status(status));
        if !self.movetype.is_empty() {
            Arc::make_mut(&mut profile.movetype).merge(&self.movetype);
        }
    }
}
