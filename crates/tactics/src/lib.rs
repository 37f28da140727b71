//! The best plan to kill a unit in one turn: ours against an enemy, or the enemies' against one of ours.
//!
//! The search is a branch and bound over attacks. Its modules, in the order in which they come into play:
//!
//! - `participants` says which units take part, and where each can go.
//! - `positions` lists the hexes to attack from, and for each the other units that can change that fight.
//! - `fights` turns each fight into a table from the target's state to its next states.
//! - `line` holds a plan so far, and `moves` lists what can follow one.
//! - `search` tries each line that `bound`, `continuations` and `fixed_order` cannot rule out.
//! - `lenders` and `escort` deal with units that lend skirmisher, and so change where others can go.
//! - `improve` picks among equal plans, and `replay` plays the winner on the whole board.
//! - `aftermath` estimates each attacker's danger in the `enemy_turns` that follow, and `safety` lowers it.

mod aftermath;
mod bound;
mod cache;
mod continuations;
mod enemy_turns;
mod escort;
mod exits;
mod fights;
mod fingerprint;
mod fixed_order;
mod improve;
mod lenders;
mod line;
mod moves;
mod options;
mod participants;
mod plan;
mod positions;
mod replay;
mod report;
mod safety;
mod search;
mod target;
mod work;

pub use cache::FightCache;
pub use plan::{Effort, Fewer, Goal, MAX_TARGETS, Plan, PlanRequest, PlannedAttack, Step};
pub use work::OnProgress;

use enemy_turns::{EnemyTurns, enemy_turns};
use participants::{Participants, Phase};
use skirmish_game::{Command, Hex, Problem, View};
use std::borrow::Cow;

/// Finds the best plan for the side to move to kill some enemies, with the moves and attacks that it has left.
pub fn kill(view: &View, request: &PlanRequest, cache: &FightCache, on_progress: OnProgress) -> Result<Plan, Problem> {
    let (PlanRequest { targets, held_back, finisher, .. }, side) = (request, view.side_to_move().number);
    let is_repeated = |(place, hex)| targets[..place].contains(hex);
    if !(1..=MAX_TARGETS).contains(&targets.len()) || targets.iter().enumerate().any(is_repeated) {
        return Err(Problem::BadTargets);
    } else if request.leader_risk.is_some_and(|risk| !(0.0..=1.0).contains(&risk)) {
        return Err(Problem::BadRisk);
    }
    for &hex in targets {
        if !view.are_enemies(side, view.units()[view.find(hex)?].side) {
            return Err(Problem::NoTarget(hex));
        }
    }
    held_back.iter().chain(finisher).try_for_each(|&hex| view.find_ours(hex).map(drop))?;
    let phases = [Phase { board: Cow::Borrowed(view), side, healings: Vec::new() }];
    report::best_plan(&Participants::new(&phases, request, cache, on_progress))
}

/// Finds the best plan of the enemies in sight against a unit of the side to move, if that side ends its turn now.
///
/// If the unit belongs to a viewer whose turn it is not, the present turn is played on first. `standing_on` may be any
/// free hex, whether the unit can reach it or not.
pub fn danger(
    view: &View,
    hex: Hex,
    standing_on: Option<Hex>,
    effort: Effort,
    cache: &FightCache,
    on_progress: OnProgress,
) -> Result<Plan, Problem> {
    let (index, place) = (view.find(hex)?, standing_on.unwrap_or(hex));
    if ![view.side_to_move().number, view.viewer().number].contains(&view.units()[index].side) {
        return Err(Problem::NotOurs(hex));
    }
    let EnemyTurns { phases, mut notes, .. } = enemy_turns(view.after(&Command::Put { from: hex, to: place })?, index)?;
    let effort = Effort { weighs_danger: false, ..effort };
    let mut plan = match phases.is_empty() {
        true => Plan { chances: vec![0.0], exact: true, notes: view.notes_on(&view.units()[index]), ..Plan::default() },
        false => {
            report::best_plan(&Participants::new(&phases, &PlanRequest::against(place, effort), cache, on_progress))?
        }
    };
    plan.notes.append(&mut notes);
    Ok(plan)
}
