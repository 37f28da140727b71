//! The smallest change of one stat that turns a win into no win, or the reverse.

use crate::{Gauntlet, Outcome, Stat};
use skirmish_odds::{Job, JobHandle};
use skirmish_text::Result;

const BATTLES_PER_STEP: usize = 4096;

impl Gauntlet {
    /// For each of `stats`, the smallest change that turns the whole run, if any within the limits does. A monster's
    /// stat is that of the one at this index.
    ///
    /// Every value is tried, nearest first. A forced potion costs a turn, so more is not always better.
    pub fn turning_points(&self, stats: &[Stat], monster: usize) -> Job<Result<Vec<Option<i64>>>> {
        let (gauntlet, stats) = (self.clone(), stats.to_vec());
        Job::new(|handle| async move {
            let mut changes = Vec::new();
            for &stat in &stats {
                changes.push(gauntlet.nearest_turn(stat, monster, &handle, [changes.len(), stats.len()]).await);
            }
            Ok(changes)
        })
    }

    async fn nearest_turn(
        &self,
        stat: Stat,
        monster: usize,
        handle: &JobHandle,
        [done, total]: [usize; 2],
    ) -> Option<i64> {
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
                handle.pause(done, total).await;
            }
        }
        None
    }
}
