//! The notice about the parts of a link or an embed that could not be read.

use crate::edits::Action;
use crate::env::{sending, use_env};
use skirmish_notation::flat::Notice;
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub notices: Rc<Vec<Notice>>,
    pub send: Callback<Action>,
}

/// What a link or an embed said that could not be read.
#[component]
pub fn Notices(Props { notices, send }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let line = |Notice { error, correction }: &Notice| match (correction, &error.suggestion) {
        // A correction reads all the keys again, which must not be a way around a lock.
        (Some(correction), Some(name)) if !env.locks.any() => html! {
            <li>
                { lang.labelled(&error.field, &error.kind.words(lang)) }
                { " " }
                <button type="button" class="link" onclick={sending(send, Action::Correction(correction.clone()))}>
                    { t!(lang, "Use “{name}”", name) }
                </button>
            </li>
        },
        _ => html! { <li>{ error.words(lang) }</li> },
    };
    html! {
        if !notices.is_empty() {
            <div class="notice" role="alert">
                <strong>
                    {
                        if env.is_widget {
                            t!(lang, "Check this calculator's parameters")
                        } else {
                            t!(lang, "Part of this link could not be read")
                        }
                    }
                </strong>
                <ul>{ for notices.iter().map(line) }</ul>
                if !env.is_widget {
                    <button type="button" class="small" onclick={sending(send, Action::DismissNotices)}>
                        { t!(lang, "Dismiss") }
                    </button>
                }
            </div>
        }
    }
}
