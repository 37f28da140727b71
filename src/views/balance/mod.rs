//! How a unit, or a whole era, trades against an era's recruits.

pub mod actions;
mod conditions;
mod era;
mod export;
mod rating;
mod tasks;
mod view;

use super::Page;
use crate::work::TaskCodec;
use skirmish_text::mark;
use yew::html;

crate::loading::chunks::component!(BalanceView = view::BalanceView, in library);

pub const PAGE: Page = Page {
    way_back: mark!("Back to the balance"),
    replaced: mark!("Replaced your earlier unit."),
    locks: Some(&[]),
    draw: |shown| html! { <BalanceView state={&shown.state.balance} sharing={shown.sharing.clone()} /> },
    ..Page::PLAIN
};

pub fn tasks() -> Vec<TaskCodec> {
    vec![TaskCodec::of::<tasks::RateTask>(), TaskCodec::of::<tasks::EraTask>()]
}
