// The small saves are those of the tactics' tests, which also have helpers that these tests do not need.
#[allow(dead_code)]
#[path = "../../../tactics/tests/tactics/field.rs"]
mod field;
mod plans;
mod properties;
mod random;
mod recruits;
mod review;

use skirmish_advice::{Advice, TurnRequest, best_turn};
use skirmish_game::View;

fn advice(view: &View) -> Advice {
    best_turn(view, &TurnRequest { effort: 20, wants_alternatives: true, ..TurnRequest::default() }, &drop).unwrap()
}
