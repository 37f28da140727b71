//! The board as a link.

use super::map::the_fighting;
use super::table::{use_answer, use_table};
use crate::controls::Checkbox;
use crate::store::{Action, GameAction};
use skirmish_notation::state::BoardLink;
use skirmish_session::{Hex, LinkOf};
use skirmish_text::t;
use yew::prelude::*;

/// How far a small board runs from its middle, across and down.
const SMALL: [i32; 2] = [7, 5];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picked: Option<Hex>,
    pub is_sharing: bool,
    pub send: Callback<Action>,
}

/// Keeps the app told of what a link would hold, since a click that copies one cannot wait for it.
#[component]
pub fn PositionLink(&Props { picked, is_sharing, ref send }: &Props) -> Html {
    let (table, wants_small) = (use_table(), use_state_eq(|| false));
    let lang = table.lang;
    let whole = use_answer(Some(LinkOf(None)));
    let is_small = *wants_small && is_sharing || whole.error.is_some();
    let middle = is_small.then(|| picked.or_else(|| the_fighting(&table)).unwrap_or_default());
    let window = middle.map(|Hex { x, y }| [-1, 1].map(|way| Hex { x: x + way * SMALL[0], y: y + way * SMALL[1] }));
    let small = use_answer(window.map(|window| LinkOf(Some(window))));
    let (answer, send) = (if is_small { &small } else { &whole }, send.clone());
    use_effect_with((answer.is_current, answer.last.clone(), picked), move |(is_current, position, picked)| {
        let link = position
            .as_ref()
            .map(|own| BoardLink { position: Some(own[..].into()), hex: picked.map(|hex| hex.to_string()) });
        if *is_current {
            send.emit(Action::Game(GameAction::Shown(link)));
        }
    });
    let middle = middle.map(|hex| {
        t!(
            lang,
            "It keeps what lies around {hex}. Units outside that are left out, which can change kills and dangers.",
            hex
        )
    });
    html! {
        if is_sharing {
            <div class="card stack" role="group" aria-label={t!(lang, "What is shared")}>
                <Checkbox id="small-board" label={t!(lang, "Share only a small board, for a guide or a puzzle")} is_on={is_small} disabled={whole.error.is_some()} on_change={move |is_on| wants_small.set(is_on)} />
                <p class="note">{ t!(lang, "A link holds the position as it is now, with only what your side sees.") }{ " " }{ middle }</p>
                if let Some(why) = answer.error.as_ref().or(whole.error.as_ref()) { <p class="error">{ why.words(lang) }</p> }
            </div>
        }
    }
}
