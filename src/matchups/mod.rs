//! Many attackers against many defenders.

mod analysis;
mod form;
mod heat_map;
mod ranking;

use crate::controls::{Answer, button, card, group};
use crate::job::use_job;
use crate::page::{Page, PageProps};
use crate::presets::presets;
use crate::setting::setting_card;
use crate::share;
use analysis::{Analysis, Metric};
use skirmish_notation::flat::Params;
use yew::prelude::*;

/// Returns from a fight that a cell opened. A widget has no Back button.
pub fn way_back(page: &Page) -> Html {
    let Some(table) = page.local("table").map(Params::from_link) else { return Html::default() };
    let returning = page.clone();
    let onclick = page.on_click(move |params| params.clone_from(&table)).reform(move |event| {
        returning.set_local("table", "");
        event
    });
    button("← Back to the matchups", "link", onclick)
}

#[component]
pub fn MatchupsView(PageProps { page }: &PageProps) -> Html {
    let status = use_job(page.request(&[]), Analysis::start);
    let page = &page.with_errors(&status.errors);
    let metric = Metric::of(page.params());
    let answer = status.value.as_ref().map(|analysis| Answer {
        sentence: analysis.sentence(metric),
        notes: vec![analysis.assumptions.clone()],
        ..Answer::default()
    });
    let results = status.value.as_ref().map(|analysis| {
        let chart = if analysis.subject.is_some() {
            ranking::view(page, analysis, metric)
        } else {
            heat_map::view(page, analysis, metric)
        };
        let (exported, sort) = (analysis.clone(), page.get("sort").map(str::to_owned));
        let export =
            share::table_downloads(page, "matchups", std::rc::Rc::new(move || exported.table(metric, sort.as_deref())));
        card("stack outcome", "Results", vec![metric.switch(page), chart, export])
    });
    let parts = vec![
        share::panel(page, &|| status.current().map(|analysis| analysis.report(page, metric))),
        presets(page),
        Answer::view(page, answer, status.progress),
        page.part("form", &|| form::view(page)),
        page.part("chart", &|| results.clone().unwrap_or_default()),
        setting_card(page, Html::default(), &[]),
    ];
    group("div", if status.is_stale() { "stack behind" } else { "stack" }, parts)
}
