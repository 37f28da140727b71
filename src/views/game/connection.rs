//! The way to the open game, which lives in `game.js`.

use crate::browser::services::{result_of, services};
use crate::work::Connection;
use skirmish_session::{self as session, Command, Moment, Open, Opening, Question, Reply};
use skirmish_text::mark;

pub const NOT_LOADED: &str = mark!("The reader for saves could not load. Check your connection and try again.");
const OUT_OF_MEMORY: &str = mark!("This needs more memory than the browser gives.");

/// One game's own copy of the reader.
pub struct GameConnection(Connection);

impl GameConnection {
    /// A widget may not use a worker. From another origin it could start none, and its host's policy would complain.
    pub async fn start(may_use_worker: bool) -> Option<Self> {
        result_of(services().await?.connect(may_use_worker)).await.map(Connection::new).map(Self)
    }

    /// Whether a long answer leaves the page free.
    pub fn is_worker(&self) -> bool {
        self.0.is_worker()
    }

    /// Takes one step of opening the game. A worker that replaces this one is given the same steps.
    pub async fn open(&self, step: &Open) -> Reply<Opening> {
        session::decode::<Open>(&self.0.set_up(&session::encode(step, None, &[])).await.ok_or(OUT_OF_MEMORY)?)
    }

    pub async fn ask<Q: Question>(&self, question: &Q, moment: Option<Moment>, line: &[Command]) -> Reply<Q::Answer> {
        self.ask_with_progress(question, moment, line, |_| ()).await
    }

    pub async fn ask_with_progress<Q: Question>(
        &self,
        question: &Q,
        moment: Option<Moment>,
        line: &[Command],
        on_progress: impl Fn(f64) + 'static,
    ) -> Reply<Q::Answer> {
        let question = session::encode(question, moment, line);
        session::decode::<Q>(&self.0.ask(&question, on_progress).await.ok_or(OUT_OF_MEMORY)?)
    }
}
