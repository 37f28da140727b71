//! The moments that mattered most, each with the ways to look at it.

use super::view::Screen;
use super::words::{Told, whole_gold};
use crate::env::sending;
use skirmish_session::{Highlight, HighlightKind};
use skirmish_text::t;
use yew::prelude::*;

/// How many moments are listed before the user asks for all.
pub const MOST_MOMENTS: usize = 5;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub told: Told,
    pub on_screen: Callback<(MouseEvent, Screen)>,
    /// It is given the number of a moment to watch.
    pub on_watch: Callback<usize>,
}

#[component]
pub fn Moments(Props { told, on_screen, on_watch }: &Props) -> Html {
    let (lang, highlights, is_whole) = (told.context.lang, told.review.highlights(), use_state_eq(|| false));
    let was_whole = *is_whole;
    let open = |screen: Screen| on_screen.reform(move |event| (event, screen));
    let item = |highlight: &Highlight| {
        let buttons = match highlight.kind {
            HighlightKind::Mistake(_) => html! {
                <>
                    <button type="button" class="small" onclick={open(Screen::Comparison(highlight.turn))}>
                        { t!(lang, "See what was better") }
                    </button>
                    <button type="button" class="small" onclick={open(Screen::Puzzle(highlight.turn))}>
                        { t!(lang, "Try it again") }
                    </button>
                </>
            },
            HighlightKind::Roll(index) => {
                let onclick = told.review.luck.fights.get(index).map(|fight| sending(on_watch, fight.moment));
                html! { <button type="button" class="small" {onclick}>{ t!(lang, "See the fight") }</button> }
            }
        };
        // The list changes its order as turns are judged, and the keys keep each button with its moment.
        let key = match highlight.kind {
            HighlightKind::Mistake(_) => 2 * highlight.turn,
            HighlightKind::Roll(index) => 2 * index + 1,
        };
        html! {
            <li {key}>
                <span class="what">
                    <b>{ told.what(highlight) }</b>
                    { " " }
                    <small><bdi>{ told.when(highlight.turn) }</bdi></small>
                </span>
                { " " }
                <span class="figure">{ whole_gold(highlight.gold, lang) }</span>
                <div class="row">{ buttons }</div>
            </li>
        }
    };
    let listed = highlights.iter().take(if was_whole { highlights.len() } else { MOST_MOMENTS });
    let title = t!(lang, "The moments that mattered most");
    html! {
        <section class="card stack moments" aria-label={title}>
            <h3 class="heading">{ title }</h3>
            <ol>{ for listed.map(item) }</ol>
            <p class="note" hidden={!highlights.is_empty() || !told.review.is_complete()}>
                { t!(lang, "No mistake and no key roll was found.") }
            </p>
            <button
                type="button"
                class="link"
                hidden={highlights.len() <= MOST_MOMENTS}
                aria-expanded={was_whole.to_string()}
                onclick={move |_| is_whole.set(!was_whole)}
            >
                { t!(lang, "All mistakes and key rolls ({count})", count = highlights.len()) }
            </button>
        </section>
    }
}
