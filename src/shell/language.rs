use gloo::utils::{document, document_element};
use skirmish_text::{Locale, t};
use yew::prelude::*;

/// Tells the browser what language the page is in, or it would offer to translate it, and names the tab in it.
#[hook]
pub fn use_page_language(lang: Locale, is_own_page: bool) {
    use_effect_with(lang, move |&lang| {
        if is_own_page {
            let _ = document_element().set_attribute("lang", lang.tag());
            document().set_title(t!(lang, "Skirmish: exact combat odds"));
        }
    });
}
