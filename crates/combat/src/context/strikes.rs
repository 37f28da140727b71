//! Works out the number of strikes.

use super::FightContext;
use super::working::WorkingLog;
use crate::rules::arithmetic::highest_limit;
use crate::rules::{Quantity, Weapon};
use skirmish_odds::Role;
use skirmish_text::{Effect, Reason};

/// The most strikes in a round, which limits the work whatever a ruleset says.
const MAX_STRIKES: i32 = 999;

impl FightContext<'_> {
    /// One side's number of strikes in each round.
    #[inline]
    pub(super) fn strikes(&self, role: Role, weapon: &Weapon, log: &mut WorkingLog) -> u32 {
        let listed = weapon.strikes.min(MAX_STRIKES as u32) as i32;
        log.add(true, || (Reason::Weapon, Effect::Sets, listed.into()));
        // The game ignores rules that would leave fewer than none.
        let full = Some(self.value(Quantity::Strikes, role, listed, log)).filter(|&count| count >= 0).unwrap_or(listed);
        let full = full.min(MAX_STRIKES);
        log.settle(full);
        if self.changed.has(Quantity::Swarm) { self.swarm(role, full, log) } else { full as u32 }
    }

    fn swarm(&self, role: Role, full: i32, log: &mut WorkingLog) -> u32 {
        let (rules, now) = (self.active(Quantity::Swarm, role), self.sides[role].now);
        let Some(first) = rules.first() else { return full as u32 };
        let fewest = highest_limit(&rules, |rule| rule.min).unwrap_or(0).clamp(0, MAX_STRIKES);
        let most = highest_limit(&rules, |rule| rule.max.or(Some(full))).unwrap_or(full).clamp(0, MAX_STRIKES);
        let strikes = fewest + (most - fewest) * now.hp.min(now.max_hp) as i32 / now.max_hp as i32;
        log.add(true, || {
            let reason = Reason::Wounds { name: first.rule.label().to_owned(), hp: now.hp, max_hp: now.max_hp };
            (reason, Effect::Adds(strikes - full), strikes.into())
        });
        strikes as u32
    }
}
