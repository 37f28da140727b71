//! A language's two files: the game's names with the messages of the first download, and the other messages.

use crate::browser;
use skirmish_combat::Result;
use skirmish_notation::state::LoadedResource;
use skirmish_text::{Language, LinkProblem, Locale, Problem};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use yew::prelude::*;

thread_local! {
    /// The languages that have been read. All the widgets of a page share them.
    static READ: RefCell<Vec<&'static Language>> = RefCell::default();
    /// Once a late part is on show, another language must come whole, since that part is drawn again only once.
    static IS_REST_WANTED: Cell<bool> = Cell::default();
}

async fn load(code: &'static str) -> Result<&'static Language> {
    let known = || READ.with_borrow(|all| all.iter().copied().find(|language| language.code == code));
    if let Some(language) = known() {
        return Ok(language);
    }
    let file = browser::fetch_beside(&Language::file(code)).await.ok_or(Problem::Link(LinkProblem::NotLoaded))?;
    // Another widget's download may have ended first.
    known().map_or_else(|| Language::read(code, &file).inspect(|new| READ.with_borrow_mut(|all| all.push(new))), Ok)
}

/// Loads the remaining messages of every language read so far, since Back can return to one without a download.
async fn load_rest() {
    for lang in READ.with_borrow(Vec::clone).into_iter().map(Locale::from) {
        if let Some(file) = lang.missing_file() {
            browser::fetch_beside(&file).await.iter().for_each(|text| lang.complete(text));
        }
    }
}

pub async fn resource(code: &'static str) -> Result<Rc<LoadedResource>> {
    let language = load(code).await?;
    if IS_REST_WANTED.get() {
        load_rest().await;
    }
    Ok(Rc::new(LoadedResource { language: Some(language), ..LoadedResource::default() }))
}

/// Whether to wait for the messages beyond the first download's. If they cannot be loaded, they are in English.
#[hook]
pub fn use_rest_of_messages(lang: Locale, is_wanted: bool) -> bool {
    let has_tried = use_state_eq(|| false);
    let (is_waiting, tell) = (is_wanted && !*has_tried && lang.missing_file().is_some(), has_tried.setter());
    IS_REST_WANTED.set(IS_REST_WANTED.get() || is_wanted);
    use_effect_with(is_waiting, move |&is_waiting| {
        if is_waiting {
            yew::platform::spawn_local(async move {
                load_rest().await;
                tell.set(true);
            });
        }
    });
    is_waiting
}
