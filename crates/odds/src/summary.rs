//! A duel in a few figures, for choosing weapons and for tables.

use crate::duel::{Duel, Role};
use crate::{Calculator, Goal, Odds, TooLarge};

/// Enough for every pair of weapons that a choice usually weighs.
const REMEMBERED: usize = 4;

/// One side's figures, before any feeding or advancing.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub dies: f64,
    pub lives: f64,
    pub was_hit: f64,
    pub mean_hp: f64,
    /// The part of `mean_hp` that comes from endings in which it kills.
    pub hp_at_kill: f64,
    /// The mean HP that blows take from it. With drain this is more than its net loss.
    pub removed: f64,
}

/// The last few duels that the game would predict truly. A table asks again for the one that a choice has just weighed.
#[derive(Default)]
pub struct Recent {
    duels: Vec<(Duel, [Totals; 2])>,
    count: usize,
}

impl Odds {
    fn totals(&self, duel: &Duel, role: Role) -> Totals {
        let mut totals = Totals::default();
        for &(end, chance) in self.seen_by(role) {
            let hp = chance * f64::from(end.hp[role]);
            totals.dies += if end.hp[role] == 0 { chance } else { 0.0 };
            totals.lives += if end.hp[role] == 0 { 0.0 } else { chance };
            totals.was_hit += if end.was_hit[role] { chance } else { 0.0 };
            totals.mean_hp += hp;
            totals.hp_at_kill += if end.hp[role.other()] == 0 { hp } else { 0.0 };
            totals.removed += chance * f64::from(duel.sides[role].hp) - hp;
        }
        Totals { removed: if duel.sides[role].drains { self.removed[role] } else { totals.removed }, ..totals }
    }
}

impl Calculator {
    /// `goal` is [`Goal::Blows`] or [`Goal::GamePrediction`].
    // Inlined, it would be built for size like its callers.
    #[inline(never)]
    pub fn totals(&mut self, duel: &Duel, goal: Goal) -> Result<[Totals; 2], TooLarge> {
        let is_predicted_truly = duel.rounds == 1 && (goal == Goal::GamePrediction || !self.reduced_rng);
        if is_predicted_truly
            && goal == Goal::Blows
            && !(duel.sides[0].drains || duel.sides[1].drains)
            && let Some((_, totals)) = self.recent.duels.iter().find(|(known, _)| known == duel)
        {
            return Ok(*totals);
        }
        let odds = self.solve(duel, goal)?;
        let totals = [odds.totals(duel, Role::Attacker), odds.totals(duel, Role::Defender)];
        if is_predicted_truly {
            let Recent { duels, count } = &mut self.recent;
            match duels.get_mut(*count % REMEMBERED) {
                Some(oldest) => *oldest = (*duel, totals),
                None => duels.push((*duel, totals)),
            }
            *count += 1;
        }
        Ok(totals)
    }
}
