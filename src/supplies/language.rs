//! A language's two files: the game's names with the messages of the first download, and the other messages.

use super::Later;
use crate::browser;

use skirmish_combat::Result;
use skirmish_notation::state::Supplied;
use skirmish_text::{Language, LinkProblem, Locale, Problem};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

thread_local! {
    /// A page's widgets share them.
    static READ: RefCell<Vec<&'static Language>> = RefCell::default();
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

pub fn start(code: &'static str) -> Later<Result<Rc<Supplied>>> {
    Box::pin(async move { Ok(Rc::new(Supplied { language: Some(load(code).await?), ..Supplied::default() })) })
}

/// Whether to wait for the messages beyond the first download's. If they cannot be loaded, they are in English.
#[hook]
pub fn use_rest_of_messages(lang: Locale, is_wanted: bool) -> bool {
    let tried = use_state_eq(|| None);
    let (file, tell) = (lang.missing_file().filter(|_| is_wanted && *tried != Some(lang)), tried.setter());
    let is_waiting = file.is_some();
    use_effect_with(file, move |file| {
        if let Some(file) = file.clone() {
            yew::platform::spawn_local(async move {
                browser::fetch_beside(&file).await.iter().for_each(|text| lang.complete(text));
                tell.set(Some(lang));
            });
        }
    });
    is_waiting
}
