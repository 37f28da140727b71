//! What units, villages and whole positions are worth, in gold.

use crate::Weights;
use skirmish_game::{Game, Hex, MapUnit, View};
use skirmish_rules::{Condition, Profile};

/// The gold and the support that a village gives where the view does not tell.
const USUAL_VILLAGE_INCOME: i32 = 3;

/// What a unit would cost. A campaign's heroes are never bought, so their listed costs can be anything.
pub fn price(profile: &Profile) -> f32 {
    let level = profile.level as f32;
    (profile.cost.unwrap_or(0) as f32).clamp(5.0 + 6.0 * level, 15.0 + 30.0 * level)
}

/// Gives one unit's worth in any condition.
pub struct Worth {
    /// Its price now, and after each of its next changes of type.
    prices: Vec<f32>,
}

impl Worth {
    pub fn of(game: &Game, unit: &MapUnit, weights: &Weights) -> Self {
        let factor = if game.must_survive(unit) { weights.leader } else { 1.0 };
        let profiles = [&unit.profile].into_iter().chain(unit.promotions().take(2));
        Self { prices: profiles.map(|profile| factor * price(profile)).collect() }
    }

    /// A petrified unit is worth as little as a dead one.
    pub fn at(&self, now: Condition, weights: &Weights) -> f32 {
        if !now.can_fight() {
            return 0.0;
        }
        let price = |more: usize| self.prices[(usize::from(now.promotions) + more).min(self.prices.len() - 1)];
        let hp = if now.poisoned { (now.hp as f32 - weights.poison).max(1.0) } else { now.hp as f32 };
        let health = weights.alive + (1.0 - weights.alive) * hp / now.max_hp.max(1) as f32;
        let progress = now.max_xp.map_or(0.0, |needed| (now.xp as f32 / needed.max(1) as f32).min(1.0));
        let slow = if now.slowed { weights.slow } else { 0.0 };
        price(0) * (health - slow) + weights.experience * progress * (price(1) - price(0)).max(0.0)
    }
}

pub fn unit_worth(game: &Game, unit: &MapUnit, weights: &Weights) -> f32 {
    Worth::of(game, unit, weights).at(unit.now, weights)
}

/// What it is worth to own one more village.
pub fn village_worth(view: &View, weights: &Weights) -> f32 {
    let income = view.viewer().village_income().unwrap_or(USUAL_VILLAGE_INCOME);
    let turns_left = view.scenario().last_turn.map_or(i32::MAX, |last| last.saturating_sub(view.turn()));
    income.clamp(0, 100) as f32 * weights.village_turns.min(turns_left.max(0) as f32)
}

/// Whether a side has a leader in sight that is not petrified.
pub fn has_leader(view: &View, side: usize) -> bool {
    view.units().iter().any(|unit| unit.side == side && unit.identity.is_leader && !unit.now.petrified)
}

/// What the units, the villages and the gold of some sides are worth, as far as they are in sight.
pub fn wealth(view: &View, counts: impl Fn(usize) -> bool) -> f64 {
    let weights = &Weights::TUNED;
    let units = view.units().iter().filter(|unit| counts(unit.side)).map(|unit| unit_worth(view, unit, weights));
    let rest = view.sides().iter().filter(|own| counts(own.number)).map(|own| {
        let villages = village_worth(view, weights) * view.villages_of(own.number).count() as f32;
        // Gold is of no use without a leader, as to a side that only holds statues.
        let economy = own.economy.as_ref().filter(|_| has_leader(view, own.number));
        villages + economy.map_or(0, |economy| economy.gold) as f32
    });
    units.chain(rest).sum::<f32>().into()
}

/// The gold by which a side and its allies lead their enemies, in what is in sight.
pub fn lead(view: &View, side: usize) -> f64 {
    wealth(view, |other| !view.are_enemies(side, other)) - wealth(view, |other| view.are_enemies(side, other))
}

/// The gold that the death of the unit on a hex is worth to its enemies. One that they must spare is worth nothing.
pub fn worth_of_kill(view: &View, hex: Hex) -> f64 {
    let weights = &Weights::TUNED;
    let worth = |unit| unit_worth(view, unit, weights) + if view.must_survive(unit) { weights.victory } else { 0.0 };
    view.unit_on(hex).filter(|unit| !view.must_be_spared(unit)).map_or(0.0, worth).into()
}
