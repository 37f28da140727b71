//! A unit's HP outcomes. The bars sit in a real table, so a screen reader gets the same figures.

use super::bar;
use super::plot::{Plot, Series};
use crate::controls::{Pages, button, cell, figures, group, row, table, text};
use crate::format::{chance, number};
use crate::page::Page;
use skirmish_engine::wesnoth::Fate;
use yew::prelude::*;

/// More outcomes than this are drawn as columns, with their table one click away.
const MOST_ROWS: usize = 20;
const ROWS_PER_PAGE: u64 = 100;

struct Outcome {
    hp: u32,
    chance: f64,
    at_least: f64,
    pinned: Option<f64>,
}

/// Highest first. Death is always among them, as is every outcome of the pinned fate.
fn outcomes(fate: &Fate, pinned: Option<&Fate>) -> Vec<Outcome> {
    let (mut own, mut other) = (&fate.hp[..], pinned.map_or(&[][..], |pinned| &pinned.hp));
    let (mut outcomes, mut sum) = (Vec::new(), 0.0);
    loop {
        let hp = own.last().into_iter().chain(other.last()).map(|&(hp, _)| hp).max().unwrap_or(0);
        let take = |list: &mut &[(u32, f64)]| {
            list.last().filter(|last| last.0 == hp).and_then(|_| list.split_off_last()).map_or(0.0, |last| last.1)
        };
        let (chance, pinned_chance) = (take(&mut own), take(&mut other));
        sum += chance;
        let at_least = if own.is_empty() { 1.0 } else { f64::min(sum, 1.0 - f64::EPSILON) };
        outcomes.push(Outcome { hp, chance, at_least, pinned: pinned.map(|_| pinned_chance) });
        if hp == 0 {
            return outcomes;
        }
    }
}

fn bars(class: &'static str, chance: f64, pinned: Option<f64>) -> Html {
    group("td", "bars", vec![bar(&[(class, 0.0, chance), ("pinned", 0.0, pinned.unwrap_or(0.0))])])
}

/// The chances beside the HP, each with its name.
pub fn summary(fate: &Fate) -> [(&'static str, f64); 5] {
    [
        ("Unscathed", fate.unscathed),
        ("Advances", fate.advances),
        ("Poisoned", fate.poisoned),
        ("Slowed", fate.slowed),
        ("Petrified", fate.petrified),
    ]
}

fn columns(name: &str, outcomes: &[Outcome]) -> Html {
    let series = |name: &str, class, pick: &dyn Fn(&Outcome) -> Option<f64>| Series {
        name: name.to_owned(),
        class,
        points: outcomes
            .iter()
            .filter_map(|one| Some((one.hp.into(), 100.0 * pick(one).filter(|&p| p > 0.0)?)))
            .collect(),
    };
    let mut series = vec![
        series("Survives", "columns", &|one| (one.hp > 0).then_some(one.chance)),
        series("Dies", "columns death", &|one| (one.hp == 0).then_some(one.chance)),
        series("Pinned", "dots pinned", &|one| one.pinned),
    ];
    series.retain(|one| !one.points.is_empty());
    Plot { title: format!("Final HP of {name}"), x_title: "Final HP".to_owned(), y_unit: "%", series, marker: None }
        .view()
}

/// `id` tells this chart's page and fold from those of the others.
pub fn hp_chart(page: &Page, id: &'static str, name: &str, fate: &Fate, pinned: Option<&Fate>) -> Html {
    if !page.shows("chart") {
        return Html::default();
    }
    let outcomes = outcomes(fate, pinned);
    let is_dense = outcomes.len() > MOST_ROWS;
    let pages = Pages::new(page, id, outcomes.len() as u64, ROWS_PER_PAGE);
    let is_unfolded = !is_dense || page.local(id).is_some();
    let listed = if is_unfolded { pages.of(&outcomes) } else { &outcomes[outcomes.len() - 1..] };
    let line = |class: &str, heading: &str, bar_class, own: f64, pinned: Option<f64>, last: Html| {
        let pinned_cell = pinned.map(|pinned| text("td", "muted", &chance(pinned))).unwrap_or_default();
        row(class, heading, vec![bars(bar_class, own, pinned), text("td", "figure", &chance(own)), pinned_cell, last])
    };
    let mut rows: Vec<Html> = listed
        .iter()
        .map(|one| match one.hp {
            0 => line("death", "Dies", "death", one.chance, one.pinned, cell("")),
            hp => line(
                "",
                &format!("{hp} HP"),
                "side",
                one.chance,
                one.pinned,
                text("td", "muted", &chance(one.at_least)),
            ),
        })
        .collect();
    for (index, (label, own)) in summary(fate).into_iter().enumerate() {
        let other = pinned.map(|pinned| summary(pinned)[index].1);
        if index == 0 || own > 0.0 || other.is_some_and(|other| other > 0.0) {
            rows.push(line(if index == 0 { "first-extra" } else { "" }, label, label, own, other, cell("")));
        }
    }
    let mut headings =
        vec![text("th", "", "Ends at"), group("th", "", vec![text("span", "sr", "Bar")]), text("th", "", "Chance")];
    headings.extend(pinned.map(|_| text("th", "", "Pinned")));
    headings.push(text("th", "", "At least"));
    let fold_label =
        if is_unfolded { "Hide the list".to_owned() } else { format!("List all {} outcomes", fate.hp.len()) };
    let parts = vec![
        figures(&[
            ("Dies", chance(fate.dies)),
            ("Mean HP", number(fate.mean_hp)),
            ("Unscathed", chance(fate.unscathed)),
        ]),
        if is_dense { columns(name, &outcomes) } else { Html::default() },
        table("hp", &format!("Final HP of {name}"), headings, rows),
        if is_unfolded { pages.controls(page, "outcomes") } else { Html::default() },
        if is_dense { button(&fold_label, "link", page.on_click_toggle(id)) } else { Html::default() },
    ];
    group("div", "hp-chart", parts)
}
