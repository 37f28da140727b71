//! Estimates the chance that an attacker is dead after its own fights and the enemies' next turn.
//!
//! The outcomes of its last fight are exact. They are grouped by whether its target is dead in the end and whether it
//! has advanced, and a short search finds the enemies' plan against each group. The rest of the board is simplified:
//! the other attackers stand unhurt on their hexes, a target that survives has the mean of the HP that it may have
//! left, and the plan's other targets are gone if that is likelier than not.

use crate::enemy_turns::{EnemyTurns, enemy_turns};
use crate::line::Line;
use crate::moves::Moves;
use crate::participants::{Fate, Participants};
use crate::report::best_chance;
use crate::target::{DEAD, OUT_OF_PLAY};
use crate::{Effort, FightCache, PlanRequest};
use skirmish_combat::settled;
use skirmish_game::{Command, View};
use skirmish_rules::{Condition, Reward};
use std::collections::BTreeMap;

/// The effort of each search for the enemies' plan. One plan needs several of them.
const EFFORT: Effort = Effort { work: 1, ..Effort::QUICK };
const WORK_PER_UNIT: usize = 3000;
const WORK_PER_ENDING: usize = 60;

/// One way in which a plan leaves an attacker.
struct Left {
    now: Condition,
    /// Whether its target is dead by the end of its fight.
    has_killed: bool,
    chance: f64,
}

/// The danger of the unit that makes the attack with this place in a line, which must be its last. Gives `None` if a
/// fight or a search is too large. The work counts as the caller's, but running out of it stops nothing here.
pub fn danger_after(moves: &mut Moves, line: &Line, place: usize, cache: &FightCache) -> Option<f64> {
    let (participants, action) = (moves.positions.participants, line.actions[place]);
    let target = moves.positions.all[action.attack?.0].target;
    let outcomes = outcomes(moves, line, place)?;
    let so_far: f64 = outcomes.iter().filter(|left| left.has_killed).map(|left| left.chance).sum();
    // Later attackers are taken to finish the target with the same chance, however this fight went.
    let finished = match line.chance_against(target) {
        1.0 => 1.0,
        _ if line.actions[place + 1..].iter().all(|later| later.attack.is_none()) || so_far >= 1.0 => 0.0,
        in_the_end => ((in_the_end - so_far) / (1.0 - so_far)).clamp(0.0, 1.0),
    };

    let (mut dies, mut lives, mut groups) = (0.0, 0.0, BTreeMap::<_, Vec<_>>::new());
    for Left { now, has_killed, chance } in outcomes {
        if now.is_dead() {
            dies += chance;
        } else if now.petrified {
            lives += chance;
        } else {
            let share = if has_killed { 1.0 } else { finished };
            for (is_dead, share) in [(true, share), (false, 1.0 - share)].into_iter().filter(|own| own.1 > 0.0) {
                groups.entry((is_dead, now.advanced)).or_default().push((now, chance * share));
            }
        }
    }
    for ((is_dead, _), conditions) in groups {
        let board = board_after(moves, line, (target, is_dead))?;
        let (killed, weight) = killed(participants, &board, board.index_at(action.via)?, &conditions, cache)?;
        (dies, lives) = (dies + weight * killed, lives + weight * (1.0 - killed));
    }
    Some(settled(dies, lives))
}

/// Each way in which the attack with this place in a line leaves its attacker.
fn outcomes(moves: &mut Moves, line: &Line, place: usize) -> Option<Vec<Left>> {
    let (participants, action) = (moves.positions.participants, line.actions[place]);
    let ((position, weapon), before) = (action.attack?, moves.play(&line.actions[..place]).ok()??);
    let tables = before.tables(&mut moves.positions, &line.actions[..=place], position).ok()?;
    let (target, fights, mut outcomes) =
        (moves.positions.all[position].target, &mut moves.positions.fights, Vec::new());
    for (index, branch) in before.branches.iter().enumerate() {
        let fate = branch.fate(action.unit);
        let attacker = participants.form(action.unit, fate).filter(|_| !matches!(fate, Fate::Raised(_)));
        let mut rewards = BTreeMap::new();
        for &(id, reached) in branch.distributions[target].iter() {
            let (state, chance) = (fights.defenders[target].states[id], reached * branch.weight(target));
            let table = tables.iter().find(|own| (own.0, own.1) == (index, state.stage) && id > OUT_OF_PLAY);
            let table = table.map(|own| own.2).filter(|&table| fights.allows(table, weapon));
            let Some((table, attacker)) = table.zip(attacker.as_ref()) else {
                let now = attacker.as_ref().map_or_else(Condition::default, |own| own.now);
                outcomes.push(Left { now, has_killed: id == DEAD, chance });
                continue;
            };
            let exchange = fights.tables[table].pairing.exchange(&mut fights.solver, weapon, state)?;
            let _ = participants.work.spend(exchange.work as usize + WORK_PER_ENDING * exchange.endings.len());
            for ([own, theirs], share) in exchange.endings {
                let (enemy, has_killed) = (&fights.defenders[target].stages[state.stage], theirs.is_dead());
                let reward = || Reward::new(attacker.borrowed(), enemy.borrowed(), has_killed);
                let reward = rewards.entry((state.stage, has_killed)).or_insert_with(reward);
                let now = if own.is_dead() { own } else { reward.apply(own) };
                outcomes.push(Left { now, has_killed, chance: chance * share });
            }
        }
    }
    Some(outcomes)
}

/// The board once a line's moves are made, with one of its targets dead or alive.
fn board_after(moves: &Moves, line: &Line, (target, is_dead): (usize, bool)) -> Option<View> {
    let participants = moves.positions.participants;
    let mut commands = Vec::new();
    for action in &line.actions {
        let put = Command::Put { from: participants.start_hex(action.unit), to: action.via };
        commands.extend(Some(put).filter(|put| !commands.contains(put)));
    }
    for (other, defender) in moves.positions.fights.defenders.iter().enumerate() {
        let (hex, mut hp, mut alive) = (participants.start_hex(defender.unit), 0.0, 0.0);
        for branch in line.branches.iter() {
            for &(state, chance) in branch.distributions[other].iter().filter(|own| own.0 > OUT_OF_PLAY) {
                hp += chance * branch.weight(other) * f64::from(defender.states[state].hp);
                alive += chance * branch.weight(other);
            }
        }
        if if other == target { is_dead } else { line.chance_against(other) > 0.5 } {
            commands.push(Command::Remove { hex });
        } else if alive > 0.0 {
            let hp = ((hp / alive).round() as u32).min(participants.unit(defender.unit).now.max_hp).max(1);
            commands.push(Command::SetHp { hex, hp: hp as i32 });
        }
    }
    let (first, rest) = commands.split_first()?;
    let board = participants.phases[0].board.after(first).ok()?;
    let _ = participants.work.spend(WORK_PER_UNIT * board.units().len());
    rest.iter().try_fold(board, |board, command| board.after(command).ok())
}

/// The chance that the enemies kill the unit with this index if it is in one of these conditions, and the chance that
/// it is in any of them.
fn killed(
    planner: &Participants,
    board: &View,
    index: usize,
    conditions: &[(Condition, f64)],
    cache: &FightCache,
) -> Option<(f64, f64)> {
    let (unit, weight) = (&board.units()[index], conditions.iter().map(|own| own.1).sum::<f64>());
    let fittest = conditions.iter().map(|own| own.0).max_by_key(|now| now.hp)?;
    let EnemyTurns { phases, first_healings, .. } =
        enemy_turns(board.with_unit(index, unit.after(fittest).unit), index).ok()?;
    if phases.is_empty() || weight == 0.0 {
        return Some((0.0, weight));
    }
    let mut hps = BTreeMap::new();
    for &(now, chance) in conditions {
        *hps.entry(first_healings.iter().fold(now, |now, healing| healing.apply(now)).hp).or_default() +=
            chance / weight;
    }
    let request = PlanRequest::against(unit.hex, EFFORT);
    let mut enemies = Participants::new(&phases, &request, cache, &drop);
    enemies.start_hps = hps.into_iter().rev().collect();
    let chance = best_chance(&enemies);
    let _ = planner.work.spend(enemies.work.spent() as usize);
    Some((chance.ok()?, weight))
}
