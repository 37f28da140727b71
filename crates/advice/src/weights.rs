//! The numbers by which a plan is judged. `docs/advice.md` says how they were found.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weights {
    /// The share of a unit's price that it is worth with its last HP. The rest follows its HP.
    pub alive: f32,
    /// The share of what advancing adds to its price that a unit has earned just before it advances.
    pub experience: f32,
    /// The HP that poison is expected to take.
    pub poison: f32,
    /// The share of its price that a unit loses by being slowed.
    pub slow: f32,
    /// A unit that must survive is worth so many times its price.
    pub leader: f32,
    /// The gold that losing the game costs, and that winning it brings.
    pub defeat: f32,
    pub victory: f32,
    /// How much it counts that the enemies could kill a unit that must survive if no zone of control held them.
    pub breakthrough: f32,

    /// How much the enemies' reply counts. It is less than all, since their attackers can be struck in turn.
    pub reply: f32,
    /// How much the enemies care about their own losses, compared with ours.
    pub caution: f32,

    /// The number of turns for which a village's income counts.
    pub village_turns: f32,
    /// How much it counts that an enemy can step onto a village of ours.
    pub raid: f32,
    /// What is left of a village's worth for each turn that it takes to get there.
    pub later: f32,
    /// The share of its wounds that a unit hopes to heal in a village.
    pub recovery: f32,
    /// The share of its price that a unit gains for each turn's march towards the enemies.
    pub approach: f32,
    /// How much more that is if the coming time of day gives us 100% more damage than them.
    pub time_of_day: f32,
    /// How much more it is if we have twice their strength.
    pub superiority: f32,
    /// The share of its price that a unit would gain from a defense of 100%, whether it can be attacked or not.
    pub cover: f32,
    /// What each gold piece gains by being spent now.
    pub recruiting: f32,
    /// What each gold piece loses for each turn that the leader is away from a keep.
    pub idle_gold: f32,

    /// The power to which a recruit's ratio of damage dealt to damage taken is raised.
    pub quality: f32,
    /// The power to which a recruit's speed is raised.
    pub speed: f32,
    /// The share of its rating that a type would lose if the whole army were of that type.
    pub sameness: f32,
}

impl Weights {
    pub const TUNED: Self = Self {
        alive: 0.52,
        experience: 0.72,
        poison: 12.0,
        slow: 0.11,
        leader: 2.0,
        defeat: 400.0,
        victory: 125.0,
        breakthrough: 0.08,
        reply: 0.65,
        caution: 1.0,
        village_turns: 3.0,
        raid: 0.5,
        later: 0.42,
        recovery: 0.5,
        approach: 0.06,
        time_of_day: 1.5,
        superiority: 0.6,
        cover: 0.02,
        recruiting: 0.4,
        idle_gold: 0.2,
        quality: 0.75,
        speed: 0.48,
        sameness: 0.4,
    };
}
