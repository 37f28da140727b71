//! Among plans with the same chance, prefers the one whose attackers are in the least danger afterwards.

use crate::FightCache;
use crate::aftermath::danger_after;
use crate::improve::{shorter, variants};
use crate::line::{Action, Line, TIE};
use crate::moves::Moves;
use crate::participants::Participants;
use crate::replay::{Replay, are_ways_open, replay};
use crate::work::MILLISECOND;

/// No further plan is tried once this much work has gone into trying others.
const WORK_TO_COMPARE: u64 = 20 * MILLISECOND;
/// The most work for the dangers of one plan. Only a forged board comes near it.
const MAX_WORK: u64 = 1000 * MILLISECOND;
/// The dangers are estimates, so a smaller gain than this is no reason to change a plan.
const LEAST_GAIN: f64 = 0.005;
/// An attacker counts as this much danger besides its own, since a plan that does without it is better.
const COST_OF_AN_ATTACKER: f64 = 2.0 * LEAST_GAIN;
/// All chances above this count as equal, as they read alike in the page. Only a certain kill is better.
const ALL_BUT_CERTAIN: f64 = 0.999;
/// How many other units' deaths weigh as much as one that loses the game.
const WEIGHT_OF_DEFEAT: f64 = 100.0;

/// Each attacker's index, with its danger.
type Dangers = Vec<(usize, f64)>;

fn weight(participants: &Participants, &(unit, danger): &(usize, f64)) -> f64 {
    danger * if participants.board(unit).must_survive(participants.unit(unit)) { WEIGHT_OF_DEFEAT } else { 1.0 }
}

fn total(participants: &Participants, dangers: &Dangers) -> f64 {
    dangers.iter().map(|own| weight(participants, own) + COST_OF_AN_ATTACKER).sum()
}

/// The dangers of a line's attackers, unless their total reaches `limit` or one cannot be worked out.
fn dangers_below(moves: &mut Moves, line: &Line, limit: f64, cache: &FightCache) -> Option<Dangers> {
    let mut dangers = Dangers::new();
    for (place, action) in line.actions.iter().enumerate().rev().filter(|(_, action)| action.attack.is_some()) {
        if dangers.iter().all(|own| own.0 != action.unit) {
            dangers.push((action.unit, danger_after(moves, line, place, cache)?));
            (total(moves.positions.participants, &dangers) < limit).then_some(())?;
        }
    }
    Some(dangers)
}

/// The plans that differ from one in an attacker or its hex. Shorter ones come first, and those with another attacker
/// last. Otherwise a plan comes the sooner, the more danger there is on the hexes that it gives up.
fn alternatives(moves: &Moves, actions: &[Action], dangers: &Dangers) -> Vec<Vec<Action>> {
    let mut ranked = Vec::new();
    for other in variants(&moves.positions, actions).into_iter().filter(|other| other.len() == actions.len()) {
        let has_left = |old: &&Action| other.iter().all(|new| (new.unit, new.via) != (old.unit, old.via));
        let left = actions.iter().filter(has_left).flat_map(|old| dangers.iter().filter(|own| own.0 == old.unit));
        let at_stake: f64 = left.map(|own| weight(moves.positions.participants, own)).sum();
        let has_newcomer = other.iter().any(|new| actions.iter().all(|old| old.unit != new.unit));
        let attacks = |actions: &[Action]| actions.iter().filter(|action| action.attack.is_some()).count();
        if at_stake > LEAST_GAIN && attacks(&other) == attacks(actions) && moves.are_possible(&other) {
            ranked.push((has_newcomer, at_stake, other));
        }
    }
    ranked.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
    shorter(actions).into_iter().chain(ranked.into_iter().map(|(.., actions)| actions)).collect()
}

/// The plan with these actions and its dangers, if it kills as surely as `best` and its total danger is below `limit`.
fn safer(
    moves: &mut Moves,
    actions: &[Action],
    (best, limit): (&Line, f64),
    cache: &FightCache,
) -> Option<(Replay, Dangers)> {
    let participants = moves.positions.participants;
    let is_as_sure = |line: &Line| {
        let is_equal = line.value(participants) >= best.value(participants) * (1.0 - TIE / 10.0);
        (is_equal || line.chance() > ALL_BUT_CERTAIN) && (line.chance() == 1.0 || best.chance() < 1.0)
    };
    let line = moves.play(actions).ok()?.filter(is_as_sure)?;
    are_ways_open(participants, actions).ok()?.then_some(())?;
    let dangers = dangers_below(moves, &line, limit, cache)?;
    Some((replay(&mut moves.positions, actions).ok().filter(|played| is_as_sure(&played.line))?, dangers))
}

/// Changes a plan for safer ones with the same chance while it finds any, and gives its attacks their dangers.
pub fn weigh_danger(moves: &mut Moves, best: &mut Replay) {
    let (participants, cache) = (moves.positions.participants, FightCache::default());
    participants.work.allow(MAX_WORK);
    let Some(mut dangers) = dangers_below(moves, &best.line, f64::INFINITY, &cache) else { return };
    let end = participants.work.spent() + WORK_TO_COMPARE;
    while dangers.iter().any(|own| weight(participants, own) > LEAST_GAIN) {
        let limit = total(participants, &dangers) - LEAST_GAIN;
        let others = alternatives(moves, &best.line.actions, &dangers);
        let mut others = others.iter().take_while(|_| participants.work.spent() < end);
        let Some(found) = others.find_map(|actions| safer(moves, actions, (&best.line, limit), &cache)) else { break };
        (*best, dangers) = found;
    }
    for (step, action) in best.steps.iter_mut().zip(&best.line.actions).filter(|(step, _)| step.attack.is_some()) {
        step.danger = dangers.iter().find(|own| own.0 == action.unit).map(|own| own.1);
    }
}
