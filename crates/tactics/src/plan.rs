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
    /// Whether a kill also works out each [`Step::danger`], and prefers the plan with the least among equal ones.
    pub weighs_danger: bool,
}

impl Effort {
    /// The effort for a figure on a unit or the shade of a hex, where the plan itself is not shown.
    pub const QUICK: Self = Self { work: 20, improves: false, compares: false, weighs_danger: false };
    /// The effort for a plan that is shown.
    pub const PLAN: Self = Self { work: 20, improves: true, compares: true, weighs_danger: true };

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
    /// Whether it is proven that no plan is better by more than `given_up`. The chances are those of `steps` either
    /// way.
    pub exact: bool,
    /// How much of its goal the plan gives up for its attackers' safety. This is 0 unless [`Effort::weighs_danger`] is
    /// set and `chance` is above 99.9%.
    #[serde(default)]
    pub given_up: f64,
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
    /// The chance that the attacker is dead after its own fights and the enemies' next turn. Only the attacks of a kill
    /// have it, and only with [`Effort::weighs_danger`]. It is an estimate, which takes the other attackers to stand
    /// unhurt on their hexes, and the enemies to follow one plan against this unit whatever HP it has left.
    #[serde(default)]
    pub danger: Option<f64>,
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
