//! The notice that says what was replaced or removed, and offers Undo.

use crate::browser;
use crate::components::controls::icon_button;
use crate::components::icons::Icon;
use crate::edits::{Action, Loss};
use crate::env::{sending, use_env};
use crate::words::labels::numbered;
use skirmish_notation::state::View;
use skirmish_text::{Locale, t};
use yew::prelude::*;

fn words(loss: &Loss, view: View, lang: Locale) -> String {
    match loss {
        Loss::View => lang.text(crate::views::page(view).replaced).to_owned(),
        Loss::Fighter(name) => t!(lang, "Replaced {name}.", name),
        Loss::Removed(owner) => t!(lang, "Removed {name}.", name = numbered(*owner, lang)),
        Loss::Other(message) | Loss::Repeated(message) => lang.text(message).to_owned(),
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub loss: Option<Loss>,
}

/// The notice stays at the foot of the window, since the action may have been taken anywhere on a long page.
#[component]
pub fn UndoNotice(Props { loss }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    // The frame outlives the buttons and takes their focus, so that the page does not scroll to another control.
    let send = |action: Action| {
        let act = sending(&env.send, action);
        act.reform(|event: MouseEvent| browser::focus_soon(&event, ":scope > .undo-notice".to_owned()))
    };
    html! {
        <div class="undo-notice" tabindex="-1" aria-live="polite">
            if let Some(loss) = loss {
                <div role="region" aria-label={t!(lang, "Last change")}>
                    <p>{ words(loss, env.view, lang) }</p>
                    <button type="button" class="small" onclick={send(Action::Undo)}>{ t!(lang, "Undo") }</button>
                    { icon_button(Icon::Remove, t!(lang, "Dismiss"), Some(send(Action::DismissUndo))) }
                </div>
            }
        </div>
    }
}
