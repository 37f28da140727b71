//! A hero against one monster or several.

mod explore;
mod form;
mod log;
mod run;

use crate::controls::{Answer, card, fold, group};
use crate::job::use_job;
use crate::page::PageProps;
use crate::presets::presets;
use crate::share;
use run::Run;
use skirmish_engine::hero::Stat;
use yew::prelude::*;

/// The puzzle's seven stats, with their names on the page.
const STATS: [(Stat, &str); 7] = [
    (Stat::HeroHp, "Hero's HP"),
    (Stat::HeroAttack, "Hero's ATT"),
    (Stat::HeroDefense, "Hero's DEF"),
    (Stat::Potions, "Hero's potions"),
    (Stat::MonsterHp, "Monster's HP"),
    (Stat::MonsterAttack, "Monster's ATT"),
    (Stat::MonsterDefense, "Monster's DEF"),
];

#[component]
pub fn HeroView(PageProps { page }: &PageProps) -> Html {
    let status = use_job(page.request(&[]), Run::start);
    let page = &page.with_errors(&status.errors);
    let with_run = |draw: &dyn Fn(&std::rc::Rc<Run>) -> Html| status.value.as_ref().map(draw).unwrap_or_default();
    let parts = vec![
        share::panel(page, &|| status.current().map(|run| run.report(page))),
        presets(page),
        Answer::view(page, status.value.as_deref().map(Run::answer), status.progress),
        page.part("form", &|| form::view(page)),
        with_run(&|run| run.results(page)),
        page.part("chart", &|| {
            with_run(&|run| card("outcome", "Chart", vec![log::plot(&run.shown(page), run).view()]))
        }),
        fold(page, "log", "Round by round", "every blow and potion", &|| with_run(&|run| log::view(page, run))),
        fold(
            page,
            "changes",
            "What would turn it",
            "the nearest change in each stat",
            &|| html! { <explore::Changes page={page.clone()} /> },
        ),
        fold(page, "map", "Map of two stats", "where victory ends", &|| with_run(&|run| explore::map(page, run))),
        if page.can_start_over() {
            fold(page, "paste", "Paste", "the puzzle's dictionary, or a table of monsters", &|| form::paste(page))
        } else {
            Html::default()
        },
    ];
    group("div", if status.is_stale() { "stack behind" } else { "stack" }, parts)
}
