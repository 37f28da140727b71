use super::SIDES;
use crate::charts::hp_chart;
use crate::controls::{Choice, checkbox, group, note, result, select, text};
use crate::fighter::{Name, fighter_list};
use crate::format::how_often;
use crate::job::use_job;
use crate::page::{Page, PageProps};
use skirmish_engine::{Job, wesnoth};
use skirmish_notation::flat::{Checked, Owner, Params, Reader};
use yew::prelude::*;

fn start(params: &Params) -> Checked<Job<wesnoth::NextTurn>> {
    let mut reader = Reader::new(params);
    let request = (SIDES.map(|owner| reader.fighter(owner)), reader.fighters(Owner::ENEMY));
    let (([attacker, defender], enemies), setting) = reader.finish(request)?;
    Ok(wesnoth::next_turn(&attacker, &defender, &enemies, &setting))
}

fn options(page: &Page) -> Html {
    let healer = Owner::DEFENDER.key("healer");
    let healers = Choice::list(&[("", "None"), ("4", "Heals +4"), ("8", "Heals +8"), ("cures", "Heals +8 and cures")]);
    let controls = vec![
        select(page, &healer, "Healer beside the defender", &healers, page.get(&healer).unwrap_or_default(), None),
        checkbox(page, "time-passes", "Their turn falls in the next time of day"),
        checkbox(page, &Owner::DEFENDER.key("rested"), "The defender rests if left alone"),
    ];
    group("div", "setting", controls)
}

#[component]
pub fn NextTurn(PageProps { page }: &PageProps) -> Html {
    let status = use_job(page.request(&[]), start);
    let (name, form) = (Name::of(page.params(), Owner::ATTACKER), &page.with_errors(&status.errors));
    let odds = result(page, &status, &|turn| {
        let (attack, hold) = (how_often("dies", turn.attack.dies), how_often("dies", turn.hold.dies));
        let chart = |id, heading, fate| {
            group("div", "attacker", vec![text("h3", "heading", heading), hp_chart(page, id, &name.plain, fate, None)])
        };
        let charts = || {
            group(
                "div",
                "columns-2",
                vec![chart("attack", "If it attacks now", &turn.attack), chart("hold", "If it holds back", &turn.hold)],
            )
        };
        let sentence = format!(
            "By the end of their turn {} {attack} if it attacks now, and {hold} if it holds back.",
            name.object()
        );
        group("div", "stack", vec![text("p", "lead", &sentence), page.part("chart", &charts)])
    });
    let parts = vec![
        odds,
        note(
            "The enemy heals or suffers its poison, and the attacker's slow wears off. Then the defender, if it lives, \
              and each enemy below attack in order, with the weapons that the game would choose.",
        ),
        page.part("form", &|| options(form)),
        fighter_list(form, Owner::ENEMY, 0, &|_| Html::default()),
    ];
    group("div", "stack", parts)
}
