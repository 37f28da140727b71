//! The question that asks for a kill or a danger.

use crate::{Effort, Goal, Hex, Plan, PlanRequest, Question, Reply, Session, Topic};
use serde::{Deserialize, Serialize};

/// Asks for the best plan to kill a unit.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum PlanOf {
    Kill(PlanRequest),
    /// The enemies' next turn against one of our units, where it is or on another hex.
    Danger {
        unit: Hex,
        standing_on: Option<Hex>,
        effort: Effort,
    },
}

impl PlanOf {
    /// The same question, with so many times the work.
    #[must_use]
    pub fn times(mut self, factor: u32) -> Self {
        let (Self::Kill(PlanRequest { effort, .. }) | Self::Danger { effort, .. }) = &mut self;
        *effort = effort.times(factor);
        self
    }

    /// Whether a longer search has found less than a shorter one. That can happen where both stop early, since each
    /// then improves another plan by small changes.
    pub fn is_worse(&self, longer: &Plan, shorter: &Plan) -> bool {
        let value = |plan: &Plan| match self {
            Self::Kill(PlanRequest { goal: Goal::MostKills, .. }) => plan.chances.iter().sum(),
            _ => plan.chance,
        };
        !longer.exact && value(longer) < value(shorter)
    }
}

impl Question for PlanOf {
    type Answer = Plan;
    const TOPIC: Topic = Topic::Plan;

    fn answer(self, session: &mut Session) -> Reply<Plan> {
        let (board, cache, on_progress) = (session.board()?, &session.cache, &*session.on_progress);
        Ok(match self {
            Self::Kill(request) => skirmish_tactics::kill(board, &request, cache, on_progress)?,
            Self::Danger { unit, standing_on, effort } => {
                skirmish_tactics::danger(board, unit, standing_on, effort, cache, on_progress)?
            }
        })
    }
}

#[test]
fn a_longer_search_is_worse_only_if_it_stops_early_with_less_of_the_goal() {
    let plan = |chance, chances: [f64; 2], exact| Plan { chance, chances: chances.into(), exact, ..Plan::default() };
    let (both, most) = (plan(0.4, [0.6, 0.6], false), plan(0.3, [1.0, 0.3], false));
    let [all, kills] = [Goal::default(), Goal::MostKills].map(|goal| PlanRequest { goal, ..PlanRequest::default() });
    let [all, kills] = [all, kills].map(PlanOf::Kill);
    assert!(all.is_worse(&most, &both) && !all.is_worse(&both, &most) && !all.is_worse(&both, &both));
    assert!(kills.is_worse(&both, &most) && !kills.is_worse(&most, &both));
    assert!(!all.is_worse(&plan(0.3, [1.0, 0.3], true), &both));
}
