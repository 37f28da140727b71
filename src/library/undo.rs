//! Saying what a change to the library did, and taking it back.

use super::{addons, mine};
use crate::env::use_lang;
use crate::work::Later;
use skirmish_text::{Locale, mark, t};
use std::rc::Rc;
use yew::prelude::*;

pub const CHANGED_AGAIN: &str = mark!("It has changed again since, so this cannot be undone.");

pub enum Undo {
    Addon(addons::Swap),
    Units(Vec<mine::Swap>),
}

/// Two are the same only if they take back the very same change.
impl PartialEq for Undo {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Gives the words for a failure.
fn take_back(undo: Rc<Undo>, lang: Locale) -> Later<Result<(), String>> {
    Box::pin(async move {
        match &*undo {
            Undo::Addon(swap) => addons::undo(swap).await.map_err(|why| why.words(lang)),
            Undo::Units(swaps) => mine::undo(swaps).map_err(|error| error.kind.words(lang).to_string()),
        }
    })
}

crate::loading::chunks::function!(
    fn start_undo(undo: Rc<Undo>, lang: Locale) -> Later<Result<(), String>> = take_back, in layers
);

/// What a change did, and the way back if it replaced or removed anything.
#[derive(Clone, PartialEq, Properties)]
pub struct Change {
    pub words: String,
    pub undo: Option<Rc<Undo>>,
}

#[component]
pub fn ChangeNote(Change { words, undo }: &Change) -> Html {
    let (lang, tried) = (use_lang(), use_state(|| None::<(Rc<Undo>, Result<(), String>)>));
    let result = tried.as_ref().filter(|(own, _)| Some(own) == undo.as_ref()).map(|(_, result)| result);
    let button = |undo: &Rc<Undo>| {
        let (undo, tell) = (undo.clone(), tried.setter());
        let onclick = move |_| {
            let (undo, tell) = (undo.clone(), tell.clone());
            yew::platform::spawn_local(async move {
                let result = match start_undo(undo.clone(), lang).await {
                    Ok(undoing) => undoing.await,
                    Err(_) => Err(t!(lang, "Check your connection, and try again.").to_owned()),
                };
                tell.set(Some((undo, result)));
            });
        };
        html! { <button type="button" class="link" {onclick}>{ t!(lang, "Undo") }</button> }
    };
    html! {
        <p class="note">
            if result == Some(&Ok(())) {
                <s>{ words }</s>
                { " " }
                { t!(lang, "Undone.") }
            } else {
                { lang.sentences([&words[..], result.and_then(|own| own.as_ref().err()).map_or("", |why| why)]) }
                { " " }
                { undo.as_ref().map(button) }
            }
        </p>
    }
}

/// The notes on the changes that were made in one place, so that each can be taken back.
pub fn change_notes(changes: &[Change]) -> Html {
    html! { <div role="status">for change in changes { <ChangeNote ..change.clone() /> }</div> }
}
