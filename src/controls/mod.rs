//! The parts that every view is built from.

mod answer;
mod button;
mod choice;
mod copy;
mod field;
mod fold;
mod paste;
mod table;

pub use answer::{Answer, result};
pub use button::{Icon, button, icon, icon_button};
pub use choice::{Apply, Choice, checkbox, chips, segmented, select, toggle};
pub use copy::copy_button;
pub use field::{Number, error_line, labelled, text_field};
pub use fold::fold;
pub use paste::paste_box;
pub use table::{Pages, cell, row, row_heading, table};

use yew::prelude::*;

/// An element that holds only text. Each `html!` element costs download size, so plain ones come from here.
#[inline(never)]
pub fn text(tag: &'static str, class: &'static str, content: &str) -> Html {
    html! { <@{tag} class={(!class.is_empty()).then_some(class)}>{ content.to_owned() }</@> }
}

/// Yew matches plain children from the last one, so adding one would remake those before it, and drop the focus.
/// These keep their place from the first.
pub fn in_place(children: Vec<Html>) -> Html {
    children.into_iter().enumerate().map(|(place, child)| html! { <key={place}>{ child }</> }).collect()
}

/// An element that only groups others.
#[inline(never)]
pub fn group(tag: &'static str, class: &str, children: Vec<Html>) -> Html {
    html! { <@{tag} class={(!class.is_empty()).then(|| class.to_owned())}>{ in_place(children) }</@> }
}

pub fn note(content: &str) -> Html {
    text("p", "note", content)
}

/// A few large figures, each under its name.
pub fn figures(figures: &[(&str, String)]) -> Html {
    let figure = |(name, value): &(&str, String)| group("div", "", vec![text("dt", "", name), text("dd", "", value)]);
    group("dl", "figures", figures.iter().map(figure).collect())
}

/// A named group of controls or results.
#[inline(never)]
pub fn card(class: &str, name: &str, children: Vec<Html>) -> Html {
    html! { <div class={format!("card {class}")} role="group" aria-label={name.to_owned()}>{ in_place(children) }</div> }
}
