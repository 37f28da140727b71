//! What happens to a unit as its side's turn starts.

use super::{Combatant, Reward};
use crate::rules::{Quantity, Status};

const REST_HEALING: u32 = 2;
const POISON_DAMAGE: u32 = 8;

impl Combatant<'_> {
    /// The unit has an enemy beside it. It hatches if it is an egg, and is then healed or poisoned.
    #[must_use]
    pub fn begin_turn(self, has_rested: bool) -> Self {
        if self.now.can_fight() { self.hatched().healed(has_rested) } else { self }
    }

    pub fn can_hatch(&self) -> bool {
        self.profile.kind.as_ref().is_some_and(|kind| kind.hatching_xp.is_some())
    }

    fn hatched(mut self) -> Self {
        let Some(xp) = self.profile.kind.as_ref().and_then(|kind| kind.hatching_xp) else { return self };
        self.now.xp = 0;
        self.unit.at(Reward::of_xp(self, xp, false).apply(self.now))
    }

    fn healed(mut self, has_rested: bool) -> Self {
        if self.profile.is(Status::Unhealable) {
            return self;
        }
        let from_ground = self.unit.ground().map(|terrain| terrain.heals).max().unwrap_or(0);
        let care = [Quantity::Regeneration, Quantity::Healing].map(|quantity| self.abilities_at_work(quantity));
        let care = || care.iter().flatten();
        let mut hp = self.now.hp + if has_rested || self.profile.is(Status::Healthy) { REST_HEALING } else { 0 };
        if !self.now.poisoned {
            hp += care().map(|active| active.amount as u32).fold(from_ground, u32::max);
        } else if from_ground > 0 || care().any(|active| active.rule.cures) {
            self.now.poisoned = false;
        } else if care().next().is_none() {
            hp = hp.saturating_sub(POISON_DAMAGE);
        }
        self.now.hp = hp.clamp(1, self.now.max_hp);
        self
    }
}
