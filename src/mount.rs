//! What `boot.js` and `embed.js` call to put the app on a page.

use crate::app::{App, Props};
use crate::browser;
use crate::page::Host;
use skirmish_notation::flat::Opened;
use wasm_bindgen::prelude::*;
use web_sys::Element;

/// The style sheet for `mountApp` and `mountWidget`. It is adopted, since a strict policy blocks `<style>`.
#[wasm_bindgen]
pub fn styles() -> String {
    include_str!(concat!(env!("OUT_DIR"), "/styles.css")).to_owned()
}

/// Shows the full app, which keeps its state in the page's address.
#[wasm_bindgen(js_name = mountApp)]
pub fn mount_app(root: Element) {
    let props = Props { opened: Opened::from_link(&browser::fragment()), host: Host::Page };
    yew::Renderer::<App>::with_root_and_props(root, props).render();
}

/// A mounted widget. Call `free()` to take it down.
#[wasm_bindgen]
pub struct Widget(Option<yew::AppHandle<App>>);

impl Drop for Widget {
    fn drop(&mut self) {
        if let Some(app) = self.0.take() {
            app.destroy();
        }
    }
}

/// Shows a widget for attributes that are spelt as a link's fragment. It links to the full app at `app_url`.
#[wasm_bindgen(js_name = mountWidget)]
pub fn mount_widget(root: Element, attributes: &str, app_url: String) -> Widget {
    let mut opened = Opened::from_link(attributes);
    opened.notices.extend(opened.params.unused());
    let props = Props { opened, host: Host::Widget { app_url: app_url.into() } };
    Widget(Some(yew::Renderer::<App>::with_root_and_props(root, props).render()))
}
