//! The main figures of many attacks between units that are already checked, such as those on a map.

use crate::choice::{ChosenWeapons, choose, is_barred};
use crate::context::FightContext;
use crate::{FastMap, Fighter};
use serde::{Deserialize, Serialize};
use skirmish_odds::{Calculator, Duel, Goal, Role, TooLarge, finish};

/// After this many fights have proved too large, no more work is allowed for the rest.
const MAX_REFUSALS: u32 = 3;

/// One side of an attack, in brief.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AttackSummary {
    /// The index of the weapon in use. Without one, `damage`, `strikes` and `to_hit` are 0.
    pub weapon: Option<usize>,
    pub damage: u32,
    pub strikes: u32,
    pub to_hit: u32,
    /// The chance that it dies, or `None` if the fight is too large to work out.
    pub dies: Option<f64>,
}

/// Works out attacks within one budget, and each distinct duel once.
pub struct AttackSummariser {
    calculator: Calculator,
    deaths: FastMap<Duel, [f64; 2]>,
    refusals: u32,
}

impl AttackSummariser {
    pub fn new(reduced_rng: bool) -> Self {
        Self { calculator: Calculator::new(reduced_rng), deaths: FastMap::default(), refusals: 0 }
    }

    /// An attack with this weapon and the reply that it meets, or `None` if the game does not allow it.
    pub fn attack(&mut self, units: [&Fighter; 2], weapon: usize, light: i32) -> Option<[AttackSummary; 2]> {
        let sides = units.map(Fighter::at_start);
        if sides[0].profile.weapons.get(weapon)?.never_attacks || is_barred(&sides, weapon) {
            return None;
        }
        let chosen = ChosenWeapons { weapon: Some(weapon), reply: None };
        let choice = finish(choose(&mut self.calculator, &sides, chosen, light));
        let reply = choice.as_ref().ok().and_then(|choice| choice.reply);
        let duel = FightContext::new(&sides, weapon, reply, light).duel();
        let deaths = choice.and_then(|choice| match choice.true_totals {
            Some(totals) => Ok(totals.map(|side| side.dies)),
            None => self.deaths_in(&duel),
        });
        if deaths.is_err() && self.refusals < MAX_REFUSALS {
            self.refusals += 1;
            self.calculator.budget.renew();
        }
        Some(Role::BOTH.map(|role| AttackSummary {
            weapon: [Some(weapon), reply][role],
            damage: duel.sides[role].damage,
            strikes: duel.sides[role].strikes,
            to_hit: duel.sides[role].to_hit,
            dies: deaths.as_ref().ok().map(|deaths| deaths[role].min(1.0)),
        }))
    }

    fn deaths_in(&mut self, duel: &Duel) -> Result<[f64; 2], TooLarge> {
        if let Some(totals) = self.calculator.totals_at_once(duel, Goal::Damage)? {
            return Ok(totals.map(|side| side.dies));
        }
        // Drain cannot kill, so nobody can die if the strikes alone deal too little damage.
        let is_safe = |role: Role| {
            let (me, enemy) = (&duel.sides[role], &duel.sides[role.other()]);
            let most = u64::from(enemy.damage) * u64::from(enemy.strikes) * u64::from(duel.rounds);
            most < me.hp.into() && me.drain_percent >= 0 && me.heal_on_hit >= 0
        };
        if Role::BOTH.into_iter().all(is_safe) {
            return Ok([0.0; 2]);
        }
        if let Some(&deaths) = self.deaths.get(duel) {
            return Ok(deaths);
        }
        let deaths = finish(self.calculator.totals(duel, Goal::Damage))?.map(|side| side.dies);
        self.deaths.insert(*duel, deaths);
        Ok(deaths)
    }
}
