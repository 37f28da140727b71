//! Finds the best fixed order in a table of attacks.
//!
//! Six attackers have 720 orders, times their weapons, so the search meets in the middle. Each first half is played
//! forward once, and each second half backward once. The score of a whole order is then one dot product.

use super::table::{AttackTable, AttackerSet, DEAD};
use super::{Move, Plan};
use crate::JobHandle;
use crate::fate::{Event, settled};
use skirmish_odds::{Budget, TooLarge, both};

/// Figures this close count as equal.
pub const TIE: f64 = 1e-12;
/// The most scores that the second halves of one group may hold, which limits the memory.
const MAX_VALUES: usize = 500_000;

#[derive(Clone, Copy, Default)]
struct Score {
    kill: f64,
    deaths: f64,
    hp_lost: f64,
}

impl Score {
    #[inline(always)]
    fn add(&mut self, other: Self, weight: f64) {
        self.kill += weight * other.kill;
        self.deaths += weight * other.deaths;
        self.hp_lost += weight * other.hp_lost;
    }

    fn is_safer_than(&self, other: &Self) -> bool {
        let gaps = [(other.deaths - self.deaths, TIE), (other.hp_lost - self.hp_lost, 1e3 * TIE)];
        gaps.iter().find(|(gap, tie)| gap.abs() > *tie).is_some_and(|(gap, _)| *gap > 0.0)
    }
}

/// The first moves of an order, with what they cost the attackers and the chance of each condition that they leave.
pub struct Head {
    pub moves: Vec<usize>,
    cost: Score,
    chances: Vec<(usize, f64)>,
}

/// The last moves of an order, with their score from each condition of the defender.
struct Tail {
    moves: Vec<usize>,
    scores: Vec<Score>,
}

impl Head {
    pub fn start(table: &AttackTable) -> Self {
        Self { moves: Vec::new(), cost: Score::default(), chances: vec![(table.start, 1.0)] }
    }

    pub fn kill(&self) -> f64 {
        let mut kill = Event::default();
        self.chances.iter().for_each(|&(condition, chance)| kill.add(condition == DEAD, chance));
        kill.chance()
    }

    pub fn then(&self, table: &AttackTable, one: usize, budget: &mut Budget) -> Result<Self, TooLarge> {
        let (mut cost, mut chances, mut work) = (self.cost, vec![0.0; table.conditions()], table.conditions() + 200);
        for &(from, reached) in &self.chances {
            let effect = table.effect(one, from);
            cost.add(Score { kill: 0.0, deaths: effect.attacker_dies, hp_lost: effect.attacker_loses }, reached);
            effect.leads_to.iter().for_each(|&(to, chance)| chances[to] += both(reached, chance));
            work += 3 * effect.leads_to.len();
        }
        budget.spend(work as u64)?;
        let chances = chances.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0).collect();
        Ok(Self { moves: [&self.moves[..], &[one]].concat(), cost, chances })
    }

    /// Every way for a group to open the assault.
    async fn all(table: &AttackTable, group: AttackerSet, budget: &mut Budget) -> Result<Vec<Self>, TooLarge> {
        let mut heads = vec![(Self::start(table), group)];
        for _ in 0..group.count_ones() {
            let mut longer = Vec::new();
            for (head, waiting) in &heads {
                for (one, bit) in table.moves_of(*waiting) {
                    longer.push((head.then(table, one, budget)?, waiting ^ bit));
                    budget.pause_if_due().await;
                }
            }
            heads = longer;
        }
        Ok(heads.into_iter().map(|(head, _)| head).collect())
    }
}

impl Tail {
    /// Every way for a group to finish the assault.
    async fn all(table: &AttackTable, group: AttackerSet, budget: &mut Budget) -> Result<Vec<Self>, TooLarge> {
        let blank = || vec![Score::default(); table.conditions()];
        if group == 0 {
            let mut scores = blank();
            scores[DEAD].kill = 1.0;
            return Ok(vec![Self { moves: Vec::new(), scores }]);
        }
        let mut tails = Vec::new();
        for (one, bit) in table.moves_of(group) {
            for rest in Box::pin(Self::all(table, group ^ bit, budget)).await? {
                let (mut scores, mut work) = (blank(), 2 * table.conditions() + 200);
                for &from in &table.reached[table.everyone() ^ group] {
                    let effect = table.effect(one, from);
                    let mut score = Score { kill: 0.0, deaths: effect.attacker_dies, hp_lost: effect.attacker_loses };
                    effect.leads_to.iter().for_each(|&(to, chance)| score.add(rest.scores[to], chance));
                    scores[from] = score;
                    work += 3 * effect.leads_to.len();
                }
                budget.spend(work as u64)?;
                tails.push(Self { moves: [&[one], &rest.moves[..]].concat(), scores });
                if tails.len() * table.conditions() > MAX_VALUES {
                    return Err(TooLarge);
                }
                budget.pause_if_due().await;
            }
        }
        Ok(tails)
    }
}

/// The best chance of a player who chooses each attack after seeing the last, for each group that has attacked and each
/// condition of the defender.
pub struct Adaptive(Vec<Vec<Prospect>>);

#[derive(Clone, Copy, Default)]
struct Prospect {
    kill: f64,
    is_certain: bool,
}

impl Adaptive {
    pub async fn new(table: &AttackTable, budget: &mut Budget) -> Result<Self, TooLarge> {
        let mut adaptive = Self(vec![vec![Prospect::default(); table.conditions()]; table.everyone() + 1]);
        adaptive.0[table.everyone()][DEAD] = Prospect { kill: 1.0, is_certain: true };
        for done in (0..table.everyone()).rev() {
            for &from in &table.reached[done] {
                for (one, _) in table.moves_of(table.everyone() ^ done) {
                    let (new, best) = (adaptive.after(table, done, from, one), &mut adaptive.0[done][from]);
                    *best = Prospect { kill: best.kill.max(new.kill), is_certain: best.is_certain || new.is_certain };
                    budget.spend(4 * table.effect(one, from).leads_to.len() as u64 + 8)?;
                }
            }
            budget.pause_if_due().await;
        }
        Ok(adaptive)
    }

    fn after(&self, table: &AttackTable, done: AttackerSet, from: usize, one: usize) -> Prospect {
        let (later, edges) = (&self.0[done | 1 << table.moves[one].attacker], &table.effect(one, from).leads_to);
        Prospect {
            kill: edges.iter().map(|&(to, chance)| chance * later[to].kill).sum(),
            is_certain: edges.iter().all(|&(to, _)| later[to].is_certain),
        }
    }

    /// An upper bound for every fixed order that starts with `head`. It is sound because a player who adapts could also
    /// follow any such order.
    pub fn bound(&self, done: AttackerSet, head: &Head) -> f64 {
        head.chances.iter().map(|&(condition, chance)| chance * self.0[done][condition].kill).sum()
    }
}

/// The orders that may still turn out best. Each is within a tie of the top kill chance, and no other is both as deadly
/// and as safe.
#[derive(Default)]
struct BestOrders {
    top_kill: f64,
    orders: Vec<(Score, Vec<usize>)>,
}

impl BestOrders {
    fn offer(&mut self, score: Score, head: &Head, tail: &Tail) {
        // Sums in another order differ in their last bits, which must not count as a better chance.
        let outdoes = |one: &Score, other: &Score| one.kill >= other.kill - TIE / 100.0 && !other.is_safer_than(one);
        if score.kill < self.top_kill - TIE || self.orders.iter().any(|(known, _)| outdoes(known, &score)) {
            return;
        }
        self.top_kill = self.top_kill.max(score.kill);
        self.orders.retain(|(known, _)| known.kill >= self.top_kill - TIE && !outdoes(&score, known));
        self.orders.push((score, [&head.moves[..], &tail.moves].concat()));
    }

    fn best(self) -> Vec<usize> {
        let safest =
            self.orders.into_iter().reduce(|best, next| if next.0.is_safer_than(&best.0) { next } else { best });
        safest.map(|(_, moves)| moves).unwrap_or_default()
    }
}

async fn best_order(
    table: &AttackTable,
    adaptive: &Adaptive,
    budget: &mut Budget,
    handle: &JobHandle,
) -> Result<Vec<usize>, TooLarge> {
    let mut best_orders = BestOrders::default();
    let groups = table.everyone() + 1;
    for first in (0..groups).filter(|group| group.count_ones() as usize == table.attackers.div_ceil(2)) {
        let mut tails = Vec::new();
        for head in Head::all(table, first, budget).await? {
            if adaptive.bound(first, &head) < best_orders.top_kill - 2.0 * TIE {
                continue;
            }
            if tails.is_empty() {
                tails = Tail::all(table, table.everyone() ^ first, budget).await?;
            }
            budget.spend((2 * tails.len() * (head.chances.len() + 8)) as u64)?;
            for tail in &tails {
                let mut score = head.cost;
                head.chances.iter().for_each(|&(condition, chance)| score.add(tail.scores[condition], chance));
                best_orders.offer(score, &head, tail);
            }
            handle.report(groups + first, 2 * groups);
            budget.pause_if_due().await;
        }
    }
    Ok(best_orders.best())
}

pub async fn best_plan(table: &AttackTable, budget: &mut Budget, handle: &JobHandle) -> Result<Plan, TooLarge> {
    let adaptive = Adaptive::new(table, budget).await?;
    let order = best_order(table, &adaptive, budget, handle).await?;
    let end = order.iter().try_fold(Head::start(table), |head, &one| head.then(table, one, budget))?;

    let best = adaptive.0[0][table.start];
    let adaptive_kill = settled(best.kill.max(end.kill()), if best.is_certain { 0.0 } else { 1.0 });
    // Where several openings are as good, the fixed plan's own is also the safest.
    let mut openings = order.iter().copied().take(1).chain(0..table.moves.len());
    let opening = openings.find(|&one| adaptive.after(table, 0, table.start, one).kill >= best.kill - TIE);
    let fixed = |one: usize| Move { attacker: table.moves[one].attacker, weapon: table.moves[one].weapon.unwrap_or(0) };
    Ok(Plan {
        steps: order.iter().map(|&one| fixed(one)).collect(),
        kill: end.kill(),
        adaptive_kill,
        opening: fixed(opening.unwrap_or(0)),
    })
}
