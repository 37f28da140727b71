//! The best order and weapons for an assault.

mod deadliest;
mod search;
mod table;

pub(crate) use deadliest::deadliest;
pub(crate) use table::AttackTable;

use crate::assault::{UnderAttack, check, refuse};
use crate::fighter::{Combatant, Fighter};
use crate::spec::{FighterSpec, Setting};
use crate::{Job, JobHandle, Ruleset};
use serde::{Deserialize, Serialize};
use skirmish_odds::TooLarge;

/// The most attackers in a [`plan`].
pub const MAX_PLAN: usize = 6;

/// One attack of a plan, with a fixed weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// The index of the attacker.
    pub attacker: usize,
    /// The index of its weapon.
    pub weapon: usize,
}

/// The best ways to attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The fixed order with the highest kill chance; among equals, the fewest deaths, then the least HP lost.
    pub steps: Vec<Move>,
    /// The kill chance of `steps`.
    pub kill: f64,
    /// The best kill chance when each attack is chosen after seeing the last.
    pub adaptive_kill: f64,
    /// The attack to open with when adapting.
    pub opening: Move,
}

/// One attack of an order, whose weapon may be left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub attacker: usize,
    /// `None` leaves it to the game, which chooses after seeing the earlier fights.
    pub weapon: Option<usize>,
}

/// The best order of attacks when an attacker may also leave its weapon to the game's choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub steps: Vec<Step>,
    pub kill: f64,
    /// The best plan with fixed weapons alone. `steps` are the same as its steps, unless the game's choice does better.
    pub plan: Plan,
}

/// Tries every order, and every weapon of each attacker that has none chosen.
pub fn plan(rules: &Ruleset, attackers: &[FighterSpec], defender: &FighterSpec, setting: &Setting) -> Job<Plan> {
    let (units, setting) = (check(rules, attackers, MAX_PLAN, defender, setting), *setting);
    Job::new(|handle| async move { Ok(search(&units?, &setting, false, &handle).await.map_err(refuse)?.plan) })
}

/// Like [`plan`], but an attacker that has no weapon chosen may also leave that to the game.
pub fn advise(rules: &Ruleset, attackers: &[FighterSpec], defender: &FighterSpec, setting: &Setting) -> Job<Advice> {
    let (units, setting) = (check(rules, attackers, MAX_PLAN, defender, setting), *setting);
    Job::new(|handle| async move { search(&units?, &setting, true, &handle).await.map_err(refuse) })
}

async fn search(
    (attackers, defender): &(Vec<Fighter>, Fighter),
    setting: &Setting,
    may_adapt: bool,
    handle: &JobHandle,
) -> Result<Advice, TooLarge> {
    let attackers: Vec<Combatant> = attackers.iter().map(Fighter::at_start).collect();
    let given = attackers.iter().enumerate().map(|(attacker, one)| Step { attacker, weapon: one.chosen_weapon() });
    let given: Vec<Step> = given.collect();
    let (mut under_attack, mut table) = (UnderAttack::new(defender, &attackers, setting), AttackTable::default());
    table.list_moves(&attackers, &given, false);
    table.explore(&mut under_attack, &attackers, defender.start(), Some(handle)).await?;
    let plan = search::best_plan(&table, &mut under_attack.calculator.budget, handle).await?;

    let steps: Vec<Step> =
        plan.steps.iter().map(|one| Step { attacker: one.attacker, weapon: Some(one.weapon) }).collect();
    let mut better = None;
    if may_adapt {
        under_attack.calculator.budget.renew();
        table.list_moves(&attackers, &given, true);
        table.explore(&mut under_attack, &attackers, defender.start(), None).await?;
        better = deadliest(&table, &steps, &mut under_attack.calculator.budget).await?;
    }
    let (steps, kill) = better.unwrap_or((steps, plan.kill));
    Ok(Advice { steps, kill, plan })
}
