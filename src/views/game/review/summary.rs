//! The top of a review: its sentence, whose it is, and each player's luck and choices.

use super::words::{SideReview, method};
use crate::components::controls::{Choice, Select, Table, picking};
use crate::words::format::decimal;
use skirmish_text::{Locale, t};
use yew::prelude::*;

/// Says how many of the turns have been judged, while some have not.
pub fn progress([done, all]: [usize; 2], is_running: bool, lang: Locale) -> Html {
    let words = t!(lang, "Judging the choices: {done} of {all} turns…", done, all);
    html! {
        <div class="judging" hidden={!is_running}>
            if is_running {
                <p class="note">{ &words }</p>
                <progress aria-label={words} max="1" value={decimal(done as f64 / all.max(1) as f64, 2)} />
            }
        </div>
    }
}

/// A table whose first column names its rows.
pub fn table<const N: usize>(caption: &'static str, (head, rows): ([&str; N], Vec<[String; N]>)) -> Html {
    let head = html! { for name in head { <th>{ name }</th> } };
    html! {
        <Table class="" {caption} {head}>
            for row in rows {
                <tr>
                    <th scope="row"><bdi>{ row.first().cloned() }</bdi></th>
                    for cell in row.iter().skip(1) { <td>{ cell }</td> }
                </tr>
            }
        </Table>
    }
}

pub fn summary(shown: &SideReview, is_running: bool, on_side: &Callback<usize>) -> Html {
    let (lang, sides) = (shown.context.lang, Vec::from_iter(shown.timeline.players.iter().map(|player| player.side)));
    html! {
        <section class="card stack outcome-summary">
            <p class="note"><bdi>{ &shown.timeline.title }</bdi></p>
            <p class="sentence" aria-live={if is_running { "off" } else { "polite" }}>{ shown.sentence() }</p>
            <p class="result">{ shown.result() }</p>
            { progress([shown.review.turns.len(), shown.review.luck.turns.len()], is_running, lang) }
            <Select
                id="review-side"
                label={t!(lang, "You played")}
                choices={Vec::from_iter(sides.iter().map(|&side| Choice::new(side.to_string(), shown.player(side))))}
                current={sides.iter().position(|&side| side == shown.side).unwrap_or(0)}
                on_pick={picking(on_side, sides.clone())}
            />
            { table(t!(lang, "Luck and choices"), shown.players_in_words()) }
            <div class="stack">for caveat in shown.caveats() { <p class="notice">{ caveat }</p> }</div>
            <p class="note">{ method(lang) }</p>
        </section>
    }
}
