//! Which game is open: a link's, the user's file, the one kept from last time, or the example.

use super::connection::{self, GameConnection};
use super::context::GameContext;
use super::viewer;
use crate::browser;
use crate::browser::services::{result_of, services};
use crate::work::Running;
use js_sys::Uint8Array;
use skirmish_notation::flat::Opt;
use skirmish_session::{Open, Opening, Player, Reply};
use skirmish_text::{Locale, Message, Word, mark, message, t};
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
    ExampleReplay,
    Link(Rc<str>),
    File(File),
}

#[derive(Clone, PartialEq)]
pub struct Game {
    /// Before any change.
    pub context: GameContext,
    /// [`Origin::Usual`] is the example here.
    pub origin: Origin,
    /// Whether it will be there after a reload.
    pub is_kept: bool,
    /// Those whose views differ, if the user had to choose among them.
    pub players: Vec<Player>,
}

#[derive(Clone, Default, PartialEq)]
pub struct OpenState {
    pub game: Option<Game>,
    pub is_opening: bool,
    pub error: Option<Refusal>,
}

/// Why a game was not opened.
#[derive(Clone, PartialEq)]
pub enum Refusal {
    NoReader,
    Faulty(Origin, Message),
    /// The user must first say which of these they are.
    WhoseView(Origin, Vec<Player>),
}

impl Refusal {
    /// There are none for a question.
    pub fn words(&self, lang: Locale) -> Option<String> {
        Some(match self {
            Self::NoReader => lang.text(connection::NOT_LOADED).to_owned(),
            Self::Faulty(Origin::File(file), why) => lang
                .sentences([t!(lang, "{file} was not opened.", file = lang.quoted(&file.name(), 80)), why.words(lang)]),
            Self::Faulty(Origin::Link(_), why) => why.about(Opt::Position.id()).words(lang),
            Self::Faulty(_, why) => why.words(lang),
            Self::WhoseView(..) => return None,
        })
    }
}

async fn bytes_of(file: &File) -> Reply<Uint8Array> {
    if file.size() > MOST_BYTES {
        return Err(message!("The save is larger than 64 MB."));
    }
    let buffer = result_of(file.array_buffer())
        .await
        .ok_or(mark!("It cannot be read. It may be a folder, or have been moved."))?;
    Ok(Uint8Array::new(&buffer))
}

async fn campaign_text(path: &str) -> Reply<String> {
    Ok(browser::fetch_beside(path)
        .await
        .ok_or(mark!("Its campaign's units could not be loaded. Check your connection."))?)
}

async fn stored_addons() -> Reply<Vec<Vec<u8>>> {
    let texts = result_of::<js_sys::Array>(services().await.ok_or(connection::NOT_LOADED)?.addon_texts()).await;
    Ok(texts.into_iter().flatten().map(|text| Uint8Array::new(&text).to_vec()).collect())
}

/// Gives the reader all that it asks for, until the game is open.
async fn open(
    connection: GameConnection,
    mut question: Open,
    origin: &Origin,
    is_widget: bool,
) -> Result<Game, Refusal> {
    let (faulty, mut players) = (|why| Refusal::Faulty(origin.clone(), why), Vec::new());
    loop {
        question = match connection.open(&question).await.map_err(faulty)? {
            Opening::Needs(path) => Open::With(campaign_text(&path).await.map_err(faulty)?),
            Opening::NeedsAddons => Open::WithAddons(stored_addons().await.map_err(faulty)?),
            Opening::NeedsViewer(offered) => {
                players = offered;
                let side = viewer::remembered(&players, is_widget);
                Open::ViewAs(side.ok_or_else(|| Refusal::WhoseView(origin.clone(), players.clone()))?)
            }
            Opening::Opened(overview) => {
                let context = GameContext::opened(connection, overview).await.map_err(faulty)?;
                return Ok(Game { context, origin: origin.clone(), is_kept: false, players });
            }
        };
    }
}

/// Opens a file beside the game that is shown. The browser does not keep it.
pub async fn open_aside(file: &File) -> Result<Game, Refusal> {
    let (connection, origin) =
        (GameConnection::start(true).await.ok_or(Refusal::NoReader)?, Origin::File(file.clone()));
    let bytes = bytes_of(file).await.map_err(|why| Refusal::Faulty(origin.clone(), why))?;
    open(connection, Open::File(bytes.to_vec()), &origin, false).await
}

/// Gives whether the browser took it.
async fn keep(file: &File, bytes: &Uint8Array) -> bool {
    let Some(services) = services().await else { return false };
    result_of::<js_sys::Boolean>(services.keep_file(&file.name(), bytes)).await.is_some()
}

async fn kept_file() -> Option<File> {
    result_of(services().await?.kept_file()).await
}

async fn open_from(wanted: Origin, is_widget: bool) -> Result<Game, Refusal> {
    let connection = GameConnection::start(!is_widget).await.ok_or(Refusal::NoReader)?;
    let kept = if wanted == Origin::Usual && !is_widget { kept_file().await } else { None };
    let (was_kept, origin) = (kept.is_some(), kept.map_or(wanted, Origin::File));
    match &origin {
        Origin::Usual | Origin::Example => open(connection, Open::Example, &origin, is_widget).await,
        Origin::ExampleReplay => open(connection, Open::ExampleReplay, &origin, is_widget).await,
        Origin::Link(position) => open(connection, Open::Position(position.to_string()), &origin, is_widget).await,
        Origin::File(file) => {
            let bytes = bytes_of(file).await.map_err(|why| Refusal::Faulty(origin.clone(), why))?;
            let game = open(connection, Open::File(bytes.to_vec()), &origin, is_widget).await?;
            Ok(Game { is_kept: was_kept || !is_widget && keep(file, &bytes).await, ..game })
        }
    }
}

/// Opens `wanted` whenever it changes. Each game has a connection of its own, so one that fails leaves the last in
/// place.
///
/// `position` is the link's. `on_leave_link` is called once a game that the user chose has opened instead.
#[hook]
pub fn use_open_game(
    wanted: &Rc<Origin>,
    position: Option<Rc<str>>,
    on_leave_link: Callback<()>,
    is_widget: bool,
) -> OpenState {
    let (open_state, redraw) = (use_memo((), |()| RefCell::new(OpenState::default())), use_force_update());
    let shared = open_state.clone();
    use_effect_with((Rc::as_ptr(wanted), wanted.clone()), move |(_, wanted)| {
        let wanted = Origin::clone(wanted);
        shared.borrow_mut().is_opening = true;
        redraw.force_update();
        let opening = Running::start(Box::pin(async move {
            let is_chosen = matches!(wanted, Origin::File(_) | Origin::Example | Origin::ExampleReplay);
            let mut opened = open_from(wanted, is_widget).await;
            let error = opened.as_ref().err().cloned();
            let has_nothing = shared.borrow().game.is_none() && !is_widget;
            for other in position.filter(|_| is_chosen).map(Origin::Link).into_iter().chain([Origin::Usual]) {
                if has_nothing && matches!(opened, Err(Refusal::Faulty(..))) {
                    opened = open_from(other, false).await;
                }
            }
            if is_chosen && error.is_none() {
                on_leave_link.emit(());
            }
            shared.replace_with(|open_state| OpenState {
                game: opened.ok().or(open_state.game.take()),
                is_opening: false,
                error,
            });
            redraw.force_update();
        }));
        move || drop(opening)
    });
    open_state.borrow().clone()
}
