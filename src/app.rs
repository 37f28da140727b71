use crate::controls::button;
use crate::fight::FightView;
use crate::header::header;
use crate::history::use_history;
use crate::page::{Host, Page};
use crate::state::{Action, State};
use skirmish_engine::Error;
use skirmish_notation::flat::{Opened, View};
use yew::prelude::*;

crate::lazy::component!(AssaultView = crate::assault::AssaultView, in assault);
crate::lazy::component!(HeroView = crate::hero::HeroView, in hero);
crate::lazy::component!(MatchupsView = crate::matchups::MatchupsView, in matchups);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Opened,
    pub host: Host,
}

#[component]
pub fn App(Props { opened, host }: &Props) -> Html {
    crate::job::begin_drawing();
    let state = use_reducer(|| State::new(opened.clone()));
    use_history(&state, *host == Host::Page);
    let (root, shown_view) = (use_node_ref(), use_mut_ref(|| state.params.view()));
    let framing = root.clone();
    use_effect_with(state.params.view(), move |&view| {
        // A control that opens another view leaves the page with the old one, and takes the focus along.
        if shown_view.replace(view) != view {
            framing.get().iter().for_each(crate::browser::refocus);
        }
    });
    let page = Page::new(state.clone(), host);
    let notices = notices(&page, &state.notices);
    let view = match state.params.view() {
        View::Fight => html! { <FightView page={page.clone()} /> },
        View::Assault => html! { <AssaultView page={page.clone()} /> },
        View::Matchups => html! { <MatchupsView page={page.clone()} /> },
        View::Hero => html! { <HeroView page={page.clone()} /> },
    };
    let theme = page.get("theme").unwrap_or("auto");
    match host {
        Host::Page => html! {
            <div ref={root} tabindex="-1" class={format!("sk app {theme}")}>
                { header(&page) }
                <main class="stack">{ notices }{ view }</main>
                <footer>
                    { "Everything is computed in your browser. Unit names and numbers are from Battle for Wesnoth 1.18, \
                       by its contributors. Skirmish is free software under the GPL, version 2 or later." }
                </footer>
            </div>
        },
        Host::Widget { app_url } => {
            let mut free = state.params.clone();
            free.retain(&|key| !matches!(key, "lock" | "hide" | "theme"));
            html! {
                <div ref={root} tabindex="-1" class={format!("sk widget stack {theme}")}>
                    { notices }{ view }
                    <a class="open-app" href={format!("{app_url}#{}", free.to_link())} target="_blank" rel="noopener">
                        { "Open in Skirmish" }
                    </a>
                </div>
            }
        }
    }
}

fn notices(page: &Page, notices: &[Error]) -> Html {
    if notices.is_empty() {
        return Html::default();
    }
    let dismissing = page.clone();
    html! {
        <div class="notice" role="alert">
            <strong>{ if page.is_widget { "Check this calculator's parameters" } else { "Part of this link could not be read" } }</strong>
            <ul>for notice in notices { <li>{ notice.to_string() }</li> }</ul>
            if !page.is_widget {
                { button("Dismiss", "small", Callback::from(move |_| dismissing.dispatch(Action::DismissNotices))) }
            }
        </div>
    }
}
