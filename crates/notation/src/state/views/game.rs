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
    /// The arrows and marks of a diagram. The board reads this text, so that the first download need not.
    pub drawing: Option<String>,
    pub caption: Option<String>,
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
        matches!(key, FlatKey::Option(Opt::Position | Opt::Hex | Opt::Drawing | Opt::Caption))
    }

    fn read(keys: &mut Keys) -> Self {
        let typed = |key| keys.get(&FlatKey::Option(key)).map(text::trim);
        let [hex, drawing, caption] = [Opt::Hex, Opt::Drawing, Opt::Caption].map(|key| typed(key).map(str::to_owned));
        let opened = BoardLink { position: typed(Opt::Position).map(Rc::from), hex, drawing, caption };
        Self { opened, ..Self::default() }
    }

    fn write(&self, writer: &mut Writer) {
        let link = self.shown.as_ref().filter(|_| writer.is_for_sharing).unwrap_or(&self.opened);
        writer.option(Opt::Hex, link.hex.clone());
        writer.option(Opt::Caption, link.caption.clone());
        writer.option(Opt::Drawing, link.drawing.clone());
        writer.option(Opt::Position, link.position.as_deref().map(str::to_owned));
    }
}
