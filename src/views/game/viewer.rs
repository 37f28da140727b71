//! Asks whose view to show where several people play under fog, and remembers the answer for those people.

use super::naming::side_label;
use super::opening::Origin;
use crate::browser;
use crate::env::use_env;
use skirmish_session::Player;
use skirmish_text::t;
use std::cell::RefCell;
use yew::prelude::*;

const STORAGE_KEY: &str = "skirmish:viewers:1";
const MOST_REMEMBERED: usize = 50;

/// The players of a game, and the number of the user's side in it.
type Answer = (Vec<Player>, usize);

thread_local! {
    /// The answers given since the page was loaded, for when there is no storage.
    static GIVEN: RefCell<Vec<Answer>> = RefCell::default();
}

fn stored() -> Option<Vec<Answer>> {
    browser::stored(browser::storage(), STORAGE_KEY)
}

/// A widget leaves the storage alone, since it is its host's.
pub fn remembered(players: &[Player], is_widget: bool) -> Option<usize> {
    let stored = if is_widget { None } else { stored() };
    let mut answers = GIVEN.with_borrow(Vec::clone).into_iter().chain(stored.unwrap_or_default());
    answers.find(|own| own.0 == players).map(|own| own.1)
}

fn remember(players: &[Player], side: usize, is_widget: bool) {
    let with_answer = |earlier: Vec<Answer>| -> Vec<Answer> {
        let others = earlier.into_iter().filter(|own| own.0 != players);
        [(players.to_vec(), side)].into_iter().chain(others).take(MOST_REMEMBERED).collect()
    };
    GIVEN.set(with_answer(GIVEN.take()));
    if !is_widget {
        // If the browser refuses, the user is only asked again after a reload.
        browser::store(browser::storage(), STORAGE_KEY, &with_answer(stored().unwrap_or_default()));
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub origin: Origin,
    pub players: Vec<Player>,
    /// The side whose view is shown, once there is one.
    #[prop_or_default]
    pub viewer: Option<usize>,
    pub on_open: Callback<Origin>,
}

/// The question itself, or a way to correct the answer. The other views are folded away, so no slip shows one.
#[component]
pub fn WhoseView(Props { origin, players, viewer, on_open }: &Props) -> Html {
    let env = use_env();
    let (lang, is_widget) = (env.lang, env.is_widget);
    let label = |player: &Player| side_label(&player.name, player.side, lang);
    let choice = |player: &Player| {
        let (origin, players, side, on_open) = (origin.clone(), players.clone(), player.side, on_open.clone());
        let choose = move |_| {
            remember(&players, side, is_widget);
            on_open.emit(origin.clone());
        };
        html! { <button type="button" onclick={choose}>{ label(player) }</button> }
    };
    let others = players.iter().filter(|player| Some(player.side) != *viewer);
    let choices = html! { <div class="row">{ for others.map(choice) }</div> };
    let reason = t!(lang, "The players see different things, and a save does not say whose it is.");
    match players.iter().find(|player| Some(player.side) == *viewer) {
        None => html! {
            <div class="card stack" role="group" aria-labelledby="whose-view">
                <h2 id="whose-view" class="lead">{ t!(lang, "Which side do you play?") }</h2>
                <p>{ reason }</p>
                { choices }
            </div>
        },
        Some(player) => html! {
            <details key={player.side} class="note whose-view">
                <summary>{ t!(lang, "You play {side}. Not you?", side = label(player)) }</summary>
                { choices }
            </details>
        },
    }
}
