//! Plays a plan on the whole board, with none of the search's shortcuts. This gives the chances that are shown.

use crate::line::{Action, Branch, FateTest, Line, Tables, moved_to};
use crate::participants::{Fate, Participants};
use crate::positions::{AttackPositions, WORK_PER_FILTER_STEP};
use crate::work::OutOfWork;
use crate::{PlannedAttack, Step};
use skirmish_game::{Hex, MapUnit, Placed, Scene};
use skirmish_rules::{Notes, Quantity};
use std::rc::Rc;

pub const WORK_PER_QUESTION: usize = 3000;

pub struct Replay {
    pub line: Line,
    pub steps: Vec<Step>,
    pub notes: Notes,
}

/// Asks a question about a unit's board, as some actions leave it in one branch and with `more` changes on top.
fn look_at_board<T>(
    participants: &Participants,
    unit: usize,
    (actions, branch): (&[Action], &Branch),
    more: &[(Hex, Option<&MapUnit>)],
    question: impl FnOnce(Scene) -> T,
) -> Result<T, OutOfWork> {
    let movers = || actions.iter().filter(|action| branch.fate(action.unit) != Fate::Stayed);
    let left = movers().map(|action| (participants.start_hex(action.unit), None));
    let targets = participants.targets.iter().map(|&target| (target, participants.start_hex(target)));
    let standing = movers().map(|action| (action.unit, action.via)).chain(targets);
    let forms: Vec<(Hex, Option<Rc<MapUnit>>)> =
        left.chain(standing.map(|(unit, hex)| (hex, participants.form(unit, branch.fate(unit))))).collect();
    let changes: Vec<_> = forms.iter().map(|(hex, form)| (*hex, form.as_deref())).chain(more.iter().copied()).collect();
    let board = participants.board(unit);
    board.budget.renew();
    let answer = question(board.scene().changed(&changes));
    participants.work.spend(WORK_PER_QUESTION + WORK_PER_FILTER_STEP * board.budget.spent()).map(|()| answer)
}

fn is_way_open(
    participants: &Participants,
    before: &[Action],
    branch: &Branch,
    action: Action,
) -> Result<bool, OutOfWork> {
    if moved_to(before, action.unit).is_some() || action.via == participants.start_hex(action.unit) {
        return Ok(true);
    }
    look_at_board(participants, action.unit, (before, branch), &[], |scene| {
        scene.reach(participants.unit(action.unit)).left_on(action.via).is_some()
    })
}

/// Whether the units whose reach the plan can change get where it sends them, if nobody dies.
pub fn are_ways_open(participants: &Participants, actions: &[Action]) -> Result<bool, OutOfWork> {
    if !participants.lenders.units.is_empty() {
        return Ok(participants.open_moves(actions) == actions.len());
    }
    let branch = Branch { fates: Vec::new(), distributions: Vec::new() };
    for (done, &action) in actions.iter().enumerate().filter(|(_, action)| participants.has_changing_reach(action.unit))
    {
        // The search may list a move of an earlier side after those of a later one.
        let is_earlier = |&(place, other): &(usize, &Action)| {
            (participants.phase(other.unit), place) < (participants.phase(action.unit), done)
        };
        let before: Vec<Action> = actions.iter().enumerate().filter(is_earlier).map(|(_, other)| *other).collect();
        if !is_way_open(participants, &before, &branch, action)? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn replay(positions: &mut AttackPositions, actions: &[Action]) -> Result<Replay, OutOfWork> {
    let (participants, mut line, mut steps, mut notes) =
        (positions.participants, Line::start(positions), Vec::new(), Notes::new());
    let mut fighters = actions.iter().map(|action| action.unit).chain(participants.targets.iter().copied());
    let follows_all = positions.is_cut
        || fighters
            .any(|unit| participants.has_changing_reach(unit) || participants.may_inflict(unit, Quantity::Plague));
    for (done, &action) in actions.iter().enumerate() {
        line.branches = block_moves(positions, &line, &actions[..done], action)?.into();
        let mut step = Step { from: participants.start_hex(action.unit), via: action.via, attack: None, danger: None };
        if let Some(attack @ (index, weapon)) = action.attack {
            let (position, tables) =
                (positions.all[index], tables(positions, &line, &actions[..=done], index, &mut notes)?);
            let defender = participants.targets[position.target];
            let tells_apart = [(action.unit, action.via), (defender, participants.start_hex(defender))].map(
                |place| -> Option<FateTest> {
                    match follows_all || positions.influenced.contains_key(&place) {
                        true => Some(|fate| fate != Fate::Unchanged),
                        // A target that advances can gain a zone of control.
                        false if place.0 == defender => Some(|fate| fate == Fate::Advanced),
                        false => None,
                    }
                },
            );
            let odds = line.strike(positions, attack, &tables, tells_apart)?;
            line = line.then(positions, Vec::new(), index, &odds);
            let kill_so_far = line.chance_against(position.target);
            step.attack =
                Some(PlannedAttack { target: participants.start_hex(defender), weapon, risk: odds.risk, kill_so_far });
        }
        steps.push(step);
    }
    Ok(Replay { line: Line { actions: actions.to_vec(), ..line }, steps, notes })
}

/// Marks the branches in which a unit cannot make its move, and so stays where it is. A raised corpse can block it, and
/// so can a target that has gained a zone of control by advancing.
fn block_moves(
    positions: &AttackPositions,
    line: &Line,
    before: &[Action],
    action: Action,
) -> Result<Vec<Branch>, OutOfWork> {
    let (participants, mut branches) = (positions.participants, line.branches.to_vec());
    let may_block = |&(unit, fate): &(usize, Fate)| match fate {
        Fate::Raised(_) => participants.is_actor(unit),
        Fate::Advanced => !participants.is_actor(unit) && !participants.unit(unit).has_zoc,
        _ => fate == Fate::Stayed,
    };
    for branch in &mut branches {
        if (participants.has_changing_reach(action.unit) || branch.fates.iter().any(may_block))
            && !is_way_open(participants, before, branch, action)?
        {
            branch.fates.push((action.unit, Fate::Stayed));
        }
    }
    Ok(branches)
}

fn tables(
    positions: &mut AttackPositions,
    line: &Line,
    actions: &[Action],
    position: usize,
    notes: &mut Notes,
) -> Result<Tables, OutOfWork> {
    let (participants, position, mut tables) = (positions.participants, positions.all[position], Tables::new());
    for (index, branch) in line.branches.iter().enumerate().filter(|(_, one)| one.fate(position.unit).can_attack()) {
        let attacker = participants.form(position.unit, branch.fate(position.unit)).ok_or(OutOfWork)?;
        for stage in branch.stages(positions, position.target) {
            let defender = positions.fights.defenders[position.target].stages[stage].clone();
            let fighters = [Placed { unit: &attacker, hex: position.via }, Placed::in_place(&defender)];
            let more = fighters.map(|fighter| (fighter.hex, Some(fighter.unit)));
            let mut situation = look_at_board(participants, position.unit, (actions, branch), &more, |scene| {
                scene.situation(fighters)
            })?;
            notes.append(&mut situation.notes);
            notes.extend(participants.board(position.unit).notes_on(&defender));
            tables.push((
                index,
                stage,
                positions.fights.table((position.unit, &attacker), position.target, stage, situation)?,
            ));
        }
    }
    Ok(tables)
}
