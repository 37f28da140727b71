//! `bestTurn`, and the shape of its result.

use crate::Game;
use crate::results::{Hex, texts, to_json};
use crate::tactics::refusal_at;
use serde::Serialize;
use skirmish_advice::{self as advice, DEFAULT_EFFORT, MAX_EFFORT, Order, TurnRequest, best_turn};
use wasm_bindgen::prelude::*;

/// An attack, a move or a recruit. A unit that must stay has the same `from` and `via`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum TurnStep {
    /// `from` is where the unit stands before the plan, and `weapon` counts from 1.
    Attack {
        from: Hex,
        via: Hex,
        target: Hex,
        weapon: usize,
    },
    Move {
        from: Hex,
        via: Hex,
    },
    /// `recruit` is a type's id.
    Recruit {
        recruit: String,
        via: Hex,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Recall {
    /// The unit's index in its side's recall list, as that is after the earlier recalls.
    recall: usize,
    via: Hex,
    /// The number of steps that come before it.
    after: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BestTurn {
    steps: Vec<TurnStep>,
    recalls: Vec<Recall>,
    /// The gold that the plan is expected to win or lose through the enemies' reply.
    value: f64,
    /// An estimate of the chance to lose a unit that must survive, if the enemies aim at nothing else.
    defeat: f64,
    notes: Vec<String>,
}

impl BestTurn {
    fn new(plan: &advice::TurnPlan, notes: Vec<String>) -> Self {
        let (mut steps, mut recalls) = (Vec::new(), Vec::new());
        for step in &plan.steps {
            let (from, via) = (step.from.unwrap_or(step.via).into(), step.via.into());
            match step.order {
                Order::Attack { target, weapon, .. } => {
                    steps.push(TurnStep::Attack { from, via, target: target.into(), weapon: weapon + 1 });
                }
                Order::Move | Order::Stay => steps.push(TurnStep::Move { from, via }),
                Order::Recruit(ref kind) => steps.push(TurnStep::Recruit { recruit: kind.to_string(), via }),
                Order::Recall(recall) => recalls.push(Recall { recall, via, after: steps.len() }),
            }
        }
        Self { steps, recalls, value: plan.value, defeat: plan.defeat, notes }
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = bestTurn)]
    pub fn best_turn(&self, effort: Option<u32>) -> Result<String, JsValue> {
        let effort = effort.unwrap_or(DEFAULT_EFFORT);
        if !(1..=MAX_EFFORT).contains(&effort) {
            return Err(refusal_at("effort", &format!("It is a whole number from 1 to {MAX_EFFORT}.")));
        }
        let advice = best_turn(&self.save.view, &TurnRequest { effort, ..TurnRequest::default() }, &drop);
        let advice = advice.map_err(JsError::from)?;
        Ok(to_json(BestTurn::new(&advice.plans[0], texts(&advice.notes))))
    }
}
