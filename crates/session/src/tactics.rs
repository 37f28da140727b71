//! The question that asks for a kill or a danger.

use crate::{Effort, Hex, Plan, PlanRequest, Question, Reply, Session, Topic};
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
