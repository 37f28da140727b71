//! The browser's services. A sandboxed frame may refuse any of them, so each can fail without harm.

pub mod drawing;
pub mod files;
pub mod services;

use drawing::after_drawing;
use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Element, Event, HtmlAnchorElement, HtmlDocument, HtmlElement, HtmlInputElement, HtmlTextAreaElement, Response,
    Storage,
};

/// Gives the time in milliseconds.
pub fn now() -> f64 {
    js_sys::Date::now()
}

/// Gives three parts of the page's address: what comes before its `?` and `#`, its query, and its fragment.
pub fn address() -> [String; 3] {
    let href = window().location().href().unwrap_or_default();
    let (rest, fragment) = href.split_once('#').unwrap_or((&href, ""));
    let (page, query) = rest.split_once('?').unwrap_or((rest, ""));
    [page, query, fragment].map(str::to_owned)
}

pub fn is_top_window() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent == window())
}

pub fn write_address(url: &str, is_new_step: bool) {
    // A frame shares its history with the page around it, whose Back button it must not take over.
    let write = if is_new_step && is_top_window() {
        web_sys::History::push_state_with_url
    } else {
        web_sys::History::replace_state_with_url
    };
    // A failure is ignored, since the app works without its address.
    let _ = window().history().and_then(|history| write(&history, &JsValue::NULL, "", Some(url)));
}

pub fn language() -> Option<String> {
    window().navigator().language()
}

/// Finds the nearest `lang` attribute, also outside the shadow roots that hold the element.
pub fn language_around(element: &Element) -> Option<String> {
    let host = || js_sys::Reflect::get(&element.get_root_node(), &"host".into()).ok()?.dyn_into::<Element>().ok();
    element.closest("[lang]").ok()?.map_or_else(|| language_around(&host()?), |found| found.get_attribute("lang"))
}

fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

pub fn prefers_dark() -> bool {
    matches_media("(prefers-color-scheme: dark)")
}

pub fn prefers_no_motion() -> bool {
    matches_media("(prefers-reduced-motion: reduce)")
}

/// Gives `localStorage`, if the browser allows it. gloo's own function for this panics in a sandboxed frame.
pub fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

/// Gives `sessionStorage`, which belongs to this tab, if the browser allows it.
pub fn tab_storage() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

/// Gives what is stored as JSON under a key, if anything is.
pub fn stored<T: DeserializeOwned>(storage: Option<Storage>, key: &str) -> Option<T> {
    serde_json::from_str(&storage?.get_item(key).ok()??).ok()
}

/// Stores a value as JSON under a key. Returns whether the browser took it.
pub fn store(storage: Option<Storage>, key: &str, value: &impl Serialize) -> bool {
    storage.zip(serde_json::to_string(value).ok()).is_some_and(|(storage, text)| storage.set_item(key, &text).is_ok())
}

/// The value of the control that an event happened on. Inputs, text areas and buttons all have one.
pub fn value_of(event: &Event) -> String {
    let value = event.target().and_then(|target| js_sys::Reflect::get(&target, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

pub fn select_text(event: &Event) {
    let Some(target) = event.target() else { return };
    match target.dyn_into::<HtmlInputElement>() {
        Ok(input) => input.select(),
        Err(other) => other.dyn_ref().into_iter().for_each(HtmlTextAreaElement::select),
    }
}

pub fn focus(element: &Element) {
    let _ = element.dyn_ref().map(HtmlElement::focus);
}

pub fn focus_without_scrolling(element: &Element) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.dyn_ref::<HtmlElement>().map(|element| element.focus_with_options(&options));
}

fn focus_when_found(event: &Event, selector: String, tries: u32) {
    const BETWEEN_TRIES_MS: u32 = 50;
    fn attempt(root: Element, selector: String, tries: u32) {
        match root.query_selector(&selector).ok().flatten() {
            Some(found) => focus(&found),
            None if tries > 1 => {
                drop(Timeout::new(BETWEEN_TRIES_MS, move || attempt(root, selector, tries - 1)).forget())
            }
            None => {}
        }
    }
    if let Some(root) = event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(".sk").ok()?) {
        after_drawing(move || attempt(root, selector, tries));
    }
}

/// Moves the focus within the event's calculator, once that has been redrawn.
pub fn focus_soon(event: &Event, selector: String) {
    focus_when_found(event, selector, 1);
}

/// Moves the focus as [`focus_soon`] does, to a control whose code may have to be downloaded first.
pub fn focus_once_loaded(event: &Event, selector: String) {
    focus_when_found(event, selector, 100);
}

/// Copies through a hidden text area, which is the only way on a host without HTTPS.
fn copy_by_command(text: &str) -> Option<bool> {
    let (document, area) =
        (document(), document().create_element("textarea").ok()?.unchecked_into::<HtmlTextAreaElement>());
    let focused = document.active_element();
    area.set_value(text);
    area.set_read_only(true);
    // This keeps the text area out of sight, and the page from scrolling to it. A widget's style sheet does not reach
    // it.
    area.style().set_css_text("position: fixed; top: 0; opacity: 0");
    document.body()?.append_child(&area).ok()?;
    area.select();
    let _ = area.set_selection_range(0, u32::MAX);
    let is_copied = document.unchecked_ref::<HtmlDocument>().exec_command("copy").ok();
    area.remove();
    focused.iter().for_each(focus);
    is_copied
}

/// Copies the text, and tells `done` whether it reached the clipboard.
pub fn copy(text: String, done: impl FnOnce(bool) + 'static) {
    let clipboard = window().navigator().clipboard();
    if clipboard.is_undefined() {
        return done(copy_by_command(&text) == Some(true));
    }
    let written = JsFuture::from(clipboard.write_text(&text));
    yew::platform::spawn_local(async move { done(written.await.is_ok() || copy_by_command(&text) == Some(true)) });
}

pub fn download(file_name: &str, media_type: &str, content: &str) {
    let url = ObjectUrl::from(Blob::new_with_options(content, Some(media_type)));
    if let Ok(link) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        link.set_href(&url);
        link.set_download(file_name);
        link.click();
    }
    Timeout::new(10_000, move || drop(url)).forget();
}

pub fn on_window(event: &'static str, mut handle: impl FnMut() + 'static) -> EventListener {
    EventListener::new(&window(), event, move |_| handle())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static MODULE_URL: String;
}

/// Gives the address of a file that lies beside this module. A widget's page may be on any other host.
pub fn beside(path: &str) -> String {
    MODULE_URL.with(|url| url.split('?').next().unwrap_or_default().trim_end_matches(|c| c != '/').to_owned() + path)
}

pub async fn fetch_beside(path: &str) -> Option<String> {
    let response: Response = JsFuture::from(window().fetch_with_str(&beside(path))).await.ok()?.unchecked_into();
    JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?.as_string()
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = import)]
    fn import(url: &str) -> js_sys::Promise;
}

/// Imports a script that lies beside this module.
pub async fn import_beside<T: JsCast>(path: &str) -> Option<T> {
    thread_local! {
        static FAILURES: std::cell::Cell<u32> = Default::default();
    }
    // A browser remembers that an address failed to import, so each new try needs another address.
    let retry = Some(FAILURES.get()).filter(|&count| count > 0).map(|count| format!("?{count}")).unwrap_or_default();
    let module = services::result_of(import(&(beside(path) + &retry))).await;
    FAILURES.set(FAILURES.get() + u32::from(module.is_none()));
    module
}
