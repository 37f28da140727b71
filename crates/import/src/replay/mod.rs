//! Follows the record of a game, as the game itself would play it.
//!
//! A record holds only the players' commands and the seeds of the dice, so all else is worked out. Each step is checked
//! against what the record says of its result. Where the two differ, or a script does something that cannot be
//! followed, the history stops.

mod fight;
mod follower;
mod new_unit;
mod planned;
mod random;
mod reason;
mod record;
mod script;
mod snapshot;
mod start;

use crate::Catalog;
use follower::Follower;
use skirmish_game::{Game, History, Stop};
use skirmish_rules::Notes;
use std::cell::OnceCell;

/// The most commands in a record. A game of 200 turns and nine sides has about a tenth as many.
pub const MAX_COMMANDS: usize = 500_000;

/// The position that a save holds besides its record.
pub(crate) struct Snapshot {
    pub game: Game,
    /// The side whose view the save was opened in.
    pub viewer: usize,
}

/// What is needed to follow a file's record.
pub(crate) struct Source {
    pub text: String,
    pub catalog: Catalog,
    pub snapshot: Option<Snapshot>,
    /// The notes on the file as a whole.
    pub notes: Notes,
    /// The names of the add-ons that it was played with, and that are not loaded.
    pub missing_addons: Vec<String>,
}

/// The history in a file or a link. A file's is worked out when it is first asked for.
pub struct Replay {
    source: Option<Source>,
    history: OnceCell<History>,
}

impl From<History> for Replay {
    fn from(history: History) -> Self {
        Self { source: None, history: history.into() }
    }
}

impl Replay {
    pub(crate) fn of(source: Source) -> Self {
        Self { source: Some(source), history: OnceCell::new() }
    }

    /// The game as far as it can be followed. For a game that is not over, it holds only what the viewer saw.
    pub fn history(&self) -> &History {
        self.history.get_or_init(|| self.source.as_ref().map(follow).unwrap_or_default())
    }
}

fn follow(source: &Source) -> History {
    let unbegun = |reason: reason::Reason| {
        let mut history = History::default();
        history.stopped =
            Some(Stop { turn: 1, side: 1, lacks_type: reason.lacks_type(), reason: reason.words(source) });
        history
    };
    let followed = record::read(&source.text).and_then(|record| Ok(Follower::start(&record, source)?.follow()));
    let history = followed.unwrap_or_else(unbegun);
    let Some(unfinished) = source.snapshot.as_ref().filter(|own| !own.game.scenario().is_over) else { return history };
    let mut seen = history.seen_by(unfinished.viewer).unwrap_or_else(|problem| unbegun(problem.into()));
    seen.forget_unseen_factions();
    seen
}
