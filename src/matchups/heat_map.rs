use super::analysis::{Analysis, Metric};
use crate::charts::{Grid, GridCell};
use crate::controls::{Pages, group, note};
use crate::format::{chance, number};
use crate::page::Page;
use crate::share;
use skirmish_notation::export::{Cell, Table};
use std::rc::Rc;
use yew::prelude::*;

/// The part of a large map that is on the page: rows, then columns.
pub fn window(page: &Page, analysis: &Analysis) -> [Pages; 2] {
    let [rows, columns] = analysis.entrants.each_ref().map(|side| side.len() as u64);
    [Pages::new(page, "rows", rows, 24), Pages::new(page, "columns", columns, 12)]
}

pub fn grid(analysis: &Analysis, metric: Metric, window: &[Pages; 2]) -> Grid {
    let [attackers, defenders] = &analysis.entrants;
    let cell = |row: usize, column: usize| {
        let (fight, score) = (&analysis.cells[row][column], analysis.score(metric, row, column));
        let description = format!(
            "{} attacks {}: deals {}, takes {}, kills {}, dies {}",
            attackers[row].name,
            defenders[column].name,
            number(fight.dealt),
            number(fight.taken),
            chance(fight.kill),
            chance(fight.dies)
        );
        let text = if fight.weapon.is_some() { metric.show(score) } else { "–".to_owned() };
        GridCell { text, shade: metric.shade(score), description, is_current: false }
    };
    let places = window[0]
        .shown
        .clone()
        .flat_map(|row| window[1].shown.clone().map(move |column| (row as usize, column as usize)));
    let [rows, columns] =
        [0, 1].map(|side| window[side].of(&analysis.entrants[side]).iter().map(|one| one.name.clone()).collect());
    Grid {
        title: metric.name().to_owned(),
        corner: "Attacker ↓ Defender →".to_owned(),
        columns,
        rows,
        cells: places.map(|(row, column)| cell(row, column)).collect(),
    }
}

pub fn view(page: &Page, analysis: &Rc<Analysis>, metric: Metric) -> Html {
    let window = window(page, analysis);
    let [top, left] = window.each_ref().map(|pages| pages.shown.start as usize);
    let (opening, opened) = (page.clone(), analysis.clone());
    let open = Callback::from(move |(row, column)| opened.open(&opening, [top + row, left + column], false));
    let parts = vec![
        grid(analysis, metric, &window).view("heat", (!page.has_locks()).then_some(open)),
        window[0].controls(page, "attackers"),
        window[1].controls(page, "defenders"),
        if metric == Metric::Kill { Html::default() } else { Grid::legend("Defender gains", "Attacker gains") },
        note(&format!(
            "{}{}",
            if metric == Metric::Gold { "Each HP is priced at its unit's cost over its maximum HP. " } else { "" },
            if page.has_locks() { "" } else { "Choose a cell to open that fight." }
        )),
    ];
    group("div", "stack", parts)
}

pub fn export(analysis: &Analysis, metric: Metric) -> Table {
    let [attackers, defenders] = &analysis.entrants;
    let scale = if metric == Metric::Kill { 100.0 } else { 1.0 };
    let names: Vec<&str> = ["Attacker"].into_iter().chain(defenders.iter().map(|one| &one.name[..])).collect();
    let mut rows = vec![share::headings(&names)];
    for (row, attacker) in attackers.iter().enumerate() {
        let scores = (0..defenders.len()).map(|column| share::figure(scale * analysis.score(metric, row, column)));
        rows.push([Cell::Text(attacker.name.clone())].into_iter().chain(scores).collect());
    }
    Table {
        caption: format!(
            "{}{} ({})",
            metric.name(),
            if metric == Metric::Kill { " in percent" } else { "" },
            analysis.assumptions
        ),
        rows,
    }
}
