//! One unit against a list of opponents, and its place among its peers.

use super::averager::{Averager, Contender};
use super::{Conditions, Versus};
use crate::fighter::in_list;
use crate::rules::{Id, UnitType};
use crate::{FighterSpec, Job, MAX_MATCHUPS, Result, Ruleset};
use serde::{Deserialize, Serialize};
use skirmish_text::Problem;

/// How many peers a unit is compared with. They are those within a fifth of its cost, and then the next nearest.
const PEERS: std::ops::RangeInclusive<usize> = 10..=40;
/// Scores this close count as equal, since sums made in another order differ in their last bits.
const TIE: f64 = 1e-9;

/// How one fighter does against a list of opponents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub level: u32,
    pub cost: Option<u32>,
    /// The mean over all the opponents.
    pub mean: Versus,
    /// The result against each opponent, in the order given.
    pub against: Vec<Versus>,
}

impl Rating {
    /// The figure that a result is judged by: gold, or shares of HP for a fighter without a cost.
    pub fn score(&self, versus: &Versus) -> f64 {
        let trade = versus.overall();
        if self.cost.is_some() { trade.gold() } else { trade.share_dealt - trade.share_taken }
    }

    /// Its rank, which is 1 plus the number of the others that do better.
    pub fn rank_among(&self, others: &[Self]) -> usize {
        let own = self.score(&self.mean);
        1 + others.iter().filter(|other| self.score(&other.mean) > own + TIE).count()
    }

    /// The indices of the opponents, from the one that it does best against to the worst.
    pub fn best_to_worst(&self) -> Vec<usize> {
        let scores: Vec<f64> = self.against.iter().map(|versus| self.score(versus)).collect();
        let mut order: Vec<usize> = (0..scores.len()).collect();
        order.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
        order
    }
}

/// The armed types of this level that are nearest in cost, in the ruleset's order. Without a cost, the level's median
/// cost is used.
pub fn peers(rules: &Ruleset, level: u32, cost: Option<u32>) -> Vec<Id> {
    let is_fit = |kind: &&UnitType| kind.level == level && kind.base.is_none() && !kind.weapons.is_empty();
    let mut kinds: Vec<_> = rules.listed_types().map(|kind| &**kind).filter(is_fit).enumerate().collect();
    kinds.sort_by_key(|(_, kind)| kind.cost);
    let cost = cost.or(kinds.get(kinds.len() / 2).map(|(_, kind)| kind.cost)).unwrap_or(0);
    kinds.sort_by_key(|(_, kind)| kind.cost.abs_diff(cost));
    let near = kinds.iter().filter(|(_, kind)| kind.cost.abs_diff(cost) <= cost / 5).count();
    kinds.truncate(near.clamp(*PEERS.start(), *PEERS.end()));
    kinds.sort_by_key(|&(place, _)| place);
    kinds.into_iter().map(|(_, kind)| kind.id.clone()).collect()
}

pub(super) fn prepare_all(averager: &Averager, field: &str, specs: &[FighterSpec]) -> Result<Vec<Contender>> {
    if !(1..=MAX_MATCHUPS).contains(&specs.len()) {
        return Err(Problem::FighterCount { most: MAX_MATCHUPS, count: specs.len() }.at(field));
    }
    let contenders = specs.iter().map(|spec| averager.prepare(spec)).enumerate();
    contenders.map(|(index, contender)| contender.map_err(|error| in_list(error, field, index))).collect()
}

/// Rates each fighter, unhurt and without its terrain and neighbours. The opponents have only their mandatory traits.
pub fn rate(rules: &Ruleset, fighters: &[FighterSpec], opponents: &[Id], conditions: &Conditions) -> Job<Vec<Rating>> {
    let (averager, fighters) = (Averager::new(rules, conditions), fighters.to_vec());
    let opponents: Vec<_> = opponents.iter().cloned().map(FighterSpec::of).collect();
    Job::new(|handle| async move {
        let mut averager = averager?;
        let (fighters, opponents) =
            (prepare_all(&averager, "fighters", &fighters)?, prepare_all(&averager, "opponents", &opponents)?);
        let mut ratings = Vec::new();
        for fighter in &fighters {
            let mut against = Vec::new();
            for opponent in &opponents {
                handle.pause(ratings.len() * opponents.len() + against.len(), fighters.len() * opponents.len()).await;
                let attacking = averager.attack(fighter, opponent).await?;
                against.push(Versus { attacking, defending: averager.attack(opponent, fighter).await?.reversed() });
            }
            let (profile, mean) = (fighter.profile(), Versus::mean(against.iter().copied()));
            ratings.push(Rating { level: profile.level, cost: profile.cost, mean, against });
        }
        Ok(ratings)
    })
}
