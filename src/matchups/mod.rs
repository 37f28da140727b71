//! Many attackers against many defenders.

mod analysis;
mod form;
mod heat_map;
mod ranking;

use crate::controls::{Answer, card, group};
use crate::job::use_job;
use crate::page::PageProps;
use crate::presets::presets;
use crate::setting::setting_card;
use crate::share;
use analysis::{Analysis, Metric};
use yew::prelude::*;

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
