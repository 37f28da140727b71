//! What the searches are asked, and what they answer. A chance is exactly 0 or 1 only if it is impossible or certain.

use serde::{Deserialize, Serialize};
use skirmish_game::Hex;
use skirmish_rules::Notes;

pub const MAX_TARGETS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// The best chance that every target dies.
    #[default]
    KillAll,
    /// The most kills on average.
    MostKills,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    /// What the search may spend, in steps of about a millisecond. It is counted, not timed.
    pub work: u32,
    /// Also look for a safer or shorter plan with the same chance.
    pub tidies: bool,
    /// Also fill [`Plan::fewer`].
    pub compares: bool,
}

impl Effort {
    /// For a figure on a unit or the shade of a hex, where the plan is not shown.
    pub const QUICK: Self = Self { work: 20, tidies: false, compares: false };
    /// For a plan that is shown.
    pub const PLAN: Self = Self { work: 20, tidies: true, compares: true };

    /// For asking again after an answer that was not exact.
    #[must_use]
    pub const fn times(self, factor: u32) -> Self {
        Self { work: self.work.saturating_mul(factor), ..self }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self::PLAN
    }
}

/// What a plan is to achieve, and within which limits. Units are named by the hexes that they stand on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlanRequest {
    /// From one to [`MAX_TARGETS`].
    pub targets: Vec<Hex>,
    pub goal: Goal,
    /// These neither move nor attack.
    pub held_back: Vec<Hex>,
    /// The highest chance that a leader may have of dying in its own attack.
    pub leader_risk: Option<f64>,
    /// The first target's death counts only if this unit strikes the last blow.
    pub finisher: Option<Hex>,
    pub most_attackers: Option<usize>,
    pub effort: Effort,
}

impl PlanRequest {
    pub fn against(target: Hex, effort: Effort) -> Self {
        Self { targets: vec![target], effort, ..Self::default() }
    }
}

/// Each unit moves once, and attacks from that hex as often as it may. An attack on a dead or petrified target is left
/// out, but its move is made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Empty if no plan that was found can kill.
    pub steps: Vec<Step>,
    /// That every target dies.
    pub chance: f64,
    /// That each does, in the order in which they were named.
    pub chances: Vec<f64>,
    pub expected_kills: f64,
    /// No plan is better. The chances are those of `steps` either way.
    pub exact: bool,
    /// The best with one attacker, with two, and so on, short of the number in `steps`.
    pub fewer: Vec<Fewer>,
    pub notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Where the unit stands before the plan, even if an earlier step has brought it to `via`.
    pub from: Hex,
    pub via: Hex,
    /// `None` where it only moves: to lead, light or flank, or out of the way.
    pub blow: Option<Blow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub target: Hex,
    /// An index.
    pub weapon: usize,
    /// That the attacker dies, given the whole plan up to here.
    pub risk: f64,
    /// That this target is dead once this attack has been made.
    pub kill_so_far: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fewer {
    /// At most so many.
    pub attackers: usize,
    pub chance: f64,
    pub expected_kills: f64,
    pub exact: bool,
}
