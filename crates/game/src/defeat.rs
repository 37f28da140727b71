//! When a side has lost, and whose death loses the game.

use crate::{Controller, Game, MapUnit, Side};
use serde::{Deserialize, Serialize};

/// When a side has lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Defeat {
    #[default]
    NoLeaderLeft,
    NoUnitsLeft,
    Never,
    Always,
}

impl Game {
    /// Whether a unit's death loses the game for its side: it is a hero, or the only leader of a side that needs one.
    ///
    /// A view counts only the leaders in sight, so there an enemy may seem to be the last although another is hidden.
    pub fn must_survive(&self, unit: &MapUnit) -> bool {
        let needs_leader = || self.defeat_of(unit.side) == Defeat::NoLeaderLeft;
        let leaders = || self.units.iter().filter(|own| own.side == unit.side && own.identity.is_leader).count();
        unit.is_hero && !self.must_be_spared(unit) || unit.identity.is_leader && needs_leader() && leaders() <= 1
    }

    /// Whether a unit is an enemy of the players, who lose the scenario if it dies.
    pub fn must_be_spared(&self, unit: &MapUnit) -> bool {
        unit.is_hero && is_enemy_of_players(&self.sides, unit.side)
    }

    fn defeat_of(&self, side: usize) -> Defeat {
        self.sides.get(side.wrapping_sub(1)).map_or(Defeat::Always, |own| own.defeat)
    }

    /// Whether a side has lost. Only the whole game can tell, since a view lacks the hidden units.
    pub(crate) fn has_lost(&self, side: usize) -> bool {
        let mut own = self.units.iter().filter(|unit| unit.side == side);
        match self.defeat_of(side) {
            Defeat::NoLeaderLeft => !own.any(|unit| unit.identity.is_leader),
            Defeat::NoUnitsLeft => own.next().is_none(),
            Defeat::Never => false,
            Defeat::Always => true,
        }
    }
}

/// Whether people play some of these sides, and the side with this number is an enemy of all of those.
pub fn is_enemy_of_players(sides: &[Side], number: usize) -> bool {
    let mut players = sides.iter().filter(|side| side.controller == Controller::Human).peekable();
    players.peek().is_some() && players.all(|side| side.is_enemy_of(number))
}
