//! A fight that is ready to be solved, and that turns a duel's endings back into units' conditions.

use crate::context::FightContext;
use crate::rules::{Condition, Reward};
use skirmish_odds::{Calculator, Duel, Goal, Role, State, TooLarge};

/// How many endings are visited between two pauses. So many take a fraction of a millisecond.
const ENDINGS_PER_STEP: usize = 2048;

pub(crate) struct PreparedFight {
    pub duel: Duel,
    before: [Condition; 2],
    /// What each side earns if it survives: without a kill, and with one.
    rewards: [[Reward; 2]; 2],
}

impl PreparedFight {
    pub fn new(context: &FightContext) -> Self {
        let [attacker, defender] = *context.sides;
        let rewards = |me, enemy| [Reward::new(me, enemy, false), Reward::new(me, enemy, true)];
        let rewards = [rewards(attacker.unit(), defender.unit()), rewards(defender.unit(), attacker.unit())];
        Self { duel: context.duel(), before: [attacker.now, defender.now], rewards }
    }

    #[inline(always)]
    pub fn reward(&self, role: Role, killed: bool) -> &Reward {
        &self.rewards[role][usize::from(killed)]
    }

    /// One side's condition after a duel that ends in `end`, with its reward.
    pub fn after(&self, end: State, role: Role) -> Condition {
        if end.hp[role] == 0 {
            return Condition::default();
        }
        self.reward(role, end.hp[role.other()] == 0).apply(wounded(self.before[role], &self.duel, end, role))
    }

    /// Calls `visit` with every way in which the fight can leave the two units, and its chance.
    pub async fn fight(&self, calculator: &mut Calculator, visit: &mut Visit<'_>) -> Result<(), TooLarge> {
        let endings = &calculator.solve(&self.duel, Goal::Endings).await?.endings;
        in_steps(endings, &mut |end, chance| {
            visit([self.after(end, Role::Attacker), self.after(end, Role::Defender)], chance)
        })
        .await;
        Ok(())
    }
}

/// One side's condition after the strikes, before any reward.
#[inline(always)]
pub(crate) fn wounded(before: Condition, duel: &Duel, end: State, role: Role) -> Condition {
    let (enemy, hit) = (&duel.sides[role.other()], end.was_hit[role]);
    Condition {
        hp: end.hp[role].into(),
        slowed: before.slowed || hit && enemy.slows,
        poisoned: before.poisoned || hit && enemy.poisons,
        petrified: hit && enemy.petrifies,
        was_hit: before.was_hit || hit,
        ..before
    }
}

pub(crate) type Visit<'a> = dyn FnMut([Condition; 2], f64) + 'a;

/// Visits a list of endings, with pauses if it is long.
pub(crate) async fn in_steps(endings: &[(State, f64)], visit: &mut dyn FnMut(State, f64)) {
    for step in endings.chunks(ENDINGS_PER_STEP) {
        step.iter().for_each(|&(end, chance)| visit(end, chance));
        skirmish_odds::pause_if(step.len() == ENDINGS_PER_STEP).await;
    }
}
