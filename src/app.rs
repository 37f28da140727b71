use crate::assault::AssaultView;
use crate::controls::caveats;
use crate::env::{Env, sending, use_relay};
use crate::fight::{CompactFight, FightView};
use crate::game::{GameView, use_offered_file};
use crate::hero::HeroView;
use crate::matchups::MatchupsView;
use crate::share::Sharing;
use crate::shell::{Footer, Header, Help, Notices, Presets, keep_focus, use_history, use_scroll_memory};
use crate::store::{Action, Store, UnitAction};
use crate::supplies::use_supplies;
use crate::unit::UnitView;
use skirmish_combat::Ruleset;
use skirmish_notation::flat::{Source, to_link};
use skirmish_notation::state::{Size, Stock, View};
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
    /// What follows the address's `#`, or a widget's attributes spelt in the same way.
    pub link: AttrValue,
    pub rules: Ruleset,
    /// The code of the browser's or the host page's language.
    pub language: Option<&'static str>,
    pub host: Host,
    /// The full app's address, without a fragment.
    pub url: AttrValue,
}

#[component]
pub fn App(Props { link, rules, language, host, url }: &Props) -> Html {
    let is_widget = *host == Host::Widget;
    let source = if is_widget { Source::Attributes } else { Source::Link };
    let store = use_reducer(|| Store::new(link.clone(), source, Stock::from(rules).usually_in(*language)));
    let (state, root) = (&store.state, use_node_ref());
    let send = use_callback(store.dispatcher(), |action, store| store.dispatch(action));
    let (on_switch, roster) = (use_supplies(&store, &send), state.roster(state.view));
    let env =
        use_memo((state.locks.clone(), state.hidden.clone(), store.rules().clone()), |(locks, hidden, rules)| Env {
            rules: rules.clone(),
            campaign: roster.and_then(|roster| roster.campaign()).map(|[id, _]| id.clone()),
            on_switch,
            on_card: send.reform(|form| Action::Unit(UnitAction::Show(form))),
            locks: locks.clone(),
            hidden: hidden.clone(),
            is_widget,
        });
    use_history(&store, !is_widget);
    use_scroll_memory(state.view, &root, is_widget);

    // The header asks for the link only when it is copied, so an edit does not redraw it.
    let latest = use_mut_ref(|| state.clone());
    latest.replace(state.clone());
    let link = use_callback(url.clone(), move |(), url| format!("{url}#{}", to_link(&latest.borrow().pairs())));
    let close = use_relay(&send, (), |(), ()| Action::ToggleShare);
    let sharing =
        store.is_sharing.then(|| Sharing { pairs: Rc::new(state.pairs()), url: url.clone(), on_close: close });
    let to_fight = use_relay(&send, (), |(), action| Action::Fight(action));
    let to_assault = use_relay(&send, (), |(), action| Action::Assault(action));
    let to_matchups = use_relay(&send, (), |(), action| Action::Matchups(action));
    let to_hero = use_relay(&send, (), |(), action| Action::Hero(action));
    let (file, is_dragging) = use_offered_file(&send, env.can_start_over());
    // The board stays while another view is shown, so that its line and its place on the map do.
    let (has_board, is_ready) = (use_mut_ref(|| false), store.missing().is_empty());
    has_board.replace_with(|had| *had || state.view == View::Game);
    let board_sharing = sharing.clone().filter(|_| state.view == View::Game);

    let content = html! {
        <>
            <Notices notices={store.notices.clone()} send={&send} />
            <Presets view={state.view} send={&send} />
            if let Some(view) = store.came_from {
                <button type="button" class="link back" onclick={sending(&send, Action::Show(view))}>
                    { "← Back to the " }{ if view == View::Game { "board" } else { view.id() } }
                </button>
            }
            { roster.and_then(|roster| roster.carried()).map(|own| caveats(&own.notes)) }
            {
                match state.view {
                    _ if !is_ready => html! { <p class="chunk-loading" role="status">{ "Loading…" }</p> },
                    View::Game => Html::default(),
                    View::Fight if state.size == Size::Compact && sharing.is_none() => html! { <CompactFight state={&state.fight} send={to_fight} /> },
                    View::Unit => html! { <UnitView state={&state.unit} send={&send} {sharing} /> },
                    View::Fight => html! { <FightView state={&state.fight} send={to_fight} {sharing} /> },
                    View::Assault => html! { <AssaultView state={&state.assault} send={to_assault} {sharing} /> },
                    View::Matchups => html! { <MatchupsView state={&state.matchups} send={to_matchups} {sharing} /> },
                    View::Hero => html! { <HeroView state={&state.hero} send={to_hero} {sharing} /> },
                    View::Help => html! { <Help /> },
                }
            }
            if *has_board.borrow() {
                <div class="board-host" hidden={state.view != View::Game}>
                    <GameView link={state.game.opened.clone()} {file} is_shown={state.view == View::Game} send={&send} sharing={board_sharing} />
                </div>
            }
            if is_dragging {
                <p class="drop-here">{ "Drop a saved game to open it. It never leaves your browser." }</p>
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
                        <a class="open-app" href={format!("{url}#{}", to_link(&state.view_pairs()))} target="_blank" rel="noopener">
                            { "Open in Skirmish" }
                        </a>
                    </div>
                } else {
                    <Header view={state.view} theme={state.theme} is_sharing={store.is_sharing} {link} send={&send} />
                    <main class="stack">{ content }</main>
                    <Footer send={&send} />
                }
            </div>
        </ContextProvider<Rc<Env>>>
    }
}
