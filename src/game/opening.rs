//! Which game is open: a link's, the user's file, the one kept from last time, or the example.

use super::desk::{self, Desk, result_of, services};
use super::table::{Interest, Table};
use crate::browser;
use js_sys::Uint8Array;
use skirmish_session::{Open, Opening, PositionNow, Reply};
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::File;
use yew::prelude::*;

/// No save within the limits is larger, packed or not.
const MOST_BYTES: f64 = 65.0 * 1024.0 * 1024.0;

#[derive(Clone, PartialEq)]
pub enum Origin {
    /// The file kept from last time, or else the example.
    Usual,
    Example,
    Link(Rc<str>),
    File(File),
}

#[derive(Clone, PartialEq)]
pub struct Game {
    /// Before any change.
    pub table: Table,
    /// Never [`Origin::Usual`].
    pub origin: Origin,
    /// Whether it will be there after a reload.
    pub is_kept: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Shelf {
    pub game: Option<Game>,
    pub is_opening: bool,
    pub error: Option<String>,
}

async fn bytes_of(file: &File) -> Reply<Uint8Array> {
    if file.size() > MOST_BYTES {
        return Err("The save is larger than 64 MB.".to_owned());
    }
    let buffer =
        result_of(file.array_buffer()).await.ok_or("It cannot be read. It may be a folder, or have been moved.")?;
    Ok(Uint8Array::new(&buffer))
}

async fn open(desk: &Rc<Desk>, mut question: Open) -> Reply<Table> {
    loop {
        question = match desk.ask(&question, &[]).await? {
            Opening::Needs(path) => {
                let text = browser::fetch_beside(&path).await;
                Open::With(text.ok_or("Its campaign's units could not be loaded. Check your connection.")?)
            }
            Opening::NeedsAddons => {
                let texts = result_of::<js_sys::Array>(services().await.ok_or(desk::NOT_LOADED)?.addon_texts()).await;
                Open::WithAddons(texts.into_iter().flatten().map(|text| Uint8Array::new(&text).to_vec()).collect())
            }
            Opening::Opened(overview) => {
                let position = Rc::new(desk.ask(&PositionNow, &[]).await?);
                return Ok(Table { desk: desk.clone(), overview: overview.into(), line: Rc::new([]), position });
            }
        };
    }
}

async fn open_from(desk: &Rc<Desk>, origin: Origin, may_keep: bool) -> Reply<Game> {
    let table = match &origin {
        Origin::Usual | Origin::Example => open(desk, Open::Example).await?,
        Origin::Link(position) => {
            open(desk, Open::Position(position.to_string())).await.map_err(|why| format!("position: {why}"))?
        }
        Origin::File(file) => {
            let refusal = |why| format!("“{}” was not opened. {why}", skirmish_text::shorten(&file.name(), 80));
            let bytes = bytes_of(file).await.map_err(refusal)?;
            let table = open(desk, Open::File(bytes.to_vec())).await.map_err(refusal)?;
            let keeping = services().await.filter(|_| may_keep).map(|own| own.keep_file(&file.name(), &bytes));
            let is_kept =
                if let Some(keeping) = keeping { result_of::<js_sys::Boolean>(keeping).await.is_some() } else { false };
            return Ok(Game { table, origin, is_kept });
        }
    };
    Ok(Game { table, origin, is_kept: false })
}

async fn usual(is_widget: bool) -> Origin {
    let Some(services) = services().await.filter(|_| !is_widget) else { return Origin::Example };
    result_of(services.kept_file()).await.map_or(Origin::Example, Origin::File)
}

/// Opens `wanted` whenever it changes. Each game has a desk of its own, so one that fails leaves the last in place.
#[hook]
pub fn use_shelf(wanted: &Rc<Origin>, is_widget: bool) -> Shelf {
    let (shelf, redraw) = (use_memo((), |()| RefCell::new(Shelf::default())), use_force_update());
    let shared = shelf.clone();
    use_effect_with((Rc::as_ptr(wanted), wanted.clone()), move |(_, wanted)| {
        let wanted = Origin::clone(wanted);
        shared.borrow_mut().is_opening = true;
        redraw.force_update();
        Interest::spawn(move |interest| async move {
            let desk = Rc::new(Desk::new(!is_widget));
            let origin = if wanted == Origin::Usual { usual(is_widget).await } else { wanted };
            let mut opened = open_from(&desk, origin, !is_widget).await;
            let error = opened.as_ref().err().cloned();
            let has_nothing = shared.borrow().game.is_none() && !is_widget;
            if has_nothing && error.as_ref().is_some_and(|why| !why.ends_with(desk::NOT_LOADED)) {
                opened = open_from(&desk, usual(is_widget).await, true).await;
            }
            if !interest.is_lost() {
                shared.replace_with(|shelf| Shelf {
                    game: opened.ok().or(shelf.game.take()),
                    is_opening: false,
                    error,
                });
                redraw.force_update();
            }
        })
    });
    shelf.borrow().clone()
}
