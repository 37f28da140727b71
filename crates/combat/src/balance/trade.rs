//! What a unit gains and loses in a mean fight.

use serde::{Deserialize, Serialize};

/// The mean result of a fight, seen from one unit. Both sides' losses are net of drain, feeding and advancing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trade {
    pub kills: f64,
    pub dies: f64,
    /// The HP that the enemy loses.
    pub dealt: f64,
    pub taken: f64,
    /// The same loss as a share of the enemy's maximum HP.
    pub share_dealt: f64,
    pub share_taken: f64,
    /// That share of the enemy's cost. It is 0 for a fighter without a cost.
    pub gold_dealt: f64,
    pub gold_taken: f64,
}

impl Trade {
    pub(super) fn add(&mut self, other: &Self, weight: f64) {
        self.kills += weight * other.kills;
        self.dies += weight * other.dies;
        self.dealt += weight * other.dealt;
        self.taken += weight * other.taken;
        self.share_dealt += weight * other.share_dealt;
        self.share_taken += weight * other.share_taken;
        self.gold_dealt += weight * other.gold_dealt;
        self.gold_taken += weight * other.gold_taken;
    }

    pub(super) fn mean(trades: impl IntoIterator<Item = Self>) -> Self {
        let (mut sum, mut count, mut mean) = (Self::default(), 0_u32, Self::default());
        for trade in trades {
            sum.add(&trade, 1.0);
            count += 1;
        }
        mean.add(&sum, 1.0 / f64::from(count.max(1)));
        mean
    }

    /// The same fight from the enemy's side.
    pub(super) fn reversed(self) -> Self {
        Self {
            kills: self.dies,
            dies: self.kills,
            dealt: self.taken,
            taken: self.dealt,
            share_dealt: self.share_taken,
            share_taken: self.share_dealt,
            gold_dealt: self.gold_taken,
            gold_taken: self.gold_dealt,
        }
    }

    /// The gold that it comes out ahead by.
    pub fn gold(&self) -> f64 {
        self.gold_dealt - self.gold_taken
    }

    /// The cost at which it would come out even, or `None` if it loses nothing.
    pub fn worth(&self) -> Option<f64> {
        (self.share_taken > 0.0).then(|| self.gold_dealt.max(0.0) / self.share_taken)
    }
}

/// One unit's results as the attacker and as the defender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Versus {
    pub attacking: Trade,
    pub defending: Trade,
}

impl Versus {
    pub(super) fn mean(all: impl Iterator<Item = Self> + Clone) -> Self {
        let attacking = Trade::mean(all.clone().map(|one| one.attacking));
        Self { attacking, defending: Trade::mean(all.map(|one| one.defending)) }
    }

    /// The mean result if it attacks half of the time.
    pub fn overall(&self) -> Trade {
        Trade::mean([self.attacking, self.defending])
    }
}
