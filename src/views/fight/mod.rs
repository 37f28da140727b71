//! The opening view: one attack.

pub mod actions;
mod answer;
mod card;
mod compact;
mod log;
mod next_turn;
mod paste;
mod tasks;
mod times;
mod to_the_death;
mod view;
mod what_if;

use super::{BattleKind, Place};
use super::{FIGHT_LOCKS, Page};
use crate::components::odds::{EndingsTask, FightTask, TimesTask};
use crate::work::TaskCodec;
use skirmish_notation::flat::{ASSAULT_EXAMPLE, RIFLEMAN_EXAMPLE};
use skirmish_notation::state::{Part, Size};
use skirmish_text::mark;
use tasks::{NextTurnTask, RollTask, SweepTask, ToTheDeathTask};
use view::FightView;
use yew::html;

crate::loading::chunks::component!(CompactFight = compact::CompactFight, in compact);

const EXAMPLES: &[(&str, &str)] = &[
    (mark!("Two healthy units"), "attacker=Spearman&defender=Orcish+Grunt&enemy-order=worst"),
    (
        mark!("Backstab at night"),
        "attacker=Thief&attacker-flanking=true&defender=Spearman&defender-hp=28&defender-terrain=flat,village\
        &time=first-watch&enemy-order=worst",
    ),
    (
        mark!("Berserk against drain"),
        "attacker=Dwarvish+Ulfserker&attacker-terrain=hills&defender=Blood+Bat&time=first-watch&enemy-order=worst",
    ),
    (
        mark!("A kill from levelling"),
        "attacker=Elvish+Fighter&attacker-hp=12&attacker-xp=33&attacker-terrain=flat,forest\
        &defender=Orcish+Grunt&defender-hp=13&enemy-order=worst",
    ),
    (
        mark!("Do I survive their turn?"),
        "attacker=Horseman&defender=Orcish+Grunt&defender-hp=30&enemy=Orcish+Archer&enemy2=Wolf+Rider&time=afternoon\
            &time-passes=true&enemy-order=worst&open=next-turn",
    ),
    (mark!("Three on a Grunt"), ASSAULT_EXAMPLE),
    (mark!("Rifleman and shaman"), RIFLEMAN_EXAMPLE),
];

pub const PAGE: Page = Page {
    place: Place::Tab { kind: BattleKind::Wesnoth, name: mark!("Fight"), purpose: mark!("the odds of an attack") },
    way_back: mark!("Back to the fight"),
    replaced: mark!("Replaced your earlier fight."),
    examples: EXAMPLES,
    locks: Some(FIGHT_LOCKS),
    parts: &[
        Part::Form,
        Part::Answer,
        Part::Weapons,
        Part::Chart,
        Part::ToTheDeath,
        Part::Times,
        Part::Setting,
        Part::Working,
        Part::Log,
        Part::NextTurn,
        Part::WhatIf,
    ],
    is_kept: false,
    draw: |shown| match (shown.state.size, &shown.sharing) {
        (Size::Compact, None) => html! { <CompactFight state={&shown.state.fight} /> },
        (_, sharing) => html! { <FightView state={&shown.state.fight} sharing={sharing.clone()} /> },
    },
};

pub fn tasks() -> Vec<TaskCodec> {
    vec![
        TaskCodec::of::<FightTask>(),
        TaskCodec::of::<TimesTask>(),
        TaskCodec::of::<EndingsTask>(),
        TaskCodec::of::<ToTheDeathTask>(),
        TaskCodec::of::<RollTask>(),
        TaskCodec::of::<NextTurnTask>(),
        TaskCodec::of::<SweepTask>(),
    ]
}
