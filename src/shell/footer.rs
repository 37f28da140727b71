//! The page's footer: other views, the language and the credits.

use crate::components::controls::{Choice, Fault, Phrase, Select, phrase, picking};
use crate::edits::Action;
use crate::env::{sending, use_env};
use skirmish_combat::Error;
use skirmish_notation::state::View;
use skirmish_text::{Language, Locale, t};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub next_language: Option<&'static str>,
    pub error: Option<Error>,
    pub send: Callback<Action>,
}

#[component]
pub fn Footer(Props { next_language, error, send }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let translation = match lang.has_messages() {
        true => t!(lang, "Skirmish's own words were translated by a language model, and may have mistakes."),
        false => "Only the game's names are translated into this language.",
    };
    let choose = send.reform(Action::SetLanguage);
    let credits = phrase!(
        lang,
        "Everything is computed in your browser. Unit names and numbers are from Battle for Wesnoth 1.18, by its \
            contributors and translators. Pictures are from {site}, by Lorc, Delapouite and others, under {licence}. \
            Skirmish is free software under the GPL, version 2 or later.",
        site = Phrase::link("game-icons.net", "https://game-icons.net/"),
        licence = Phrase::link("CC BY 3.0", "https://creativecommons.org/licenses/by/3.0/"),
    );
    let art_credit = phrase!(
        lang,
        "Sprites and weapon icons are by {artists}, under the GPL or {licence}.",
        artists = Phrase::link(t!(lang, "the game's artists"), "https://wiki.wesnoth.org/Credits"),
        licence = Phrase::link("CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"),
    );
    html! {
        <footer>
            if env.can_start_over() {
                <p class="row">
                    <button type="button" class="link" onclick={sending(send, Action::Show(View::Library))}>
                        { t!(lang, "Add-ons and my units") }
                    </button>
                    <button type="button" class="link" onclick={sending(send, Action::Show(View::Balance))}>
                        { t!(lang, "Balance a unit or an era") }
                    </button>
                </p>
            }
            <Select
                id="lang"
                label={t!(lang, "Language")}
                choices={Language::all().map(|(code, name)| Choice::new(code, name)).collect::<Vec<_>>()}
                current={
                    Language::all().position(|(code, _)| code == next_language.unwrap_or(lang.code())).unwrap_or(0)
                }
                on_pick={picking(&choose, Language::all().map(|(code, _)| code))}
                fault={error.clone().map(|error| Fault { error, retype: None })}
            />
            if lang != Locale::ENGLISH { <p class="translation">{ translation }</p> }
            <p>{ credits.then(art_credit, lang).html() }</p>
        </footer>
    }
}
