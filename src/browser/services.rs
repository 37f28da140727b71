//! The way to the browser's services for saves and add-ons, which `web/game/services.js` provides.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// The exports of `game-services.js`.
    pub type Services;
    #[wasm_bindgen(method)]
    pub fn connect(this: &Services, may_use_worker: bool) -> Promise;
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
    #[wasm_bindgen(method, js_name = examineUpload)]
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

    /// An add-on as `web/game/game.d.ts` describes it.
    #[derive(Clone)]
    pub type StoredAddon;
    #[wasm_bindgen(method, getter)]
    pub fn listing(this: &StoredAddon) -> String;
}

/// What a promise gives, unless it fails or gives nothing.
pub async fn result_of<T: JsCast>(promise: Promise) -> Option<T> {
    JsFuture::from(promise).await.ok().filter(JsValue::is_truthy).map(JsCast::unchecked_into)
}

pub async fn services() -> Option<Services> {
    super::import_beside("game-services.js").await
}
