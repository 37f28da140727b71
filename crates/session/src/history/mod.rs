//! The questions about a game's history. Each is asked at a [`Moment`], which also says whose view to take.

mod fight;
mod figures;
mod scene;
mod timeline;

pub use fight::FightOdds;
pub use figures::{LivesOf, StandingsOf, TurnStandings, UnitLife};
pub use scene::{ChatLine, Scene, SceneNow};
pub use timeline::{Timeline, TimelineOf, TurnStart, TurnsLinkOf};

use crate::Reply;
use serde::{Deserialize, Serialize};
use skirmish_game::{History, Problem};
use skirmish_import::OpenedSave;

/// A point in a game's history, as somebody sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// The side whose view to take. Without one, all that the history holds is shown.
    pub viewer: Option<usize>,
    /// One of [`Timeline::moments`]. The numbers mean the same in every view, so the view can change at any of them.
    pub number: usize,
}

/// The moment that a session is at.
pub(crate) struct Visit {
    pub moment: Moment,
    pub save: OpenedSave,
    /// The history of the moment's viewer, if it has one.
    seen: Option<History>,
}

/// The index of the last step at or before the moment with this number.
fn step_at(history: &History, number: usize) -> usize {
    history.steps().partition_point(|step| step.whole_moment <= number).saturating_sub(1)
}

impl Visit {
    /// The visit before this one may have worked out the viewer's history already.
    pub fn new(whole: &OpenedSave, moment: Moment, before: Option<Self>) -> Reply<Self> {
        let all = whole.history()?;
        if all.steps().is_empty() {
            return Err(all.stopped.as_ref().map_or(Problem::NoRecord.message(), |stop| stop.reason.clone()));
        }
        let known = before.and_then(|own| own.seen).filter(|seen| seen.viewer() == moment.viewer);
        let seen = moment.viewer.map(|side| known.map_or_else(|| all.seen_by(side), Ok)).transpose()?;
        let history = seen.as_ref().unwrap_or(all);
        Ok(Self { moment, save: whole.at(history, step_at(history, moment.number), None)?, seen })
    }
}

impl crate::Session {
    /// The history in the view of the present moment, and the index of that moment's step in it.
    fn history(&self) -> Reply<(&History, usize)> {
        let visit = self.visit.as_ref().ok_or(Problem::NoSuchMoment)?;
        let history =
            visit.seen.as_ref().map_or_else(|| self.opened()?.save.history().map_err(Into::into), Reply::Ok)?;
        Ok((history, step_at(history, visit.moment.number)))
    }
}
