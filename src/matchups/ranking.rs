//! One unit against many, attacking and defending, as a sortable table.

use super::analysis::{Analysis, Metric};
use crate::controls::{Pages, button, group, note, row_heading, table, text};
use crate::format::chance;
use crate::page::Page;
use crate::share;
use skirmish_engine::wesnoth::Role;
use skirmish_notation::export::{Cell, Table};
use skirmish_notation::flat::SORTS;
use std::rc::Rc;
use yew::prelude::*;

const ROWS_PER_PAGE: u64 = 25;
const DEFAULT_SORT: &str = "-attack";

/// One opponent. The figures are the single unit's, in the order of `SORTS` after the name.
struct Line<'a> {
    name: &'a str,
    /// The attacker's and the defender's place in the analysis.
    places: [usize; 2],
    figures: [f64; 6],
}

fn trade_metric(metric: Metric) -> Metric {
    // The kill chances have columns of their own.
    if metric == Metric::Kill { Metric::Hp } else { metric }
}

fn sort_of(sort: Option<&str>, metric: Metric) -> &str {
    sort.unwrap_or(if metric == Metric::Kill { "-attack-kill" } else { DEFAULT_SORT })
}

fn lines<'a>(analysis: &'a Analysis, metric: Metric, sort: &str) -> Vec<Line<'a>> {
    let role = analysis.subject.unwrap_or(Role::Attacker);
    let (me, trade) = (&analysis.entrants[role][0], trade_metric(metric));
    let column = SORTS.iter().position(|name| *name == sort.trim_start_matches('-')).unwrap_or(0);
    let comes_before = |one: &Line, other: &Line| {
        if column == 0 { one.name < other.name } else { one.figures[column - 1] < other.figures[column - 1] }
    };
    let mut lines: Vec<Line> = Vec::new();
    for (index, opponent) in analysis.entrants[role.other()].iter().enumerate() {
        let (places, attack, defense) = match role {
            Role::Attacker => ([0, index], &analysis.cells[0][index], &analysis.reversed[index][0]),
            Role::Defender => ([index, 0], &analysis.reversed[0][index], &analysis.cells[index][0]),
        };
        let figures = [
            trade.score(attack, me, opponent),
            attack.kill,
            attack.dies,
            -trade.score(defense, opponent, me),
            defense.dies,
            defense.kill,
        ];
        let line = Line { name: &opponent.name, places, figures };
        // Insertion is quick enough for 400 rows, and spares the download a sort.
        let place = lines.partition_point(|other| {
            if sort.starts_with('-') { !comes_before(other, &line) } else { !comes_before(&line, other) }
        });
        lines.insert(place, line);
    }
    lines
}

fn headings(metric: Metric) -> [String; 7] {
    let trade = if metric == Metric::Gold { "gold" } else { "HP" };
    let [attack, defend] =
        ["Attacking", "Defending"].map(|role| [trade, "kills", "dies"].map(|figure| format!("{role}: {figure}")));
    let mut all = ["Opponent".to_owned()].into_iter().chain(attack).chain(defend);
    std::array::from_fn(|_| all.next().unwrap_or_default())
}

pub fn view(page: &Page, analysis: &Rc<Analysis>, metric: Metric) -> Html {
    let (sort, trade) = (sort_of(page.get("sort"), metric), trade_metric(metric));
    let lines = lines(analysis, metric, sort);
    let pages = Pages::new(page, "opponents", lines.len() as u64, ROWS_PER_PAGE);
    let heading = |(label, &key): (String, &&str)| {
        let order = (sort.trim_start_matches('-') == key).then(|| if sort == key { "ascending" } else { "descending" });
        let is_descending_next = order.map_or(key != "name", |order| order == "ascending");
        let onclick = page.on_click_put("sort", &format!("{}{key}", if is_descending_next { "-" } else { "" }));
        html! { <th aria-sort={order}>{ button(&label, "sort", onclick) }</th> }
    };
    let subject = analysis.subject.unwrap_or(Role::Attacker);
    let line = |line: &Line| {
        let mut cells = vec![row_heading(line.name.to_owned().into())];
        for (figures, role) in line.figures.chunks(3).zip(Role::BOTH) {
            let (page, analysis, places) = (page.clone(), analysis.clone(), line.places);
            let open = move |_| {
                if !page.has_locks() {
                    analysis.open(&page, places, role != subject)
                }
            };
            let class = format!("cell shade{}", trade.shade(figures[0]));
            cells.push(group("td", "", vec![button(&trade.show(figures[0]), &class, open.into())]));
            cells.extend(
                figures[1..].iter().map(|&odds| text("td", if odds == 0.0 { "muted" } else { "" }, &chance(odds))),
            );
        }
        group("tr", "", cells)
    };
    let name = &analysis.entrants[subject][0].name;
    let headings = headings(metric).into_iter().zip(SORTS).map(heading).collect();
    let parts = vec![
        table(
            "ranking",
            &format!("{name} against each opponent"),
            headings,
            pages.of(&lines).iter().map(line).collect(),
        ),
        pages.controls(page, "opponents"),
        note(&format!(
            "Figures are from the side of {name}: what it deals minus what it takes. Choose a shaded one to open that fight."
        )),
    ];
    group("div", "stack", parts)
}

pub fn export(analysis: &Analysis, metric: Metric, sort: Option<&str>) -> Table {
    let mut rows = vec![
        headings(metric)
            .map(|heading| Cell::Text(if heading.ends_with('s') { heading + " %" } else { heading }))
            .into(),
    ];
    for line in lines(analysis, metric, sort_of(sort, metric)) {
        let figures = line
            .figures
            .iter()
            .zip([1.0, 100.0, 100.0].iter().cycle())
            .map(|(figure, scale)| share::figure(figure * scale));
        rows.push([Cell::Text(line.name.to_owned())].into_iter().chain(figures).collect());
    }
    let name = &analysis.entrants[analysis.subject.unwrap_or(Role::Attacker)][0].name;
    Table { caption: format!("{name} against each opponent ({})", analysis.assumptions), rows }
}
