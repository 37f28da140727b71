//! The user's add-ons and own units.

mod add_buttons;
mod addon_list;
mod unit_list;
mod view;

use super::Page;
use crate::work::TaskCodec;
use skirmish_text::mark;
use yew::html;

crate::loading::chunks::component!(LibraryView = view::LibraryView, in library);

pub const PAGE: Page = Page {
    way_back: mark!("Back to the library"),
    draw: |shown| html! { <LibraryView on_give={shown.on_give} /> },
    ..Page::PLAIN
};

pub fn tasks() -> Vec<TaskCodec> {
    Vec::new()
}
