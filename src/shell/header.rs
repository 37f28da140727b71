//! The page's header: the tabs, the theme and sharing.

use crate::browser;
use crate::components::controls::{CopyButton, icon_button};
use crate::components::icons::{Icon, Picture};
use crate::edits::Action;
use crate::env::{sending, use_env};
use crate::views::{BattleKind, Place, page};
use skirmish_notation::flat::{FlatKey, Opt};
use skirmish_notation::state::{LeftOut, Theme, View};
use skirmish_text::{Word, t};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub theme: Theme,
    pub is_sharing: bool,
    /// Gives the link to what is shown.
    pub link: Callback<(), String>,
    pub left_out: Option<LeftOut>,
    pub send: Callback<Action>,
}

#[component]
pub fn Header(Props { view, theme, is_sharing, link, left_out, send }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let is_fixed = env.is_locked(&FlatKey::Option(Opt::View));
    let is_dark = *theme == Theme::Dark || *theme == Theme::Auto && browser::prefers_dark();
    let other_theme = if is_dark { Theme::Light } else { Theme::Dark };
    let copied = left_out.map(|left_out| match left_out {
        LeftOut::PartOfTheMap => t!(lang, "Copied. The map was too large, so the link has a part of it"),
        LeftOut::Everything => t!(lang, "Copied, without your game"),
    });
    let current = if let Place::Within(parent) = page(*view).place { parent } else { *view };
    let tab = |group: BattleKind, tab: View| {
        let Place::Tab { kind, name, purpose } = page(tab).place else { return None };
        (kind == group).then(|| {
            html! {
                <button
                    type="button"
                    title={lang.text(purpose)}
                    aria-current={(current == tab).then_some("page")}
                    disabled={is_fixed}
                    onclick={sending(send, Action::Show(tab))}
                >
                    { lang.text(name) }
                    <small aria-hidden="true">{ lang.text(purpose) }</small>
                </button>
            }
        })
    };
    let group = |kind, name: &'static str| {
        html! {
            <div role="group" aria-label={name}>
                <p aria-hidden="true">{ name }</p>
                <div class="tabs">{ for View::ALL.iter().filter_map(|&view| tab(kind, view)) }</div>
            </div>
        }
    };
    html! {
        <header>
            <div class="brand">
                <h1>{ Picture::of("range", "melee").html() }{ "Skirmish" }</h1>
                <p>{ t!(lang, "Exact combat odds") }</p>
            </div>
            <nav aria-label={t!(lang, "Views")}>
                { group(BattleKind::Hero, t!(lang, "Hero against monsters")) }
                { group(BattleKind::Wesnoth, t!(lang, "Battle for Wesnoth")) }
            </nav>
            <div class="row tools">
                {
                    icon_button(
                        Icon::Help,
                        t!(lang, "Help"),
                        (!is_fixed).then(|| sending(send, Action::Show(View::Help))),
                    )
                }
                {
                    icon_button(
                        Icon::Theme,
                        if is_dark { t!(lang, "Use the light theme") } else { t!(lang, "Use the dark theme") },
                        Some(sending(send, Action::SetTheme(other_theme))),
                    )
                }
                <CopyButton label={t!(lang, "Copy link")} text={link} icon={Icon::Link} {copied} />
                <button
                    type="button"
                    class="primary"
                    aria-expanded={is_sharing.to_string()}
                    disabled={page(*view).locks.is_none()}
                    onclick={sending(send, Action::ToggleShare)}
                >
                    { t!(lang, "Share") }
                </button>
            </div>
        </header>
    }
}
