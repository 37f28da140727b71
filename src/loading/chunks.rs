//! Code that is downloaded on first use.
//!
//! With the `chunks` feature, `scripts/build` moves all that only a chunk's entries can reach out of the main module.
//! So an entry must be the one way in: whatever the rest of the page also calls stays behind.

use crate::env::use_lang;
use crate::loading::language::use_rest_of_messages;
use skirmish_text::t;
use std::pin::Pin;
use wasm_bindgen::JsCast;
pub use wasm_split_helpers::SplitLoaderError as LoadError;
use web_sys::CssStyleSheet;
use yew::prelude::*;

/// `function!(pub fn run(job: &str) -> String = jobs::run, in jobs)` declares an `async fn run`, which loads the
/// chunk `jobs` and then calls `jobs::run`. It returns a `Result<String, LoadError>`, and may be tried again.
macro_rules! function {
    ($vis:vis fn $name:ident($($argument:ident: $kind:ty),*) -> $output:ty = $target:path, in $chunk:ident) => {
        #[cfg(feature = "chunks")]
        #[wasm_split_helpers::wasm_split($chunk, fallible)]
        $vis fn $name($($argument: $kind),*) -> Result<$output, $crate::loading::chunks::LoadError> {
            Ok($target($($argument),*))
        }

        #[cfg(not(feature = "chunks"))]
        $vis async fn $name($($argument: $kind),*) -> Result<$output, $crate::loading::chunks::LoadError> {
            Ok($target($($argument),*))
        }
    };
}

/// `component!(pub Map = map::Map, in map)` declares a component `Map`, which loads the chunk `map` and then shows
/// `map::Map`. It takes the same properties, which must be `Clone`.
macro_rules! component {
    ($vis:vis $name:ident = $target:ty, in $chunk:ident) => {
        #[yew::component]
        $vis fn $name(props: &<$target as yew::BaseComponent>::Properties) -> yew::Html {
            type Draw = fn(&<$target as yew::BaseComponent>::Properties) -> yew::Html;
            static DRAW: std::sync::OnceLock<Draw> = std::sync::OnceLock::new();

            fn drawer() -> Draw {
                |props| yew::virtual_dom::VChild::<$target>::new(props.clone(), None).into()
            }
            $crate::loading::chunks::function!(fn load_drawer() -> Draw = drawer, in $chunk);

            fn load() -> $crate::loading::chunks::Loading {
                Box::pin(async { load_drawer().await.map(|draw| _ = DRAW.set(draw)) })
            }

            let placeholder = $crate::loading::chunks::use_placeholder(DRAW.get().is_some(), load);
            placeholder.or_else(|| DRAW.get().map(|draw| draw(props))).unwrap_or_default()
        }
    };
}

pub(crate) use {component, function};

/// The style sheets of the first download, which `build.rs` has joined.
pub static STYLES: &str = include_str!(concat!(env!("OUT_DIR"), "/styles.css"));

/// Adds a sheet of `styles/late/` to the page or the widget that holds `node`, so that it can travel in a chunk.
#[hook]
pub fn use_late_styles(css: &'static str, node: &NodeRef) {
    let node = node.clone();
    use_effect_with((), move |()| {
        let adopt = || {
            let (root, key) = (node.get()?.get_root_node(), "adoptedStyleSheets".into());
            let (sheets, sheet) =
                (js_sys::Reflect::get(&root, &key).ok()?.dyn_into::<js_sys::Array>().ok()?, CssStyleSheet::new().ok()?);
            sheet.replace_sync(css).ok()?;
            js_sys::Reflect::set(&root, &key, &js_sys::Array::from_iter(sheets.iter().chain([sheet.clone().into()])))
                .ok()?;
            Some(sheet)
        };
        let sheet = adopt();
        // The sheet is emptied, not removed. An empty sheet costs nothing, and a later showing adds its own.
        move || drop(sheet.map(|sheet| sheet.replace_sync("")))
    });
}

pub type Loading = Pin<Box<dyn Future<Output = Result<(), LoadError>>>>;

/// Gives what is shown in a component's place until its code and its messages have loaded.
#[hook]
pub fn use_placeholder(is_loaded: bool, load: fn() -> Loading) -> Option<Html> {
    let (lang, has_failed) = (use_lang(), use_state(|| false));
    let is_unworded = use_rest_of_messages(lang, true);
    let failure = has_failed.setter();
    use_effect_with(!is_loaded && !*has_failed, move |&is_wanted| {
        if is_wanted {
            // Setting the state draws the component again, even if the value is the same.
            yew::platform::spawn_local(async move { failure.set(load().await.is_err()) });
        }
    });
    // Once the component is shown it stays, with its state, also while another language loads.
    let is_shown = use_mut_ref(|| false);
    is_shown.replace_with(|was_shown| *was_shown || is_loaded && !is_unworded);
    if *is_shown.borrow() {
        return None;
    }
    Some(html! {
        if *has_failed {
            <p class="chunk-failed" role="alert">
                { t!(lang, "This part could not load. Check your connection, or reload the page.") }
                { " " }
                <button type="button" onclick={move |_| has_failed.set(false)}>{ t!(lang, "Try again") }</button>
            </p>
        } else {
            <p class="chunk-loading" role="status">{ t!(lang, "Loading…") }</p>
        }
    })
}
