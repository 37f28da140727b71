//! The questions that the Balance view asks.

use crate::work::Task;
use serde::{Deserialize, Serialize};
use skirmish_combat::balance::{Conditions, EraBalance, Rating, of_era, rate};
use skirmish_combat::rules::{Faction, Id};
use skirmish_combat::{FighterSpec, Job, Ruleset};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RateTask {
    pub fighters: Vec<FighterSpec>,
    pub opponents: Vec<Id>,
    pub conditions: Conditions,
}

impl Task for RateTask {
    type Output = Vec<Rating>;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        rate(rules, &self.fighters, &self.opponents, &self.conditions)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct EraTask {
    pub factions: Vec<Faction>,
    /// The unit on the form, if it is one of the recruits and differs from its type.
    pub tuned: Option<FighterSpec>,
    pub conditions: Conditions,
}

impl Task for EraTask {
    type Output = EraBalance;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        of_era(rules, &self.factions, self.tuned.as_ref(), &self.conditions)
    }
}
