//! A review as a picture and as a table, for the Share panel.

use super::chart::plot;
use super::moments::MOST_MOMENTS;
use super::words::{SideReview, whole_gold};
use crate::components::share::{Picture, Report, figure, texts};
use skirmish_notation::export::{Cell, Table};
use skirmish_text::t;
use yew::Callback;

/// When each of the moments that mattered most came, what happened, and the gold that it was worth.
fn moments(shown: &SideReview) -> Vec<([String; 2], f64)> {
    let highlights = shown.review.highlights().into_iter().take(MOST_MOMENTS);
    highlights.map(|own| ([shown.when(own.turn), shown.what(&own)], own.gold)).collect()
}

fn table(shown: &SideReview, caption: String) -> Table {
    let (lang, moments, gold) = (shown.context.lang, moments(shown), |amount: f64| figure(amount.round()));
    let (head, players) = shown.players(gold, Cell::Text);
    let mut rows = Vec::from_iter([texts(head)].into_iter().chain(players.into_iter().map(Vec::from)));
    if !moments.is_empty() {
        rows.extend([Vec::new(), texts([t!(lang, "When"), t!(lang, "What happens"), t!(lang, "Gold")])]);
        rows.extend(moments.into_iter().map(|(words, amount)| [texts(words), vec![gold(amount)]].concat()));
    }
    Table { caption, rows }
}

fn picture(shown: &SideReview) -> Picture {
    let (lang, ([_, luck, _, choices], players)) = (shown.context.lang, shown.players_in_words());
    let players = players.into_iter().flat_map(|[name, own_luck, rarity, lost]| {
        let own_luck = if rarity.is_empty() { own_luck } else { lang.aside(&own_luck, &rarity) };
        [name, format!("{} · {}", lang.labelled(&luck, &own_luck), lang.labelled(&choices, &lost))]
    });
    let moments = moments(shown)
        .into_iter()
        .zip(1..)
        .map(|(([when, what], gold), place)| format!("{place}. {when} · {what} · {}", whole_gold(gold, lang)));
    let heading = [String::new(), t!(lang, "The moments that mattered most").to_owned()];
    let heading = heading.into_iter().filter(|_| !shown.review.highlights().is_empty());
    Picture::PlotWithLines(plot(shown), players.chain(heading).chain(moments).collect())
}

pub fn report(shown: &SideReview) -> Report {
    let (lang, title, player) = (shown.context.lang, &shown.timeline.title, shown.player(shown.side));
    let opening = [t!(lang, "A review of “{title}” for {player}.", title, player), shown.sentence(), shown.result()];
    let caveat = t!(lang, "Choices are measured against the best plan found.").to_owned();
    let sentence = lang.sentences(opening.into_iter().chain(shown.caveats()).chain([caveat]));
    let (tabled, pictured, caption) = (shown.clone(), shown.clone(), sentence.clone());
    Report {
        sentence,
        table: Callback::from(move |()| table(&tabled, caption.clone())),
        picture: Callback::from(move |()| picture(&pictured)),
    }
}
