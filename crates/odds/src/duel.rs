//! A fight reduced to bare numbers, and the one definition of what a hit does.

use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

/// One of the two sides. It indexes any array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The side that starts the fight.
    Attacker,
    /// The side that answers.
    Defender,
}

impl Role {
    /// The attacker, then the defender.
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    /// The opposing side.
    #[must_use]
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

impl<T> Index<Role> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, role: Role) -> &T {
        &self[role as usize]
    }
}

impl<T> IndexMut<Role> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self[role as usize]
    }
}

/// One side's numbers. An effect is set only if it works on this opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Striker {
    pub hp: u32,
    pub max_hp: u32,
    pub damage: u32,
    /// The damage of a hit once it is slowed. It is read only if the other side slows.
    pub slowed_damage: u32,
    pub strikes: u32,
    pub to_hit: u32,
    /// The percentage of a hit's damage that the striker regains.
    pub drain_percent: i32,
    /// The HP that it gains with each hit, besides drain. A negative amount never kills it.
    pub heal_on_hit: i32,
    pub slows: bool,
    pub poisons: bool,
    pub petrifies: bool,
}

impl Striker {
    /// Whether its own hits change its HP.
    #[inline]
    pub fn heals_itself(&self) -> bool {
        self.drain_percent != 0 || self.heal_on_hit != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Duel {
    pub sides: [Striker; 2],
    pub first: Role,
    pub rounds: u32,
}

/// A moment in a duel. Slow, poison and petrification all follow from having been hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub hp: [u16; 2],
    pub was_hit: [bool; 2],
}

/// Hashes the state as one word, where a derived hash would take six.
impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let half = |side: usize| u32::from(self.hp[side]) << 1 | u32::from(self.was_hit[side]);
        hasher.write_u32(half(0) << 16 ^ half(1));
    }
}

impl Duel {
    pub fn start(&self) -> State {
        State { hp: self.sides.map(|side| side.hp as u16), was_hit: [false; 2] }
    }

    /// Who makes each strike of a round, with the count of its own strikes before that one.
    pub fn order(&self) -> impl Iterator<Item = (Role, u32)> {
        let (first, strikes) = (self.first, self.sides.map(|side| side.strikes));
        (0..2 * strikes[0].max(strikes[1]))
            .map(move |turn| (if turn % 2 == 0 { first } else { first.other() }, turn / 2))
            .filter(move |&(role, earlier)| earlier < strikes[role])
    }

    pub fn is_over(&self, state: State) -> bool {
        let is_out = |role: Role| state.hp[role] == 0 || state.was_hit[role] && self.sides[role.other()].petrifies;
        is_out(Role::Attacker) || is_out(Role::Defender)
    }

    /// The damage of a side's next hit, however few HP its target has.
    #[inline]
    pub fn damage(&self, state: State, role: Role) -> u32 {
        let is_slowed = state.was_hit[role] && self.sides[role.other()].slows;
        if is_slowed { self.sides[role].slowed_damage } else { self.sides[role].damage }
    }

    pub fn after_hit(&self, mut state: State, role: Role) -> State {
        if self.is_over(state) {
            return state;
        }
        let (striker, target) = (&self.sides[role], role.other());
        let dealt = u32::from(state.hp[target]).min(self.damage(state, role));
        state.hp[target] -= dealt as u16;
        state.was_hit[target] = true;
        if striker.heals_itself() {
            let gain = i64::from(dealt) * i64::from(striker.drain_percent) / 100 + i64::from(striker.heal_on_hit);
            state.hp[role] = (i64::from(state.hp[role]) + gain).min(striker.max_hp.into()).max(1) as u16;
        }
        state
    }
}
