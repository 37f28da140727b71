//! Sections that fold. A closed one is not drawn, so its work is not done.

use super::{Icon, group, icon, text};
use crate::page::Page;
use skirmish_notation::flat::{Owner, PARTS, Params, View};
use yew::prelude::*;

/// Without `open`, a section starts open if the keys ask for something in it.
fn is_open(params: &Params, part: &str) -> bool {
    let has = |key| params.get(key).is_some();
    match part {
        _ if has("open") => params.lists("open", part),
        "log" => params.view() == View::Hero || has("seed"),
        "what-if" => has("sweep") || has("pin"),
        "next-turn" => params.has(Owner::ENEMY) || has("time-passes"),
        "map" => has("map-x") || has("map-y"),
        _ => false,
    }
}

fn toggle(params: &mut Params, toggled: &str) {
    let open: Vec<&str> =
        PARTS.iter().copied().filter(|&part| part != "none" && is_open(params, part) != (part == toggled)).collect();
    params.set("open", &if open.is_empty() { "none".to_owned() } else { open.join(",") });
}

pub fn fold(page: &Page, part: &'static str, title: &str, hint: &str, content: &dyn Fn() -> Html) -> Html {
    if !page.shows(part) {
        return Html::default();
    }
    let is_open = is_open(page.params(), part);
    let onclick = page.on_click_edit("open", std::rc::Rc::new(move |params| toggle(params, part)));
    html! {
        <div class={format!("card fold {part}")}>
            <h2>
                <button type="button" aria-expanded={is_open.to_string()} {onclick}>
                    { icon(Icon::Down) }{ title.to_owned() }{ " " }{ text("span", "hint", hint) }
                </button>
            </h2>
            if is_open {
                { group("div", "stack", vec![content()]) }
            }
        </div>
    }
}
