//! Rates the factions and the recruits of an era against each other.

use super::averager::Averager;
use super::rating::prepare_all;
use super::{Conditions, Trade, Versus};
use crate::rules::{Faction, Id};
use crate::{FastMap, FighterSpec, Job, Ruleset};
use serde::{Deserialize, Serialize};

/// A unit is rated against its own level only, if the era has at least this many recruits of that level. A fight
/// favours the higher level by more than the cost makes up for.
const FEWEST_OF_A_LEVEL: usize = 6;

/// How one faction does against another, as the gold that it comes out ahead by in a mean fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    /// The mean over each of its recruits against each of the other's.
    pub gold: f64,
    /// The mean if it meets each of the other's recruits with its own best recruit for that.
    pub gold_with_best_answers: f64,
}

/// How one recruit does against the others of its era.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub unit: Id,
    pub level: u32,
    pub cost: u32,
    /// Whether its opponents were the other recruits of its level, and not all the others.
    pub is_within_level: bool,
    pub mean: Versus,
}

impl Standing {
    /// The cost at which it would trade evenly, divided by its real cost. This is infinite if it loses no gold.
    pub fn value(&self) -> f64 {
        let trade = self.mean.overall();
        if trade.gold_dealt <= 0.0 { 0.0 } else { trade.gold_dealt / trade.gold_taken.max(0.0) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EraBalance {
    /// A row for each faction, with a cell for each.
    pub factions: Vec<Vec<Pairing>>,
    /// Each recruit once, from the furthest above its cost to the furthest below.
    pub units: Vec<Standing>,
}

/// The mean attack of each recruit on each.
struct Table(Vec<Vec<Trade>>);

impl Table {
    fn versus(&self, own: usize, other: usize) -> Versus {
        Versus { attacking: self.0[own][other], defending: self.0[other][own].reversed() }
    }

    fn pairing(&self, own: &[usize], others: &[usize]) -> Pairing {
        let mut pairing = Pairing::default();
        for &other in others.iter().filter(|_| !own.is_empty()) {
            let golds = own.iter().map(|&own| self.versus(own, other).overall().gold() / others.len() as f64);
            pairing.gold += golds.clone().sum::<f64>() / own.len() as f64;
            pairing.gold_with_best_answers += golds.fold(f64::MIN, f64::max);
        }
        pairing
    }
}

/// Rates an era's factions, which are in [`Faction::factions`]. They may have up to [`crate::MAX_MATCHUPS`] different
/// recruits.
///
/// `tuned` takes the place of the recruit of its type.
pub fn of_era(
    rules: &Ruleset,
    factions: &[Faction],
    tuned: Option<&FighterSpec>,
    conditions: &Conditions,
) -> Job<EraBalance> {
    let (averager, mut recruits) = (Averager::new(rules, conditions), FastMap::<Id, ()>::default());
    let mut members =
        |faction: &Faction| faction.recruits.iter().map(|id| recruits.insert_full(id.clone(), ()).0).collect();
    let factions: Vec<Vec<usize>> = factions.iter().map(&mut members).collect();
    let spec = |id: &Id| {
        tuned.filter(|tuned| tuned.unit.as_ref() == Some(id)).cloned().unwrap_or_else(|| FighterSpec::of(id.clone()))
    };
    let specs: Vec<FighterSpec> = recruits.keys().map(spec).collect();
    Job::new(|handle| async move {
        let mut averager = averager?;
        let contenders = prepare_all(&averager, "recruits", &specs)?;
        let (count, mut table) = (contenders.len(), Table(Vec::new()));
        for attacker in &contenders {
            let mut row = Vec::new();
            for defender in &contenders {
                handle.pause(table.0.len() * count + row.len(), count * count).await;
                row.push(averager.attack(attacker, defender).await?);
            }
            table.0.push(row);
        }
        let level_of = |index: usize| contenders[index].profile().level;
        let standing = |(own, unit): (usize, Id)| {
            let level = level_of(own);
            let is_within_level = (0..count).filter(|&other| level_of(other) == level).count() >= FEWEST_OF_A_LEVEL;
            let others = (0..count).filter(|&other| other != own && (!is_within_level || level_of(other) == level));
            let mean = Versus::mean(others.map(|other| table.versus(own, other)));
            Standing { unit, level, cost: contenders[own].profile().cost.unwrap_or(0), is_within_level, mean }
        };
        let mut units: Vec<_> = recruits.into_keys().enumerate().map(standing).collect();
        units.sort_by(|one, other| other.value().total_cmp(&one.value()));
        let row = |own: &Vec<usize>| factions.iter().map(|others| table.pairing(own, others)).collect();
        Ok(EraBalance { factions: factions.iter().map(row).collect(), units })
    })
}
