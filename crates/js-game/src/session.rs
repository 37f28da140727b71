use js_sys::Function;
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

    pub fn answer(&mut self, question: &[u8], on_progress: Option<Function>) -> Vec<u8> {
        self.0.on_progress = Box::new(move |share| {
            if let Some(listener) = &on_progress {
                let _ = listener.call1(&JsValue::NULL, &share.into());
            }
        });
        self.0.answer(question)
    }
}
