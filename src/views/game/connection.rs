//! The way to the open game, which lives in `game.js`.

use crate::browser::services::{result_of, services};
use crate::work::Connection;
use skirmish_session::{self as session, Command, Moment, Open, Opening, Question, Reply};
use skirmish_text::mark;
use std::cell::OnceCell;
use yew::platform::{pinned::oneshot, spawn_local};

pub const NOT_LOADED: &str = mark!("The reader for saves could not load. Check your connection and try again.");
const OUT_OF_MEMORY: &str = mark!("This needs more memory than the browser gives.");
/// Each worker holds the whole game, so more of them would cost more memory than they are worth.
const MOST_SEARCHERS: usize = 3;

/// One game's own copy of the reader.
pub struct GameConnection {
    connection: Connection,
    /// Further workers with the same game, once a long search has needed them.
    searchers: OnceCell<Vec<Self>>,
}

impl GameConnection {
    /// A widget may not use a worker. From another origin it could start none, and its host's policy would complain.
    pub async fn start(may_use_worker: bool) -> Option<Self> {
        let (connecting, (sender, connected)) = (services().await?.connect(may_use_worker), oneshot::channel());
        // This goes on even if nobody waits for it any more, so that the worker is then ended.
        spawn_local(async move { _ = sender.send(result_of(connecting).await.map(Connection::new)) });
        connected.await.ok()?.map(Self::over)
    }

    fn over(connection: Connection) -> Self {
        Self { connection, searchers: OnceCell::new() }
    }

    /// The workers for long searches, which leave this one free for the board's other questions. There is one for each
    /// core that the page can spare, and none where no worker can start.
    pub fn searchers(&self) -> &[Self] {
        self.searchers.get_or_init(|| {
            let cores = gloo::utils::window().navigator().hardware_concurrency() as usize;
            (0..cores.saturating_sub(2).clamp(1, MOST_SEARCHERS)).filter_map(|_| self.another()).collect()
        })
    }

    /// One more worker with the same game, if a worker can start. It ends when it is dropped.
    pub fn another(&self) -> Option<Self> {
        self.is_worker().then(|| Self::over(self.connection.another()))
    }

    /// Whether a long answer leaves the page free.
    pub fn is_worker(&self) -> bool {
        self.connection.is_worker()
    }

    /// Takes one step of opening the game. A worker that replaces this one is given the same steps.
    pub async fn open(&self, step: &Open) -> Reply<Opening> {
        let step = session::encode(step, None, &[]);
        session::decode::<Open>(&self.connection.set_up(&step).await.ok_or(OUT_OF_MEMORY)?)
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
        session::decode::<Q>(&self.connection.ask(&question, on_progress).await.ok_or(OUT_OF_MEMORY)?)
    }
}
