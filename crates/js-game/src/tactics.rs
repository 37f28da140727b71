//! `kill` and `danger`.

use crate::Game;
use crate::results::{Danger, Kill, to_json};
use skirmish_game::{Hex, Problem};
use skirmish_tactics::{Effort, PlanRequest, danger, kill};
use wasm_bindgen::prelude::*;

const EFFORT: Effort = Effort { work: 300, improves: true, compares: false, weighs_danger: false };

fn hex(numbers: &[i32]) -> Hex {
    numbers.first_chunk().map(|&[x, y]| Hex { x, y }).unwrap_or_default()
}

fn refusal(problem: Problem) -> JsValue {
    refusal_at(if matches!(problem, Problem::NotFree(_)) { "standingOn" } else { "hex" }, &problem)
}

/// An `Error` that names the argument at fault, as those of `skirmish.js` do.
pub fn refusal_at(field: &str, problem: &dyn std::fmt::Display) -> JsValue {
    let error = js_sys::Error::new(&format!("{field}: {problem}"));
    js_sys::Reflect::set(&error, &"field".into(), &field.into()).err().unwrap_or_else(|| error.into())
}

/// A hex is passed as its two numbers.
#[wasm_bindgen]
impl Game {
    pub fn kill(&self, target: &[i32]) -> Result<String, JsValue> {
        let plan =
            kill(&self.save.view, &PlanRequest::against(hex(target), EFFORT), &self.cache, &drop).map_err(refusal)?;
        Ok(to_json(Kill { kill: plan.chance, plan: plan.into() }))
    }

    pub fn danger(&self, unit: &[i32], standing_on: &[i32]) -> Result<String, JsValue> {
        let plan =
            danger(&self.save.view, hex(unit), Some(hex(standing_on)), EFFORT, &self.cache, &drop).map_err(refusal)?;
        Ok(to_json(Danger { dies: plan.chance, plan: plan.into() }))
    }
}
