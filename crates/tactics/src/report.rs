//! Divides the allowed work among the steps of a search, and puts its answer together.

use crate::improve::{improve, shorter};
use crate::line::{Action, Line, TIE};
use crate::moves::Moves;
use crate::participants::Participants;
use crate::positions::AttackPositions;
use crate::replay::{Replay, replay};
use crate::safety::weigh_danger;
use crate::search::Search;
use crate::work::{MILLISECOND, OutOfWork};
use crate::{Fewer, Plan};
use skirmish_game::{Placed, Problem};
use skirmish_rules::Note;

/// The work that finding a first plan and replaying the last may take, whatever the effort. Only a forged board comes
/// near it.
const SPARE_WORK: u64 = 500 * MILLISECOND;
const WORK_TO_SHORTEN: u64 = 5 * MILLISECOND;
/// If a replay's chance differs from the search's by more than this, it has met something that the search leaves out.
const AGREEMENT: f64 = 1e-10;

struct Found {
    replay: Replay,
    is_exact: bool,
}

/// Sets a search up, and returns it with the work that it may do.
fn prepare<'a>(participants: &'a Participants<'a>) -> Result<(Search<'a>, u64), Problem> {
    let effort = u64::from(participants.request.effort.work) * MILLISECOND;
    participants.cache.trim();
    participants.work.allow(2 * effort + SPARE_WORK);
    let search = Moves::new(AttackPositions::new(participants)).and_then(Search::new);
    Ok((search.map_err(|OutOfWork| Problem::TooManyAttacks)?, effort))
}

/// The chance of the best plan found, for a caller that needs nothing else of it.
pub fn best_chance(participants: &Participants) -> Result<f64, Problem> {
    let (mut search, effort) = prepare(participants)?;
    search.run(search.moves.positions.attackers.len(), effort);
    Ok(search.best.chance())
}

pub fn best_plan(participants: &Participants) -> Result<Plan, Problem> {
    let (mut search, effort) = prepare(participants)?;
    let most = participants.request.most_attackers.unwrap_or(usize::MAX).min(search.moves.positions.attackers.len());
    // The comparison counts attacks, so it would mislead where one unit can attack twice.
    let compares =
        participants.request.effort.compares && search.moves.positions.all.iter().all(|position| position.earlier == 0);
    let mut find =
        |most, effort, improves| find(&mut search, most, effort, improves).map_err(|OutOfWork| Problem::FightTooLarge);
    let mut best = find(most, effort, participants.request.effort.improves)?;

    let (count, mut fewer) = (if compares { best.replay.line.attacks() } else { 0 }, Vec::new());
    for attackers in 1..count {
        let Found { replay: Replay { line, .. }, is_exact } = find(attackers, effort / count as u64, false)?;
        if line.value(participants) >= best.replay.line.value(participants) {
            let found = find(attackers, effort / count as u64, participants.request.effort.improves)?;
            if found.replay.line.value(participants) >= best.replay.line.value(participants) {
                best.replay = found.replay;
                break;
            }
        }
        fewer.push(Fewer { attackers, chance: line.chance(), expected_kills: line.expected_kills(), exact: is_exact });
    }

    let best_value = best.replay.line.value(participants);
    if participants.request.effort.weighs_danger {
        weigh_danger(&mut search.moves, &mut best.replay);
    }

    let (Found { replay: Replay { line, steps, mut notes }, is_exact }, positions) = (best, &search.moves.positions);
    fewer.truncate(line.attacks().saturating_sub(1));
    let movers = || positions.attackers.iter().copied().chain(line.actions.iter().map(|action| action.unit));
    notes.extend(
        movers()
            .chain(participants.targets.iter().copied())
            .flat_map(|unit| participants.board(unit).notes_on(participants.unit(unit))),
    );
    // What is left out of a unit's reach or of an attack might allow a better plan than this one.
    notes.extend(participants.actors().flat_map(|unit| participants.board(unit).reach(unit).notes.iter().cloned()));
    for position in positions.all.iter().filter(|position| position.earlier == 0) {
        let (board, target) = (participants.board(position.unit), participants.targets[position.target]);
        let fighters = [
            Placed { unit: participants.unit(position.unit), hex: position.via },
            Placed::in_place(&board.units()[target]),
        ];
        board.budget.renew();
        notes.append(&mut board.situation(fighters).notes);
    }
    // An event that runs before the last strike can decide the kill, so a plan repeats its note.
    let deciding = participants.phases[0]
        .board
        .scenario()
        .events
        .iter()
        .filter(|event| event.is_general && !event.runs_after_strikes());
    notes.extend(deciding.filter(|_| !positions.all.is_empty()).map(|event| event.note()));
    // A unit of an unknown type has no known weapons or moves, and so is never among the attackers.
    let unknown = participants.actors().map(|unit| participants.unit(unit)).filter(|map_unit| !map_unit.is_known());
    notes.extend(unknown.map(|map_unit| Note::UnknownType(map_unit.type_name().to_owned())));
    notes.extend(positions.fights.has_refused.then_some(Note::TooMuchWork));
    Ok(Plan {
        steps,
        chance: line.chance(),
        chances: (0..participants.targets.len()).map(|target| line.chance_against(target)).collect(),
        expected_kills: line.expected_kills(),
        exact: is_exact || line.chance() == 1.0,
        given_up: Some(best_value - line.value(participants)).filter(|&loss| loss > TIE).unwrap_or(0.0),
        fewer,
        notes,
    })
}

fn find(search: &mut Search, most_attackers: usize, effort: u64, improves: bool) -> Result<Found, OutOfWork> {
    let participants = search.participants;
    let is_finished = search.run(most_attackers, effort);
    let promised = search.best.value(participants);

    let (moves, mut actions) = (&mut search.moves, search.best.actions.clone());
    actions.sort_by_key(|action| participants.phase(action.unit));
    participants.work.allow(SPARE_WORK);
    let mut line = moves.play(&actions)?.unwrap_or(Line { actions, ..search.best.clone() });
    participants.work.allow(WORK_TO_SHORTEN);
    // Running out of work is no error here or below: the best line so far stands.
    let _ = improve(moves, &mut line, None);
    if (improves || !is_finished) && promised > 0.0 {
        participants.work.allow(effort / 2);
        let _ = improve(moves, &mut line, Some(most_attackers));
    }

    participants.work.allow(2 * SPARE_WORK);
    let mut played = replay(&mut moves.positions, &line.actions)?;
    if played.line.value(participants) < line.value(participants) - AGREEMENT {
        let _ = move_first(moves, &mut played);
    }
    if played.line.value(participants) == 0.0 {
        played = replay(&mut moves.positions, &[])?;
    }
    let agrees = (played.line.value(participants) - promised).abs() <= AGREEMENT;
    Ok(Found {
        replay: played,
        is_exact: is_finished && agrees && participants.is_complete.get() && !moves.positions.is_cut,
    })
}

/// Tries making all the moves before the first fight, for a plan in which a fight can block a later move.
fn move_first(moves: &mut Moves, best: &mut Replay) -> Result<(), OutOfWork> {
    let (participants, actions) = (moves.positions.participants, &best.line.actions);
    let is_move = |&(done, action): &(usize, &Action)| {
        action.via != participants.start_hex(action.unit)
            && actions[..done].iter().all(|earlier| earlier.unit != action.unit)
    };
    let approaches = actions.iter().enumerate().filter(is_move).map(|(_, action)| Action { attack: None, ..*action });
    let mut hoisted: Vec<Action> =
        approaches.chain(actions.iter().copied().filter(|action| action.attack.is_some())).collect();
    hoisted.sort_by_key(|action| participants.phase(action.unit));
    let (mut tries, mut to_match) = (vec![hoisted], best.line.value(participants) + 2.0 * AGREEMENT);
    while let Some(actions) = tries.pop() {
        if moves.play(&actions)?.is_none() || !super::replay::are_ways_open(participants, &actions)? {
            continue;
        }
        let played = replay(&mut moves.positions, &actions)?;
        if played.line.value(participants) >= to_match {
            (tries, to_match) = (shorter(&actions), to_match.max(played.line.value(participants) - AGREEMENT / 100.0));
            *best = played;
        }
    }
    Ok(())
}
