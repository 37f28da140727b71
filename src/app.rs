use crate::assault::AssaultView;
use crate::balance::BalanceView;
use crate::controls::caveats;
use crate::env::{Env, sending, use_relay};
use crate::fight::{CompactFight, FightView};
use crate::files::{Files, Inbox, use_files};
use crate::game::GameView;
use crate::hero::HeroView;
use crate::labels::way_back;
use crate::library::LibraryView;
use crate::matchups::MatchupsView;
use crate::share::Sharing;
use crate::shell::{
    Footer, Header, Help, Notices, Presets, UndoNotice, keep_focus, use_history, use_language_memory,
    use_page_language, use_scroll_memory,
};
use crate::store::{Action, Store};
use crate::supplies::{use_rest_of_messages, use_supplies};
use crate::unit::UnitView;
use skirmish_combat::Ruleset;
use skirmish_notation::flat::{Notice, Source, to_link};
use skirmish_notation::state::{Size, Stock, Supply, View};
use skirmish_text::{Word, t};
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
    let env = use_memo(
        (state.locks.clone(), state.hidden.clone(), store.rules().clone(), state.view),
        |(locks, hidden, rules, view)| Env {
            rules: rules.clone(),
            campaign: roster.and_then(|roster| roster.campaign()).map(|[id, _]| id.clone()),
            lang: rules.lang(),
            view: *view,
            send: send.clone(),
            on_switch,
            locks: locks.clone(),
            hidden: hidden.clone(),
            is_widget,
        },
    );
    let (lang, notes) = (env.lang, state.notes());
    use_page_language(lang, !is_widget);
    use_language_memory(store.chosen_language);
    // A link may bring a board's notes to the opening view.
    use_rest_of_messages(lang, !notes.is_empty());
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
    let (Files { on_give, queue, is_dragging }, file) = (use_files(env.can_start_over()), use_state(|| None));
    let on_save = use_callback((file.setter(), send.clone()), |save, (file, send)| {
        // The time tells a second wish for the same file from the first.
        file.set(Some((save, crate::browser::now())));
        send.emit(Action::Show(View::Game));
    });
    // The board stays while another view is shown, so that its line and its place on the map do.
    let (has_board, is_ready) = (use_mut_ref(|| false), store.missing().is_empty());
    has_board.replace_with(|had| *had || state.view == View::Game);
    // Until the first language is there, the frame would flash its English.
    let has_language = use_mut_ref(|| false);
    has_language
        .replace_with(|had| *had || !store.missing().iter().any(|supply| matches!(supply, Supply::Language(_))));
    let board_sharing = sharing.clone().filter(|_| state.view == View::Game);

    // The example would pass for the fight that the editor meant.
    let lacks_link = store.notices.iter().any(Notice::is_missing_link);

    let content = html! {
        <>
            <Notices notices={store.notices.clone()} send={&send} />
            <div class="inbox-host">if let Some(queue) = queue { <Inbox {queue} {on_save} /> }</div>
            <Presets view={state.view} send={&send} />
            if let Some(view) = store.came_from {
                <button type="button" class="link back" onclick={sending(&send, Action::Show(view))}>
                    { "← " }{ way_back(view, lang) }
                </button>
            }
            { caveats(&notes, lang) }
            {
                match state.view {
                    _ if lacks_link => Html::default(),
                    _ if !is_ready => html! { <p class="chunk-loading" role="status">{ t!(lang, "Loading…") }</p> },
                    View::Game => Html::default(),
                    View::Fight if state.size == Size::Compact && sharing.is_none() => html! { <CompactFight state={&state.fight} send={to_fight} /> },
                    View::Unit => html! { <UnitView state={&state.unit} send={&send} {sharing} /> },
                    View::Fight => html! { <FightView state={&state.fight} send={to_fight} {sharing} /> },
                    View::Assault => html! { <AssaultView state={&state.assault} send={to_assault} {sharing} /> },
                    View::Matchups => html! { <MatchupsView state={&state.matchups} send={to_matchups} {sharing} /> },
                    View::Hero => html! { <HeroView state={&state.hero} send={to_hero} {sharing} /> },
                    View::Balance => html! { <BalanceView state={&state.balance} send={&send} {sharing} /> },
                    View::Library if !is_widget => html! { <LibraryView on_give={&on_give} /> },
                    View::Library | View::Help => html! { <Help /> },
                }
            }
            if *has_board.borrow() {
                <div class="board-host" hidden={state.view != View::Game}>
                    <GameView
                        link={state.game.opened.clone()}
                        file={(*file).clone()}
                        {on_give}
                        is_shown={state.view == View::Game}
                        send={&send}
                        sharing={board_sharing}
                    />
                </div>
            }
            if is_dragging {
                <p class="drop-here">{ t!(lang, "Drop saved games, add-ons or lists of units. They never leave your browser.") }</p>
            }
        </>
    };
    let undo = html! { <UndoNotice loss={store.undo.last(state.view).cloned()} /> };
    let class = classes!(
        "sk",
        if is_widget { "widget" } else { "app" },
        state.theme.id(),
        (!*has_language.borrow()).then_some("awaiting-language")
    );
    html! {
        <ContextProvider<Rc<Env>> context={env}>
            <div ref={root} tabindex="-1" {class} lang={lang.tag()} onclick={keep_focus} onchange={|event: Event| keep_focus(event)}>
                if is_widget {
                    <div class="stack">
                        { content }
                        <p class="widget-foot">
                            if lang.has_messages() { <small>{ t!(lang, "Translated by a language model") }</small> }
                            <a class="open-app" href={format!("{url}#{}", to_link(&state.view_pairs()))} target="_blank" rel="noopener">
                                { t!(lang, "Open in Skirmish") }
                            </a>
                        </p>
                    </div>
                    { undo }
                } else {
                    <Header
                        view={state.view}
                        theme={state.theme}
                        is_sharing={store.is_sharing}
                        {link}
                        left_out={state.game.left_out.filter(|_| state.view == View::Game)}
                        send={&send}
                    />
                    <main class="stack">{ content }</main>
                    { undo }
                    <Footer next_language={store.next_language} error={store.language_error.clone()} send={&send} />
                }
            </div>
        </ContextProvider<Rc<Env>>>
    }
}
