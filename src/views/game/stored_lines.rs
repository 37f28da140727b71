//! Keeps the lines and the limits of the last few positions, so that they are there after a reload.

use super::context::GameContext;
use super::limits::Limits;
use super::play::{Lines, PlayAction};
use crate::browser;
use serde::{Deserialize, Serialize};
use skirmish_session::{Command, Hex};
use skirmish_text::message;

const STORAGE_KEY: &str = "skirmish:lines:1";
const MOST_POSITIONS: usize = 10;
/// So many units are enough to tell one position from another.
const MOST_UNITS: usize = 200;

/// What tells the position that some lines start from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Start {
    turn: i32,
    playing: usize,
    viewer: usize,
    gold: Option<i32>,
    /// Each unit's hex and type, and then its HP, XP and moves.
    units: Vec<(Hex, String, [i32; 3])>,
}

impl Start {
    fn of(GameContext { position, overview, .. }: &GameContext) -> Self {
        let units = position.tokens.iter().take(MOST_UNITS);
        Self {
            turn: position.turn,
            playing: position.playing,
            viewer: overview.viewer,
            gold: position.standing.map(|standing| standing.gold),
            units: units.map(|own| (own.hex, own.type_id.clone(), [own.hp[0], own.xp[0], own.moves[0]])).collect(),
        }
    }
}

/// The lines from one position. Their points are numbered in order, with 0 for that position.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredLines {
    start: Start,
    /// For each later point, the number of the one before it and the commands that lead on from there.
    changes: Vec<(usize, Vec<Command>)>,
    now: usize,
    /// The limits at the point in view.
    #[serde(default)]
    limits: Limits,
}

fn read() -> Vec<StoredLines> {
    browser::stored(browser::storage(), STORAGE_KEY).unwrap_or_default()
}

/// Replaces what is stored for a position. Returns whether the browser took it.
fn write(start: &Start, lines: Option<StoredLines>) -> bool {
    let others = read().into_iter().filter(|own| own.start != *start);
    let all: Vec<StoredLines> = lines.into_iter().chain(others).take(MOST_POSITIONS).collect();
    match all.is_empty() {
        true => browser::storage().is_some_and(|storage| storage.remove_item(STORAGE_KEY).is_ok()),
        false => browser::store(browser::storage(), STORAGE_KEY, &all),
    }
}

impl StoredLines {
    /// The lines that were tried from this position before.
    pub fn find(start: &GameContext) -> Option<Self> {
        let start = Start::of(start);
        read().into_iter().find(|own| own.start == start)
    }

    /// Stores a board's lines in place of its earlier ones. Returns whether they will be there after a reload.
    pub fn keep(lines: &Lines, now: usize, limits: Limits) -> bool {
        let (start, points) = (Start::of(&lines[0].context), Vec::from_iter(lines.points()));
        let number = |point: usize| points.partition_point(|&own| own < point);
        let change = |&point: &usize| Some((number(lines.parent(point)?), lines.change(point).to_vec()));
        let changes: Vec<_> = points.iter().filter_map(change).collect();
        let has_any = !changes.is_empty() || limits != Limits::default();
        write(&start, has_any.then(|| Self { start: start.clone(), changes, now: number(now), limits }))
    }

    pub fn forget(&self) {
        write(&self.start, None);
    }

    pub fn put_back(&self) {
        write(&self.start, Some(self.clone()));
    }

    /// Plays the lines again. Gives the action that puts them on the board.
    pub async fn restore(&self, start: GameContext, stays_at_start: bool) -> PlayAction {
        let (mut lines, mut points) = (Lines::new(start.into()), vec![Some(0)]);
        for (number, commands) in &self.changes {
            let point = match points.get(*number).copied().flatten() {
                Some(parent) => {
                    let after = lines[parent].context.after(commands).await;
                    after.ok().map(|after| lines.add(parent, after.into()))
                }
                None => None,
            };
            points.push(point);
        }
        let notice = points.contains(&None).then(|| message!("Some of your earlier lines could not be played again."));
        let now = points.get(self.now).copied().flatten().filter(|&now| now == 0 || !stays_at_start);
        let (now, limits) = now.map(|now| (now, self.limits.clone())).unwrap_or_default();
        PlayAction::Restored { lines: lines.into(), now, limits, notice }
    }
}
