//! The board of a diagram, whole and cropped, and the changes to it that the game must work out.

use super::stored::StoredDiagram;
use crate::views::game::connection::{GameConnection, NOT_LOADED};
use crate::views::game::context::GameContext;
use skirmish_session::{BlankLink, Command, Hex, LinkOf, Open, Opening, OverviewNow, Reply};
use skirmish_text::message;
use std::rc::Rc;

/// The columns and rows of a blank board, unless the author chooses others. It fits a phone and a forum's post.
pub const USUAL_SIZE: [i32; 2] = [11, 7];

#[derive(Clone, PartialEq)]
pub enum Change {
    Open(Rc<StoredDiagram>),
    /// Starts another diagram, on a blank board with these columns and rows.
    Blank([i32; 2]),
    Play(Command),
    /// It has the top left and the bottom right corner of what to keep, or else keeps all.
    Crop(Option<[Hex; 2]>),
}

#[derive(Clone, PartialEq)]
pub struct Boards {
    /// See [`StoredDiagram::begun`].
    pub begun: u64,
    /// What the author edits.
    pub whole: GameContext,
    /// The whole board as the text of a link.
    pub text: String,
    pub crop: Option<[Hex; 2]>,
    /// What is analysed and shared.
    pub cropped: GameContext,
}

/// The board after a command, with the map and the sides as that has left them.
async fn after(context: &GameContext, command: Command) -> Reply<GameContext> {
    let after = context.after(&[command]).await?;
    Ok(GameContext { overview: after.ask(&OverviewNow).await?.into(), ..after })
}

impl Boards {
    async fn new(begun: u64, whole: GameContext, crop: Option<[Hex; 2]>) -> Reply<Self> {
        let text = whole.ask(&LinkOf(None)).await?;
        let cropped = match crop {
            Some(corners) => after(&whole, Command::Crop(corners)).await?,
            None => whole.clone(),
        };
        Ok(Self { begun, whole, text, crop, cropped })
    }

    /// Opens a diagram on a connection of its own. One without a position gets a blank board of this size.
    async fn open(diagram: &StoredDiagram, size: [i32; 2]) -> Reply<Self> {
        let connection = GameConnection::start(true).await.ok_or(NOT_LOADED)?;
        let text = match &diagram.position {
            Some(text) => text.clone(),
            None => connection.ask(&BlankLink(size), None, &[]).await?,
        };
        let Opening::Opened(overview) = connection.open(&Open::Position(text)).await? else {
            return Err(message!("The position in this link is cut short or damaged."));
        };
        Self::new(diagram.begun, GameContext::opened(connection, overview).await?, diagram.crop).await
    }
}

impl Change {
    pub async fn apply(&self, before: Option<&Boards>) -> Reply<Boards> {
        match (self, before) {
            (Self::Open(diagram), _) => Boards::open(diagram, USUAL_SIZE).await,
            (Self::Blank(size), _) => Boards::open(&StoredDiagram::new(), *size).await,
            (Self::Play(command), Some(own)) => {
                Boards::new(own.begun, after(&own.whole, command.clone()).await?, own.crop).await
            }
            (Self::Crop(crop), Some(own)) => Boards::new(own.begun, own.whole.clone(), *crop).await,
            (_, None) => Err(message!("No game is open.")),
        }
    }
}
