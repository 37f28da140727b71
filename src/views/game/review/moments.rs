//! The moments that mattered most, each with the ways to look at it.

use super::view::Screen;
use super::words::{SideReview, whole_gold};
use crate::components::controls::Checkbox;
use crate::env::sending;
use skirmish_session::{Highlight, HighlightKind};
use skirmish_text::t;
use yew::prelude::*;

/// How many moments are listed before the user asks for all.
pub const MOST_MOMENTS: usize = 5;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub shown: SideReview,
    pub on_screen: Callback<(MouseEvent, Screen)>,
    /// It is given the number of a moment to watch.
    pub on_watch: Callback<usize>,
}

#[component]
pub fn Moments(Props { shown, on_screen, on_watch }: &Props) -> Html {
    let (lang, is_whole, wants_own) = (shown.context.lang, use_state_eq(|| false), use_state_eq(|| false));
    let (was_whole, mut highlights) = (*is_whole, shown.review.highlights());
    highlights.retain(|highlight| !*wants_own || shown.is_own(highlight));
    let open = |screen: Screen| on_screen.reform(move |event| (event, screen));
    let item = |highlight: &Highlight| {
        let buttons = match highlight.kind {
            HighlightKind::Mistake(_) => html! {
                <>
                    <button type="button" class="small" onclick={open(Screen::Comparison(*highlight))}>
                        { t!(lang, "See what was better") }
                    </button>
                    <button type="button" class="small" onclick={open(Screen::Puzzle(*highlight))}>
                        { t!(lang, "Try it again") }
                    </button>
                </>
            },
            HighlightKind::Roll(_) => {
                let onclick = sending(on_watch, highlight.moment);
                html! { <button type="button" class="small" {onclick}>{ t!(lang, "See the fight") }</button> }
            }
        };
        // The list changes its order as turns are judged, and the keys keep each button with its moment.
        let key = 2 * highlight.moment + usize::from(matches!(highlight.kind, HighlightKind::Roll(_)));
        html! {
            <li {key}>
                <span class="what">
                    <b>{ shown.what(highlight) }</b>
                    { " " }
                    <small><bdi>{ shown.when(highlight.turn) }</bdi>{ " · " }{ shown.relation(highlight.side) }</small>
                </span>
                { " " }
                <span class="figure">{ whole_gold(highlight.gold, lang) }</span>
                <div class="row">{ buttons }</div>
            </li>
        }
    };
    let listed = highlights.iter().take(if was_whole { highlights.len() } else { MOST_MOMENTS });
    let (title, set_own) = (t!(lang, "The moments that mattered most"), wants_own.setter());
    html! {
        <section class="card stack moments" aria-label={title}>
            <h3 class="heading">{ title }</h3>
            <Checkbox
                id="own-moments"
                label={t!(lang, "Only your own mistakes and fights")}
                is_on={*wants_own}
                on_change={move |is_on| set_own.set(is_on)}
            />
            <ol>{ for listed.map(item) }</ol>
            <p class="note" hidden={!highlights.is_empty() || !shown.review.is_complete()}>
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
            <p class="note" hidden={highlights.is_empty()}>
                { t!(lang, "Each amount is for the player named. It weighs less in this order once the game is all but \
                    decided.") }
            </p>
        </section>
    }
}
