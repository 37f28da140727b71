//! The turns and the moments that a history has, and a link to some of them.

use super::step_at;
use crate::{Question, Reply, Session, Topic};
use serde::{Deserialize, Serialize};
use skirmish_game::{Player, Stop};

/// Asks for what stays the same from one moment to the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TimelineOf;

/// The start of one side's turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnStart {
    pub turn: i32,
    pub side: usize,
    /// The number of its moment.
    pub moment: usize,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// The scenario's name.
    pub title: String,
    pub players: Vec<Player>,
    /// The side whose view this is, unless it shows everything.
    pub viewer: Option<usize>,
    /// Whether the file holds every side's view. A link and a game that is not over hold only one.
    pub has_all_views: bool,
    /// The numbers of the moments at which the viewer saw something happen, in order. There is at least one.
    pub moments: Vec<usize>,
    pub turns: Vec<TurnStart>,
    pub stopped: Option<Stop>,
}

impl Question for TimelineOf {
    type Answer = Timeline;
    const TOPIC: Topic = Topic::Timeline;

    fn answer(self, session: &mut Session) -> Reply<Timeline> {
        let (history, _) = session.history()?;
        let starts = history.turn_starts().map(|index| &history.steps()[index]);
        Ok(Timeline {
            title: history.title.clone(),
            players: history.players.clone(),
            viewer: history.viewer(),
            has_all_views: session.opened()?.save.history()?.has_all_views(),
            moments: history.steps().iter().map(|step| step.whole_moment).collect(),
            turns: starts
                .map(|own| TurnStart { turn: own.turn(), side: own.side(), moment: own.whole_moment })
                .collect(),
            stopped: history.stopped.clone(),
        })
    }
}

/// Asks for the moments from one number to another, as text for a link.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TurnsLinkOf(pub [usize; 2]);

impl Question for TurnsLinkOf {
    type Answer = String;
    const TOPIC: Topic = Topic::TurnsLink;

    fn answer(self, session: &mut Session) -> Reply<String> {
        let (history, _) = session.history()?;
        let [first, last] = self.0.map(|number| step_at(history, number));
        Ok(history.to_link(first..=last.max(first), session.core.core_rules())?)
    }
}
