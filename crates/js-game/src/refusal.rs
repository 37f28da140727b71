use skirmish_addon::Problem;
use wasm_bindgen::JsValue;

/// An `Error` in English. For the page, its `translatable` holds the same as a stored [`skirmish_text::Message`].
pub struct Refusal(Problem);

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(problem): Refusal) -> Self {
        let error = js_sys::Error::new(&problem.to_string());
        // Only a frozen object would refuse.
        let _ = js_sys::Reflect::set(&error, &"translatable".into(), &problem.message().as_stored().into());
        error.into()
    }
}
