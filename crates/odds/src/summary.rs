//! A duel in a few figures, for choosing weapons and for tables.

use crate::duel::{Duel, Role};
use crate::{Calculator, Goal, Odds, TooLarge, WORK_PER_DUEL, hit_and_miss, independent};

/// One side's figures, before any feeding or advancing.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub dies: f64,
    pub lives: f64,
    pub was_hit: f64,
    pub mean_hp: f64,
    /// The part of `mean_hp` that comes from endings in which it kills.
    pub hp_at_kill: f64,
    /// The mean HP that strikes take from it. With drain this is more than its net loss.
    pub removed: f64,
}

impl Odds {
    #[inline(never)]
    fn both_totals(&self, duel: &Duel) -> [Totals; 2] {
        [self.totals(duel, Role::Attacker), self.totals(duel, Role::Defender)]
    }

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
        Totals { removed: if duel.sides[role].heals_itself() { self.removed[role] } else { totals.removed }, ..totals }
    }
}

/// The totals of a duel in which nobody can die and no hit changes another. Each side then just expects its share of
/// hits.
#[inline(always)]
fn totals_without_deaths(duel: &Duel) -> Option<[Totals; 2]> {
    let side = |role: Role| {
        let (me, enemy) = (&duel.sides[role], &duel.sides[role.other()]);
        let most = u64::from(enemy.damage) * u64::from(enemy.strikes);
        let (hit, miss) = hit_and_miss(duel, role.other());
        let (removed, unhit) = (hit * most as f64, (0..enemy.strikes).fold(1.0, |chance, _| chance * miss));
        let mean_hp = f64::from(me.hp) - removed;
        (most < me.hp.into()).then_some(Totals {
            lives: 1.0,
            was_hit: 1.0 - unhit,
            mean_hp,
            removed,
            ..Totals::default()
        })
    };
    Some([side(Role::Attacker)?, side(Role::Defender)?])
}

impl Calculator {
    /// Each side's totals. `goal` must be [`Goal::Damage`] or [`Goal::GamePrediction`].
    pub async fn totals(&mut self, duel: &Duel, goal: Goal) -> Result<[Totals; 2], TooLarge> {
        match self.totals_at_once(duel, goal)? {
            Some(totals) => Ok(totals),
            None => Ok(self.solve(duel, goal).await?.both_totals(duel)),
        }
    }

    /// The totals of a duel that is too short to need a pause. Most are, and this spares them the cost of a future.
    #[inline(never)]
    pub fn totals_at_once(&mut self, duel: &Duel, goal: Goal) -> Result<Option<[Totals; 2]>, TooLarge> {
        if duel.rounds == 1
            && self.has_plain_dice(goal)
            && independent::applies(duel)
            && let Some(totals) = totals_without_deaths(duel)
        {
            return self.budget.spend(WORK_PER_DUEL).map(|()| Some(totals));
        }
        Ok(self.solve_at_once(duel, goal)?.then(|| self.odds.both_totals(duel)))
    }

    /// Whether the totals of [`Goal::GamePrediction`] are also those of [`Goal::Damage`].
    #[inline]
    pub fn is_predicted_truly(&self, duel: &Duel) -> bool {
        duel.rounds == 1 && !self.reduced_rng && !(duel.sides[0].heals_itself() || duel.sides[1].heals_itself())
    }
}
