//! A position as a text for a link: the format's number, then deflated JSON in URL-safe Base64.
//!
//! The JSON holds a small save of its own, written from the board and so with only what the side sees, and every
//! type and terrain that is not the core's. It therefore opens without any campaign or add-on.

mod definitions;
mod field;
mod tree;
mod units;

use crate::save::{MAX_SIDES, MAX_UNITS};
use crate::world::World;
use crate::{Board, Catalog, Game, Hex, Kind, Note, Notes, Piece, Problem, Record};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use field::Window;
use flate2::{Compression, read};
use serde::{Deserialize, Serialize};
use skirmish_wml::Node;
use std::io::Read;
use std::rc::Rc;
use tree::Tree;

const FORMAT: &str = "1.";
/// Leaves room for the rest of a link's 64 KiB.
const MAX_LENGTH: usize = 48 << 10;
const MAX_JSON_BYTES: usize = 4 << 20;
/// How many advancements ahead the types travel. The second is for a position that is too large with the first.
const FORESIGHTS: [usize; 2] = [8, 1];

#[derive(Serialize, Deserialize)]
struct Shared {
    scenario: Tree,
    /// Each with its notes, besides those that reading it gives.
    units: Vec<(Tree, Notes)>,
    definitions: Tree,
    notes: Notes,
    reduced_rng: bool,
}

impl Board {
    /// With `window`, two opposite corners, all outside it becomes shroud and loses its units.
    pub fn to_link(&self, window: Option<[Hex; 2]>) -> Result<String, Problem> {
        let window = Window::new(self, window).ok_or(Problem::NothingToShare)?;
        for foresight in FORESIGHTS {
            self.world.budget.renew();
            let json = serde_json::to_vec(&self.shared(&window, foresight)?).map_err(|_| Problem::LinkTooLarge)?;
            let mut packed = Vec::new();
            let _ = read::DeflateEncoder::new(&json[..], Compression::best()).read_to_end(&mut packed);
            let text = format!("{FORMAT}{}", BASE64.encode(packed));
            if text.len() <= MAX_LENGTH && json.len() <= MAX_JSON_BYTES {
                return Ok(text);
            }
        }
        Err(Problem::LinkTooLarge)
    }

    fn shared(&self, window: &Window, foresight: usize) -> Result<Shared, Problem> {
        let shown: Vec<usize> = (0..self.pieces.len()).filter(|&index| window.holds(self.pieces[index].hex)).collect();
        let pieces = || shown.iter().map(|&index| &self.pieces[index]);
        let (scenario, mut units) = (field::scenario(self, window), pieces().map(units::markup).collect::<Vec<_>>());
        let definitions = definitions::needed(&self.world.catalog, &units, window.grounds(self), foresight);

        let powers = pieces().flat_map(Piece::powers).map(|power| &power.node);
        let items = units.iter().flat_map(|unit| unit.all("modifications"));
        let asked = units::Asked::by(powers.chain(items).chain(scenario.all("tunnel")).chain([&definitions]));
        let mut notes: Vec<Notes> = self.pieces.iter().map(|piece| piece.notes.clone()).collect();
        for script in self.scripts.iter().filter(|script| !script.is_general) {
            for index in script.concerns(self.scene()) {
                notes[index].insert(script.note.clone());
            }
        }
        units.iter_mut().zip(pieces()).for_each(|(unit, piece)| units::complete(unit, piece, &asked, &self.world));
        let units = units.iter().zip(&shown).map(|(unit, &index)| Ok((Tree::of(unit)?, notes[index].clone())));
        Ok(Shared {
            scenario: Tree::of(&scenario)?,
            units: units.collect::<Result<_, Problem>>()?,
            definitions: Tree::of(&definitions)?,
            notes: Notes::clone(&self.world.notes),
            reduced_rng: self.reduced_rng,
        })
    }
}

fn unpack(text: &str) -> Result<Shared, Problem> {
    let Some(data) = text.trim().strip_prefix(FORMAT) else {
        let is_numbered = text.split_once('.').is_some_and(|(number, _)| number.parse::<u8>().is_ok_and(|own| own > 1));
        return Err(if is_numbered { Problem::NewerLink } else { Problem::BadLink });
    };
    let packed = BASE64.decode(data).ok().filter(|_| text.len() <= 2 * MAX_LENGTH).ok_or(Problem::BadLink)?;
    let mut json = Vec::new();
    let read = read::DeflateDecoder::new(&packed[..]).take(MAX_JSON_BYTES as u64).read_to_end(&mut json);
    read.ok().and_then(|_| serde_json::from_slice(&json).ok()).ok_or(Problem::BadLink)
}

impl Game {
    /// Opens a text of [`Board::to_link`].
    pub fn from_link(text: &str) -> Result<Self, Problem> {
        let Shared { scenario, units, definitions, notes, reduced_rng } = unpack(text)?;
        let scenario = Node::from(scenario);
        if scenario.all("side").count() > MAX_SIDES || units.len() > MAX_UNITS || notes.len() > 100 {
            return Err(Problem::BadLink);
        }
        let catalog = Catalog::core().clone().with(&definitions.into());
        let viewer = scenario.int("viewer").map(|side| side as usize);
        let world = World::read(&scenario, Kind::Turn, catalog, viewer, notes).map_err(|_| Problem::BadLink)?;
        let piece = |(unit, own): (Tree, Notes)| {
            let unit = Rc::new(Node::from(unit));
            let side =
                unit.int("side").map(|side| side as usize).filter(|side| (1..=world.sides.len()).contains(side))?;
            let mut piece = Piece::read(unit, side, &world);
            piece.notes.extend(own);
            world.map.is_in_play(piece.hex).then_some(piece)
        };
        let pieces = units.into_iter().map(piece).collect::<Option<_>>().ok_or(Problem::BadLink)?;
        let board = Board::of_seen(world, pieces, Rc::default(), reduced_rng);
        let notes = board.general_notes();
        let version = notes.iter().find_map(|note| if let Note::Version(own) = note { Some(&own[..]) } else { None });
        let version = skirmish_text::shorten(version.unwrap_or("1.18"), 60);
        let (turn, recall, record) = (board.world.turn, Vec::new(), Record::default());
        Ok(Self { kind: Kind::Turn, version, turn, board, recall, record, notes })
    }
}
