use crate::browser;
use crate::page::Page;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

const SHOWN_MS: u32 = 2000;

/// For a moment after a click, its label tells how the copying went.
pub fn copy_button(page: &Page, label: &'static str, text: AttrValue) -> Html {
    let copying = page.clone();
    let onclick = move |_| {
        let page = copying.clone();
        let done = move |is_copied: bool| {
            page.set_local(label, if is_copied { "Copied" } else { "Blocked: copy it by hand from Share" });
            browser::after(SHOWN_MS, Box::new(move || page.set_local(label, ""))).forget();
        };
        browser::copy(&text, Closure::once_into_js(done));
    };
    html! { <button type="button" aria-live="polite" {onclick}>{ page.local(label).unwrap_or(label) }</button> }
}
