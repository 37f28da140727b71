//! Improves a line by small changes, each of which raises its chance, or makes it safer or shorter at the same chance.

use crate::line::{Act, Line, TIE};
use crate::moves::Moves;
use crate::positions::AttackPositions;
use crate::replay::are_ways_open;
use crate::work::Spent;

fn is_better(moves: &Moves, new: &Line, old: &Line) -> bool {
    let [value, old_value] = [new, old].map(|line| line.value(moves.positions.fights.participants));
    let gains = [
        (f64::from(new.chance() == 1.0) - f64::from(old.chance() == 1.0), 0.0),
        (value - old_value, old_value * TIE / 10.0),
        (old.deaths - new.deaths, TIE),
        (old.acts.len() as f64 - new.acts.len() as f64, 0.0),
        (old.hp_lost - new.hp_lost, 1e3 * TIE),
    ];
    gains.iter().find(|(gain, tie)| gain.abs() > *tie).is_some_and(|(gain, _)| *gain > 0.0)
}

/// Each copy of these actions that lacks one action, or all those of one unit.
pub fn shorter(acts: &[Act]) -> Vec<Vec<Act>> {
    let without = |place: usize| [&acts[..place], &acts[place + 1..]].concat();
    let without_unit = |act: &Act| acts.iter().filter(|other| other.unit != act.unit).copied().collect();
    (0..acts.len()).map(without).chain(acts.iter().filter(|act| act.blow.is_none()).map(without_unit)).collect()
}

/// Each copy of these actions that has one moved to another place in the order, two hexes swapped, or an attack
/// replaced or added.
fn variants(positions: &AttackPositions, acts: &[Act]) -> Vec<Vec<Act>> {
    let (mut variants, places) = (Vec::new(), || 0..acts.len());
    let mut vary = |change: &dyn Fn(&mut Vec<Act>)| {
        variants.push(acts.to_vec());
        variants.last_mut().map(change);
    };
    let moved = |act: Act, via| {
        let (old, weapon) = act.blow?;
        let position = positions
            .all
            .iter()
            .position(|own| (own.unit, own.via, own.target) == (act.unit, via, positions.all[old].target))?;
        Some(Act { via, blow: Some((position, weapon)), ..act })
    };
    for (one, other) in
        places().flat_map(|one| places().map(move |other| (one, other))).filter(|(one, other)| one != other)
    {
        vary(&|acts| {
            let act = acts.remove(one);
            acts.insert(other, act);
        });
        if let (true, Some(first), Some(second)) =
            (one < other, moved(acts[one], acts[other].via), moved(acts[other], acts[one].via))
        {
            vary(&|acts| (acts[one], acts[other]) = (first, second));
        }
    }
    for (index, position) in positions.all.iter().enumerate() {
        for weapon in 0..positions.fights.participants.unit(position.unit).weapons.len() {
            let new = Act { unit: position.unit, via: position.via, blow: Some((index, weapon)) };
            places().filter(|&place| acts[place] != new).for_each(|place| vary(&|acts| acts[place] = new));
            [0, acts.len()].into_iter().for_each(|place| vary(&|acts| acts.insert(place, new)));
        }
    }
    variants
}

/// Improves a line until no change helps. With `most_attackers`, attacks may be added up to that number. Without it,
/// the line is only shortened.
pub fn tidy(moves: &mut Moves, line: &mut Line, most_attackers: Option<usize>) -> Result<(), Spent> {
    let (participants, mut next, mut failures) = (moves.positions.fights.participants, 0, 0);
    loop {
        let mut tries = shorter(&line.acts);
        if most_attackers.is_some() {
            // From other hexes the attacks may need no helpers, so the line is also varied without its plain moves.
            let unaided: Vec<Act> = line.acts.iter().copied().filter(|act| act.blow.is_some()).collect();
            tries.extend(variants(&moves.positions, &line.acts));
            tries.extend(if unaided == line.acts { Vec::new() } else { variants(&moves.positions, &unaided) });
        }
        participants.work.spend(100 * tries.len())?;
        loop {
            if failures >= tries.len() {
                return Ok(());
            }
            (next, failures) = ((next + 1) % tries.len(), failures + 1);
            let acts = &tries[(next + tries.len() - 1) % tries.len()];
            let attacks = acts.iter().filter(|act| act.blow.is_some()).count();
            if most_attackers.is_none_or(|most| attacks <= most)
                && let Some(new) = moves.play(acts)?
                && is_better(moves, &new, line)
                && are_ways_open(participants, acts)?
            {
                (*line, failures) = (new, 0);
                break;
            }
        }
    }
}
