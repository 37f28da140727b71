//! The way to `game.js`, and to the browser's services in `web/game/desk.js`.

use crate::browser;
use crate::library::StoredAddon;
use js_sys::{Promise, Uint8Array};
use skirmish_session::{self as session, Command, Question, Reply};
use skirmish_text::mark;
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub const NOT_LOADED: &str = mark!("The reader for saves could not load. Check your connection and try again.");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = import)]
    fn import(url: &str) -> Promise;

    /// The exports of `game-desk.js`.
    pub type Services;
    #[wasm_bindgen(method)]
    fn connect(this: &Services, may_use_worker: bool) -> Promise;
    #[wasm_bindgen(method, js_name = keepFile)]
    pub fn keep_file(this: &Services, name: &str, bytes: &Uint8Array) -> Promise;
    #[wasm_bindgen(method, js_name = keptFile)]
    pub fn kept_file(this: &Services) -> Promise;
    #[wasm_bindgen(method, js_name = forgetFile)]
    pub fn forget_file(this: &Services) -> Promise;
    #[wasm_bindgen(method, js_name = canWatch)]
    pub fn can_watch(this: &Services) -> bool;
    #[wasm_bindgen(method, js_name = watchFolder)]
    pub fn watch_folder(this: &Services, on_newest: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = examineGiven)]
    pub fn examine_given(this: &Services, given: &JsValue, on_progress: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = swapAddon)]
    pub fn swap_addon(this: &Services, key: &str, addon: Option<&StoredAddon>) -> Promise;
    #[wasm_bindgen(method, js_name = askToKeepStorage)]
    pub fn ask_to_keep_storage(this: &Services) -> Promise;
    #[wasm_bindgen(method, js_name = isStorageKept)]
    pub fn is_storage_kept(this: &Services) -> Promise;
    #[wasm_bindgen(method, js_name = addonListings)]
    pub fn addon_listings(this: &Services) -> Promise;
    #[wasm_bindgen(method, js_name = addonTexts)]
    pub fn addon_texts(this: &Services) -> Promise;

    pub type Watch;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Watch) -> String;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Watch);

    type Connection;
    #[wasm_bindgen(method)]
    fn ask(this: &Connection, question: &Uint8Array) -> Promise;
    #[wasm_bindgen(method, getter, js_name = isWorker)]
    fn is_worker(this: &Connection) -> bool;
    #[wasm_bindgen(method)]
    fn close(this: &Connection);
}

/// What a promise gives, unless it fails or gives nothing.
pub async fn result_of<T: JsCast>(promise: Promise) -> Option<T> {
    JsFuture::from(promise).await.ok().filter(JsValue::is_truthy).map(JsCast::unchecked_into)
}

pub async fn services() -> Option<Services> {
    thread_local! {
        static FAILURES: Cell<u32> = Cell::default();
    }
    // A browser remembers that an address failed to import.
    let retry = Some(FAILURES.get()).filter(|&count| count > 0).map(|count| format!("?{count}")).unwrap_or_default();
    let services = result_of(import(&(browser::beside("game-desk.js") + &retry))).await;
    FAILURES.set(FAILURES.get() + u32::from(services.is_none()));
    services
}

/// One game's own copy of the reader.
pub struct GameConnection(Connection);

impl GameConnection {
    /// A widget may not use a worker: see `jobs::allow_worker`.
    pub async fn open(may_use_worker: bool) -> Option<Self> {
        result_of(services().await?.connect(may_use_worker)).await.map(Self)
    }

    /// Whether a long answer leaves the page free.
    pub fn is_worker(&self) -> bool {
        self.0.is_worker()
    }

    pub async fn ask<Q: Question>(&self, question: &Q, line: &[Command]) -> Reply<Q::Answer> {
        let answer = result_of::<Uint8Array>(self.0.ask(&session::encode(question, line)[..].into())).await;
        session::decode::<Q>(&answer.ok_or(mark!("This needs more memory than the browser gives."))?.to_vec())
    }
}

impl Drop for GameConnection {
    fn drop(&mut self) {
        self.0.close();
    }
}
