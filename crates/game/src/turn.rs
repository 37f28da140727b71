//! What the game does between two sides' turns.

use crate::{Controller, Game, Placed, Problem};
use skirmish_rules::{Notes, Source, TurnStartHealing};

impl Game {
    /// The sides whose turns follow the present one, up to its side's next turn or the end of the game.
    pub fn later_sides(&self) -> impl Iterator<Item = usize> {
        let (next_turn, this_turn) = self.sides.split_at(self.playing);
        let later = this_turn.iter().chain(next_turn.iter().filter(|_| !self.is_last_turn()));
        later.filter(|side| side.controller != Controller::Nobody && !self.scenario.is_over).map(|side| side.number)
    }

    /// What a side gains as its turn starts: its income, less the upkeep that its villages do not pay. This is `None`
    /// in the view of a side that cannot know it.
    pub fn income(&self, side: usize) -> Option<i32> {
        let economy = self.sides.get(side.wrapping_sub(1))?.economy.as_ref()?;
        let villages = self.villages_of(side).count() as i64;
        let upkeep: i64 = self.units.iter().filter(|unit| unit.side == side).map(|unit| i64::from(unit.upkeep())).sum();
        let unpaid = (upkeep - villages * i64::from(economy.village_support)).max(0);
        Some(
            (i64::from(economy.base_income) + villages * i64::from(economy.village_gold) - unpaid)
                .clamp(-1_000_000, 1_000_000) as i32,
        )
    }

    /// Ends the present side's turn and begins the next. Gives the healing that each unit had.
    pub(crate) fn end_turn(&mut self) -> Result<Vec<(TurnStartHealing, Notes)>, Problem> {
        let (ended, begun) = (self.playing, self.later_sides().next().ok_or(Problem::GameOver)?);
        self.finish_side_turn();
        self.renew_fog(ended);
        (self.turn, self.playing) = (self.turn + i32::from(begun <= ended), begun);
        let healing = self.start_side_turn(true);
        self.renew_fog(begun);
        Ok(healing)
    }

    /// Does to the units of the side to move what the end of its turn does.
    pub(crate) fn finish_side_turn(&mut self) {
        for unit in self.units.iter_mut().filter(|unit| unit.side == self.playing && !unit.now.petrified) {
            unit.expire(Source::ItemUntilTurnEnd);
            unit.is_resting &= unit.moves_left == unit.max_moves() || unit.has_not_moved;
            (unit.now.slowed, unit.has_not_moved) = (false, false);
        }
    }

    /// Gives the side to move its moves and its income, and heals if asked to. Returns the healing that each unit had.
    pub(crate) fn start_side_turn(&mut self, heals: bool) -> Vec<(TurnStartHealing, Notes)> {
        let begun = self.playing;
        // In the first turn units keep what the scenario gave them, and sides their starting gold.
        if self.turn > 1 {
            for unit in self.units.iter_mut().filter(|unit| unit.side == begun && !unit.now.petrified) {
                unit.expire(Source::ItemUntilNextTurn);
                (unit.moves_left, unit.attacks_left, unit.is_uncovered) =
                    (unit.max_moves(), unit.max_attacks as i32, false);
            }
            let income = self.income(begun).unwrap_or(0);
            self.sides[begun - 1]
                .economy
                .iter_mut()
                .for_each(|economy| economy.gold = economy.gold.saturating_add(income));
        }
        let healing = if heals { self.turn_start_healing() } else { vec![Default::default(); self.units.len()] };
        for (unit, (healing, _)) in self.units.iter_mut().zip(&healing) {
            unit.now = healing.apply(unit.now);
            unit.is_resting |= unit.side == begun;
        }
        healing
    }

    fn turn_start_healing(&self) -> Vec<(TurnStartHealing, Notes)> {
        let (board, to_mover) = (self.board(), |placed: Placed| self.relation(placed.unit.side, self.playing));
        let healing = board.units.iter().map(|unit| {
            let (from_ground, mut notes) = (self.map().ground(unit.hex).map_or(0, |ground| ground.heals), Notes::new());
            (
                TurnStartHealing::of(
                    board.scene(),
                    Placed::in_place(unit),
                    to_mover,
                    from_ground,
                    unit.is_resting,
                    &mut notes,
                ),
                notes,
            )
        });
        healing.collect()
    }
}
