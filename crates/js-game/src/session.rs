use wasm_bindgen::prelude::*;

/// The game that the page has open.
#[wasm_bindgen]
pub struct Session(skirmish_session::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn open() -> Self {
        Self(skirmish_session::Session::new(skirmish_data::core_catalog().clone()))
    }

    pub fn answer(&mut self, question: &[u8]) -> Vec<u8> {
        self.0.answer(question)
    }
}
