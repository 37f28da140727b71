//! `history` and `at`.

use crate::Game;
use crate::results::{History, to_json};
use crate::tactics::refusal_at;
use skirmish_game::Problem;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Game {
    pub fn history(&self) -> String {
        to_json(self.save.history().map_or_else(|problem| History::missing(&self.save, &problem), History::from))
    }

    /// Without a `side` or `shows_all`, it has the view of the side to move.
    pub fn at(&self, index: usize, side: Option<usize>, shows_all: bool) -> Result<Game, JsValue> {
        let at_index = |problem| refusal_at("index", &problem);
        let history = self.save.history().map_err(at_index)?;
        let moment = history.turn_starts().chain(history.steps().len().checked_sub(1)).nth(index);
        let moment = moment.ok_or(Problem::NoSuchMoment).map_err(at_index)?;
        let usual = history.viewer().unwrap_or(history.steps()[moment].side());
        let save = self.save.at(history, moment, side.or((!shows_all).then_some(usual)));
        Ok(Game { save: save.map_err(|problem| refusal_at("side", &problem))?, cache: Default::default() })
    }
}
