//! A review as a picture and as a table, for the Share panel.

use super::chart::plot;
use super::moments::MOST_MOMENTS;
use super::words::{Told, whole_gold};
use crate::components::share::{Picture, Report, texts};
use skirmish_notation::export::Table;
use skirmish_text::t;
use yew::Callback;

/// When each of the moments that mattered most came, what happened, and what it was worth.
fn moments(told: &Told) -> Vec<[String; 3]> {
    let highlights = told.review.highlights().into_iter().take(MOST_MOMENTS);
    highlights.map(|own| [told.when(own.turn), told.what(&own), whole_gold(own.gold, told.context.lang)]).collect()
}

fn table(told: &Told, caption: String) -> Table {
    let (lang, (head, players), moments) = (told.context.lang, told.players(), moments(told));
    let mut rows = Vec::from_iter([texts(head)].into_iter().chain(players.into_iter().map(texts)));
    if !moments.is_empty() {
        rows.extend([Vec::new(), texts([t!(lang, "When"), t!(lang, "What happens"), t!(lang, "Gold")])]);
        rows.extend(moments.into_iter().map(texts));
    }
    Table { caption, rows }
}

fn picture(told: &Told) -> Picture {
    let (lang, ([_, luck, _, choices], players)) = (told.context.lang, told.players());
    let players = players.into_iter().map(|[name, own_luck, rarity, lost]| {
        let own_luck = if rarity.is_empty() { own_luck } else { lang.aside(&own_luck, &rarity) };
        format!("{name} · {} · {}", lang.labelled(&luck, &own_luck), lang.labelled(&choices, &lost))
    });
    let moments = moments(told).into_iter().zip(1..).map(|(parts, place)| format!("{place}. {}", parts.join(" · ")));
    Picture::PlotWithLines(plot(told), players.chain(moments).collect())
}

pub fn report(told: &Told) -> Report {
    let (lang, title, player) = (told.context.lang, &told.timeline.title, told.player(told.side));
    let opening = [t!(lang, "A review of “{title}” for {player}.", title, player), told.sentence()];
    let caveat = t!(lang, "Choices are measured against the best plan found.").to_owned();
    let sentence = lang.sentences(opening.into_iter().chain(told.gaps()).chain([caveat]));
    let (tabled, pictured, caption) = (told.clone(), told.clone(), sentence.clone());
    Report {
        sentence,
        table: Callback::from(move |()| table(&tabled, caption.clone())),
        picture: Callback::from(move |()| picture(&pictured)),
    }
}
