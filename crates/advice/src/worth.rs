//! What units, villages and whole positions are worth, in gold.

use crate::Weights;
use skirmish_game::{Game, Hex, MapUnit, View};
use skirmish_rules::{Condition, Profile};

/// The gold and the support that a village gives where the view does not tell.
const USUAL_VILLAGE_INCOME: i32 = 3;

/// A side that leads by this much gold has all but won.
pub const DECISIVE: f64 = 150.0;
/// Even a game that is all but won is worth this much gold to finish.
const LEAST_STAKE: f64 = 10.0;

/// The gold that winning the game at once is worth to a side with this lead, in a review.
pub fn stake(lead: f64) -> f64 {
    (DECISIVE - lead).clamp(LEAST_STAKE, 2.0 * DECISIVE)
}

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
    let economy = view.viewer().economy.as_ref();
    let income = economy.map_or(USUAL_VILLAGE_INCOME, |own| own.village_gold.saturating_add(own.village_support));
    let turns_left = view.scenario().last_turn.map_or(i32::MAX, |last| last.saturating_sub(view.turn()));
    income.clamp(0, 100) as f32 * weights.village_turns.min(turns_left.max(0) as f32)
}

/// The gold by which a side and its allies lead their enemies, in the units, the villages and the gold that are in
/// sight.
pub fn lead(view: &View, side: usize) -> f64 {
    let weights = &Weights::TUNED;
    let sign = |other| if view.are_enemies(side, other) { -1.0 } else { 1.0 };
    let units = view.units().iter().map(|unit| sign(unit.side) * unit_worth(view, unit, weights));
    let wealth = view.sides().iter().map(|own| {
        let villages = village_worth(view, weights) * view.villages_of(own.number).count() as f32;
        sign(own.number) * (villages + own.economy.as_ref().map_or(0, |economy| economy.gold) as f32)
    });
    units.chain(wealth).sum::<f32>().into()
}

/// The gold that the death of the unit on a hex is worth to its enemies. One that they must spare is worth nothing.
pub fn worth_of_kill(view: &View, hex: Hex) -> f64 {
    let weights = &Weights::TUNED;
    let worth = |unit| unit_worth(view, unit, weights) + if view.must_survive(unit) { weights.victory } else { 0.0 };
    view.unit_on(hex).filter(|unit| !view.must_be_spared(unit)).map_or(0.0, worth).into()
}
