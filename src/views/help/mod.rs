//! How to read the charts.

mod view;

use super::Page;
use crate::work::TaskCodec;
use skirmish_text::mark;
use yew::html;

crate::loading::chunks::component!(Help = view::Help, in help);

pub const PAGE: Page = Page { way_back: mark!("Back to the help"), draw: |_| html! { <Help /> }, ..Page::PLAIN };

pub fn tasks() -> Vec<TaskCodec> {
    Vec::new()
}
