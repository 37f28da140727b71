//! Whether the browser has promised to keep the library.

use super::{is_empty, tell_of_change, use_changes};
use crate::browser::services::{result_of, services};
use crate::env::use_lang;
use skirmish_text::t;
use wasm_bindgen::JsValue;
use yew::platform::spawn_local;
use yew::prelude::*;

/// Firefox passes the question on to the user, so nothing waits for the answer.
pub fn ask_to_keep() {
    spawn_local(async {
        let Some(services) = services().await else { return };
        if result_of::<JsValue>(services.ask_to_keep_storage()).await.is_some() {
            tell_of_change();
        }
    });
}

async fn is_safe() -> Option<JsValue> {
    result_of(services().await?.is_storage_kept()).await
}

#[component]
pub fn StorageWarning() -> Html {
    let (lang, is_at_risk) = (use_lang(), use_state_eq(|| false));
    let (tell, changes) = (is_at_risk.setter(), use_changes());
    use_effect_with(changes, |_| spawn_local(async move { tell.set(!is_empty() && is_safe().await.is_none()) }));
    let words = t!(
        lang,
        "This browser may clear your units and add-ons when it runs short of space, or after a long time without a \
            visit. Export your units, and keep your add-ons' files."
    );
    html! { <p class="note">if *is_at_risk { { words } }</p> }
}
