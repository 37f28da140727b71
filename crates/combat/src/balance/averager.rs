//! Averages one unit's attack on another over a mix of terrains and times of day.

use super::Trade;
use crate::matchups::row;
use crate::rules::{Alignment, IMPASSABLE, Id, Time, usual_ground};
use crate::{Fighter, FighterSpec, Result, Ruleset, Setting, too_large};
use serde::{Deserialize, Serialize};
use skirmish_odds::{Calculator, TooLarge};
use skirmish_text::{self as text, Excess, Problem};

/// What the fights are averaged over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    /// Each kind of hex, by the terrains that it counts as, with its weight. Each side gets its hex independently, from
    /// those that it can enter.
    pub terrains: Vec<(Vec<Id>, u32)>,
    /// The times of day, which all have the same weight.
    pub times: Vec<Time>,
    /// The rest of the setting. Its time and light are not used.
    pub setting: Setting,
}

impl Default for Conditions {
    /// The default schedule, and a rough guess at the terrains on which fights take place.
    fn default() -> Self {
        let mix = [
            ("flat", 40),
            ("forest", 15),
            ("hills", 15),
            ("village", 15),
            ("castle", 5),
            ("mountains", 5),
            ("shallow_water", 5),
        ];
        let terrains = mix.map(|(id, weight)| (usual_ground(id), weight)).into();
        Self { terrains, times: Time::CYCLE.into(), setting: Setting::default() }
    }
}

/// An unhurt unit, once for each defense that the mix of terrains gives it, with the chance of each.
pub(super) struct Contender {
    /// There is always at least one.
    units: Vec<Fighter>,
    chances: Vec<f64>,
}

impl Contender {
    pub fn profile(&self) -> &crate::Profile {
        self.units[0].profile()
    }
}

pub(super) struct Averager {
    rules: Ruleset,
    conditions: Conditions,
    /// The different lights that the times of day give, each with its chance.
    lights: Vec<(i32, f64)>,
    calculator: Calculator,
}

/// Merges equal values, and gives each its share of the total weight.
fn shares<T: PartialEq>(weighted: impl Iterator<Item = (T, u32)>) -> Vec<(T, f64)> {
    let mut shares: Vec<(T, f64)> = Vec::new();
    for (value, weight) in weighted {
        match shares.iter_mut().find(|(known, _)| *known == value) {
            Some((_, sum)) => *sum += f64::from(weight),
            None => shares.push((value, weight.into())),
        }
    }
    let total: f64 = shares.iter().map(|(_, sum)| sum).sum();
    shares.into_iter().map(|(value, sum)| (value, sum / total)).collect()
}

impl Averager {
    pub fn new(rules: &Ruleset, conditions: &Conditions) -> Result<Self> {
        let mut conditions = conditions.clone();
        conditions.setting.check()?;
        let known: Vec<&str> = rules.terrains.iter().map(|terrain| &*terrain.id).collect();
        for id in conditions.terrains.iter_mut().flat_map(|(ground, _)| ground) {
            *id = known[text::choice(id, &known).map_err(|error| error.within("terrains"))?].into();
        }
        conditions.terrains.retain(|&(_, weight)| weight > 0);
        for (field, count) in [("terrains", conditions.terrains.len()), ("times", conditions.times.len())] {
            if count == 0 {
                return Err(Problem::NothingToAverage.at(field));
            }
        }
        let lights = shares(conditions.times.iter().map(|time| (time.light(), 1)));
        Ok(Self {
            rules: rules.clone(),
            lights,
            calculator: Calculator::new(conditions.setting.reduced_rng),
            conditions,
        })
    }

    pub fn prepare(&self, spec: &FighterSpec) -> Result<Contender> {
        let check = |spec: &FighterSpec| Fighter::new(spec, &self.rules, &self.conditions.setting);
        let fresh = check(spec)?.fresh();
        let unit = check(&fresh)?;
        let (movetype, terrains) = (&unit.profile().movetype, &self.conditions.terrains);
        if unit.profile().kind.is_none() && fresh.movetype.is_none() {
            return Ok(Contender { units: vec![unit], chances: vec![1.0] });
        }
        let can_enter =
            |ground: &[Id]| ground.iter().all(|id| movetype.costs.get(id).is_some_and(|&cost| cost < IMPASSABLE));
        let is_stranded = !terrains.iter().any(|(ground, _)| can_enter(ground));
        let grounds = terrains.iter().filter(|(ground, _)| is_stranded || can_enter(ground));
        let defenses = shares(grounds.map(|(ground, weight)| (movetype.defense(ground), *weight)));
        let on = |&(defense, _): &(u32, f64)| {
            check(&FighterSpec { defense: Some(defense.min(100) as i32), ..fresh.clone() })
        };
        let units = defenses.iter().map(on).collect::<Result<_>>()?;
        Ok(Contender { units, chances: defenses.into_iter().map(|(_, chance)| chance).collect() })
    }

    /// The mean result of one unit's attack on the other.
    pub async fn attack(&mut self, attacker: &Contender, defender: &Contender) -> Result<Trade> {
        let profiles = [attacker.profile(), defender.profile()];
        let ignores_light = profiles.iter().all(|profile| profile.alignment == Alignment::Neutral);
        let mut mean = Trade::default();
        self.calculator.budget.renew();
        for &(light, of_light) in if ignores_light { &[(0, 1.0)] } else { &self.lights[..] } {
            for (unit, of_own) in attacker.units.iter().zip(&attacker.chances) {
                let cells = row(&mut self.calculator, unit, &defender.units, light).await;
                let cells = cells.map_err(|TooLarge| too_large("fighters", Excess::Fighters))?;
                for (cell, of_enemy) in cells.iter().zip(&defender.chances) {
                    let [taken, dealt] = cell.net_loss;
                    let trade = Trade { kills: cell.kill, dies: cell.dies, dealt, taken, ..Trade::default() };
                    mean.add(&trade, of_light * of_own * of_enemy);
                }
            }
        }
        let [own_hp, enemy_hp] = profiles.map(|profile| f64::from(profile.max_hp));
        let [own_cost, enemy_cost] = profiles.map(|profile| f64::from(profile.cost.unwrap_or(0)));
        let (share_dealt, share_taken) = (mean.dealt / enemy_hp, mean.taken / own_hp);
        Ok(Trade {
            share_dealt,
            share_taken,
            gold_dealt: share_dealt * enemy_cost,
            gold_taken: share_taken * own_cost,
            ..mean
        })
    }
}
