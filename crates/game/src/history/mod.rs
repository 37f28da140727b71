//! A game from its first turn to its last, step by step.
//!
//! A *moment* is the index of a step, and stands for the game as that step leaves it.

mod action;
mod delta;
mod figures;
mod link;
mod seen;

pub use action::{Action, Blow, Fight};
pub use figures::{Life, Standing};

use crate::{Game, Hex, MapUnit, Problem, View};
use delta::Delta;
use serde::{Deserialize, Serialize};
use skirmish_text::Message;

/// A whole game is kept for one step in so many. Any other is worked out from the last that was kept.
const STEPS_PER_COPY: usize = 64;
/// The most bytes that a history may take. A game of 200 turns and nine sides takes about half as many.
const MAX_MEMORY: usize = 160 << 20;

#[derive(Clone)]
pub struct Step {
    pub action: Action,
    /// The same moment in the history that shows everything. One side's history leaves out what it did not see.
    pub whole_moment: usize,
    delta: Delta,
}

impl Step {
    pub fn turn(&self) -> i32 {
        self.delta.turn
    }

    /// The number of the side to move.
    pub fn side(&self) -> usize {
        self.delta.playing
    }
}

/// Who plays a side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    pub side: usize,
    pub name: String,
    pub faction: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RemarkKind {
    Chat,
    /// The text is a label on this hex. An empty one removes the label.
    Label(Hex),
    /// All labels are removed.
    NoLabels,
}

/// Something that a person wrote during the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    /// The last moment before it.
    pub moment: usize,
    pub speaker: String,
    /// The speaker's side. An observer has none.
    pub side: Option<usize>,
    pub text: String,
    /// The sides that could read it, unless all could.
    pub readers: Option<Vec<usize>>,
}

/// Where and why a record could not be followed further.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub turn: i32,
    pub side: usize,
    pub reason: Message,
    /// Whether a unit type is missing, which an add-on might supply.
    pub lacks_type: bool,
}

#[derive(Clone, Default)]
pub struct History {
    /// The scenario's name.
    pub title: String,
    /// The sides that the game lists for its players. A scenario can hide others, such as one that holds statues.
    pub players: Vec<Player>,
    pub stopped: Option<Stop>,
    remarks: Vec<Remark>,
    steps: Vec<Step>,
    copies: Vec<Game>,
    last: Option<Game>,
    /// The side whose view this is, unless it shows everything.
    viewer: Option<usize>,
    memory: usize,
}

impl History {
    fn make_room(&mut self, bytes: usize) -> Result<(), Problem> {
        self.memory = self.memory.saturating_add(bytes);
        if self.memory > MAX_MEMORY { Err(Problem::HistoryTooLarge) } else { Ok(()) }
    }

    /// Adds a step that has led to this game. [`Action::Other`] is left out if it has changed nothing on the board.
    pub fn push(&mut self, action: Action, game: &Game) -> Result<(), Problem> {
        self.push_as(self.steps.len(), action, game)
    }

    fn push_as(&mut self, whole_moment: usize, action: Action, game: &Game) -> Result<(), Problem> {
        let before = self.last.as_ref().unwrap_or(game);
        let (delta, is_copied) = (Delta::between(before, game), self.steps.len().is_multiple_of(STEPS_PER_COPY));
        if action == Action::Other && !delta.is_visible() && !self.steps.is_empty() {
            return Ok(());
        }
        let copy = size_of::<MapUnit>() * game.units.len() + (200 + 2 * game.map().area()) * game.sides.len();
        self.make_room(2 * size_of::<Step>() + action.memory() + delta.memory(before) + usize::from(is_copied) * copy)?;
        let last = self.last.get_or_insert_with(|| game.clone());
        delta.apply(last);
        self.copies.extend(is_copied.then(|| last.clone()));
        self.steps.push(Step { action, whole_moment, delta });
        Ok(())
    }

    /// Adds a remark after the last step.
    pub fn remark(&mut self, remark: Remark) -> Result<(), Problem> {
        self.make_room(2 * size_of::<Remark>() + remark.speaker.len() + remark.text.len())?;
        self.remarks.push(Remark { moment: self.steps.len().saturating_sub(1), ..remark });
        Ok(())
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// The side whose view this is, unless it shows everything.
    pub fn viewer(&self) -> Option<usize> {
        self.viewer
    }

    /// Whether it holds all that each side saw. One that comes from a link holds only the view that was shared.
    pub fn has_all_views(&self) -> bool {
        self.last.as_ref().is_some_and(|game| game.viewer.is_none())
    }

    /// The moments at which a side's turn begins.
    pub fn turn_starts(&self) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(|&moment| self.steps[moment].action == Action::TurnBegins)
    }

    /// Each fight, with its step.
    pub fn fights(&self) -> impl Iterator<Item = (&Step, &Fight)> {
        self.steps
            .iter()
            .filter_map(|step| if let Action::Fight(own) = &step.action { Some((step, own)) } else { None })
    }

    pub fn game_at(&self, moment: usize) -> Option<Game> {
        let copied = moment / STEPS_PER_COPY;
        let mut game = self.copies.get(copied)?.clone();
        self.steps.get(copied * STEPS_PER_COPY + 1..moment + 1)?.iter().for_each(|step| step.delta.apply(&mut game));
        Some(game)
    }

    /// Each step from a moment on, with the game that it leaves.
    fn games_from(&self, moment: usize) -> impl Iterator<Item = (&Step, Game)> {
        let mut game = self.game_at(moment);
        self.steps.iter().enumerate().skip(moment).map_while(move |(index, step)| {
            let game = game.as_mut()?;
            if index > moment {
                step.delta.apply(game);
            }
            Some((step, game.clone()))
        })
    }

    /// What a side sees of one of this history's games. Without a side, it is all that the history holds.
    pub fn view_of(&self, game: &Game, side: Option<usize>) -> Result<View, Problem> {
        match (self.viewer, side) {
            (Some(viewer), Some(side)) if side != viewer => Err(Problem::OnlyViewOf(viewer)),
            (None, Some(side)) => game.view(side),
            _ if game.viewer.is_some() => Ok(View::of(game.clone()).with_general_events()),
            _ => Ok(View::of(game.uncovered()).with_general_events()),
        }
    }
}
