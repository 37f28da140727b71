//! The questions that ask for the best turn, and for what units and positions are worth.

use crate::position::token;
use crate::{Hex, Order, Question, Reply, Session, Token, Topic, TurnPlan, TurnRequest, messages};
use serde::{Deserialize, Serialize};
use skirmish_advice::{Advice, best_turn, lead, worth_of_kill};
use skirmish_game::{MapUnit, View};
use skirmish_text::Message;

/// Asks for the best plans for the whole turn of the side to move.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AdviceOf(pub TurnRequest);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnAdvice {
    /// The best comes first.
    pub plans: Vec<TurnPlan>,
    /// The plan in which nothing is done.
    pub if_passing: TurnPlan,
    pub notes: Vec<Message>,
    /// For each plan, the units that it recruits and recalls, on their hexes.
    newcomers: Vec<Vec<Token>>,
    worths: Vec<(Hex, f64)>,
}

impl TurnAdvice {
    /// The plans must start from this board.
    pub(crate) fn of(plans: Vec<TurnPlan>, if_passing: TurnPlan, notes: Vec<Message>, board: &View) -> Self {
        let newcomers = plans.iter().map(|plan| newcomers(plan, board)).collect();
        Self { plans, if_passing, notes, newcomers, worths: worths(board) }
    }

    pub fn best(&self) -> &TurnPlan {
        self.plan(0)
    }

    pub fn plan(&self, index: usize) -> &TurnPlan {
        self.plans.get(index).unwrap_or(&self.if_passing)
    }

    /// The unit that the plan with this index recruits or recalls on a hex.
    pub fn newcomer(&self, index: usize, hex: Hex) -> Option<&Token> {
        self.newcomers.get(index)?.iter().find(|token| token.hex == hex)
    }

    /// What killing the enemy on a hex is worth, in gold.
    pub fn worth_of_kill(&self, hex: Hex) -> f64 {
        self.worths.iter().find(|(own, _)| *own == hex).map_or(0.0, |(_, worth)| *worth)
    }
}

fn newcomers(plan: &TurnPlan, board: &View) -> Vec<Token> {
    let mut waiting = board.side_to_move().economy.as_ref().map(|own| own.recall_list.to_vec()).unwrap_or_default();
    let newcomers = plan.steps.iter().filter_map(|step| {
        let unit = match step.order {
            Order::Recruit(ref kind) => MapUnit::new(board.new_unit(kind), board.side_to_move().number, step.via),
            Order::Recall(index) if index < waiting.len() => waiting.remove(index),
            _ => return None,
        };
        Some(Token { hex: step.via, ..token(&unit, board) })
    });
    newcomers.collect()
}

/// What killing each enemy of the side to move is worth.
fn worths(board: &View) -> Vec<(Hex, f64)> {
    let enemies = board.units().iter().filter(|unit| board.side_to_move().is_enemy_of(unit.side));
    enemies.map(|unit| (unit.hex, worth_of_kill(board, unit.hex))).collect()
}

impl Question for AdviceOf {
    type Answer = TurnAdvice;
    const TOPIC: Topic = Topic::Advice;

    fn answer(self, session: &mut Session) -> Reply<TurnAdvice> {
        let board = session.board()?;
        let Advice { plans, if_passing, notes } = best_turn(board, &self.0, &*session.on_progress)?;
        Ok(TurnAdvice::of(plans, if_passing, messages(&notes), board))
    }
}

/// Asks what killing each enemy of the side to move is worth, in gold.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WorthsOf;

impl Question for WorthsOf {
    type Answer = Vec<(Hex, f64)>;
    const TOPIC: Topic = Topic::Worths;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        session.board().map(worths)
    }
}

/// Asks by how much gold the viewer leads, for comparing the boards of its lines.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LeadOf;

impl Question for LeadOf {
    type Answer = f64;
    const TOPIC: Topic = Topic::Lead;

    fn answer(self, session: &mut Session) -> Reply<f64> {
        session.board().map(|board| lead(board, board.viewer().number))
    }
}
