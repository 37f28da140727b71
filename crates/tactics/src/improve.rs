//! Improves a line by small changes, each of which raises its chance, or makes it safer or shorter at the same chance.

use crate::line::{Action, Line, TIE};
use crate::moves::Moves;
use crate::positions::AttackPositions;
use crate::replay::are_ways_open;
use crate::work::OutOfWork;

fn is_better(moves: &Moves, new: &Line, old: &Line) -> bool {
    let [value, old_value] = [new, old].map(|line| line.value(moves.positions.participants));
    let gains = [
        (f64::from(new.chance() == 1.0) - f64::from(old.chance() == 1.0), 0.0),
        (value - old_value, old_value * TIE / 10.0),
        (old.deaths - new.deaths, TIE),
        (old.actions.len() as f64 - new.actions.len() as f64, 0.0),
        (old.hp_lost - new.hp_lost, 1e3 * TIE),
    ];
    gains.iter().find(|(gain, tie)| gain.abs() > *tie).is_some_and(|(gain, _)| *gain > 0.0)
}

/// Each copy of these actions that lacks one action, or all those of one unit.
pub fn shorter(actions: &[Action]) -> Vec<Vec<Action>> {
    let without = |place: usize| [&actions[..place], &actions[place + 1..]].concat();
    let without_unit = |action: &Action| actions.iter().filter(|other| other.unit != action.unit).copied().collect();
    (0..actions.len())
        .map(without)
        .chain(actions.iter().filter(|action| action.attack.is_none()).map(without_unit))
        .collect()
}

/// Each copy of these actions that has one moved to another place in the order, two hexes swapped, or an attack
/// replaced or added.
pub fn variants(positions: &AttackPositions, actions: &[Action]) -> Vec<Vec<Action>> {
    let (mut variants, places) = (Vec::new(), || 0..actions.len());
    let mut vary = |change: &dyn Fn(&mut Vec<Action>)| {
        variants.push(actions.to_vec());
        variants.last_mut().map(change);
    };
    let moved = |action: Action, via| {
        let (old, weapon) = action.attack?;
        let position = positions
            .all
            .iter()
            .position(|own| (own.unit, own.via, own.target) == (action.unit, via, positions.all[old].target))?;
        Some(Action { via, attack: Some((position, weapon)), ..action })
    };
    for (one, other) in
        places().flat_map(|one| places().map(move |other| (one, other))).filter(|(one, other)| one != other)
    {
        vary(&|actions| {
            let action = actions.remove(one);
            actions.insert(other, action);
        });
        if let (true, Some(first), Some(second)) =
            (one < other, moved(actions[one], actions[other].via), moved(actions[other], actions[one].via))
        {
            vary(&|actions| (actions[one], actions[other]) = (first, second));
        }
    }
    for (index, position) in positions.all.iter().enumerate() {
        for weapon in 0..positions.participants.unit(position.unit).weapons.len() {
            let new = Action { unit: position.unit, via: position.via, attack: Some((index, weapon)) };
            places().filter(|&place| actions[place] != new).for_each(|place| vary(&|actions| actions[place] = new));
            [0, actions.len()].into_iter().for_each(|place| vary(&|actions| actions.insert(place, new)));
        }
    }
    variants
}

/// Improves a line until no change helps. With `most_attackers`, attacks may be added up to that number. Without it,
/// the line is only shortened.
pub fn improve(moves: &mut Moves, line: &mut Line, most_attackers: Option<usize>) -> Result<(), OutOfWork> {
    let (participants, mut next, mut failures) = (moves.positions.participants, 0, 0);
    loop {
        let mut tries = shorter(&line.actions);
        if most_attackers.is_some() {
            // From other hexes the attacks may need no helpers, so the line is also varied without its plain moves.
            let unaided: Vec<Action> = line.actions.iter().copied().filter(|action| action.attack.is_some()).collect();
            tries.extend(variants(&moves.positions, &line.actions));
            tries.extend(if unaided == line.actions { Vec::new() } else { variants(&moves.positions, &unaided) });
        }
        participants.work.spend(100 * tries.len())?;
        loop {
            if failures >= tries.len() {
                return Ok(());
            }
            (next, failures) = ((next + 1) % tries.len(), failures + 1);
            let actions = &tries[(next + tries.len() - 1) % tries.len()];
            let attacks = actions.iter().filter(|action| action.attack.is_some()).count();
            if most_attackers.is_none_or(|most| attacks <= most)
                && let Some(new) = moves.play(actions)?
                && is_better(moves, &new, line)
                && are_ways_open(participants, actions)?
            {
                (*line, failures) = (new, 0);
                break;
            }
        }
    }
}
