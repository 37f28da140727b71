//! One player's totals over the replays that were given together.

use super::judging::{Batch, use_batch};
use super::summary::{progress, table};
use super::words::{dice_and_choices, method, mistake_name, rarity, uncounted, whole_gold};
use crate::components::controls::{Choice, Select, icon_button, labelled_list, picking};
use crate::components::icons::Icon;
use crate::env::use_lang;
use crate::views::game::naming::side_label;
use skirmish_session::{Person, Totals, people};
use skirmish_text::{Locale, Named, t};
use web_sys::File;
use yew::prelude::*;

fn name_of(Person { name, side }: &Person, lang: Locale) -> String {
    side.map_or_else(|| name.clone(), |number| side_label(name, number, lang))
}

fn sentence(totals: &Totals, batch: &Batch, lang: Locale) -> String {
    let summary = dice_and_choices(totals.luck, Some(totals.lost).filter(|&lost| lost > 0.0 || batch.is_done), lang);
    match batch.is_done {
        true => t!(lang, "{sentence}.", sentence = summary),
        false => t!(lang, "{summary} so far.", summary),
    }
}

fn figures(totals: &Totals, batch: &Batch, lang: Locale) -> Html {
    let none = if batch.is_done { t!(lang, "No mistake was found.") } else { "…" };
    let mut mistakes =
        totals.mistakes.iter().map(|(kind, count)| lang.aside(mistake_name(*kind, lang), &count.to_string()));
    let rows = [
        (t!(lang, "Games"), totals.games.to_string()),
        (t!(lang, "Luck"), rarity(totals.luck, totals.rarity, lang)),
        (t!(lang, "Commonest mistake"), mistakes.next().unwrap_or_else(|| none.to_owned())),
        (t!(lang, "Other mistakes"), lang.list(mistakes)),
    ];
    labelled_list(rows)
}

fn by_faction(totals: &Totals, lang: Locale) -> Html {
    let rows = totals.factions.iter().map(|(faction, own)| {
        let name = if faction.is_empty() { t!(lang, "not known") } else { lang.name(Named::Faction, faction) };
        let [won, lost, undecided] = [own.won, own.lost, own.undecided].map(|count| count.to_string());
        [name.to_owned(), won, lost, undecided, whole_gold(own.luck, lang)]
    });
    let head = [
        t!(lang, "Faction"),
        t!(lang, "games^Won"),
        t!(lang, "games^Lost"),
        t!(lang, "games^Undecided"),
        t!(lang, "Luck"),
    ];
    table(t!(lang, "Results by faction"), (head, rows.collect()))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The files that the user last gave together.
    pub files: Vec<File>,
}

/// It shows nothing unless at least two of the files are replays.
#[component]
pub fn TotalsView(Props { files }: &Props) -> Html {
    let (lang, chosen, closed) = (use_lang(), use_state_eq(|| None::<Person>), use_state_eq(Vec::<File>::new));
    let batch = use_batch((files.len() > 1 && *closed != *files).then(|| files.clone()));
    let all = people(&batch.games);
    let current = all.iter().position(|person| Some(person) == chosen.as_ref()).unwrap_or(0);
    let Some(person) = all.get(current).filter(|_| batch.games.len() > 1) else {
        return html! { <div hidden=true /> };
    };
    let (totals, reviews) = (Totals::of(person, &batch.games), batch.games.iter().map(|game| &*game.review));
    let turns = reviews.clone().fold([0, 0], |[done, all], own| [done + own.turns.len(), all + own.luck.turns.len()]);
    let caveats = batch.caveats().map(|(name, why)| lang.labelled(&lang.quoted(&name, 80), &why.words(lang)));
    let caveats = caveats.chain(uncounted(reviews, lang));
    let (title, files) = (t!(lang, "Totals over these games"), files.clone());
    let on_close = Callback::from(move |_| closed.set(files.clone()));
    let on_person = Callback::from(move |person| chosen.set(Some(person)));
    let choice = |(index, person): (usize, &Person)| Choice::new(index.to_string(), name_of(person, lang));
    html! {
        <section class="card stack game-totals" aria-label={title} data-complete={batch.is_done.to_string()}>
            <div class="row spread">
                <h2 class="heading">{ title }</h2>
                { icon_button(Icon::Remove, t!(lang, "Close"), Some(on_close)) }
            </div>
            <p class="lead">{ sentence(&totals, &batch, lang) }</p>
            { progress(turns, !batch.is_done, lang) }
            <Select
                id="totals-player"
                label={t!(lang, "Player")}
                choices={Vec::from_iter(all.iter().enumerate().map(choice))}
                {current}
                on_pick={picking(&on_person, all.clone())}
            />
            { figures(&totals, &batch, lang) }
            { by_faction(&totals, lang) }
            <div class="stack">for caveat in caveats { <p class="notice">{ caveat }</p> }</div>
            <p class="note">{ method(lang) }</p>
        </section>
    }
}
