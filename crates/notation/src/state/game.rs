use std::rc::Rc;

/// A board as a link spells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardLink {
    /// Without one it is the last save opened, or else the example.
    pub position: Option<Rc<str>>,
    /// The hex of the unit that is picked, as `x,y`.
    pub hex: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameState {
    /// What the address holds. A save that the user opens stays out of it, and so out of the browser's history.
    pub opened: BoardLink,
    /// What is on the board now, for a link that the user asks for.
    pub shown: Option<BoardLink>,
    pub left_out: Option<LeftOut>,
}

/// What a link to the open game cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    PartOfTheMap,
    /// The file has no position, or it could not be written as a link.
    Everything,
}
