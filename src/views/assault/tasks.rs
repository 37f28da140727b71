//! The questions that the Assault view asks.

use crate::words::describe::Name;
use crate::work::Task;
use serde::{Deserialize, Serialize};
use skirmish_combat::{Advice, Assault, FighterSpec, Job, Ruleset, Setting, advise, assault};
use skirmish_notation::flat::{self, Owner};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AssaultTask {
    pub attackers: Vec<FighterSpec>,
    pub defender: FighterSpec,
    pub setting: Setting,
}

impl AssaultTask {
    pub fn attacker_name(&self, index: usize, rules: &Ruleset) -> Name {
        Name::new(&self.attackers[index], Owner::at(flat::Kind::Attacker, index), rules)
    }

    pub fn defender_name(&self, rules: &Ruleset) -> Name {
        Name::new(&self.defender, flat::Kind::Defender.into(), rules)
    }
}

impl Task for AssaultTask {
    type Output = Assault;
    const IS_URGENT: bool = true;

    fn start(&self, rules: &Ruleset) -> Job<Assault> {
        assault(rules, &self.attackers, &self.defender, &self.setting)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AdviceTask(pub AssaultTask);

impl Task for AdviceTask {
    type Output = Advice;

    fn start(&self, rules: &Ruleset) -> Job<Advice> {
        advise(rules, &self.0.attackers, &self.0.defender, &self.0.setting)
    }
}
