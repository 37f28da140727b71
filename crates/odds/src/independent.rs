//! The fast path. While no hit changes what later hits do, each side's hits can be counted on their own,
//! and a joint ending is a product of two counts.

use crate::duel::{Duel, Role, State};
use crate::{
    Budget, Endings, GAME_CUTOFF, Goal, MAX_STATES, Odds, STRIKES_BETWEEN_RAISES, TooLarge, hit_and_miss, raise_tiny,
};

pub fn applies(duel: &Duel) -> bool {
    Role::BOTH.iter().all(|&role| {
        let (me, enemy) = (&duel.sides[role], &duel.sides[role.other()]);
        let slow_matters = me.slows && enemy.strikes > 0 && enemy.slowed_damage != enemy.damage;
        me.strikes == 0 || me.damage > 0 && !(me.heals_itself() || me.petrifies || slow_matters)
    })
}

/// One side's strikes so far, as if nobody struck back. Both lists are indexed by its number of hits.
#[derive(Default)]
pub struct Tally {
    /// The chance of so many hits, short of a kill.
    short: Vec<f64>,
    /// The chance that this side is killed with so many hits made.
    killed: Vec<f64>,
    /// How many entries of `short` are in use.
    reached: usize,
    hit: f64,
    miss: f64,
}

impl Tally {
    fn reset(&mut self, duel: &Duel, role: Role) {
        let me = &duel.sides[role];
        let (strikes, hits_to_kill) =
            (me.strikes * duel.rounds, duel.sides[role.other()].hp.div_ceil(me.damage.max(1)));
        let counts = hits_to_kill.min(strikes + 1) as usize;
        for list in [&mut self.short, &mut self.killed] {
            list.clear();
            // The list is filled one element at a time, since wasm's bulk fill is far slower for so few.
            list.extend((0..counts).map(|_| std::hint::black_box(0.0)));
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

#[inline(never)]
fn begin(duel: &Duel, tallies: &mut [Tally; 2]) {
    for role in Role::BOTH {
        tallies[role].reset(duel, role);
    }
}

#[inline(never)]
fn play_round(duel: &Duel, tallies: &mut [Tally; 2], made: &mut u32, budget: &mut Budget) -> Result<(), TooLarge> {
    let strikes = duel.sides[0].strikes + duel.sides[1].strikes;
    budget.spend(u64::from(strikes) * (tallies[0].short.len() + tallies[1].short.len() + 4) as u64)?;
    for (role, _) in duel.order() {
        let kills = tallies[role].strike();
        if kills > 0.0 {
            let Tally { killed, short, .. } = &mut tallies[role.other()];
            killed.iter_mut().zip(short).for_each(|(killed, short)| *killed += kills * *short);
        }
        *made += 1;
        if made.is_multiple_of(STRIKES_BETWEEN_RAISES) {
            tallies.iter_mut().for_each(|tally| tally.short.iter_mut().for_each(raise_tiny));
        }
    }
    Ok(())
}

pub fn solve_one_round(
    duel: &Duel,
    goal: Goal,
    tallies: &mut [Tally; 2],
    budget: &mut Budget,
    odds: &mut Odds,
) -> Result<(), TooLarge> {
    begin(duel, tallies);
    play_round(duel, tallies, &mut 0, budget)?;
    list(duel, goal, tallies, odds)
}

pub async fn solve_in_slices(
    duel: &Duel,
    goal: Goal,
    tallies: &mut [Tally; 2],
    budget: &mut Budget,
    odds: &mut Odds,
) -> Result<(), TooLarge> {
    begin(duel, tallies);
    let mut made = 0;
    for _ in 0..duel.rounds {
        play_round(duel, tallies, &mut made, budget)?;
        if goal == Goal::GamePrediction && tallies.iter().flat_map(|tally| &tally.killed).sum::<f64>() >= GAME_CUTOFF {
            break;
        }
        budget.pause_if_due().await;
    }
    list(duel, goal, tallies, odds)
}

#[inline(never)]
fn list(duel: &Duel, goal: Goal, tallies: &[Tally; 2], odds: &mut Odds) -> Result<(), TooLarge> {
    if goal == Goal::Endings {
        return list_jointly(duel, tallies, &mut odds.endings);
    }
    for role in Role::BOTH {
        list_for_side(duel, role, tallies, &mut odds.by_side[role]);
    }
    Ok(())
}

/// Lists the ending in which `role` has made `hits` and its enemy `enemy_hits`, if it is possible.
#[inline(always)]
fn add(endings: &mut Endings, duel: &Duel, role: Role, [hits, enemy_hits]: [usize; 2], chance: f64) {
    if chance > 0.0 {
        let mut end = State { hp: [0; 2], was_hit: [false; 2] };
        for (target, hits) in [(role, enemy_hits), (role.other(), hits)] {
            let damage = hits as u64 * u64::from(duel.sides[target.other()].damage);
            (end.hp[target], end.was_hit[target]) =
                (u64::from(duel.sides[target].hp).saturating_sub(damage) as u16, hits > 0);
        }
        endings.push((end, chance));
    }
}

fn list_jointly(duel: &Duel, [attacker, defender]: &[Tally; 2], endings: &mut Endings) -> Result<(), TooLarge> {
    for (hits, &one) in attacker.short.iter().enumerate() {
        if endings.len() > MAX_STATES {
            return Err(TooLarge);
        }
        for (enemy_hits, &other) in defender.short.iter().enumerate() {
            add(endings, duel, Role::Attacker, [hits, enemy_hits], one * other);
        }
        add(endings, duel, Role::Attacker, [hits, defender.short.len()], attacker.killed[hits]);
    }
    for (hits, &chance) in defender.killed.iter().enumerate() {
        add(endings, duel, Role::Defender, [hits, attacker.short.len()], chance);
    }
    Ok(())
}

/// Lists the endings as one side sees them. Of its own hits only a kill matters to it, so the list grows with the sum
/// of the two sides' counts, and not with their product.
fn list_for_side(duel: &Duel, role: Role, tallies: &[Tally; 2], endings: &mut Endings) {
    let (me, enemy) = (&tallies[role], &tallies[role.other()]);
    let fails_to_kill: f64 = me.short.iter().sum();
    endings.clear();
    endings.reserve(2 * enemy.short.len() + 1);
    add(endings, duel, role, [0, enemy.short.len()], me.killed.iter().sum());
    for (enemy_hits, (&short, &killed)) in enemy.short.iter().zip(&enemy.killed).enumerate().rev() {
        add(endings, duel, role, [0, enemy_hits], short * fails_to_kill);
        add(endings, duel, role, [me.short.len(), enemy_hits], killed);
    }
}
