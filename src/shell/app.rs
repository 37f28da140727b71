//! The root component, which is both the full page and a widget.

use super::examples::Examples;
use super::files::{Files, Inbox, use_files};
use super::focus::{keep_focus, use_scroll_memory};
use super::footer::Footer;
use super::header::Header;
use super::history::use_history;
use super::language::{use_language_memory, use_page_language};
use super::mount::mount_widget;
use super::notices::Notices;
use super::resources::use_resources;
use super::store::Store;
use super::undo::UndoNotice;
use crate::components::controls::caveats;
use crate::components::share::Sharing;
use crate::edits::Action;
use crate::env::{Env, sending, use_relay};
use crate::loading::language::use_rest_of_messages;
use crate::views::{Shown, page};
use skirmish_combat::Ruleset;
use skirmish_notation::flat::{Notice, Source, to_link};
use skirmish_notation::state::{Resource, Resources, View};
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
    let store = use_reducer(|| Store::new(link.clone(), source, Resources::from(rules).usually_in(*language)));
    let (state, root) = (&store.state, use_node_ref());
    let send = use_callback(store.dispatcher(), |action, store| store.dispatch(action));
    let (on_units_request, roster) = (use_resources(&store, &send), state.roster(state.view));
    let env = use_memo(
        (state.locks.clone(), state.hidden.clone(), store.rules().clone(), state.view),
        |(locks, hidden, rules, view)| Env {
            rules: rules.clone(),
            campaign: roster.and_then(|roster| roster.campaign()).map(|[id, _]| id.clone()),
            lang: rules.lang(),
            view: *view,
            send: send.clone(),
            on_units_request,
            locks: locks.clone(),
            hidden: hidden.clone(),
            is_widget,
        },
    );
    let (lang, notes) = (env.lang, state.notes());
    use_page_language(lang, !is_widget);
    use_language_memory(store.chosen_language);
    // A link's carried units may have notes, whose messages are not in the first download.
    use_rest_of_messages(lang, !notes.is_empty());
    use_history(&store, !is_widget);
    use_scroll_memory(state.view, &root, is_widget);

    // The header asks for the link only when it is copied, so an edit does not redraw it.
    let latest = use_mut_ref(|| state.clone());
    latest.replace(state.clone());
    let link = use_callback(url.clone(), move |(), url| format!("{url}#{}", to_link(&latest.borrow().pairs())));
    let close = use_relay(&send, (), |(), ()| Action::ToggleShare);
    let mount_widget = use_callback(url.clone(), |(root, attributes): (_, String), url| {
        Box::new(mount_widget(root, &attributes, url.to_string())) as Box<dyn std::any::Any>
    });
    // The library is the user's own, and a widget has no part in it.
    let view = if is_widget && state.view == View::Library { View::Help } else { state.view };
    let sharing = page(view).locks.filter(|_| store.is_sharing).map(|locks| Sharing {
        pairs: Rc::new(state.pairs()),
        url: url.clone(),
        locks,
        parts: page(view).parts,
        mount_widget,
        on_close: close,
    });
    let (Files { on_give, queue, is_dragging }, file) = (use_files(env.can_start_over()), use_state(|| None));
    let on_save = use_callback((file.setter(), send.clone()), |save, (file, send)| {
        // The time makes the same file open again when it is given a second time.
        file.set(Some((save, crate::browser::now())));
        send.emit(Action::Show(View::Game));
    });
    let saves = use_state(Vec::new);
    let on_saves = use_callback(saves.setter(), |all, saves| saves.set(all));
    let (kept, is_ready) = (use_mut_ref(Vec::new), store.missing().is_empty());
    if page(view).is_kept && !kept.borrow().contains(&view) {
        kept.borrow_mut().push(view);
    }
    // The header is hidden until the first language has loaded, or it would flash in English.
    let has_language = use_mut_ref(|| false);
    has_language
        .replace_with(|had| *had || !store.missing().iter().any(|resource| matches!(resource, Resource::Language(_))));
    let draw = |own: View| {
        let sharing = sharing.clone().filter(|_| own == view);
        (page(own).draw)(&Shown { state, sharing, on_give: &on_give, save: &file, saves: &saves })
    };

    // An edit of the shown view cannot change its neighbours, so they are not looked for again at each keystroke.
    let link_state = (!store.is_edited()).then(|| state.clone());
    let neighbours = use_memo((view, link_state), |_| store.neighbours());
    let others = neighbours.iter().copied().filter(|&own| env.can_start_over() && Some(own) != store.came_from);
    let ways_back = store.came_from.into_iter().chain(others);
    // Without its link a widget shows no fight, since the example would pass for the one that the editor meant.
    let lacks_link = store.notices.iter().any(Notice::is_missing_link);

    let content = html! {
        <>
            <Notices notices={store.notices.clone()} send={&send} />
            <div class="inbox-host">if let Some(queue) = queue { <Inbox {queue} {on_save} {on_saves} /> }</div>
            <Examples view={state.view} send={&send} />
            <div class="row ways-back">
                for view in ways_back {
                    <button type="button" class="link back" onclick={sending(&send, Action::Show(view))}>
                        { "← " }
                        { lang.text(page(view).way_back) }
                    </button>
                }
            </div>
            { caveats(&notes, lang) }
            { match state.view {
                    _ if lacks_link => Html::default(),
                    _ if !is_ready => html! { <p class="chunk-loading" role="status">{ t!(lang, "Loading…") }</p> },
                    _ if page(view).is_kept => Html::default(),
                    _ => draw(view),
                } }
            for &own in kept.borrow().iter() { <div class="kept-view" hidden={own != view}>{ draw(own) }</div> }
            if is_dragging {
                <p class="drop-here">
                    { t!(lang, "Drop saved games, add-ons or lists of units. They never leave your browser.") }
                </p>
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
            <div
                ref={root}
                tabindex="-1"
                {class}
                lang={lang.tag()}
                onclick={keep_focus}
                onchange={|event: Event| keep_focus(event)}
            >
                if is_widget {
                    <div class="stack view" tabindex="-1">
                        { content }
                        <p class="widget-foot">
                            if lang.has_messages() { <small>{ t!(lang, "Translated by a language model") }</small> }
                            <a
                                class="open-app"
                                href={format!("{url}#{}", to_link(&state.view_pairs()))}
                                target="_blank"
                                rel="noopener"
                            >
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
                    <main class="stack view" tabindex="-1">{ content }</main>
                    { undo }
                    <Footer next_language={store.next_language} error={store.language_error.clone()} send={&send} />
                }
            </div>
        </ContextProvider<Rc<Env>>>
    }
}
