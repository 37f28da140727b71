//! The browser's services, most of them in `services.js`.

use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Event, Node};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

#[wasm_bindgen(module = "/src/browser/services.js")]
extern "C" {
    fn address() -> String;

    #[wasm_bindgen(js_name = prefersDark)]
    pub fn prefers_dark() -> bool;

    #[wasm_bindgen(js_name = writeAddress)]
    pub fn write_address(link: &str, is_new_step: bool);

    #[wasm_bindgen(js_name = valueAt)]
    pub fn value_of(event: &Event) -> String;

    #[wasm_bindgen(js_name = selectText)]
    pub fn select_text(event: &Event);

    #[wasm_bindgen(js_name = focusSoon)]
    pub fn focus_soon(event: &Event, selector: &str);

    pub fn refocus(root: &Node);

    /// `done` is a function that takes whether the text reached the clipboard.
    pub fn copy(text: &str, done: JsValue);

    pub fn download(file_name: &str, media_type: &str, content: &str);
}

/// The page's address before its `#`.
pub fn page_url() -> String {
    address().split('#').next().unwrap_or_default().to_owned()
}

pub fn fragment() -> String {
    address().split_once('#').unwrap_or_default().1.to_owned()
}

/// Dropping the timer cancels it. The box keeps each caller from adding its own copy of the timer's code.
pub fn after(milliseconds: u32, action: Box<dyn FnOnce()>) -> Timeout {
    Timeout::new(milliseconds, action)
}
