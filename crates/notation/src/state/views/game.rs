//! The Game view's state. The game itself is not part of it, only its link.

use super::ViewState;
use crate::flat::{FlatKey, Keys, Opt, Writer};
use skirmish_text as text;
use std::rc::Rc;

/// A board as a link spells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardLink {
    /// Without a position, the board shows the last save that was opened, or else the example.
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

impl ViewState for GameState {
    fn uses(key: &FlatKey, _: &Keys) -> bool {
        matches!(key, FlatKey::Option(Opt::Position | Opt::Hex))
    }

    fn read(keys: &mut Keys) -> Self {
        let [position, hex] = [Opt::Position, Opt::Hex].map(|key| keys.get(&FlatKey::Option(key)).map(text::trim));
        Self { opened: BoardLink { position: position.map(Rc::from), hex: hex.map(str::to_owned) }, ..Self::default() }
    }

    fn write(&self, writer: &mut Writer) {
        let link = self.shown.as_ref().filter(|_| writer.is_for_sharing).unwrap_or(&self.opened);
        writer.option(Opt::Hex, link.hex.clone());
        writer.option(Opt::Position, link.position.as_deref().map(str::to_owned));
    }
}
