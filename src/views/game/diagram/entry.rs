//! The way into the editor, and out of it.

use super::editor::Editor;
use super::stored::StoredDiagram;
use crate::browser;
use crate::components::share::Sharing;
use crate::env::use_env;
use skirmish_notation::state::{BoardLink, Part};
use skirmish_session::is_link_to_turns;
use skirmish_text::t;
use std::rc::Rc;
use web_sys::File;
use yew::prelude::*;

pub struct Diagram {
    /// The button that opens the editor.
    pub button: Html,
    /// The editor, while it is open. It takes the place of the game.
    pub editor: Option<Html>,
}

/// A new diagram of what is on the board. It starts blank where that is no single position.
fn begin(shown: Option<&BoardLink>) -> StoredDiagram {
    let BoardLink { position, drawing, caption, .. } = shown.cloned().unwrap_or_default();
    let position = position.filter(|text| !is_link_to_turns(text)).map(|text| text.to_string());
    StoredDiagram { position, drawing, caption, ..StoredDiagram::new() }
}

/// `link` is the page's, and `shown` is a link to what is on the board now. Another link or file closes the editor.
#[hook]
pub fn use_diagram(
    link: &BoardLink,
    shown: &Option<BoardLink>,
    file: &Option<(File, f64)>,
    is_shown: bool,
    sharing: &Option<Sharing>,
) -> Diagram {
    let env = use_env();
    let (is_allowed, address) = (env.can_start_over() && env.shows(Part::WhatIf), link.position.clone());
    let start = use_state(|| {
        (is_allowed && file.is_none()).then(|| StoredDiagram::left_open(address.as_deref())).flatten().map(Rc::new)
    });
    let (closing, is_first_drawing) = (start.setter(), use_mut_ref(|| true));
    use_effect_with((link.clone(), file.clone()), move |_| {
        if !is_first_drawing.replace(false) {
            closing.set(None);
        }
    });
    use_effect_with(is_allowed && start.is_none(), |&is_closed| {
        if is_closed {
            StoredDiagram::close();
        }
    });
    let on_close = use_callback(start.setter(), |event: MouseEvent, start| {
        start.set(None);
        browser::focus_soon(&event, ".draw-diagram".to_owned());
    });
    let (opening, shown) = (start.setter(), shown.clone());
    let onclick = move |event: MouseEvent| {
        opening.set(Some(Rc::new(begin(shown.as_ref()))));
        browser::focus_once_loaded(&event, ".diagram .frame".to_owned());
    };
    let button = html! {
        <button type="button" class="link draw-diagram" hidden={!is_allowed} {onclick}>
            { t!(env.lang, "Draw a diagram") }
        </button>
    };
    let editor = start.as_ref().filter(|_| is_allowed).map(|start| {
        html! { <Editor {start} {address} {is_shown} sharing={sharing.clone()} {on_close} /> }
    });
    Diagram { button, editor }
}
