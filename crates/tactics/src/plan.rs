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

/// How hard a search tries, and what it works out besides the best chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    /// The work that the search may do, in steps of about a millisecond. It is counted, not timed.
    pub work: u32,
    /// Whether to also look for a safer or shorter plan with the same chance.
    pub improves: bool,
    /// Whether to also work out [`Plan::fewer`].
    pub compares: bool,
}

impl Effort {
    /// The effort for a figure on a unit or the shade of a hex, where the plan itself is not shown.
    pub const QUICK: Self = Self { work: 20, improves: false, compares: false };
    /// The effort for a plan that is shown.
    pub const PLAN: Self = Self { work: 20, improves: true, compares: true };

    /// The work of a search that has to stop early, in milliseconds.
    pub(crate) fn expected(self) -> u64 {
        u64::from(self.work) * (3 + 2 * u64::from(self.compares)) / 2
    }

    /// This effort with so many times the work, for asking again after an answer that was not exact.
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
    /// The enemies to kill. There must be from one to [`MAX_TARGETS`].
    pub targets: Vec<Hex>,
    pub goal: Goal,
    /// The units that must neither move nor attack.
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

/// The best plan that a search found.
///
/// Each unit moves once, and attacks from that hex as often as it may. An attack on a dead or petrified target is left
/// out, but its move is still made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The moves and attacks in order. There are none if no plan that was found can kill.
    pub steps: Vec<Step>,
    /// The chance that every target dies.
    pub chance: f64,
    /// The chance that each target dies, in the order of the request.
    pub chances: Vec<f64>,
    pub expected_kills: f64,
    /// Whether it is proven that no plan is better. The chances are those of `steps` either way.
    pub exact: bool,
    /// The best results with one attacker, with two, and so on, up to one fewer than `steps` uses.
    pub fewer: Vec<Fewer>,
    pub notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Where the unit stands before the plan, even if an earlier step has brought it to `via`.
    pub from: Hex,
    pub via: Hex,
    /// Its attack, or `None` if it only moves: to lead, illuminate or flank, or to make way.
    pub attack: Option<PlannedAttack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedAttack {
    pub target: Hex,
    /// The index of the attacker's weapon.
    pub weapon: usize,
    /// The chance that the attacker dies, given the whole plan up to here.
    pub risk: f64,
    /// The chance that this target is dead once this attack has been made.
    pub kill_so_far: f64,
}

/// The best result of a plan with a limit on its attackers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fewer {
    /// The most attackers that it may use.
    pub attackers: usize,
    pub chance: f64,
    pub expected_kills: f64,
    pub exact: bool,
}
