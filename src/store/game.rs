use skirmish_notation::state::{BoardLink, GameState, LeftOut, State};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum GameAction {
    /// The user's own file, or the example, has opened in the place of a link's position.
    LeaveLink,
    /// What a link to the board would now hold, and what it would not.
    Shown(Option<BoardLink>, Option<LeftOut>),
}

impl GameAction {
    pub(super) fn apply(self, all: &mut State) {
        let GameState { opened, shown, left_out } = Rc::make_mut(&mut all.game);
        match self {
            Self::LeaveLink => *opened = BoardLink::default(),
            Self::Shown(link, missing) => (*shown, *left_out) = (link, missing),
        }
    }
}
