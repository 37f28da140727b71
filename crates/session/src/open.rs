//! Opening a file, and what stays the same whatever line is tried.

use crate::session::Opened;
use crate::{Hex, Question, Reply, Session, Topic, messages, texts};
use serde::{Deserialize, Serialize};
use skirmish_addon::{Addon, Library};
use skirmish_game::{Command, Problem, Side, View};
use skirmish_import::{Kind, OpenedSave, Save, open_any_link};
use skirmish_rules::{Campaign, Ground, Note};
use skirmish_text::{Message, shorten};

const EXAMPLE: &str = include_str!("../example.cfg");
const EXAMPLE_REPLAY: &str = include_str!("../example-replay.cfg");

/// Asks to open a game, or goes on with opening one. The game that was open stays so until the answer is
/// [`Opening::Opened`].
#[derive(Serialize, Deserialize)]
pub enum Open {
    File(Vec<u8>),
    Example,
    ExampleReplay,
    /// The text of a position or of some turns, as [`LinkOf`] or [`crate::TurnsLinkOf`] gave it.
    Position(String),
    /// Goes on with the text that [`Opening::Needs`] asked for.
    With(String),
    /// Goes on with the stored add-ons that [`Opening::NeedsAddons`] asked for.
    WithAddons(Vec<Vec<u8>>),
    /// Goes on with the number of one of the sides that [`Opening::NeedsViewer`] offered.
    ViewAs(usize),
}

/// The answer to [`Open`]: the open game, or what else is needed to open it.
#[derive(Serialize, Deserialize)]
pub enum Opening {
    /// It needs the campaign's file at this path.
    Needs(String),
    NeedsAddons,
    /// These players see different things, and the file does not say which of them saved it.
    NeedsViewer(Vec<Player>),
    Opened(Box<Overview>),
}

/// A side that a person plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub side: usize,
    /// The person's name, or else the side's. It may be empty.
    pub name: String,
}

/// All about an open game that stays the same whatever line is tried.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// The map, which only the save of a turn has.
    pub map: Option<Map>,
    pub is_replay: bool,
    /// Whether it has a record of the game, so that questions can be asked at a [`crate::Moment`].
    pub has_history: bool,
    /// Whether the scenario has been won or lost.
    pub is_over: bool,
    /// Whether something that concerns all units could not be modelled.
    pub is_doubtful: bool,
    /// Whether it was played with an add-on that is not loaded.
    pub lacks_addon: bool,
    pub campaign: Option<String>,
    /// No turn after this one is played.
    pub last_turn: Option<i32>,
    pub sides: Vec<SideSummary>,
    /// The number of the side whose view this is.
    pub viewer: usize,
    /// Whether the player has units that are not on the map.
    pub has_recall_list: bool,
    pub notes: Vec<Message>,
}

/// A side as the page shows it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct SideSummary {
    pub name: String,
    /// The game's name for its colour.
    pub color: String,
    pub is_enemy: bool,
    pub faces_left: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub code: String,
    pub name: String,
    /// The basic terrains that it counts as.
    pub kinds: Vec<String>,
    pub is_village: bool,
    pub is_keep: bool,
    pub heals: i32,
}

impl Tile {
    pub(crate) fn of(ground: &Ground) -> Self {
        Self {
            code: ground.code.clone(),
            name: shorten(&ground.name, 60),
            kinds: texts(ground.kinds().into_iter().chain(ground.movement_kinds())),
            is_village: ground.is_village,
            is_keep: ground.is_keep,
            heals: ground.heals,
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// Its columns and rows.
    pub size: [i32; 2],
    /// The corners of the smallest box around all that is not under shroud.
    pub explored: [Hex; 2],
    pub tiles: Vec<Tile>,
    /// For each hex, row by row: the index of its tile unless it is under shroud, and whether it is fogged.
    hexes: Vec<(Option<u32>, bool)>,
}

impl Map {
    fn of(board: &View) -> Self {
        let (size, mut tiles, mut known) = (board.map().size(), Vec::new(), std::collections::BTreeMap::new());
        let mut index_of = |hex| {
            let ground = board.ground(hex)?;
            Some(*known.entry(&ground.code).or_insert_with(|| {
                tiles.push(Tile::of(ground));
                tiles.len() as u32 - 1
            }))
        };
        let hexes = (1..=size[1]).flat_map(|y| (1..=size[0]).map(move |x| Hex { x, y }));
        let hexes = hexes.map(|hex| (index_of(hex), board.is_fogged(hex))).collect();
        Self { size, explored: board.bounds().unwrap_or_default(), tiles, hexes }
    }

    pub fn contains(&self, Hex { x, y }: Hex) -> bool {
        (1..=self.size[0]).contains(&x) && (1..=self.size[1]).contains(&y)
    }

    /// The index of a hex's tile, and whether it is fogged. `None` under shroud and off the map.
    pub fn at(&self, hex: Hex) -> Option<(usize, bool)> {
        let index = self.contains(hex).then(|| ((hex.y - 1) * self.size[0] + hex.x - 1) as usize)?;
        self.hexes.get(index).and_then(|&(tile, is_fogged)| Some((tile? as usize, is_fogged)))
    }

    pub fn tile(&self, hex: Hex) -> Option<&Tile> {
        self.tiles.get(self.at(hex)?.0)
    }
}

/// A save that has been read, and waits for a viewer, a campaign's file or add-ons.
pub(crate) struct Unopened {
    save: Save,
    /// The players among whom the user has yet to choose.
    players: Vec<Player>,
    addons: Option<Vec<Addon>>,
    /// The campaigns that it needs, each with the text of its file once that has come.
    campaigns: Vec<(&'static Campaign, Option<String>)>,
}

impl Unopened {
    fn read(file: &[u8]) -> Result<Self, Problem> {
        let save = Save::read(file)?;
        let campaigns = Vec::from_iter(save.campaign().map(|own| (own, None)));
        let player = |side: Side| Player {
            side: side.number,
            name: shorten(if side.player.is_empty() { &side.name } else { &side.player }, 40),
        };
        let players = save.differing_viewers().into_iter().map(player).collect();
        Ok(Self { players, addons: save.addons().is_empty().then(Vec::new), campaigns, save })
    }

    fn viewed_as(mut self, side: usize) -> Result<Self, Problem> {
        self.save.view_as(side)?;
        self.players.clear();
        Ok(self)
    }

    fn with(mut self, text: String) -> Self {
        if let Some((_, wanted)) = self.campaigns.iter_mut().find(|(_, own)| own.is_none()) {
            *wanted = Some(text);
        }
        self
    }

    /// Takes the stored add-ons. A damaged one counts as missing.
    fn with_addons(mut self, stored: &[Vec<u8>], session: &Session) -> Self {
        let addons = self.addons.insert(stored.iter().filter_map(|own| Addon::from_stored(own).ok()).collect());
        let wanted = Library::new(&session.core, &*addons).wanted_campaigns().into_iter();
        self.campaigns.extend(wanted.filter(|&other| Some(other) != self.save.campaign()).map(|other| (other, None)));
        self
    }

    fn proceed(self, session: &mut Session) -> Reply<Opening> {
        let lacking = self.campaigns.iter().find(|(_, text)| text.is_none()).map(|(own, _)| Opening::Needs(own.file()));
        let undecided = (!self.players.is_empty()).then(|| Opening::NeedsViewer(self.players.clone()));
        if let Some(need) = undecided.or(lacking).or(self.addons.is_none().then_some(Opening::NeedsAddons)) {
            session.unopened = Some(self);
            return Ok(need);
        }
        let texts = || self.campaigns.iter().filter_map(|(campaign, text)| Some((*campaign, text.as_deref()?)));
        let (own, mut library) = (
            texts().find(|&(own, _)| Some(own) == self.save.campaign()),
            Library::new(&session.core, self.addons.iter().flatten()),
        );
        let words = |problem: skirmish_addon::Problem| problem.message();
        if self.addons.as_ref().is_some_and(|addons| !addons.is_empty()) {
            texts().try_for_each(|(campaign, text)| library.add_campaign(campaign, text)).map_err(words)?;
        }
        let save = library.open(self.save, own.map(|(_, text)| text), &mut |_| {}).map_err(words)?;
        finish_opening(save, own, session)
    }
}

impl Overview {
    /// The enemies of the side with the number `looking` face left.
    pub(crate) fn of(save: &OpenedSave, looking: usize, campaign: Option<String>) -> Self {
        let (board, viewer, is_replay) = (&save.view, save.view.viewer(), save.kind == Kind::Replay);
        let summary = |side: &Side| SideSummary {
            name: shorten(&side.name, 40),
            color: shorten(&side.color, 20),
            is_enemy: viewer.is_enemy_of(side.number),
            faces_left: board.are_enemies(looking, side.number),
        };
        // A replay holds its add-ons' events, so it needs them only for their unit types.
        let needs_addons = !is_replay || save.history().is_ok_and(|own| own.stopped.iter().any(|stop| stop.lacks_type));
        let notes = || save.notes.iter().filter(|note| needs_addons || !matches!(note, Note::Addon(_)));
        Self {
            map: (save.kind == Kind::Turn).then(|| Map::of(board)),
            lacks_addon: notes().any(|note| matches!(note, Note::Addon(_))),
            is_replay,
            has_history: save.replay.is_some(),
            is_over: save.notes.contains(&Note::ScenarioOver),
            is_doubtful: notes().any(Note::casts_doubt),
            campaign,
            last_turn: board.scenario().last_turn,
            sides: board.sides().iter().map(summary).collect(),
            viewer: viewer.number,
            has_recall_list: !save.recall.is_empty(),
            notes: messages(notes()),
        }
    }
}

/// Why a replay has nothing to show, if that is so: no turn, no statistics, and no add-on to ask for.
fn reason_to_refuse(save: &OpenedSave) -> Option<Message> {
    let is_bare = save.kind == Kind::Replay && save.record.scenario.is_empty();
    let history = is_bare.then(|| save.history().ok()).flatten().filter(|history| history.steps().is_empty())?;
    history.stopped.as_ref().filter(|stop| !stop.lacks_type).map(|stop| stop.reason.clone())
}

/// Makes a save the session's open game. `campaign` comes with the text of its file.
fn finish_opening(save: OpenedSave, campaign: Option<(&Campaign, &str)>, session: &mut Session) -> Reply<Opening> {
    reason_to_refuse(&save).map_or(Ok(()), Err)?;
    let campaign_name = campaign.map(|(campaign, _)| campaign.name.clone());
    let mut overview = Overview::of(&save, save.view.viewer().number, campaign_name.clone());
    if save.kind == Kind::Replay {
        // A replay has no position of its own, so its sides are those of its first moment.
        let history = save.history()?;
        match save.at(history, 0, None) {
            Ok(first) => overview.sides = Overview::of(&first, 1, None).sides,
            Err(_) => {
                overview.has_history = false;
                overview.notes.extend(history.stopped.as_ref().map(|stop| stop.reason.clone()));
            }
        }
    }
    let rules = |text| serde_json::from_str(text).ok().map(|layer| session.core.core_rules().with(layer));
    let campaign = campaign.and_then(|(own, text)| Some((own.id.clone(), rules(text)?)));
    session.replace_game(Opened { save, campaign, campaign_name });
    Ok(Opening::Opened(Box::new(overview)))
}

impl Question for Open {
    type Answer = Opening;
    const TOPIC: Topic = Topic::Open;

    fn answer(self, session: &mut Session) -> Reply<Opening> {
        let waiting = session.unopened.take().ok_or(Problem::NotASave);
        let unopened = match self {
            Self::File(bytes) => Unopened::read(&bytes),
            Self::Example => Unopened::read(EXAMPLE.as_bytes()),
            Self::ExampleReplay => Unopened::read(EXAMPLE_REPLAY.as_bytes()),
            Self::With(text) => waiting.map(|own| own.with(text)),
            Self::WithAddons(stored) => waiting.map(|own| own.with_addons(&stored, session)),
            Self::ViewAs(side) => waiting.and_then(|own| own.viewed_as(side)),
            Self::Position(text) => return finish_opening(open_any_link(&text, &session.core)?, None, session),
        };
        unopened?.proceed(session)
    }
}

/// Asks for the board as text for a link, with only what the side sees. Two opposite corners may crop it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LinkOf(pub Option<[Hex; 2]>);

impl Question for LinkOf {
    type Answer = String;
    const TOPIC: Topic = Topic::Link;

    fn answer(self, session: &mut Session) -> Reply<String> {
        let (board, core) = (session.board()?, session.core.core_rules());
        let link = match self.0 {
            Some(corners) => board.after(&Command::Crop(corners)).and_then(|part| part.to_link(core)),
            None => board.to_link(core),
        };
        link.map_err(Message::from)
    }
}
