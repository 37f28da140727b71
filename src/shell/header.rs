use crate::browser;
use crate::controls::{Choice, CopyButton, Select, icon_button, picking};
use crate::env::{sending, use_env};
use crate::format::title;
use crate::icons::{Icon, Picture};
use crate::store::Action;
use skirmish_notation::flat::{FlatKey, Opt};
use skirmish_notation::state::{Theme, View};
use skirmish_text::{Language, Word};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub theme: Theme,
    pub is_sharing: bool,
    /// Gives the link to what is shown.
    pub link: Callback<(), String>,
    pub send: Callback<Action>,
}

#[component]
pub fn Header(Props { view, theme, is_sharing, link, send }: &Props) -> Html {
    let is_fixed = use_env().is_locked(&FlatKey::Option(Opt::View));
    let is_dark = *theme == Theme::Dark || *theme == Theme::Auto && browser::prefers_dark();
    let other_theme = if is_dark { Theme::Light } else { Theme::Dark };
    html! {
        <header>
            <div class="brand">
                <h1>{ Picture::of("range", "melee").html() }{ "Skirmish" }</h1>
                <p>{ "Exact combat odds for Battle for Wesnoth" }</p>
            </div>
            <nav aria-label="Views">
                for &tab in View::TABS {
                    <button type="button" aria-current={(*view == tab).then_some("page")} disabled={is_fixed} onclick={sending(send, Action::Show(tab))}>
                        { title(tab.id()) }
                    </button>
                }
            </nav>
            <div class="row tools">
                { icon_button(Icon::Help, "Help", (!is_fixed).then(|| sending(send, Action::Show(View::Help)))) }
                { icon_button(Icon::Theme, &format!("Use the {} theme", other_theme.id()), Some(sending(send, Action::SetTheme(other_theme)))) }
                <CopyButton label="Copy link" text={link} icon={Icon::Link} />
                <button type="button" class="primary" aria-expanded={is_sharing.to_string()} disabled={matches!(view, View::Help | View::Library)} onclick={sending(send, Action::ToggleShare)}>
                    { "Share" }
                </button>
            </div>
        </header>
    }
}

#[derive(PartialEq, Properties)]
pub struct FooterProps {
    pub send: Callback<Action>,
}

#[component]
pub fn Footer(FooterProps { send }: &FooterProps) -> Html {
    let env = use_env();
    let spoken = env.rules.languages().first().map_or(Language::ENGLISH, |language| language.code);
    html! {
        <footer>
            if env.can_start_over() {
                <p class="row">
                    <button type="button" class="link" onclick={sending(send, Action::Show(View::Library))}>{ "Add-ons and my units" }</button>
                    <button type="button" class="link" onclick={sending(send, Action::Show(View::Balance))}>{ "Balance a unit or an era" }</button>
                </p>
            }
            <Select
                id="lang"
                label="Language of the game's names"
                choices={Language::all().map(|(code, name)| Choice::new(code, name)).collect::<Vec<_>>()}
                current={Language::all().position(|(code, _)| code == spoken).unwrap_or(0)}
                on_pick={picking(send, Language::all().map(|(code, _)| Action::SetLanguage(code)))}
            />
            { "Everything is computed in your browser. Unit names and numbers are from Battle for Wesnoth 1.18, by its \
               contributors and translators. Pictures are from " }
            <a href="https://game-icons.net/">{ "game-icons.net" }</a>
            { ", by Lorc, Delapouite and others, under " }
            <a href="https://creativecommons.org/licenses/by/3.0/">{ "CC BY 3.0" }</a>
            { ". Skirmish is free software under the GPL, version 2 or later." }
        </footer>
    }
}
