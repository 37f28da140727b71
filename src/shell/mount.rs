//! What `boot.js` and `embed.js` call to put the app on a page.

use super::app::{App, Host, Props};
use crate::browser::drawing::draw_before_input;
use crate::{browser, rules};
use gloo::events::EventListener;
use skirmish_notation::flat::Opened;
use skirmish_text::Language;
use wasm_bindgen::prelude::*;
use web_sys::Element;

/// The style sheet for `mountApp` and `mountWidget`. It is adopted, since a strict policy blocks `<style>`.
#[wasm_bindgen]
pub fn styles() -> String {
    crate::loading::chunks::STYLES.to_owned()
}

/// Shows the full app, which keeps its state in the page's address.
#[wasm_bindgen(js_name = mountApp)]
pub fn mount_app(root: Element) {
    let (rules, [page, query, fragment]) = (rules::core().clone(), browser::address());
    let link = Opened::link_of_address(&query, &fragment, &rules).into();
    let is_plain = query.is_empty() || Opened::is_ours(&query, &rules);
    let url = if is_plain { page } else { format!("{page}?{query}") };
    if is_plain && !query.is_empty() {
        // Left in place, the query would be read again with each later fragment.
        browser::write_address(format!("{url}#{query}&{fragment}").trim_end_matches('&'), false);
    }
    super::worker::allow_worker();
    draw_before_input(&root).into_iter().for_each(EventListener::forget);
    let language = super::language::usual_language();
    yew::Renderer::<App>::with_root_and_props(root, Props { link, rules, language, host: Host::Page, url: url.into() })
        .render();
}

/// A mounted widget. Call `free()` to take it down.
#[wasm_bindgen]
pub struct Widget {
    app: Option<yew::AppHandle<App>>,
    _listeners: [EventListener; 3],
}

impl Drop for Widget {
    fn drop(&mut self) {
        if let Some(app) = self.app.take() {
            app.destroy();
        }
    }
}

/// Shows a widget for attributes that are spelt as a link's fragment. It links to the full app at `app_url`.
#[wasm_bindgen(js_name = mountWidget)]
pub fn mount_widget(root: Element, attributes: &str, app_url: String) -> Widget {
    let rules = rules::core().clone();
    let link = attributes.to_owned().into();
    let language = browser::language_around(&root).as_deref().and_then(Language::find);
    let props = Props { link, rules, language, host: Host::Widget, url: app_url.into() };
    let _listeners = draw_before_input(&root);
    Widget { app: Some(yew::Renderer::<App>::with_root_and_props(root, props).render()), _listeners }
}
