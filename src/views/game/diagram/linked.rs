//! The drawing that a link brings to a live board.

use crate::env::use_lang;
use skirmish_notation::flat::Opt;
use skirmish_notation::state::BoardLink;
use skirmish_session::{Drawing, MAX_CAPTION};
use skirmish_text::{Message, Word, shorten};
use std::rc::Rc;
use yew::prelude::*;

/// Reads a link's drawing. One whose shapes cannot be read keeps its caption, and comes with the reason.
pub fn read(shapes: Option<&str>, caption: Option<&str>) -> (Drawing, Option<Message>) {
    let (shapes, caption) = (shapes.map(Drawing::read_shapes).transpose(), caption.unwrap_or_default());
    let error = shapes.as_ref().err().map(|why| why.about(Opt::Drawing.id()));
    (Drawing { shapes: shapes.ok().flatten().unwrap_or_default(), caption: shorten(caption, MAX_CAPTION) }, error)
}

/// Gives the link's drawing if it has one, and the words that go with it.
#[hook]
pub fn use_linked_drawing(link: &BoardLink) -> (Option<Rc<Drawing>>, Html) {
    let lang = use_lang();
    let read = use_memo((link.drawing.clone(), link.caption.clone()), |(shapes, caption)| {
        let (drawing, error) = read(shapes.as_deref(), caption.as_deref());
        ((drawing != Drawing::default()).then(|| Rc::new(drawing)), error)
    });
    let (drawing, error) = &*read;
    let caption = drawing.as_ref().map_or("", |drawing| &drawing.caption);
    let words = html! {
        <div class="stack">
            if let Some(why) = error { <p class="notice" role="alert">{ why.words(lang) }</p> }
            if !caption.is_empty() { <p class="card caption" dir="auto">{ caption }</p> }
        </div>
    };
    (drawing.clone(), words)
}
