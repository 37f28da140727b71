//! The opening view: one attack.

mod analysis;
mod log;
mod next_turn;
mod times;
mod weapons;
mod what_if;
mod working;

use crate::charts::hp_chart;
use crate::controls::{Answer, Icon, button, card, fold, group, icon_button, paste_box, text};
use crate::fighter::{Form, add_fighter, swap_sides};
use crate::format::title;
use crate::header::switch_view;
use crate::job::use_job;
use crate::page::{Page, PageProps};
use crate::presets::presets;
use crate::setting::setting_card;
use crate::share;
use crate::state::Edit;
use analysis::Analysis;
use skirmish_engine::wesnoth::Role;
use skirmish_notation::flat::{Owner, Params, View, kebab};
use skirmish_notation::paste;
use std::rc::Rc;
use yew::prelude::*;

const SIDES: [Owner; 2] = [Owner::ATTACKER, Owner::DEFENDER];

#[component]
pub fn FightView(PageProps { page }: &PageProps) -> Html {
    let status = use_job(page.request(&[]), Analysis::start);
    let pin = page.get("pin").map(Params::from_link).unwrap_or_default();
    let pinned = use_job(pin, Analysis::start);
    let has_bad_pin = page.get("pin").is_some() && !pinned.errors.is_empty();
    let pinned = pinned.current().filter(|_| page.get("pin").is_some());
    let page = &page.with_errors(&status.errors);
    let analysis = status.value.as_deref();
    let with_analysis = |draw: &dyn Fn(&Analysis) -> Html| analysis.map(draw).unwrap_or_default();

    let fighters =
        analysis.map(|analysis| Role::BOTH.map(|role| (&analysis.names[role].plain[..], analysis.fight.profile(role))));
    let times = page.part("times", &|| html! { <times::Times page={page.clone()} /> });
    let parts = vec![
        share::panel(page, &|| status.current().map(Analysis::report)),
        presets(page),
        crate::matchups::way_back(page),
        Answer::view(page, analysis.map(|analysis| analysis.answer(pinned)), status.progress),
        if has_bad_pin {
            text("p", "error", "The pinned fight could not be read. Pin another under “What if”.")
        } else {
            Html::default()
        },
        page.part("weapons", &|| with_analysis(&|analysis| weapons::view(page, analysis))),
        group("div", "versus", Role::BOTH.map(|role| side(page, role, analysis, pinned)).into()),
        setting_card(page, times, fighters.as_ref().map_or(&[], |fighters| fighters)),
        fold(page, "working", "Working", "where each number comes from", &|| with_analysis(&working::view)),
        fold(page, "log", "One fight, blow by blow", "a roll of the dice", &|| {
            with_analysis(&|analysis| log::view(page, analysis))
        }),
        fold(
            page,
            "next-turn",
            "Next turn",
            "do I survive their reply?",
            &|| html! { <next_turn::NextTurn page={page.clone()} /> },
        ),
        fold(
            page,
            "what-if",
            "What if",
            "sweep a stat, or pin and compare",
            &|| html! { <what_if::WhatIf page={page.clone()} /> },
        ),
        if page.can_start_over() {
            fold(page, "paste", "Paste two fighters", "as in the death-odds puzzle", &|| paste(page))
        } else {
            Html::default()
        },
    ];
    group("div", if status.is_stale() { "stack behind" } else { "stack" }, parts)
}

fn assault_button(page: &Page) -> Html {
    let is_alone = |params: &Params| params.count(Owner::ATTACKER) == 1;
    let to_assault = move |params: &mut Params| {
        if is_alone(params) {
            add_fighter(params, Owner::ATTACKER);
        }
        switch_view(params, View::Assault);
    };
    let label = if is_alone(page.params()) { "Add another attacker" } else { "First of an assault: open it" };
    button(label, "link", page.on_click(to_assault))
}

fn side(page: &Page, role: Role, analysis: Option<&Analysis>, pinned: Option<&Analysis>) -> Html {
    let owner = SIDES[role];
    let tool = match role {
        Role::Attacker if page.can_start_over() => assault_button(page),
        Role::Defender if !page.has_locks() && page.shows("form") => {
            icon_button(Icon::Swap, "Swap sides", Some(page.on_click(swap_sides)))
        }
        _ => Html::default(),
    };
    let chart = analysis.map(|analysis| {
        let pinned = pinned.map(|pinned| &pinned.fight.side(role).fate);
        let chart = hp_chart(page, owner.kind, &analysis.names[role].plain, &analysis.fight.side(role).fate, pinned);
        vec![text("p", "blows", &weapons::blows(&analysis.fight, role)), chart]
    });
    let form = Form { page, owner, side: analysis.map(|analysis| analysis.fight.side(role)), is_compact: false }.view();
    let head = group("div", "row spread", vec![text("h2", "role", &title(owner.kind)), tool]);
    card(
        &format!("fighter {}", owner.kind),
        &title(owner.kind),
        vec![head, form, group("div", "outcome", chart.unwrap_or_default())],
    )
}

fn paste(page: &Page) -> Html {
    fn read(pasted: &str) -> skirmish_engine::Result<Edit> {
        let lines = paste::puzzle(pasted)?;
        Ok(Rc::new(move |params| {
            params.remove("rng");
            for (line, owner) in lines.iter().zip(SIDES) {
                params.clear(owner);
                line.fields.iter().for_each(|(key, value)| params.set(&owner.key(&kebab(key)), value));
            }
        }))
    }
    paste_box(
        page,
        "Attacker, then defender: name, HP, blows, chance to hit, damage",
        "rifleman 20 1 50 20\nshaman 15 2 60 10",
        read,
    )
}
