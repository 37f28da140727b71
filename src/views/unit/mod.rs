//! One unit's card: what a wiki's page about it wants.

pub mod actions;
mod facts;
mod report;
mod rivals;
mod tables;
mod trial;
mod view;

use super::Page;
use crate::work::TaskCodec;
use skirmish_notation::state::Part;
use skirmish_text::mark;
use yew::html;

crate::loading::chunks::component!(UnitView = view::UnitView, in unit);

pub const PAGE: Page = Page {
    way_back: mark!("Back to the unit"),
    replaced: mark!("Replaced your earlier unit."),
    locks: Some(&[("unit", mark!("unit")), ("opponent", mark!("opponent"))]),
    parts: &[Part::Weapons, Part::Defenses, Part::Opponents, Part::Trial],
    draw: |shown| html! { <UnitView state={&shown.state.unit} sharing={shown.sharing.clone()} /> },
    ..Page::PLAIN
};

pub fn tasks() -> Vec<TaskCodec> {
    Vec::new()
}
