//! What happens in one step of a history.

use crate::{Hex, Interruption};
use serde::{Deserialize, Serialize};
use skirmish_combat::Role;

/// One strike of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub by: Role,
    /// Its chance to hit, in percent.
    pub to_hit: u32,
    /// The HP that it took, or `None` for a miss.
    pub dealt: Option<u32>,
}

/// A fight as it went. Each pair has the attacker first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub hexes: [Hex; 2],
    pub sides: [usize; 2],
    /// The index of the attacker's weapon.
    pub weapon: usize,
    /// The index of the defender's weapon, if it answered.
    pub reply: Option<usize>,
    pub blows: Vec<Blow>,
    pub killed: [bool; 2],
    /// How often each unit advanced afterwards.
    pub advancements: [u8; 2],
}

impl Fight {
    /// The HP that one of the two took from the other.
    pub fn dealt_by(&self, role: Role) -> u32 {
        self.blows.iter().filter(|blow| blow.by == role).filter_map(|blow| blow.dealt).fold(0, u32::saturating_add)
    }
}

/// Links store actions as JSON, so these names must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// A side's turn has begun, with its healing and its income.
    TurnBegins,
    /// A unit has moved over these hexes. In one side's view they are only those on which it was seen.
    Move {
        path: Vec<Hex>,
        interruption: Option<Interruption>,
    },
    Recruit(Hex),
    Recall(Hex),
    /// A unit of the recall list, of the type with this name, has been dismissed.
    Dismiss(String),
    Fight(Fight),
    /// The side with this number has given up.
    Surrender(usize),
    /// Something else has changed the board: a script, or an action that the viewer saw only the result of.
    Other,
    /// The record has ended. No side has won if it ended before the game did.
    End {
        winners: Vec<usize>,
    },
}

impl Action {
    /// Roughly the bytes of memory that its lists take.
    pub(super) fn memory(&self) -> usize {
        match self {
            Self::Move { path, .. } => size_of_val(&path[..]),
            Self::Fight(fight) => size_of_val(&fight.blows[..]),
            _ => 0,
        }
    }
}
