//! A hero against one monster or several.

pub mod actions;
mod builds;
mod cards;
mod changes;
mod log;
mod map;
mod paste;
mod run;
mod view;

use super::Page;
use super::{BattleKind, Place};
use crate::work::TaskCodec;
use skirmish_notation::state::Part;
use skirmish_text::mark;
use yew::html;

crate::loading::chunks::component!(HeroView = view::HeroView, in hero);

const EXAMPLES: &[(&str, &str)] = &[
    (
        mark!("A quick win"),
        "view=hero&hero-hp=12&hero-att=10&hero-def=10&hero-pot=0&monster-hp=20&monster-att=6&monster-def=14",
    ),
    (
        mark!("Saved by a potion"),
        "view=hero&hero-hp=10&hero-att=10&hero-def=10&hero-pot=2&monster-hp=10&monster-att=8&monster-def=14",
    ),
    (
        mark!("Game over"),
        "view=hero&hero-hp=12&hero-att=7&hero-def=6&hero-pot=2&monster-hp=30&monster-att=8&monster-def=10",
    ),
    (
        mark!("A gauntlet"),
        "view=hero&hero-hp=40&hero-att=9&hero-def=8&hero-pot=3&monster-name=Rat&monster-hp=20&monster-att=6\
            &monster-def=8&monster2-name=Ogre&monster2-hp=45&monster2-att=7&monster2-def=9&monster3-name=Dragon\
            &monster3-hp=60&monster3-att=9&monster3-def=10",
    ),
    (
        mark!("A million rounds"),
        "view=hero&hero-hp=1000000&hero-att=1&hero-def=1&hero-pot=10000&monster-hp=1000000&monster-att=1&monster-def=1",
    ),
];

pub const PAGE: Page = Page {
    place: Place::Tab { kind: BattleKind::Hero, name: mark!("Hero"), purpose: mark!("round by round") },
    way_back: mark!("Back to the hero"),
    replaced: mark!("Replaced your hero and monsters."),
    examples: EXAMPLES,
    locks: Some(&[("hero", mark!("hero")), ("monster", mark!("monster"))]),
    parts: &[Part::Form, Part::Answer, Part::Chart, Part::Log, Part::Changes, Part::Map, Part::Builds],
    is_kept: false,
    draw: |shown| html! { <HeroView state={&shown.state.hero} sharing={shown.sharing.clone()} /> },
};

pub fn tasks() -> Vec<TaskCodec> {
    vec![TaskCodec::of::<changes::TurningTask>()]
}
