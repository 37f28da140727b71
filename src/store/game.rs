use skirmish_notation::state::{BoardLink, GameState, State, View};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum GameAction {
    /// The user's own file, or the example, takes the place of a link's position.
    LeaveLink,
    /// What a link to the board would now hold.
    Shown(Option<BoardLink>),
}

impl GameAction {
    pub(super) fn apply(self, all: &mut State) {
        let GameState { opened, shown } = Rc::make_mut(&mut all.game);
        match self {
            Self::LeaveLink => (*opened, all.view) = (BoardLink::default(), View::Game),
            Self::Shown(link) => *shown = link,
        }
    }
}
