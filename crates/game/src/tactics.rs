//! `kill` and `danger`.

use crate::{Game, texts};
use serde_json::{Value, json};
use skirmish_board::{Effort, Hex, Plan, Problem, Step, Wishes};
use wasm_bindgen::prelude::*;

const EFFORT: Effort = Effort { work: 300, tidies: true, compares: false };

fn answer(plan: Result<Plan, Problem>, chance: &str) -> Result<String, JsValue> {
    let plan = plan.map_err(|problem| refusal(&problem))?;
    let step = |step: &Step| {
        let mut fields = json!({ "from": step.from.to_string(), "via": step.via.to_string() });
        if let Some(blow) = step.blow {
            fields["weapon"] = (blow.weapon + 1).into();
            fields["risk"] = blow.risk.into();
            fields["killSoFar"] = blow.kill_so_far.into();
        }
        fields
    };
    let steps: Value = plan.steps.iter().map(step).collect();
    Ok(json!({ chance: plan.chance, "steps": steps, "exact": plan.exact, "notes": texts(&plan.notes) }).to_string())
}

fn hex(numbers: &[i32]) -> Hex {
    numbers.first_chunk().map(|&[x, y]| Hex { x, y }).unwrap_or_default()
}

fn refusal(problem: &Problem) -> JsValue {
    refusal_at(if matches!(problem, Problem::NotFree(_)) { "standingOn" } else { "hex" }, problem)
}

/// An `Error` that names the argument at fault, as those of `skirmish.js` do.
pub fn refusal_at(field: &str, problem: &Problem) -> JsValue {
    let error = js_sys::Error::new(&format!("{field}: {problem}"));
    js_sys::Reflect::set(&error, &"field".into(), &field.into()).err().unwrap_or_else(|| error.into())
}

/// A hex crosses as its two numbers.
#[wasm_bindgen]
impl Game {
    pub fn kill(&self, target: &[i32]) -> Result<String, JsValue> {
        answer(self.0.board.kill(&Wishes::against(hex(target), EFFORT)), "kill")
    }

    pub fn danger(&self, unit: &[i32], standing_on: &[i32]) -> Result<String, JsValue> {
        answer(self.0.board.danger(hex(unit), Some(hex(standing_on)), EFFORT), "dies")
    }
}
