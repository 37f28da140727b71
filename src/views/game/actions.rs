//! The edits that the Game view makes.

use crate::edits::{Edit, Scope};
use skirmish_notation::state::{BoardLink, GameState, LeftOut, State};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum GameAction {
    /// The user's own file, or the example, has opened in the place of a link's position.
    LeaveLink,
    /// What a link to the board would now hold, and what it would not.
    Shown(Option<BoardLink>, Option<LeftOut>),
}

impl Edit for GameAction {
    fn changes_address(&self) -> bool {
        *self == Self::LeaveLink
    }

    fn apply(&self, all: &mut State, _: &Scope) {
        let GameState { opened, shown, left_out } = Rc::make_mut(&mut all.game);
        match self.clone() {
            Self::LeaveLink => *opened = BoardLink::default(),
            Self::Shown(link, missing) => (*shown, *left_out) = (link, missing),
        }
    }
}
