//! The best plan to kill a unit in one turn: ours against an enemy, or the enemies' against one of ours.
//!
//! `cast` says who can go where. `posts` finds, for each hex to attack from, which other units can change that fight
//! and every situation that they can make of it. `fights` turns a situation into a table. A `line` is a plan so far
//! with the chance of each state of the targets, `moves` lists what can follow one, and `search` tries those that
//! `bound` and `fixed` cannot rule out. `tidy` picks among equals, and `replay` plays the winner on the whole board.

mod bound;
mod cast;
mod fights;
mod fingerprint;
mod fixed;
mod line;
mod memory;
mod menus;
mod moves;
mod plan;
mod posts;
mod replay;
mod report;
mod room;
mod search;
mod tidy;
mod victim;
mod work;

pub(crate) use memory::Memory;
pub use plan::{Blow, Effort, Fewer, Goal, MAX_TARGETS, Plan, Step, Wishes};

use crate::turn::Care;
use crate::{Board, Hex, Problem};
use cast::{Cast, Phase};
use std::borrow::Cow;

impl Board {
    /// The best plan of the side to move, with the moves and attacks that it has left.
    pub fn kill(&self, wishes: &Wishes) -> Result<Plan, Problem> {
        let Wishes { targets, held_back, finisher, .. } = wishes;
        let is_repeated = |(place, hex)| targets[..place].contains(hex);
        if !(1..=MAX_TARGETS).contains(&targets.len()) || targets.iter().enumerate().any(is_repeated) {
            return Err(Problem::BadTargets);
        } else if wishes.leader_risk.is_some_and(|risk| !(0.0..=1.0).contains(&risk)) {
            return Err(Problem::BadRisk);
        }
        for &hex in targets {
            if !self.world.are_enemies(self.world.playing, self.pieces[self.find(hex)?].side) {
                return Err(Problem::NoTarget(hex));
            }
        }
        held_back.iter().chain(finisher).try_for_each(|&hex| self.find_ours(hex).map(drop))?;
        let phases = [Phase { board: Cow::Borrowed(self), side: self.world.playing, cares: Vec::new() }];
        report::best_plan(&Cast::new(&phases, wishes, &self.memory))
    }

    /// The best plan of the enemies in sight against a unit of the side to move, if that side ends its turn now. For a
    /// unit of a viewer that is not to move, the present turn is played on first.
    /// `standing_on` may be any free hex, in the unit's reach or not.
    pub fn danger(&self, hex: Hex, standing_on: Option<Hex>, effort: Effort) -> Result<Plan, Problem> {
        let (index, place) = (self.find(hex)?, standing_on.unwrap_or(hex));
        if ![self.world.playing, self.world.viewer].contains(&self.pieces[index].side) {
            return Err(Problem::NotOurs(hex));
        }
        if place != hex && !self.is_free(place) {
            return Err(Problem::NotFree(place));
        }
        let phases = self.put(index, place, self.pieces[index].moves).enemy_turns(index);
        if phases.is_empty() {
            let notes = self.pieces[index].notes.clone();
            return Ok(Plan { chances: vec![0.0], exact: true, notes, ..Plan::default() });
        }
        report::best_plan(&Cast::new(&phases, &Wishes::against(place, effort), &self.memory))
    }

    /// The turn of each enemy side that may get near the target.
    fn enemy_turns(mut self, target: usize) -> Vec<Phase<'static>> {
        let (playing, own, place) = (self.world.playing, self.pieces[target].side, self.pieces[target].hex);
        let is_threat = |side| {
            let mut pieces = self.pieces.iter().filter(|piece| piece.side == side && !piece.is_petrified);
            !self.world.is_over
                && self.world.are_enemies(side, own)
                && pieces.any(|piece| cast::may_come_near(&self, piece, place))
        };
        let sides: Vec<_> = self.sides_before(own).map(|side| (side, is_threat(side))).collect();
        let needed = sides.iter().rposition(|&(_, is_threat)| is_threat).map_or(0, |last| last + 1);
        let now =
            is_threat(playing).then(|| Phase { board: Cow::Owned(self.clone()), side: playing, cares: Vec::new() });
        let (mut phases, mut cares, mut ended) = (Vec::from_iter(now), Vec::new(), playing);
        for &(side, is_threat) in &sides[..needed] {
            let care = self.pass(std::mem::replace(&mut ended, side), side)[target];
            cares.extend(Some(care).filter(|&care| care != Care::default() && !phases.is_empty()));
            if is_threat {
                phases.push(Phase { board: Cow::Owned(self.clone()), side, cares: std::mem::take(&mut cares) });
            }
        }
        phases
    }
}
