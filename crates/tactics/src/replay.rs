//! Plays a plan on the whole board, with none of the search's shortcuts. This gives the chances that are shown.

use crate::line::{Act, Branch, FateTest, Line, Settings, moved_to};
use crate::participants::{Fate, Participants};
use crate::positions::AttackPositions;
use crate::work::Spent;
use crate::{Blow, Step};
use skirmish_game::{Hex, MapUnit, Placed, Scene};
use skirmish_rules::{Notes, Quantity};
use std::rc::Rc;

const WORK_PER_FILTER_STEP: usize = 30;
const WORK_PER_LOOK: usize = 3000;

pub struct Replay {
    pub line: Line,
    pub steps: Vec<Step>,
    pub notes: Notes,
}

/// Asks a question about a unit's board, as some actions leave it in one branch and with `more` changes on top.
fn look<T>(
    participants: &Participants,
    unit: usize,
    (acts, branch): (&[Act], &Branch),
    more: &[(Hex, Option<&MapUnit>)],
    question: impl FnOnce(Scene) -> T,
) -> Result<T, Spent> {
    let movers = || acts.iter().filter(|act| branch.fate(act.unit) != Fate::Stayed);
    let left = movers().map(|act| (participants.home(act.unit), None));
    let targets = participants.targets.iter().map(|&target| (target, participants.home(target)));
    let standing = movers().map(|act| (act.unit, act.via)).chain(targets);
    let forms: Vec<(Hex, Option<Rc<MapUnit>>)> =
        left.chain(standing.map(|(unit, hex)| (hex, participants.form(unit, branch.fate(unit))))).collect();
    let changes: Vec<_> = forms.iter().map(|(hex, form)| (*hex, form.as_deref())).chain(more.iter().copied()).collect();
    let board = participants.board(unit);
    board.budget.renew();
    let answer = question(board.scene().changed(&changes));
    participants.work.spend(WORK_PER_LOOK + WORK_PER_FILTER_STEP * board.budget.spent()).map(|()| answer)
}

fn is_way_open(participants: &Participants, before: &[Act], branch: &Branch, act: Act) -> Result<bool, Spent> {
    if moved_to(before, act.unit).is_some() || act.via == participants.home(act.unit) {
        return Ok(true);
    }
    look(participants, act.unit, (before, branch), &[], |scene| {
        scene.reach(participants.unit(act.unit)).left_on(act.via).is_some()
    })
}

/// Whether the units whose reach the plan can change get where it sends them, if nobody dies.
pub fn are_ways_open(participants: &Participants, acts: &[Act]) -> Result<bool, Spent> {
    let branch = Branch { fates: Vec::new(), spreads: Vec::new() };
    for (done, &act) in acts.iter().enumerate().filter(|(_, act)| participants.is_unsteady(act.unit)) {
        // The search may list a move of an earlier side after those of a later one.
        let is_earlier = |&(place, other): &(usize, &Act)| {
            (participants.phase(other.unit), place) < (participants.phase(act.unit), done)
        };
        let before: Vec<Act> = acts.iter().enumerate().filter(is_earlier).map(|(_, other)| *other).collect();
        if !is_way_open(participants, &before, &branch, act)? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn replay(positions: &mut AttackPositions, acts: &[Act]) -> Result<Replay, Spent> {
    let (participants, mut line, mut steps, mut notes) =
        (positions.fights.participants, Line::start(positions), Vec::new(), Notes::new());
    let mut fighters = acts.iter().map(|act| act.unit).chain(participants.targets.iter().copied());
    let follows_all = positions.is_cut
        || fighters.any(|unit| participants.is_unsteady(unit) || participants.may_inflict(unit, Quantity::Plague));
    for (done, &act) in acts.iter().enumerate() {
        line.branches = bar_ways(positions, &line, &acts[..done], act)?.into();
        let mut step = Step { from: participants.home(act.unit), via: act.via, blow: None };
        if let Some(blow @ (index, weapon)) = act.blow {
            let (position, settings) =
                (positions.all[index], settings(positions, &line, &acts[..=done], index, &mut notes)?);
            let victim = participants.targets[position.target];
            let tells_apart =
                [(act.unit, act.via), (victim, participants.home(victim))].map(|place| -> Option<FateTest> {
                    match follows_all || positions.watchers.contains_key(&place) {
                        true => Some(|fate| fate != Fate::Whole),
                        // A target that advances can gain a zone of control.
                        false if place.0 == victim => Some(|fate| fate == Fate::Grown),
                        false => None,
                    }
                });
            let odds = line.strike(positions, blow, &settings, tells_apart)?;
            line = line.then(positions, Vec::new(), index, &odds);
            let kill_so_far = line.chance_against(position.target);
            step.blow = Some(Blow { target: participants.home(victim), weapon, risk: odds.risk, kill_so_far });
        }
        steps.push(step);
    }
    Ok(Replay { line: Line { acts: acts.to_vec(), ..line }, steps, notes })
}

/// Marks the branches in which a unit cannot make its move, and so stays where it is. A raised corpse can block it, and
/// so can a target that has gained a zone of control by advancing.
fn bar_ways(positions: &AttackPositions, line: &Line, before: &[Act], act: Act) -> Result<Vec<Branch>, Spent> {
    let (participants, mut branches) = (positions.fights.participants, line.branches.to_vec());
    let may_bar = |&(unit, fate): &(usize, Fate)| match fate {
        Fate::Risen(_) => participants.is_actor(unit),
        Fate::Grown => !participants.is_actor(unit) && !participants.unit(unit).has_zoc,
        _ => fate == Fate::Stayed,
    };
    for branch in &mut branches {
        if (participants.is_unsteady(act.unit) || branch.fates.iter().any(may_bar))
            && !is_way_open(participants, before, branch, act)?
        {
            branch.fates.push((act.unit, Fate::Stayed));
        }
    }
    Ok(branches)
}

fn settings(
    positions: &mut AttackPositions,
    line: &Line,
    acts: &[Act],
    position: usize,
    notes: &mut Notes,
) -> Result<Settings, Spent> {
    let (participants, position, mut settings) =
        (positions.fights.participants, positions.all[position], Settings::new());
    for (index, branch) in line.branches.iter().enumerate().filter(|(_, one)| one.fate(position.unit).can_attack()) {
        let attacker = participants.form(position.unit, branch.fate(position.unit)).ok_or(Spent)?;
        for stage in branch.stages(positions, position.target) {
            let victim = positions.fights.victims[position.target].stages[stage].clone();
            let fighters = [Placed { unit: &attacker, hex: position.via }, Placed::at_home(&victim)];
            let more = fighters.map(|fighter| (fighter.hex, Some(fighter.unit)));
            let mut situation =
                look(participants, position.unit, (acts, branch), &more, |scene| scene.situation(fighters))?;
            notes.append(&mut situation.notes);
            notes.extend(participants.board(position.unit).notes_on(&victim));
            settings.push((
                index,
                stage,
                positions.fights.setting((position.unit, &attacker), position.target, stage, situation)?,
            ));
        }
    }
    Ok(settings)
}
