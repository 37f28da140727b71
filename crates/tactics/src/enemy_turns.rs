//! The turns in which enemies can attack a unit before its side plays again.

use crate::participants::{Phase, may_come_near};
use skirmish_game::{Command, MapUnit, Problem, View};
use skirmish_rules::{Notes, TurnStartHealing};
use std::borrow::Cow;

pub struct EnemyTurns {
    /// The turn of each enemy side that may get near the unit.
    pub phases: Vec<Phase<'static>>,
    /// The healing that the unit has had before the first of them, which that phase's board already shows.
    pub first_healings: Vec<TurnStartHealing>,
    /// What could not be modelled of all the healing.
    pub notes: Notes,
}

/// Ends turns until the last enemy side that may get near the unit with this index is to move.
pub fn enemy_turns(mut view: View, target: usize) -> Result<EnemyTurns, Problem> {
    let (playing, MapUnit { side: own, hex: place, .. }) = (view.side_to_move().number, &view.units()[target]);
    let may_attack =
        |unit: &MapUnit| view.are_enemies(unit.side, *own) && !unit.now.petrified && may_come_near(&view, unit, *place);
    let threats: Vec<bool> = view.units().iter().map(|unit| !view.scenario().is_over && may_attack(unit)).collect();
    let is_threat = |side| view.units().iter().zip(&threats).any(|(unit, &is_threat)| is_threat && unit.side == side);
    let mut turns: Vec<bool> = view.later_sides().take_while(|side| side != own).map(is_threat).collect();
    turns.truncate(turns.iter().rposition(|&is_threat| is_threat).map_or(0, |last| last + 1));

    let phase =
        |view: &View, healings| Phase { board: Cow::Owned(view.clone()), side: view.side_to_move().number, healings };
    let (mut phases, mut healings, mut notes) =
        (Vec::from_iter(is_threat(playing).then(|| phase(&view, Vec::new()))), Vec::new(), Notes::new());
    let mut first_healings = Vec::new();
    for is_threat in turns {
        let (next, played) = view.play(&Command::EndTurn)?;
        let healing = Some(played.healing[target].0).filter(|&own| own != TurnStartHealing::default());
        if phases.is_empty() { &mut first_healings } else { &mut healings }.extend(healing);
        let concerned = played.healing.into_iter().enumerate().filter(|&(unit, _)| unit == target || threats[unit]);
        notes.extend(concerned.flat_map(|(_, (_, notes))| notes));
        phases.extend(is_threat.then(|| phase(&next, std::mem::take(&mut healings))));
        view = next;
    }
    Ok(EnemyTurns { phases, first_healings, notes })
}
