use crate::scene::{Placed, Scene};
use crate::script::{Script, notes_on_lua};
use crate::tactics::Memory;
use crate::world::World;
use crate::{Ground, Hex, Note, Notes, Piece, Problem, Reach, Side};
use skirmish_combat::rules::Quantity;
use skirmish_wml::Node;
use std::cell::OnceCell;
use std::rc::Rc;

/// A position, holding only the units that one side can see.
#[derive(Clone)]
pub struct Board {
    pub(crate) world: World,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) scripts: Rc<[Script]>,
    pub(crate) reaches: Vec<[OnceCell<Reach>; 2]>,
    pub(crate) occupants: Vec<u16>,
    pub(crate) memory: Rc<Memory>,
    pub reduced_rng: bool,
}

/// Drops a piece that stands on another's hex.
fn occupants(world: &World, pieces: &mut Vec<Piece>) -> Vec<u16> {
    let (mut occupants, mut count) = (vec![u16::MAX; world.map.size()], 0);
    pieces.retain(|piece| {
        let free = world.map.index(piece.hex).filter(|&index| occupants[index] == u16::MAX);
        free.inspect(|&index| (occupants[index], count) = (count, count + 1)).is_some()
    });
    occupants
}

/// Where it cannot be told whether a unit hides, it does.
fn is_seen(scene: Scene, piece: &Piece) -> bool {
    let world = scene.world;
    let finds =
        |hex| scene.at(hex).is_some_and(|other| scene.are_enemies(piece, other.piece) && !other.piece.is_petrified);
    let hides = || {
        !piece.is("uncovered")
            && !piece.hex.neighbours().into_iter().any(finds)
            && !scene.offers(Placed::at_home(piece), |power| power.changes == Quantity::Hiding).is_empty()
    };
    let is_veiled =
        || world.sight.is_fogged(&world.map, piece.hex) || world.are_enemies(world.viewer, piece.side) && hides();
    // A scenario can keep a unit of any side from being drawn.
    !piece.saved.is("hidden") && (piece.side == world.viewer || !is_veiled())
}

impl Board {
    pub(crate) fn new(world: World, mut pieces: Vec<Piece>, scenario: &Node, reduced_rng: bool) -> Self {
        world.budget.renew();
        let all = occupants(&world, &mut pieces);
        let seen: Vec<bool> = pieces.iter().map(|piece| is_seen(Scene::new(&world, &pieces, &all), piece)).collect();
        let pieces = pieces.into_iter().zip(seen).filter_map(|(piece, is_seen)| is_seen.then_some(piece)).collect();
        let mut board = Self::of_seen(world, pieces, Rc::default(), reduced_rng);
        board.scripts = Script::read_all(scenario, board.scene()).into();
        let general = board.scripts.iter().filter(|script| script.is_general).map(|script| script.note.clone());
        Rc::make_mut(&mut board.world.notes).extend(general.chain(notes_on_lua(scenario)));
        board
    }

    /// The same game with other units, or at another moment.
    pub(crate) fn with(&self, world: World, pieces: Vec<Piece>) -> Self {
        Self::of_seen(world, pieces, self.scripts.clone(), self.reduced_rng)
    }

    pub(crate) fn of_seen(world: World, mut pieces: Vec<Piece>, scripts: Rc<[Script]>, reduced_rng: bool) -> Self {
        let lamps =
            || pieces.iter().flat_map(|piece| &piece.abilities).filter(|power| power.changes == Quantity::Light);
        let is_lent = lamps().any(|power| !power.reaches.is_empty());
        for piece in &mut pieces {
            piece.may_shine = is_lent || piece.abilities.iter().any(|power| power.changes == Quantity::Light);
            let unknown = world.map.ground(piece.hex).filter(|ground| !ground.is_known);
            piece.notes.extend(unknown.map(|ground| Note::UnknownTerrain(ground.code.clone())));
        }
        world.budget.renew();
        let (occupants, reaches) = (occupants(&world, &mut pieces), vec![Default::default(); pieces.len()]);
        Self { world, pieces, scripts, reaches, occupants, memory: Rc::default(), reduced_rng }
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene::new(&self.world, &self.pieces, &self.occupants)
    }

    /// Its columns and rows, without the border.
    pub fn size(&self) -> [i32; 2] {
        [self.world.map.width, self.world.map.height]
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.world.map.hexes()
    }

    /// The top left and the bottom right corner of all that is not under shroud.
    pub fn bounds(&self) -> Option<[Hex; 2]> {
        let seen = self.hexes().filter(|&hex| self.ground(hex).is_some()).map(|hex| [hex; 2]);
        seen.reduce(|[low, high], [Hex { x, y }, _]| {
            [Hex { x: low.x.min(x), y: low.y.min(y) }, Hex { x: high.x.max(x), y: high.y.max(y) }]
        })
    }

    /// `None` under shroud.
    pub fn ground(&self, hex: Hex) -> Option<&Ground> {
        self.world.map.ground(hex).filter(|_| !self.world.sight.is_shrouded(&self.world.map, hex))
    }

    /// The notes that concern the whole position.
    pub(crate) fn general_notes(&self) -> Notes {
        let world = &self.world;
        let unknown = self.hexes().filter_map(|hex| self.ground(hex)).filter(|ground| !ground.is_known);
        let terrains = unknown.take(100).map(|ground| Note::UnknownTerrain(ground.code.clone()));
        let ending =
            if world.is_over { Some(Note::ScenarioOver) } else { world.is_last_turn().then_some(Note::LastTurn) };
        world.notes.iter().cloned().chain(terrains).chain(ending).collect()
    }

    pub fn is_fogged(&self, hex: Hex) -> bool {
        self.world.sight.is_fogged(&self.world.map, hex)
    }

    /// The side whose flag is seen on a village.
    pub fn owner(&self, hex: Hex) -> Option<usize> {
        let is_secret = |side| self.is_fogged(hex) && self.world.are_enemies(self.world.viewer, side);
        self.world.owner(hex).filter(|&side| self.ground(hex).is_some() && !is_secret(side))
    }

    pub fn sides(&self) -> &[Side] {
        &self.world.sides
    }

    pub fn side_to_move(&self) -> &Side {
        &self.world.sides[self.world.playing - 1]
    }

    /// The side whose view this is.
    pub fn viewer(&self) -> &Side {
        &self.world.sides[self.world.viewer - 1]
    }

    /// The name of the scenario's time of day, and its light.
    pub fn time(&self) -> (&str, i32) {
        let time = self.world.schedule.general();
        (&time.name, time.light)
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The index in [`Board::pieces`] of the one on a hex.
    pub fn index_at(&self, hex: Hex) -> Option<usize> {
        Some(usize::from(self.occupants[self.world.map.index(hex)?])).filter(|&index| index < self.pieces.len())
    }

    pub(crate) fn find(&self, hex: Hex) -> Result<usize, Problem> {
        self.index_at(hex).ok_or(Problem::NoUnit(hex))
    }

    /// A unit's displayed defense on a hex, or `None` under shroud.
    pub fn defense(&self, piece: &Piece, hex: Hex) -> Option<u32> {
        let ground = if hex == piece.hex { self.world.map.ground(hex) } else { self.ground(hex) };
        Some(ground?.defense(&piece.movetype))
    }

    /// All that could not be modelled of a unit and of its reach.
    pub fn notes(&self, index: usize) -> Notes {
        &self.pieces[index].notes | &(&self.reach(index).notes | &self.full_reach(index).notes)
    }
}
