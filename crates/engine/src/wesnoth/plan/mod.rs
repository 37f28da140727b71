//! The best order and weapons for an assault.

mod chart;
mod search;

use super::assault::{Siege, check, refuse};
use super::fighter::Fighter;
use super::setting::Setting;
use super::unit::{Combatant, Unit};
use crate::Job;
use chart::Chart;

/// The most attackers in a [`plan`].
pub const MAX_PLAN: usize = 6;

/// One attack of a plan, by indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Which attacker.
    pub attacker: usize,
    /// Which of its weapons.
    pub weapon: usize,
}

/// The best ways to attack.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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

/// Tries every order, and every weapon of each attacker that has none chosen.
pub fn plan(attackers: &[Fighter], defender: &Fighter, setting: &Setting) -> Job<Plan> {
    let units = check(attackers, MAX_PLAN, defender, setting);
    let setting = setting.clone();
    Job::new(|pace| async move {
        let (attackers, defender) = units?;
        let attackers: Vec<Combatant> = attackers.iter().map(Unit::at_start).collect();
        let mut siege = Siege::new(&defender, &attackers, &setting);
        let chart = Chart::new(&mut siege, &attackers, defender.start, &pace).await.map_err(refuse)?;
        search::best_plan(&chart, &mut siege.calculator.budget, &pace).await.map_err(refuse)
    })
}
