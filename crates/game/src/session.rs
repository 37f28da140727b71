use wasm_bindgen::prelude::*;

/// The game that the page has open.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session(skirmish_session::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn answer(&mut self, question: &[u8]) -> Vec<u8> {
        self.0.answer(question)
    }
}
