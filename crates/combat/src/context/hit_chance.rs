//! Works out the chance to hit.

use super::FightContext;
use super::working::WorkingLog;
use crate::rules::{Quantity, Status, Weapon};
use skirmish_odds::Role;
use skirmish_text::{Effect, Reason};

impl FightContext<'_> {
    /// One side's chance to hit, in percent.
    #[inline]
    pub(super) fn to_hit(&self, role: Role, weapon: &Weapon, log: &mut WorkingLog) -> u32 {
        if let Some(given) = self.sides[role].fighter.spec.to_hit {
            log.add(true, || (Reason::Given, Effect::Sets, given.into()));
            return given as u32;
        }
        let target = &self.sides[role.other()];
        let exposure = 100 - target.defense() as i32;
        log.add(true, || (Reason::Defense, Effect::Sets, exposure.into()));
        let aimed = exposure.saturating_add(weapon.accuracy);
        log.add(weapon.accuracy != 0, || (Reason::Accuracy, Effect::Adds(weapon.accuracy), aimed.into()));
        let parry = self.weapon(role.other()).map_or(0, |weapon| weapon.parry);
        let base = aimed.saturating_sub(parry).clamp(0, 100);
        log.add(parry != 0, || (Reason::Parry, Effect::Adds(parry.saturating_neg()), base.into()));
        log.settle(base);

        let chance = self.value(Quantity::ChanceToHit, role, base, log).clamp(0, 100);
        log.settle(chance);
        let is_invulnerable = target.profile.has(&Status::Invulnerable);
        log.add(is_invulnerable, || (Reason::Invulnerable, Effect::Sets, 0.0));
        if is_invulnerable { 0 } else { chance as u32 }
    }
}
