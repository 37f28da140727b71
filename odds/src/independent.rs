//! The fast path. While no hit changes what later hits do, each side's hits can be counted on their own,
//! and a joint ending is a product of two counts.

use crate::duel::{Duel, Role, State};
use crate::{Budget, GAME_CUTOFF, Goal, MAX_STATES, Odds, STRIKES_BETWEEN_RAISES, TooLarge, hit_and_miss, raise_tiny};

pub fn applies(duel: &Duel) -> bool {
    Role::BOTH.iter().all(|&role| {
        let (me, enemy) = (&duel.sides[role], &duel.sides[role.other()]);
        let slow_matters = me.slows && enemy.strikes > 0 && enemy.slowed_damage != enemy.damage;
        me.strikes == 0 || me.damage > 0 && !(me.drains || me.petrifies || slow_matters)
    })
}

/// One side's strikes so far, as if nobody struck back. Both lists are indexed by its number of hits.
#[derive(Default)]
pub struct Tally {
    /// The chance of so many hits, short of a kill.
    short: Vec<f64>,
    /// The chance that this side is killed with so many hits made.
    killed: Vec<f64>,
    /// How much of `short` is in use.
    reached: usize,
    hit: f64,
    miss: f64,
}

impl Tally {
    fn reset(&mut self, duel: &Duel, role: Role) {
        let me = &duel.sides[role];
        let (strikes, hits_to_kill) =
            (me.strikes * duel.rounds, duel.sides[role.other()].hp.div_ceil(me.damage.max(1)));
        for list in [&mut self.short, &mut self.killed] {
            list.clear();
            list.resize(hits_to_kill.min(strikes + 1) as usize, 0.0);
        }
        self.short[0] = 1.0;
        self.reached = 1;
        (self.hit, self.miss) = hit_and_miss(duel, role);
    }

    /// Makes one more strike, and gives the chance that it is the one that kills.
    fn strike(&mut self) -> f64 {
        self.reached = self.short.len().min(self.reached + 1);
        let mut carried = 0.0;
        for chance in &mut self.short[..self.reached] {
            (*chance, carried) = (*chance * self.miss + carried, *chance * self.hit);
        }
        carried
    }
}

pub fn solve(
    duel: &Duel,
    goal: Goal,
    tallies: &mut [Tally; 2],
    budget: &mut Budget,
    odds: &mut Odds,
) -> Result<(), TooLarge> {
    for role in Role::BOTH {
        tallies[role].reset(duel, role);
    }
    let strikes = duel.rounds * (duel.sides[0].strikes + duel.sides[1].strikes);
    budget.spend(u64::from(strikes) * (tallies[0].short.len() + tallies[1].short.len() + 4) as u64)?;

    let mut made = 0;
    for _ in 0..duel.rounds {
        for (role, _) in duel.order() {
            let kills = tallies[role].strike();
            if kills > 0.0 {
                let Tally { killed, short, .. } = &mut tallies[role.other()];
                killed.iter_mut().zip(short).for_each(|(killed, short)| *killed += kills * *short);
            }
            made += 1;
            if made % STRIKES_BETWEEN_RAISES == 0 {
                tallies.iter_mut().for_each(|tally| tally.short.iter_mut().for_each(raise_tiny));
            }
        }
        if goal == Goal::GamePrediction && tallies.iter().flat_map(|tally| &tally.killed).sum::<f64>() >= GAME_CUTOFF {
            break;
        }
    }
    list_endings(duel, tallies, odds)?;
    if goal == Goal::EndingsAndBlows {
        let lost = |role: Role, end: &State| f64::from(duel.sides[role].hp - u32::from(end.hp[role]));
        odds.removed = Role::BOTH.map(|role| odds.endings.iter().map(|(end, chance)| chance * lost(role, end)).sum());
    }
    Ok(())
}

fn list_endings(duel: &Duel, [attacker, defender]: &[Tally; 2], odds: &mut Odds) -> Result<(), TooLarge> {
    let left = |role: Role, hits: usize| {
        let damage = u64::from(duel.sides[role.other()].damage);
        u64::from(duel.sides[role].hp).saturating_sub(hits as u64 * damage) as u16
    };
    let add = |endings: &mut Vec<_>, by_attacker: usize, by_defender: usize, chance: f64| {
        if chance > 0.0 {
            let hp = [left(Role::Attacker, by_defender), left(Role::Defender, by_attacker)];
            endings.push((State { hp, was_hit: [by_defender > 0, by_attacker > 0] }, chance));
        }
    };
    let endings = &mut odds.endings;
    for (by_attacker, &one) in attacker.short.iter().enumerate() {
        if endings.len() > MAX_STATES {
            return Err(TooLarge);
        }
        for (by_defender, &other) in defender.short.iter().enumerate() {
            add(endings, by_attacker, by_defender, one * other);
        }
        add(endings, by_attacker, defender.short.len(), attacker.killed[by_attacker]);
    }
    for (by_defender, &chance) in defender.killed.iter().enumerate() {
        add(endings, attacker.short.len(), by_defender, chance);
    }
    Ok(())
}
