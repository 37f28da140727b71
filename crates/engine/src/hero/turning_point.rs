use super::{Battle, Outcome, Stat};
use crate::Job;

/// The nearest value of one stat that turns a win into no win, or the reverse.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurningPoint {
    /// The stat that changes.
    pub stat: Stat,
    /// By how much, with the battle that results. `None` if no value within the limits turns it.
    pub change: Option<(i64, Battle)>,
}

const TRIES_PER_STEP: i64 = 8192;

impl Battle {
    /// The turning point of each of `stats`, on the hero as the request gave him.
    ///
    /// Every value is tried, nearest first: a forced potion costs a turn, so more is not always better.
    pub fn turning_points(&self, stats: &[Stat]) -> Job<Vec<TurningPoint>> {
        let (battle, stats) = (self.clone(), stats.to_vec());
        Job::new(|pace| async move {
            let wins = |battle: &Self| battle.outcome() == Outcome::Victory;
            let mut points = Vec::new();
            for &stat in &stats {
                let (now, range) = (battle.stat(stat), stat.range());
                let turned_by = |change| {
                    battle.with(stat, now + change).filter(|other| wins(other) != wins(&battle)).map(|b| (change, b))
                };
                let mut change = None;
                for distance in 1..=(now - range.start()).max(range.end() - now) {
                    change = turned_by(distance).or_else(|| turned_by(-distance));
                    if change.is_some() {
                        break;
                    }
                    if distance % TRIES_PER_STEP == 0 {
                        pace.pause(points.len(), stats.len()).await;
                    }
                }
                points.push(TurningPoint { stat, change });
            }
            Ok(points)
        })
    }
}
