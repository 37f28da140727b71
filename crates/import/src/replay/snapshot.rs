//! Compares the end of a save's record with the position that the save holds.

use super::Snapshot;
use skirmish_game::{Controller, Game, MapUnit};
use std::collections::BTreeMap;

impl Snapshot {
    /// The name of each unit, by its id.
    pub(super) fn names(&self) -> BTreeMap<String, String> {
        self.game.units().iter().map(|unit| (unit.identity.id.to_string(), unit.identity.name.clone())).collect()
    }

    /// Whether a game has the same turn, units, gold and villages.
    pub(super) fn agrees_with(&self, game: &Game) -> bool {
        let (saved, mover) = (&self.game, self.game.side_to_move());
        let is_same = |one: &MapUnit, other: &MapUnit| {
            // The AI gives up its units' moves without a command, so only those of a person on turn are known.
            let has_known_moves = one.side == mover.number && mover.controller == Controller::Human;
            (one.type_id(), one.side, one.now, one.moves) == (other.type_id(), other.side, other.now, other.moves)
                && one.trait_ids().eq(other.trait_ids())
                && (!has_known_moves || (one.moves_left, one.attacks_left) == (other.moves_left, other.attacks_left))
        };
        let gold = |game: &Game| Vec::from_iter(game.sides().iter().map(|side| Some(side.economy.as_ref()?.gold)));
        let board = |game: &Game| (game.turn(), game.side_to_move().number, game.units().len(), game.map().size());
        board(saved) == board(game)
            && gold(saved) == gold(game)
            && (1..=saved.sides().len()).all(|side| saved.villages_of(side).eq(game.villages_of(side)))
            && saved.units().iter().all(|one| game.unit_on(one.hex).is_some_and(|other| is_same(one, other)))
    }
}
