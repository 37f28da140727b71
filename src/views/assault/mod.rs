//! Several attackers against one defender.

pub mod actions;
mod best_order;
mod tasks;
mod view;

use super::{FIGHT_LOCKS, Page, Place};
use crate::work::TaskCodec;
use skirmish_notation::flat::ASSAULT_EXAMPLE;
use skirmish_notation::state::{Part, View};
use skirmish_text::mark;
use yew::html;

crate::loading::chunks::component!(AssaultView = view::AssaultView, in assault);

const EXAMPLES: &[(&str, &str)] = &[
    (mark!("Three on a Grunt"), ASSAULT_EXAMPLE),
    (
        mark!("Six on a Troll Warrior"),
        "view=assault&attacker=Elvish+Fighter&attacker2=Elvish+Archer&attacker3=Mage&attacker4=Elvish+Shaman\
            &attacker5=Red+Mage&attacker6=Elvish+Captain&defender=Troll+Warrior&defender-terrain=mountains\
            &time=morning",
    ),
    (
        mark!("It may level mid-way"),
        "view=assault&attacker=Skeleton&attacker-hp=9&attacker2=Dark+Adept&attacker3=Ghoul&defender=Spearman\
            &defender-hp=24&defender-xp=35&time=first-watch",
    ),
];

pub const PAGE: Page = Page {
    place: Place::Within(View::Fight),
    way_back: mark!("Back to the assault"),
    replaced: mark!("Replaced your earlier assault."),
    examples: EXAMPLES,
    locks: Some(FIGHT_LOCKS),
    parts: &[Part::Form, Part::Answer, Part::Chart, Part::Setting, Part::Plan],
    is_kept: false,
    draw: |shown| html! { <AssaultView state={&shown.state.assault} sharing={shown.sharing.clone()} /> },
};

pub fn tasks() -> Vec<TaskCodec> {
    vec![TaskCodec::of::<tasks::AssaultTask>(), TaskCodec::of::<tasks::AdviceTask>()]
}
