//! Moving a unit, and what it sees on its way.

use crate::{ClearHexes, Game, Hex, MapUnit, Problem};
use std::sync::Arc;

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

        let (mut end, mut ambushers) = ((from, unit.moves_left), Vec::new());
        for (hex, moves_left) in reach.way_to(to).into_iter().skip(1) {
            let is_enemy = |&other: &usize| board.are_enemies(unit.side, board.units[other].side);
            if board.index_at(hex).as_ref().is_some_and(is_enemy) {
                break;
            }
            self.clear_fog_around(unit, hex);
            end = if board.index_at(hex).is_none() { (hex, moves_left) } else { end };
            let beside = hex.neighbours().into_iter().filter_map(|hex| board.index_at(hex)).filter(is_enemy);
            ambushers.extend(beside.filter(|&other| {
                known.index_at(board.units[other].hex).is_none() && board.is_hiding(&board.units[other])
            }));
            if !ambushers.is_empty() {
                end.1 = 0;
                break;
            }
        }
        ambushers.into_iter().for_each(|other| self.units[other].is_uncovered = true);
        self.put(index, end.0, if is_its_turn { end.1 } else { unit.moves_left });
        Ok(end.0)
    }

    /// Puts a unit on another hex, where it takes a village if there is one.
    pub(crate) fn put(&mut self, index: usize, hex: Hex, moves_left: i32) {
        let side = self.units[index].side;
        let takes_village =
            self.map().ground(hex).is_some_and(|ground| ground.is_village) && self.owner(hex) != Some(side);
        let unit = &mut self.units[index];
        if hex != unit.hex {
            (unit.hex, unit.moves_left, unit.is_resting) = (hex, if takes_village { 0 } else { moves_left }, false);
            if takes_village {
                Arc::make_mut(&mut self.villages).insert(hex, side);
            }
        }
    }

    /// Clears its side's fog and shroud as far as a unit would see from a hex.
    fn clear_fog_around(&mut self, unit: &MapUnit, hex: Hex) {
        let side = &self.sides[unit.side - 1];
        if self.viewer.is_none() && (side.fog.is_some() || side.shroud.is_some()) {
            let seen: Vec<usize> = self.board().sight_from(unit, hex).filter_map(|hex| self.map().index(hex)).collect();
            let side = &mut self.sides[unit.side - 1];
            side.fog.iter_mut().chain(&mut side.shroud).for_each(|hexes| hexes.clear(seen.iter().copied()));
        }
    }

    /// Clears fog and shroud around the unit on a hex, if there is one.
    pub(crate) fn clear_fog_around_unit(&mut self, hex: Hex) {
        if let Ok(index) = self.find(hex) {
            self.clear_fog_around(&self.units[index].clone(), hex);
        }
    }

    /// Lets a side's fog cover all that its units do not see from where they now stand.
    pub(crate) fn renew_fog(&mut self, side: usize) {
        if self.viewer.is_none() {
            self.sides[side - 1].fog.iter_mut().for_each(|fog| *fog = ClearHexes::default());
            for unit in self.units.clone().iter().filter(|unit| unit.side == side) {
                self.clear_fog_around(unit, unit.hex);
            }
        }
    }
}
