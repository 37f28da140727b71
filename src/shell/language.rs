//! The choice of language, and what the browser is told about it.

use crate::browser;
use gloo::utils::{document, document_element};
use skirmish_text::{Language, Locale, t};
use yew::prelude::*;

/// The value is a language's code. The number in the key is the version of that format.
const STORAGE_KEY: &str = "skirmish:language:1";

/// Gives the language that was last chosen in the menu, or else the browser's.
pub fn usual_language() -> Option<&'static str> {
    let chosen = browser::storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
    chosen.into_iter().chain(browser::language()).find_map(|code| Language::find(&code))
}

/// Remembers the language that was chosen in the menu, for the next visit.
#[hook]
pub fn use_language_memory(chosen: Option<&'static str>) {
    use_effect_with(chosen, |&chosen| {
        // A failure is ignored, since the link still holds the language.
        let _ = chosen.and_then(|code| Some(browser::storage()?.set_item(STORAGE_KEY, code)));
    });
}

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
