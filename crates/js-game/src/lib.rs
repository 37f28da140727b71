//! The WebAssembly edge of `game.js`, which `web/game/index.js` wraps.

mod addon;
mod best_turn;
mod history;
mod js_file;
mod listing;
mod refusal;
mod results;
mod review;
mod session;
mod tactics;

use results::{Attack, Luck, Position, to_json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Save(skirmish_import::Save);

#[wasm_bindgen]
pub struct Game {
    save: skirmish_import::OpenedSave,
    cache: skirmish_tactics::FightCache,
}

#[wasm_bindgen]
impl Save {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Save, JsError> {
        Ok(Self(skirmish_import::Save::read(file)?))
    }

    #[wasm_bindgen(js_name = viewAs)]
    pub fn view_as(&mut self, side: usize) -> Result<(), JsValue> {
        self.0.view_as(side).map_err(|problem| tactics::refusal_at("side", &problem))
    }

    /// The path of the file that `open` needs, if any.
    pub fn campaign(&self) -> Option<String> {
        self.0.campaign().map(|campaign| campaign.file())
    }
}

/// Each result is returned as JSON text.
#[wasm_bindgen]
impl Game {
    pub fn position(&self) -> String {
        to_json(Position::from(&self.save))
    }

    pub fn attacks(&self) -> Result<String, JsError> {
        Ok(to_json(Vec::from_iter(self.save.view.attacks()?.iter().map(Attack::from))))
    }

    pub fn luck(&self) -> String {
        to_json(Vec::from_iter(self.save.luck().scenario.iter().map(|(&side, tally)| Luck::new(side, tally.luck()))))
    }
}
