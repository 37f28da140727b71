//! Moving a unit, and what it sees on its way.

use crate::{ClearHexes, Game, Hex, MapUnit, Problem, View};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Why a move ended before its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interruption {
    /// The unit came next to a hidden enemy, or found one in its way.
    Ambush,
    /// Another unit came into sight.
    Sighting,
}

impl Game {
    /// Moves a unit along the path that its side would plan, and returns the hex where it ends. It stops short of `to`
    /// if it meets a hidden enemy.
    pub(crate) fn walk(&mut self, from: Hex, to: Hex) -> Result<Hex, Problem> {
        let (index, board) = (self.find(from)?, self.board());
        let unit = &board.units[index];
        let seen = if self.viewer.is_some() { None } else { Some(self.view(unit.side)?) };
        let (known, is_its_turn) = (seen.as_ref().unwrap_or(&board), unit.side == self.playing);
        known.ground(to).or(self.map().ground(from).filter(|_| from == to)).ok_or(Problem::NotFree(to))?;
        let reach = if is_its_turn { known.reach(known.find(from)?) } else { known.full_reach(known.find(from)?) };
        reach.left_on(to).ok_or(Problem::OutOfReach { from, to })?;
        self.walk_along(&board, index, &reach.way_to(to), false, |game, hex| {
            game.clear_fog_around(&board, unit, hex);
            false
        });
        Ok(self.units[index].hex)
    }

    /// Moves a unit along a way, which lists each hex from its own on with the moves that it has left there. `arrive`
    /// is called for each hex that it enters, and says whether it stops there if the hex is free.
    ///
    /// Returns how many hexes of the way it has covered, and why those are not all.
    pub(crate) fn walk_along(
        &mut self,
        board: &View,
        index: usize,
        way: &[(Hex, i32)],
        has_lost: bool,
        mut arrive: impl FnMut(&mut Self, Hex) -> bool,
    ) -> (usize, Option<Interruption>) {
        let unit = &board.units[index];
        let is_enemy = |&other: &usize| board.are_enemies(unit.side, board.units[other].side);
        let (mut end, mut moves_left, mut met, mut is_halted) = (0, unit.moves_left, Vec::new(), false);
        for (step, &(hex, left)) in way.iter().enumerate().skip(1) {
            met.extend(board.index_at(hex).filter(is_enemy));
            if !met.is_empty() {
                break;
            }
            let is_free = board.index_at(hex).is_none();
            is_halted = arrive(self, hex) && is_free && step + 1 < way.len();
            if is_free {
                (end, moves_left) = (step, left);
            }
            // A side's view holds only the units that it knows of, so none of them can ambush.
            let beside = hex.neighbours().into_iter().filter_map(|hex| board.index_at(hex)).filter(is_enemy);
            met.extend(beside.filter(|&other| board.viewer.is_none() && board.is_hiding(&board.units[other])));
            if !met.is_empty() {
                moves_left = 0;
            }
            if is_halted || !met.is_empty() {
                break;
            }
        }
        met.iter().for_each(|&other| self.units[other].is_uncovered = true);
        let hex = way.get(end).map_or(unit.hex, |&(hex, _)| hex);
        self.put(index, hex, if unit.side == self.playing { moves_left } else { unit.moves_left }, has_lost);
        let ambush = (!met.is_empty()).then_some(Interruption::Ambush);
        (end + 1, ambush.or(is_halted.then_some(Interruption::Sighting)))
    }

    /// Puts a unit on another hex, where it takes a village if there is one. `has_lost` is as for [`Self::capture`].
    pub(crate) fn put(&mut self, index: usize, hex: Hex, moves_left: i32, has_lost: bool) {
        let side = self.units[index].side;
        let moves_left = if self.is_village_to_take(hex, side) { 0 } else { moves_left };
        let unit = &mut self.units[index];
        if hex != unit.hex {
            (unit.hex, unit.moves_left, unit.is_resting) = (hex, moves_left, false);
            self.capture(hex, Some(side), has_lost);
        }
    }

    /// Whether a hex is a village that a side does not own. Stopping there costs a unit the rest of its moves.
    pub(crate) fn is_village_to_take(&self, hex: Hex, side: usize) -> bool {
        self.map().ground(hex).is_some_and(|ground| ground.is_village) && self.owner(hex) != Some(side)
    }

    /// Gives the village on a hex to a side, or to none. A side that has lost only takes it away from an enemy. Only a
    /// recorded game says that one has, since a view or a tried line may lack a side's leader.
    pub(crate) fn capture(&mut self, hex: Hex, side: Option<usize>, has_lost: bool) {
        let (owner, is_village) = (self.owner(hex), self.map().ground(hex).is_some_and(|ground| ground.is_village));
        let next = match side.filter(|_| is_village) {
            Some(side) if has_lost => owner.filter(|&owner| !self.are_enemies(side, owner)),
            side => side,
        };
        if next != owner {
            let villages = Arc::make_mut(&mut self.villages);
            villages.remove(&hex);
            villages.extend(next.map(|side| (hex, side)));
        }
    }

    /// Whether a side has fog or shroud that its units can clear.
    pub(crate) fn explores(&self, side: usize) -> bool {
        self.viewer.is_none() && (self.sides[side - 1].fog.is_some() || self.sides[side - 1].shroud.is_some())
    }

    /// Clears its side's fog and shroud as far as a unit would see from a hex, and returns the indices of those hexes.
    pub(crate) fn clear_fog_around(&mut self, board: &View, unit: &MapUnit, hex: Hex) -> Vec<usize> {
        if !self.explores(unit.side) {
            return Vec::new();
        }
        let seen: Vec<usize> = board.sight_from(unit, hex).filter_map(|hex| self.map().index(hex)).collect();
        let side = &mut self.sides[unit.side - 1];
        side.fog.iter_mut().chain(&mut side.shroud).for_each(|hexes| hexes.clear(seen.iter().copied()));
        seen
    }

    /// Clears fog and shroud around the unit on a hex, if there is one.
    pub(crate) fn clear_fog_around_unit(&mut self, hex: Hex) {
        if let Some(index) = self.find(hex).ok().filter(|&index| self.explores(self.units[index].side)) {
            let board = self.board();
            self.clear_fog_around(&board, &board.units[index], hex);
        }
    }

    /// Lets a side's fog cover all that its units do not see from where they now stand. Returns the work that it took.
    pub(crate) fn renew_fog(&mut self, side: usize) -> usize {
        if !self.explores(side) {
            return 0;
        }
        self.sides[side - 1].fog.iter_mut().for_each(|fog| *fog = ClearHexes::default());
        let board = self.board();
        for unit in board.units.iter().filter(|unit| unit.side == side) {
            self.clear_fog_around(&board, unit, unit.hex);
        }
        board.budget.spent()
    }
}
