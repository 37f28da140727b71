//! Which units take part in a plan, where each could stop, and what a fight could make of it. Units are named by their
//! indices.

use crate::lenders::{Lenders, opens_ways};
use crate::work::{MILLISECOND, OnProgress, Work};
use crate::{FightCache, PlanRequest};
use rustc_hash::FxHashMap;
use skirmish_game::{Hex, MapUnit, Reach, Scene, View};
use skirmish_rules::{Quantity, Rule, TurnStartHealing};
use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// A unit at most this far from a target can still lead or illuminate one of its attackers, or flank for it.
const NEAR: i32 = 3;

/// One side's turn. A kill has one phase, and a danger has one for each enemy side.
pub struct Phase<'a> {
    /// The board as that turn begins, if nobody has moved.
    pub board: Cow<'a, View>,
    pub side: usize,
    /// The healing that the target has had since the phase before.
    pub healings: Vec<TurnStartHealing>,
}

/// What has become of a unit, as far as that can change the fights and moves of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fate {
    Unchanged,
    Advanced,
    Petrified,
    Dead,
    /// It has died, and the plague of the unit with this index has raised it.
    Raised(usize),
    /// Its way was blocked, so it is still on its starting hex.
    Stayed,
    /// It has fought and can attack again. The number is an index of `Participants::fought`.
    Fought(usize),
}

impl Fate {
    pub fn can_attack(self) -> bool {
        matches!(self, Self::Unchanged | Self::Fought(_))
    }

    pub fn number(self) -> u64 {
        match self {
            Self::Unchanged => 0,
            Self::Advanced => 1,
            Self::Petrified => 2,
            Self::Dead => 3,
            Self::Stayed => 4,
            Self::Raised(by) => 5 + 2 * by as u64,
            Self::Fought(form) => 6 + 2 * form as u64,
        }
    }
}

type Forms = FxHashMap<(usize, Fate), Option<Rc<MapUnit>>>;

/// A unit that may move or attack.
struct Actor {
    phase: usize,
    /// Whether the plan's own moves can change its reach.
    has_changing_reach: bool,
    stops: OnceCell<Vec<Hex>>,
}

pub struct Participants<'a> {
    pub phases: &'a [Phase<'a>],
    pub request: &'a PlanRequest,
    pub cache: &'a FightCache,
    pub targets: Vec<usize>,
    pub finisher: Option<usize>,
    /// The HP that the target may start with, highest first, each with its chance. It is empty if they are known.
    pub start_hps: Vec<(u32, f64)>,
    pub work: Work<'a>,
    /// Whether the search has so far met nothing that it leaves out. If not, its answer is not exact.
    pub is_complete: Cell<bool>,
    pub lenders: Lenders,
    actors: Vec<Option<Actor>>,
    /// For each phase, the occupants of the hexes, without the targets and without any unit that may have acted by
    /// then.
    pub fixed_units: Vec<Vec<u16>>,
    forms: RefCell<Forms>,
    /// Each unit that can attack again, as a fight has left it.
    fought: RefCell<Vec<(usize, Rc<MapUnit>)>>,
}

/// Whether two forms of one unit have fed and advanced alike.
pub fn is_same_stage(one: &MapUnit, other: &MapUnit) -> bool {
    (one.type_id(), one.modifications.len(), one.max_hp) == (other.type_id(), other.modifications.len(), other.max_hp)
}

fn has_ability(map_unit: &MapUnit, test: impl Fn(&Rule) -> bool) -> bool {
    map_unit.abilities.iter().any(|rule| test(rule))
}

fn may_teleport(board: &View, map_unit: &MapUnit) -> bool {
    !board.scenario().tunnels.is_empty() || has_ability(map_unit, |rule| rule.changes == Quantity::Teleport)
}

pub fn may_come_near(board: &View, map_unit: &MapUnit, target: Hex) -> bool {
    let lends_tunnel =
        |other: &MapUnit| has_ability(other, |rule| !rule.tunnels.is_empty() && !rule.affects.neighbours.is_empty());
    let mut neighbours = map_unit.hex.neighbours().into_iter().filter_map(|hex| board.index_at(hex));
    map_unit.hex.distance(target) <= map_unit.moves_left.max(map_unit.max_moves()) + NEAR
        || !map_unit.is_known()
        || may_teleport(board, map_unit)
        || neighbours.any(|index| lends_tunnel(&board.units()[index]))
}

impl<'a> Participants<'a> {
    pub fn new(
        phases: &'a [Phase<'a>],
        request: &'a PlanRequest,
        cache: &'a FightCache,
        on_progress: OnProgress<'a>,
    ) -> Self {
        let first = &*phases[0].board;
        let targets: Vec<usize> = request.targets.iter().filter_map(|&hex| first.index_at(hex)).collect();
        let mut actors: Vec<Option<Actor>> = first.units().iter().map(|_| None).collect();
        let (mut fixed_units, mut is_complete, mut lenders) = (Vec::new(), true, Lenders::default());
        for (phase, Phase { board, side, .. }) in phases.iter().enumerate() {
            board.budget.renew();
            // A unit that opens ways need only get beside the path of another, however long that is.
            let longest_way = board.units().iter().map(|map_unit| map_unit.moves_left).max().unwrap_or(0);
            let may_open_way = |map_unit: &MapUnit, target: Hex| {
                has_ability(map_unit, opens_ways)
                    && map_unit.hex.distance(target) <= map_unit.moves_left + longest_way + NEAR
            };
            let actions = |(_, map_unit): &(usize, &MapUnit)| {
                map_unit.side == *side
                    && !map_unit.now.petrified
                    && (map_unit.moves_left > 0 || map_unit.attacks_left > 0)
                    && !request.held_back.contains(&map_unit.hex)
                    && request
                        .targets
                        .iter()
                        .any(|&target| may_come_near(board, map_unit, target) || may_open_way(map_unit, target))
            };
            let acting = || board.units().iter().enumerate().filter(actions);
            let has_helpers = acting().any(|(_, map_unit)| has_ability(map_unit, opens_ways));
            let has_rivals = phases[..phase].iter().any(|earlier| board.are_enemies(*side, earlier.side));
            let is_in_range = |map_unit: &MapUnit| {
                request.targets.iter().any(|&hex| map_unit.hex.distance(hex) <= map_unit.moves_left + 1)
            };
            let is_simple = phases.len() == 1 && !acting().any(|(_, map_unit)| may_teleport(board, map_unit));
            match Lenders::among(acting()).filter(|_| is_simple) {
                Some(found) => lenders = found,
                None if has_helpers => {
                    is_complete &=
                        !acting().any(|(_, map_unit)| is_in_range(map_unit) || may_teleport(board, map_unit));
                }
                None => {}
            }
            for (unit, map_unit) in acting() {
                let has_changing_reach = has_helpers || has_rivals || may_teleport(board, map_unit);
                actors[unit] = Some(Actor { phase, has_changing_reach, stops: OnceCell::new() });
            }
            let mut occupants = board.occupants().to_vec();
            let absent = (0..actors.len()).filter(|unit| actors[*unit].is_some() || targets.contains(unit));
            absent
                .filter_map(|unit| board.map().index(board.units()[unit].hex))
                .for_each(|at| occupants[at] = u16::MAX);
            fixed_units.push(occupants);
        }
        let finisher = request.finisher.and_then(|hex| first.index_at(hex));
        let work = Work::new(request.effort.expected() * MILLISECOND, on_progress);
        let (forms, is_complete) = (RefCell::default(), is_complete.into());
        Self {
            phases,
            request,
            cache,
            targets,
            finisher,
            start_hps: Vec::new(),
            work,
            is_complete,
            lenders,
            actors,
            fixed_units,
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

    pub fn has_changing_reach(&self, unit: usize) -> bool {
        self.actors[unit].as_ref().is_some_and(|actor| actor.has_changing_reach)
    }

    /// The board as this unit's turn begins.
    pub fn board(&self, unit: usize) -> &'a View {
        &self.phases[self.phase(unit)].board
    }

    pub fn unit(&self, unit: usize) -> &'a MapUnit {
        &self.board(unit).units()[unit]
    }

    pub fn start_hex(&self, unit: usize) -> Hex {
        self.unit(unit).hex
    }

    /// The board of this unit's turn, with only the units that no plan can move or change.
    pub fn fixed_units(&self, unit: usize) -> Scene<'_> {
        let board = self.board(unit);
        Scene::new(board, &self.fixed_units[self.phase(unit)])
    }

    /// Every hex where the unit could stop if others made way for it, sorted.
    pub fn stops(&self, unit: usize) -> &[Hex] {
        let (board, map_unit) = (self.board(unit), self.unit(unit));
        let Some(actor) = &self.actors[unit] else { return std::slice::from_ref(&map_unit.hex) };
        actor.stops.get_or_init(|| {
            let mut stops: Vec<Hex> = board.reach(unit).passed().collect();
            if actor.has_changing_reach {
                match self.lenders.units.is_empty() {
                    true => stops.extend(self.reach_past_fixed_units(unit).hexes),
                    false => stops.extend(self.passed_with(unit, self.lenders_places()).iter()),
                }
                stops.sort_unstable();
                stops.dedup();
            }
            stops.retain(|&hex| self.may_vacate(hex, unit));
            stops
        })
    }

    /// A unit's reach if every unit that may act were out of its way.
    fn reach_past_fixed_units(&self, unit: usize) -> Reach {
        let staying = self.targets.iter().chain([&unit]).map(|&one| &self.board(unit).units()[one]);
        let staying: Vec<_> = staying.map(|map_unit| (map_unit.hex, Some(map_unit))).collect();
        self.fixed_units(unit).changed(&staying).reach(self.unit(unit))
    }

    /// Whether a hex is free for a unit, or whoever stands there may leave it.
    pub fn may_vacate(&self, hex: Hex, unit: usize) -> bool {
        let is_stuck = |other: usize| other != unit && self.unit(other).moves_left == 0;
        self.fixed_units(unit).at(hex).is_none() && !self.board(unit).index_at(hex).is_some_and(is_stuck)
    }

    /// Whether a unit may have moves left after an attack from one of these hexes.
    pub fn may_move_on(&self, unit: usize, mut hexes: impl Iterator<Item = Hex>) -> bool {
        let map_unit = self.unit(unit);
        let keeps_some = |moves| map_unit.weapons.iter().any(|weapon| weapon.movement_used < moves);
        keeps_some(map_unit.moves_left) && {
            let reach = self.reach_past_fixed_units(unit);
            self.has_changing_reach(unit) || hexes.any(|hex| reach.left_on(hex).is_none_or(keeps_some))
        }
    }

    pub fn can_stop(&self, unit: usize, hex: Hex) -> bool {
        (self.has_changing_reach(unit) || self.start_hex(unit).distance(hex) <= self.unit(unit).moves_left)
            && self.stops(unit).binary_search(&hex).is_ok()
    }

    /// The unit as a fate leaves it, or what stands in its place.
    pub fn form(&self, unit: usize, fate: Fate) -> Option<Rc<MapUnit>> {
        let map_unit = self.unit(unit);
        let make = || match fate {
            Fate::Unchanged | Fate::Stayed => Some(map_unit.clone()),
            Fate::Fought(form) => Some(MapUnit::clone(&self.fought.borrow()[form].1)),
            Fate::Advanced => Some(map_unit.with_more_xp(map_unit.xp_needed().saturating_sub(map_unit.now.xp))),
            Fate::Petrified => Some(map_unit.after(skirmish_rules::Condition { petrified: true, ..map_unit.now })),
            Fate::Dead => None,
            Fate::Raised(by) => self.unit(by).raised(None, map_unit, map_unit.hex, self.board(unit)),
        };
        self.forms.borrow_mut().entry((unit, fate)).or_insert_with(|| make().map(Rc::new)).clone()
    }

    /// Records how a fight has left a unit that can attack again, and returns the fate that stands for that.
    pub fn fought(&self, unit: usize, map_unit: MapUnit) -> Fate {
        let is_same = |own: &MapUnit| {
            (own.now, own.attacks_left) == (map_unit.now, map_unit.attacks_left) && is_same_stage(own, &map_unit)
        };
        let mut fought = self.fought.borrow_mut();
        let known = fought.iter().position(|(own, form)| *own == unit && is_same(form));
        Fate::Fought(known.unwrap_or_else(|| {
            fought.push((unit, map_unit.into()));
            fought.len() - 1
        }))
    }

    /// Whether the unit's weapons or abilities have a rule with this effect, whether its conditions hold or not.
    pub fn may_inflict(&self, unit: usize, effect: Quantity) -> bool {
        self.unit(unit).all_rules().any(|rule| rule.changes == effect)
    }
}
