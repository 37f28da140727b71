use crate::{Battle, Gauntlet, Outcome, Stat};
use skirmish_combat::{Job, Pace};

/// The nearest value of one stat that turns a win into no win, or the reverse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    /// The stat that changes.
    pub stat: Stat,
    /// By how much, with the battle that results. `None` if no value within the limits turns it.
    pub change: Option<(i64, Battle)>,
}

const BATTLES_PER_STEP: usize = 4096;

impl Battle {
    /// The turning point of each of `stats`, on the hero as the request gave him.
    ///
    /// Every value is tried, nearest first: a forced potion costs a turn, so more is not always better.
    pub fn turning_points(&self, stats: &[Stat]) -> Job<Vec<TurningPoint>> {
        let (battle, stats) = (self.clone(), stats.to_vec());
        let job = Gauntlet::new(vec![battle.clone()]).map(|alone| alone.turning_points(&stats, 0));
        Job::new(|pace| async move {
            let changes = if let Some(job) = job { pace.run(job).await? } else { Vec::new() };
            let point = |(stat, change): (Stat, Option<i64>)| TurningPoint {
                stat,
                change: change.and_then(|by| Some((by, battle.with(stat, battle.stat(stat) + by)?))),
            };
            Ok(stats.into_iter().zip(changes).map(point).collect())
        })
    }
}

impl Gauntlet {
    /// For each of `stats`, the nearest change that turns the whole run. A monster's stat is that of the one at this
    /// index.
    pub fn turning_points(&self, stats: &[Stat], monster: usize) -> Job<Vec<Option<i64>>> {
        let (gauntlet, stats) = (self.clone(), stats.to_vec());
        Job::new(|pace| async move {
            let mut changes = Vec::new();
            for &stat in &stats {
                changes.push(gauntlet.nearest_turn(stat, monster, &pace, [changes.len(), stats.len()]).await);
            }
            Ok(changes)
        })
    }

    async fn nearest_turn(&self, stat: Stat, monster: usize, pace: &Pace, [done, total]: [usize; 2]) -> Option<i64> {
        let (now, range) = (self.stat(stat, monster), stat.range());
        let (wins, mut battles) = (self.verdict().outcome == Outcome::Victory, 0);
        for distance in 1..=(now - range.start()).max(range.end() - now) {
            for change in [distance, -distance] {
                let Some(verdict) = self.verdict_with(&[(stat, now + change)], monster) else { continue };
                if (verdict.outcome == Outcome::Victory) != wins {
                    return Some(change);
                }
                battles += verdict.fights;
            }
            if battles > BATTLES_PER_STEP {
                battles = 0;
                pace.pause(done, total).await;
            }
        }
        None
    }
}
