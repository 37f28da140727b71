//! The functions of `edge.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/api/edge.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = writePlain)]
    pub fn write_plain(value: &JsValue, out: &mut [u8]) -> Result<usize, JsValue>;

    pub fn stringify(value: &JsValue) -> Option<String>;

    #[wasm_bindgen(js_name = readFight)]
    pub fn read_fight(numbers: &[f64]) -> JsValue;

    #[wasm_bindgen(js_name = readAssault)]
    pub fn read_assault(numbers: &[f64]) -> JsValue;

    #[wasm_bindgen(js_name = readNextTurn)]
    pub fn read_next_turn(numbers: &[f64]) -> JsValue;

    #[wasm_bindgen(js_name = readMatchupRow)]
    pub fn read_matchup_row(numbers: &[f64]) -> JsValue;
}
