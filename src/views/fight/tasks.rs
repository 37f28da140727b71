//! The questions that only the Fight view asks.

use crate::components::odds::Question;
use crate::loading::chunks::function;
use crate::work::Task;
use serde::{Deserialize, Serialize};
use skirmish_combat::spec::{EnemyOrder, Stat};
use skirmish_combat::{self as combat, FighterSpec, Job, Result, Role, Ruleset, Setting};
use skirmish_text::{LinkProblem, Problem};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ToTheDeathTask(pub Question);

impl Task for ToTheDeathTask {
    type Output = combat::ToTheDeath;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        combat::to_the_death(rules, self.0.fighters.each_ref(), &self.0.setting)
    }

    async fn load(&self, rules: &Ruleset) -> Result<Job<Self::Output>> {
        fn start(task: ToTheDeathTask, rules: Ruleset) -> Job<combat::ToTheDeath> {
            task.start(&rules)
        }
        function!(fn load_duel(task: ToTheDeathTask, rules: Ruleset) -> Job<combat::ToTheDeath> = start, in plots);
        Ok(load_duel(self.clone(), rules.clone()).await.map_err(|_| Problem::Link(LinkProblem::NotLoaded))?)
    }
}

/// The fight played once from a seed, and how it ended with the seeds just before that.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RollTask {
    pub question: Question,
    pub seed: u64,
    /// The number of fights to count, this one among them.
    pub count: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Roll {
    pub replay: combat::Replay,
    pub start_hp: [u32; 2],
    pub max_hp: [u32; 2],
    /// For each side, how many of the counted fights left it with each HP.
    pub tallies: [Vec<(u32, u32)>; 2],
}

impl Task for RollTask {
    type Output = Roll;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        let (job, seed, count) = (self.question.fight(rules), self.seed, self.count);
        Job::new(|handle| async move {
            let fight = handle.run(job).await?;
            Ok(Roll {
                replay: handle.run(fight.replay(seed)).await?,
                tallies: handle.run(fight.tally((seed + 1).saturating_sub(count)..=seed)).await?,
                start_hp: Role::BOTH.map(|role| fight.side(role).start_hp),
                max_hp: Role::BOTH.map(|role| fight.unit(role).profile().max_hp),
            })
        })
    }
}

/// The attack and the enemy's turn after it, in which these other enemies attack too.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NextTurnTask(pub Question, pub Vec<FighterSpec>);

impl Task for NextTurnTask {
    /// The result comes with the order that was used. That is the listed order where the worst cannot be searched for.
    type Output = (combat::NextTurn, EnemyOrder);

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        let (Self(Question { fighters, setting }, enemies), rules) = (self.clone(), rules.clone());
        Job::new(|handle| async move {
            let turn = |enemy_order| {
                combat::next_turn(&rules, fighters.each_ref(), &enemies, &Setting { enemy_order, ..setting })
            };
            match handle.run(turn(setting.enemy_order)).await {
                Err(_) if setting.enemy_order == EnemyOrder::Worst => {
                    Ok((handle.run(turn(EnemyOrder::Listed)).await?, EnemyOrder::Listed))
                }
                result => Ok((result?, setting.enemy_order)),
            }
        })
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SweepTask(pub Question, pub Role, pub Stat);

impl Task for SweepTask {
    type Output = combat::Sweep;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        combat::sweep(rules, self.0.fighters.each_ref(), &self.0.setting, self.1, &self.2)
    }
}
