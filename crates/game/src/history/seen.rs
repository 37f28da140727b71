//! A history as one side saw it.

use super::{Action, History, Remark};
use crate::{Game, Hex, Problem, Side};
use skirmish_rules::Quantity;
use std::collections::BTreeSet;

/// The part of a move on which the viewer saw the unit. `whole` is the game after the move, and `seen` is the viewer's
/// view before and after it.
fn seen_part(path: &[Hex], viewer: &Side, whole: &Game, seen: [&Game; 2]) -> Vec<Hex> {
    let (Some(&from), Some(&to)) = (path.first(), path.last()) else { return Vec::new() };
    let mover = whole.unit_on(to);
    // Where a unit that can hide was visible on its way is not worked out, so only its ends are shown.
    let can_hide = mover.is_none_or(|unit| {
        viewer.is_enemy_of(unit.side) && unit.abilities.iter().any(|rule| rule.changes == Quantity::Hiding)
    });
    let is_clear = |hex: &&Hex| !can_hide && whole.map().index(**hex).is_some_and(|hex| !viewer.is_fogged(hex));
    let start = path.iter().skip(1).take_while(is_clear).count() + 1;
    let end = path.iter().rev().skip(1).take_while(is_clear).count() + 1;
    match [seen[0].unit_on(from).is_some(), seen[1].unit_on(to).is_some()] {
        [true, true] if can_hide && from != to => vec![from, to],
        [true, true] => path.iter().filter(|hex| [from, to].contains(hex) || is_clear(hex)).copied().collect(),
        [true, false] => path[..start].to_vec(),
        [false, true] => path[path.len() - end..].to_vec(),
        [false, false] => Vec::new(),
    }
}

fn seen_action(action: &Action, viewer: &Side, whole: &Game, seen: [&Game; 2]) -> Action {
    let is_seen = match action {
        Action::Move { path, interruption } => {
            let (is_ours, path) = (whole.playing == viewer.number, seen_part(path, viewer, whole, seen));
            let interruption = interruption.filter(|_| is_ours);
            return if path.is_empty() { Action::Other } else { Action::Move { path, interruption } };
        }
        Action::Recruit(hex) | Action::Recall(hex) => seen[1].unit_on(*hex).is_some(),
        Action::Dismiss(_) => whole.playing == viewer.number,
        Action::Fight(fight) => fight.hexes.iter().all(|&hex| seen[0].unit_on(hex).is_some()),
        Action::TurnBegins | Action::Surrender(_) | Action::Other | Action::End { .. } => true,
    };
    if is_seen { action.clone() } else { Action::Other }
}

impl History {
    /// Blanks the faction of each side of which no unit appears. The game keeps a random choice secret till then.
    pub fn forget_unseen_factions(&mut self) {
        let first = self.copies.iter().take(1).flat_map(|game| &game.units);
        let units = first.chain(self.steps.iter().flat_map(|step| &step.delta.placed));
        let seen: BTreeSet<usize> = units.map(|unit| unit.side).collect();
        self.players.iter_mut().filter(|own| !seen.contains(&own.side)).for_each(|own| own.faction.clear());
    }

    /// The history with only what a side saw and read. Steps of which it saw nothing are left out.
    pub fn seen_by(&self, side: usize) -> Result<Self, Problem> {
        if let Some(viewer) = self.viewer {
            return if viewer == side { Ok(self.clone()) } else { Err(Problem::OnlyViewOf(viewer)) };
        }
        let (title, players, stopped) = (self.title.clone(), self.players.clone(), self.stopped.clone());
        let mut seen = Self { title, players, stopped, viewer: Some(side), ..Self::default() };
        let is_read = |remark: &&Remark| remark.readers.as_ref().is_none_or(|readers| readers.contains(&side));
        let mut remarks = self.remarks.iter().filter(is_read).peekable();
        for (step, whole) in self.games_from(0) {
            let after = whole.seen_by(side)?;
            let views = [seen.last.as_ref().unwrap_or(&after), &after];
            let action = seen_action(&step.action, &after.sides[side - 1], &whole, views);
            seen.push_as(step.whole_moment, action, &after)?;
            while let Some(remark) = remarks.next_if(|remark| remark.moment <= step.whole_moment) {
                seen.remark(remark.clone())?;
            }
        }
        Ok(seen)
    }
}
