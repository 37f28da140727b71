use crate::assault::AssaultView;
use crate::env::{Env, sending, use_relay};
use crate::fight::FightView;
use crate::hero::HeroView;
use crate::matchups::MatchupsView;
use crate::share::Sharing;
use crate::shell::{Footer, Header, Help, Notices, Presets, keep_focus, use_history, use_scroll_memory};
use crate::store::{Action, Store};
use skirmish_combat::Ruleset;
use skirmish_notation::flat::{Opened, to_link};
use skirmish_notation::state::View;
use skirmish_text::Word;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Page,
    Widget,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub opened: Opened,
    pub rules: Ruleset,
    pub host: Host,
    /// The full app's address, without a fragment.
    pub url: AttrValue,
}

#[component]
pub fn App(Props { opened, rules, host, url }: &Props) -> Html {
    let store = use_reducer(|| Store::new(opened.clone(), rules.clone()));
    let (state, is_widget, root) = (&store.state, *host == Host::Widget, use_node_ref());
    let send = use_callback(store.dispatcher(), |action, store| store.dispatch(action));
    let env = use_memo((state.locks.clone(), state.hidden.clone()), |(locks, hidden)| Env {
        rules: rules.clone(),
        locks: locks.clone(),
        hidden: hidden.clone(),
        is_widget,
    });
    use_history(&store, !is_widget);
    use_scroll_memory(state.view, &root, is_widget);

    // The header asks for the link only when it is copied, so an edit does not redraw it.
    let latest = use_mut_ref(|| state.clone());
    latest.replace(state.clone());
    let link = use_callback((url.clone(), rules.clone()), move |(), (url, rules)| {
        format!("{url}#{}", to_link(&latest.borrow().pairs(rules)))
    });
    let close = use_relay(&send, (), |(), ()| Action::ToggleShare);
    let sharing =
        store.is_sharing.then(|| Sharing { pairs: Rc::new(state.pairs(rules)), url: url.clone(), on_close: close });
    let to_fight = use_relay(&send, (), |(), action| Action::Fight(action));
    let to_assault = use_relay(&send, (), |(), action| Action::Assault(action));
    let to_matchups = use_relay(&send, (), |(), action| Action::Matchups(action));
    let to_hero = use_relay(&send, (), |(), action| Action::Hero(action));

    let content = html! {
        <>
            <Notices notices={store.notices.clone()} send={&send} />
            <Presets view={state.view} send={&send} />
            if store.came_from_matchups {
                <button type="button" class="link back" onclick={sending(&send, Action::Show(View::Matchups))}>
                    { "← Back to the matchups" }
                </button>
            }
            {
                match state.view {
                    View::Fight => html! { <FightView state={&state.fight} send={to_fight} {sharing} /> },
                    View::Assault => html! { <AssaultView state={&state.assault} send={to_assault} {sharing} /> },
                    View::Matchups => html! { <MatchupsView state={&state.matchups} send={to_matchups} {sharing} /> },
                    View::Hero => html! { <HeroView state={&state.hero} send={to_hero} {sharing} /> },
                    View::Help => html! { <Help /> },
                }
            }
        </>
    };
    let class = classes!("sk", if is_widget { "widget" } else { "app" }, state.theme.id());
    html! {
        <ContextProvider<Rc<Env>> context={env}>
            <div ref={root} tabindex="-1" {class} onclick={keep_focus} onchange={|event: Event| keep_focus(event)}>
                if is_widget {
                    <div class="stack">
                        { content }
                        <a class="open-app" href={format!("{url}#{}", to_link(&state.view_pairs(rules)))} target="_blank" rel="noopener">
                            { "Open in Skirmish" }
                        </a>
                    </div>
                } else {
                    <Header view={state.view} theme={state.theme} is_sharing={store.is_sharing} {link} send={&send} />
                    <main class="stack">{ content }</main>
                    <Footer />
                }
            </div>
        </ContextProvider<Rc<Env>>>
    }
}
