//! The browser's services. A sandboxed frame may refuse any of them, so none may panic.

use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, Element, Event, HtmlElement, Url};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    async fn write_text(text: &str) -> Result<(), JsValue>;

    /// An input, a select, a text area or a button.
    type Control;

    #[wasm_bindgen(method, getter)]
    fn value(this: &Control) -> Option<String>;

    #[wasm_bindgen(method, catch)]
    fn select(this: &Control) -> Result<(), JsValue>;
}

/// The page's address before its `#`, and after it.
fn address() -> (String, String) {
    let href = web_sys::window().and_then(|window| window.location().href().ok()).unwrap_or_default();
    let (page, fragment) = href.split_once('#').unwrap_or((&href, ""));
    (page.to_owned(), fragment.to_owned())
}

pub fn page_url() -> String {
    address().0
}

pub fn fragment() -> String {
    address().1
}

pub fn prefers_dark() -> bool {
    let query = web_sys::window().and_then(|window| window.match_media("(prefers-color-scheme: dark)").ok()?);
    query.is_some_and(|query| query.matches())
}

/// The `value` of the element that an event happened on.
pub fn value_of(event: &Event) -> String {
    event.target().and_then(|target| target.unchecked_into::<Control>().value()).unwrap_or_default()
}

pub fn select_text(event: &Event) {
    let _ = event.target().map(|target| target.unchecked_into::<Control>().select());
}

fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// The first match inside the calculator that holds `inside`, which may be in a shadow root.
fn find(inside: &Element, selector: &str) -> Option<HtmlElement> {
    inside.closest(".sk").ok()??.query_selector(selector).ok()??.dyn_into().ok()
}

/// Moves the focus once the page has been redrawn.
pub fn focus_soon(event: &Event, selector: String) {
    let Some(root) = target(event).and_then(|target| target.closest(".sk").ok()?) else { return };
    gloo::timers::callback::Timeout::new(0, move || drop(find(&root, &selector).map(|element| element.focus())))
        .forget();
}

/// Goes to the top of the calculator, unless the focus is still inside it.
pub fn refocus(root: &HtmlElement) {
    if root.query_selector(":focus").ok().flatten().is_none() {
        let _ = root.focus();
        root.scroll_into_view();
    }
}

/// Whether the text reached the clipboard.
pub async fn copy(text: &str) -> bool {
    write_text(text).await.is_ok()
}

pub fn download(file_name: &str, media_type: &str, content: &str) -> Option<()> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&content.into()), &options).ok()?;
    let url = Url::create_object_url_with_blob(&blob).ok()?;
    let link: HtmlElement = web_sys::window()?.document()?.create_element("a").ok()?.unchecked_into();
    link.set_attribute("href", &url).ok()?;
    link.set_attribute("download", file_name).ok()?;
    link.click();
    gloo::timers::callback::Timeout::new(10_000, move || drop(Url::revoke_object_url(&url))).forget();
    Some(())
}
