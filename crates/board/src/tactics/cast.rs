//! Who takes part in a plan, where each could stop, and what a fight could make of it. Units go by their indices.

use super::work::Work;
use super::{Memory, Wishes};
use crate::scene::Scene;
use crate::turn::Care;
use crate::{Board, Hex, Piece, Power};
use rustc_hash::FxHashMap;
use skirmish_combat::rules::Quantity;
use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// A unit this far from a target can still lead or light one of its attackers, or flank for it.
const NEAR: i32 = 3;

/// One side's turn.
pub struct Phase<'a> {
    /// As that turn begins, if nobody has moved.
    pub board: Cow<'a, Board>,
    pub side: usize,
    /// What the target has had since the phase before.
    pub cares: Vec<Care>,
}

/// What has become of a unit, as far as that can change the fights and moves of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fate {
    Whole,
    Grown,
    Stone,
    Gone,
    /// By the plague of this unit.
    Risen(usize),
    /// Its way was barred, so it is still at home.
    Stayed,
    /// It has fought and can attack again. This is an index of the forms that such fights have left.
    Fought(usize),
}

impl Fate {
    pub fn can_attack(self) -> bool {
        matches!(self, Self::Whole | Self::Fought(_))
    }

    pub fn number(self) -> u64 {
        match self {
            Self::Whole => 0,
            Self::Grown => 1,
            Self::Stone => 2,
            Self::Gone => 3,
            Self::Stayed => 4,
            Self::Risen(by) => 5 + 2 * by as u64,
            Self::Fought(form) => 6 + 2 * form as u64,
        }
    }
}

type Forms = FxHashMap<(usize, Fate), Option<Rc<Piece>>>;

/// A unit that may move or attack.
struct Actor {
    phase: usize,
    /// The plan's own moves can change its reach.
    is_unsteady: bool,
    stops: OnceCell<Vec<Hex>>,
}

pub struct Cast<'a> {
    pub phases: &'a [Phase<'a>],
    pub wishes: &'a Wishes,
    pub memory: &'a Memory,
    pub targets: Vec<usize>,
    pub finisher: Option<usize>,
    pub work: Work,
    /// Nothing has been met that the search leaves out.
    pub is_complete: Cell<bool>,
    actors: Vec<Option<Actor>>,
    /// For each phase, the occupants of the hexes without the targets and all that may have acted by then.
    fixtures: Vec<Vec<u16>>,
    forms: RefCell<Forms>,
    /// Each unit that can attack again, as a fight has left it.
    fought: RefCell<Vec<(usize, Rc<Piece>)>>,
}

fn has_ability(piece: &Piece, test: impl Fn(&Power) -> bool) -> bool {
    piece.abilities.iter().any(|power| test(power))
}

fn may_teleport(board: &Board, piece: &Piece) -> bool {
    !board.world.tunnels.is_empty() || has_ability(piece, |power| power.changes == Quantity::Teleport)
}

pub fn may_come_near(board: &Board, piece: &Piece, target: Hex) -> bool {
    let lends_tunnel =
        |other: &Piece| has_ability(other, |power| !power.tunnels.is_empty() && !power.reaches.is_empty());
    let mut neighbours = piece.hex.neighbours().into_iter().filter_map(|hex| board.index_at(hex));
    piece.hex.distance(target) <= piece.moves.max(piece.max_moves) + NEAR
        || !piece.is_known
        || may_teleport(board, piece)
        || neighbours.any(|index| lends_tunnel(&board.pieces[index]))
}

/// Whether it lets a unit pass enemies or teleport, depending on who stands near.
fn opens_ways(power: &Power) -> bool {
    let asks_neighbours = || power.node.any(&|node| &*node.tag == "filter_adjacent");
    matches!(power.changes, Quantity::Skirmisher | Quantity::Teleport)
        && (!power.reaches.is_empty() || asks_neighbours())
}

impl<'a> Cast<'a> {
    pub fn new(phases: &'a [Phase<'a>], wishes: &'a Wishes, memory: &'a Memory) -> Self {
        let first = &*phases[0].board;
        let targets: Vec<usize> = wishes.targets.iter().filter_map(|&hex| first.index_at(hex)).collect();
        let mut actors: Vec<Option<Actor>> = first.pieces.iter().map(|_| None).collect();
        let (mut fixtures, mut is_complete) = (Vec::new(), true);
        for (phase, Phase { board, side, .. }) in phases.iter().enumerate() {
            board.world.budget.renew();
            let acts = |(_, piece): &(usize, &Piece)| {
                piece.side == *side
                    && !piece.is_petrified
                    && (piece.moves > 0 || piece.attacks_left > 0)
                    && !wishes.held_back.contains(&piece.hex)
                    && wishes.targets.iter().any(|&target| may_come_near(board, piece, target))
            };
            let acting = || board.pieces.iter().enumerate().filter(acts);
            let has_helpers = acting().any(|(_, piece)| has_ability(piece, opens_ways));
            let has_rivals = phases[..phase].iter().any(|earlier| board.world.are_enemies(*side, earlier.side));
            let is_in_range =
                |piece: &Piece| wishes.targets.iter().any(|&hex| piece.hex.distance(hex) <= piece.moves + 1);
            is_complete &=
                !(has_helpers && acting().any(|(_, piece)| is_in_range(piece) || may_teleport(board, piece)));
            for (unit, piece) in acting() {
                let is_unsteady = has_helpers || has_rivals || may_teleport(board, piece);
                actors[unit] = Some(Actor { phase, is_unsteady, stops: OnceCell::new() });
            }
            let mut occupants = board.occupants.clone();
            let absent = (0..actors.len()).filter(|unit| actors[*unit].is_some() || targets.contains(unit));
            absent
                .filter_map(|unit| board.world.map.index(board.pieces[unit].hex))
                .for_each(|at| occupants[at] = u16::MAX);
            fixtures.push(occupants);
        }
        let finisher = wishes.finisher.and_then(|hex| first.index_at(hex));
        let (work, forms, is_complete) = (Work::default(), RefCell::default(), is_complete.into());
        Self {
            phases,
            wishes,
            memory,
            targets,
            finisher,
            work,
            is_complete,
            actors,
            fixtures,
            forms,
            fought: RefCell::default(),
        }
    }

    pub fn actors(&self) -> impl Iterator<Item = usize> {
        (0..self.actors.len()).filter(|&unit| self.actors[unit].is_some())
    }

    pub fn is_actor(&self, unit: usize) -> bool {
        self.actors[unit].is_some()
    }

    pub fn phase(&self, unit: usize) -> usize {
        self.actors[unit].as_ref().map_or(0, |actor| actor.phase)
    }

    pub fn is_unsteady(&self, unit: usize) -> bool {
        self.actors[unit].as_ref().is_some_and(|actor| actor.is_unsteady)
    }

    /// As that unit's turn begins.
    pub fn board(&self, unit: usize) -> &'a Board {
        &self.phases[self.phase(unit)].board
    }

    pub fn piece(&self, unit: usize) -> &'a Piece {
        &self.board(unit).pieces[unit]
    }

    pub fn home(&self, unit: usize) -> Hex {
        self.piece(unit).hex
    }

    /// That unit's board with only the units that no plan can change.
    pub fn fixtures(&self, unit: usize) -> Scene<'_> {
        let board = self.board(unit);
        Scene::new(&board.world, &board.pieces, &self.fixtures[self.phase(unit)])
    }

    /// Every hex where it could stop, if others made room, in order.
    pub fn stops(&self, unit: usize) -> &[Hex] {
        let (board, piece) = (self.board(unit), self.piece(unit));
        let Some(actor) = &self.actors[unit] else { return std::slice::from_ref(&piece.hex) };
        actor.stops.get_or_init(|| {
            let mut stops: Vec<Hex> = board.reach(unit).passed.iter().map(|&(hex, _)| hex).collect();
            if actor.is_unsteady {
                let staying = self.targets.iter().chain([&unit]).map(|&one| &board.pieces[one]);
                let staying: Vec<_> = staying.map(|piece| (piece.hex, Some(piece))).collect();
                stops.extend(self.fixtures(unit).changed(&staying).reach(piece).hexes);
                stops.sort_unstable();
                stops.dedup();
            }
            let is_stuck = |other: usize| other != unit && self.piece(other).moves == 0;
            stops.retain(|&hex| self.fixtures(unit).at(hex).is_none() && !board.index_at(hex).is_some_and(is_stuck));
            stops
        })
    }

    pub fn can_stop(&self, unit: usize, hex: Hex) -> bool {
        (self.is_unsteady(unit) || self.home(unit).distance(hex) <= self.piece(unit).moves)
            && self.stops(unit).binary_search(&hex).is_ok()
    }

    /// The unit as a fate leaves it, or what stands in its place.
    pub fn form(&self, unit: usize, fate: Fate) -> Option<Rc<Piece>> {
        let (piece, world) = (self.piece(unit), &self.board(unit).world);
        let make = || match fate {
            Fate::Whole | Fate::Stayed => Some(piece.clone()),
            Fate::Fought(form) => Some(Piece::clone(&self.fought.borrow()[form].1)),
            Fate::Grown => {
                let mut grown = piece.clone();
                grown.gain(piece.max_xp - piece.xp, world);
                Some(grown)
            }
            Fate::Stone => Some(Piece { is_petrified: true, ..piece.clone() }),
            Fate::Gone => None,
            Fate::Risen(by) => self.piece(by).raised(None, piece, piece.hex, world),
        };
        self.forms.borrow_mut().entry((unit, fate)).or_insert_with(|| make().map(Rc::new)).clone()
    }

    /// The fate of a unit that a fight has left like this, with an attack to spare.
    pub fn fought(&self, unit: usize, piece: Piece) -> Fate {
        let state = |own: &Piece| (own.hp, own.xp, own.attacks_left, own.is("slowed"), own.is("poisoned"), own.stage());
        let mut fought = self.fought.borrow_mut();
        Fate::Fought(fought.iter().position(|(own, form)| *own == unit && state(form) == state(&piece)).unwrap_or_else(
            || {
                fought.push((unit, piece.into()));
                fought.len() - 1
            },
        ))
    }

    /// Whether its weapons or abilities have such a rule, at work or not.
    pub fn may_inflict(&self, unit: usize, effect: Quantity) -> bool {
        self.piece(unit).powers().any(|power| power.changes == effect)
    }
}
