//! Where a unit can go this turn.

use crate::routes::Waypoint;
use crate::{Hex, MapUnit, Placed, Routes, Scene, View};
use rustc_hash::{FxHashMap, FxHashSet};
use skirmish_rules::{
    Answer, Ground, IMPASSABLE, Movetype, Note, Notes, Quantity, Table, Tunnel, abilities_reaching, any,
};
use std::collections::BinaryHeap;
use std::sync::Arc;

const WORK_PER_HEX: usize = 30;

/// How a unit type sees, where that differs from how it moves.
#[derive(Clone, Debug, Default)]
pub struct Vision {
    /// How much further it sees than it moves.
    pub extra_range: i32,
    /// The terrains that cost its sight something other than they cost its moves.
    pub costs: Table,
}

/// A hex that a unit can get to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    moves_left: i32,
    hex: Hex,
    /// The hex before it on the way there.
    from: Hex,
}

/// The hexes that one unit can move to, and the paths to them.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// The unit's own hex and the empty hexes where it can stop, sorted.
    pub hexes: Vec<Hex>,
    pub notes: Notes,
    /// The same hexes and those of the allies that it can pass through, sorted.
    steps: Vec<Step>,
}

impl Reach {
    fn step(&self, hex: Hex) -> Option<Step> {
        self.steps.binary_search_by_key(&hex, |step| step.hex).ok().map(|place| self.steps[place])
    }

    /// The moves that it has left on a hex where it can stop.
    pub fn left_on(&self, hex: Hex) -> Option<i32> {
        self.hexes.binary_search(&hex).ok()?;
        Some(self.step(hex)?.moves_left)
    }

    /// The hexes where it can stop, and those of the allies that it can pass, in order.
    pub fn passed(&self) -> impl Iterator<Item = Hex> {
        self.steps.iter().map(|step| step.hex)
    }

    /// The path from the unit's own hex to another, with the moves that it has left on each hex.
    pub(crate) fn way_to(&self, hex: Hex) -> Vec<(Hex, i32)> {
        let back = std::iter::successors(self.step(hex), |step| self.step(step.from).filter(|_| step.from != step.hex));
        let mut way: Vec<_> = back.map(|step| (step.hex, step.moves_left)).collect();
        way.reverse();
        way
    }
}

/// The search for one unit's reach.
struct ReachSearch<'a> {
    scene: Scene<'a>,
    mover: Placed<'a>,
    movetype: Arc<Movetype>,
    /// The tunnels that the unit may use and that the search has not yet gone through.
    tunnels: Vec<&'a Tunnel>,
    /// Whether the search is for the unit's sight, which other units do not block.
    is_for_sight: bool,
    notes: Notes,
}

impl View {
    /// Where a unit, by its index, can be sent with the moves that it has left. No way leads through shroud.
    pub fn reach(&self, index: usize) -> &Reach {
        self.reaches[index][0].get_or_init(|| self.scene().reach(&self.units[index]))
    }

    /// Where a unit could be sent with all its moves, as when its side's turn starts.
    pub fn full_reach(&self, index: usize) -> &Reach {
        let unit = &self.units[index];
        if unit.now.petrified || unit.moves_left == unit.max_moves() {
            return self.reach(index);
        }
        self.reaches[index][1].get_or_init(|| ReachSearch::new(self.scene(), unit).reach(unit.max_moves()))
    }

    /// The hexes that a unit would see from a hex: those that all its moves would take it to over an empty map, and
    /// their neighbours.
    pub(crate) fn sight_from(&self, unit: &MapUnit, hex: Hex) -> impl Iterator<Item = Hex> {
        let mut search = ReachSearch::new(self.scene(), unit);
        (search.mover.hex, search.is_for_sight) = (hex, true);
        let vision = self.scenario.visions.get(unit.type_id());
        if let Some(vision) = vision {
            Arc::make_mut(&mut search.movetype).costs.extend(vision.costs.clone());
        }
        let range = (unit.max_moves() + vision.map_or(0, |own| own.extra_range)).max(0);
        let steps = search.steps(range);
        steps.into_iter().flat_map(|step| step.hex.neighbours().into_iter().chain([step.hex]))
    }
}

impl<'a> Scene<'a> {
    /// The reach of a unit that has not left its hex.
    pub fn reach(self, unit: &'a MapUnit) -> Reach {
        ReachSearch::new(self, unit).reach(unit.moves_left)
    }

    /// The same reach, in a form that quickly tells what is left of it if more enemies stand in the way.
    pub fn routes(self, unit: &'a MapUnit) -> Routes {
        let mut search = ReachSearch::new(self, unit);
        let steps = search.steps(unit.moves_left);
        let waypoint = |step: &Step| Waypoint {
            hex: step.hex,
            from: step.from,
            cost: self.view.map().ground(step.hex).map_or(i32::MAX, |ground| search.cost(ground)),
            ends_move: search.is_stopped_at(step.hex),
            skirmishes: search.skirmishes_at(step.hex),
        };
        Routes::new(steps.iter().map(waypoint).collect(), unit)
    }

    /// As much of a path as a unit can cover in this turn, with the moves that it has left on each hex. The path starts
    /// on the unit's own hex.
    pub(crate) fn way_along(self, unit: &'a MapUnit, path: &[Hex]) -> Vec<(Hex, i32)> {
        let (mut search, mut way) = (ReachSearch::new(self, unit), vec![(unit.hex, unit.moves_left)]);
        for &hex in path.iter().skip(1) {
            let (from, left) = way[way.len() - 1];
            let is_joined = from.distance(hex) == 1 || !search.tunnels.is_empty();
            let ground = self.view.map().ground(hex).filter(|_| is_joined && self.view.map().is_in_play(hex));
            let Some(cost) = ground.map(|ground| search.cost(ground)).filter(|&cost| cost <= left) else { break };
            way.push((hex, search.left_after(hex, left - cost)));
        }
        while way.len() > 1 && self.at(way[way.len() - 1].0).is_some() {
            way.pop();
        }
        way
    }
}

impl<'a> ReachSearch<'a> {
    fn new(scene: Scene<'a>, unit: &'a MapUnit) -> Self {
        let mover = Placed::in_place(unit);
        let movetype = unit.movetype.clone();
        let mut search = Self { scene, mover, movetype, tunnels: Vec::new(), is_for_sight: false, notes: Notes::new() };
        let reaching = abilities_reaching(scene, mover, |rule| rule.changes == Quantity::Teleport);
        let own = reaching
            .iter()
            .flat_map(|ability| ability.rule.tunnels.iter().map(|tunnel| (tunnel, ability.applies.clone())));
        for (tunnel, applies) in own.chain(scene.view.scenario.tunnels.iter().map(|tunnel| (tunnel, Ok(true)))) {
            if search.holds("teleport", applies.and_then(|_| tunnel.traveller.passes(scene, mover, None))) {
                search.tunnels.push(tunnel);
            }
        }
        search
    }

    /// Whether the answer is a plain yes. One that cannot be worked out is noted.
    fn holds(&mut self, rule: &str, answer: Answer) -> bool {
        answer.map_err(|part| self.notes.insert(Note::Unsupported { rule: rule.to_owned(), part: part.0 })) == Ok(true)
    }

    /// The hexes that tunnels lead to from a hex.
    fn exits(&mut self, from: Hex) -> Vec<Hex> {
        let (scene, mover, view, mut exits) = (self.scene, Some(self.mover), self.scene.view, Vec::new());
        let is_enemy = view.viewer().is_enemy_of(self.mover.unit.side);
        for tunnel in std::mem::take(&mut self.tunnels) {
            let is_seen = |hex| !is_enemy || tunnel.is_always_visible || !view.is_fogged(hex);
            if !is_seen(from) || !self.holds("teleport", scene.hex_passes(&tunnel.source, from, mover)) {
                self.tunnels.push(tunnel);
                continue;
            }
            let open = view.map().hexes().take_while(|_| view.budget.spend(1));
            let open = open.filter(|&hex| is_seen(hex) && (tunnel.passes_allies || scene.at(hex).is_none()));
            exits.extend(open.filter(|&hex| self.holds("teleport", scene.hex_passes(&tunnel.target, hex, mover))));
        }
        exits
    }

    /// Whether an enemy's zone of control ends its move on a hex.
    fn is_stopped_at(&mut self, hex: Hex) -> bool {
        let (scene, unit) = (self.scene, self.mover.unit);
        let holds_it =
            |other: Placed| other.unit.has_zoc && !other.unit.now.petrified && scene.are_enemies(unit, other.unit);
        !self.is_for_sight
            && hex.neighbours().into_iter().any(|beside| scene.at(beside).is_some_and(holds_it))
            && !self.skirmishes_at(hex)
    }

    fn skirmishes_at(&mut self, hex: Hex) -> bool {
        let placed = Placed { hex, ..self.mover };
        let reaching = abilities_reaching(self.scene, placed, |rule| rule.changes == Quantity::Skirmisher);
        self.holds("skirmisher", any(reaching.into_iter().map(|ability| ability.applies)))
    }

    /// The moves that entering a terrain takes.
    fn cost(&self, ground: &Ground) -> i32 {
        let cost = Some(ground.cost(&self.movetype)).filter(|&cost| cost < IMPASSABLE);
        cost.map_or(i32::MAX, |cost| cost * (1 + i32::from(self.mover.unit.now.slowed)))
    }

    /// The moves that it keeps on a hex that it enters with so many to spare.
    fn left_after(&mut self, hex: Hex, spare: i32) -> i32 {
        if spare > 0 && self.is_stopped_at(hex) { 0 } else { spare }
    }

    fn reach(mut self, moves: i32) -> Reach {
        let mut steps = self.steps(moves);
        steps.sort_unstable_by_key(|step| step.hex);
        let is_free = |&hex: &Hex| self.scene.at(hex).is_none_or(|other| other == self.mover);
        Reach { hexes: steps.iter().map(|step| step.hex).filter(is_free).collect(), notes: self.notes, steps }
    }

    /// Finds every hex in reach. A hex costs the same from every side, and paths with more moves left go first, so the
    /// first path to a hex is the best.
    fn steps(&mut self, moves: i32) -> Vec<Step> {
        let (scene, map, Placed { unit, hex: start }) = (self.scene, self.scene.view.map(), self.mover);
        let mut queue = BinaryHeap::from([Step { moves_left: moves, hex: start, from: start }]);
        let (mut met, mut costs, mut steps) = (FxHashSet::from_iter([start]), FxHashMap::default(), Vec::new());
        while let Some(step @ Step { moves_left: left, hex: from, .. }) = queue.pop() {
            steps.push(step);
            if left == 0 {
                continue;
            } else if !scene.view.budget.spend(WORK_PER_HEX) {
                self.notes.insert(Note::TooMuchWork);
                continue;
            }
            for hex in from.neighbours().into_iter().chain(self.exits(from)) {
                let Some((number, ground)) =
                    map.numbered_ground(hex).filter(|_| map.is_in_play(hex) && met.insert(hex))
                else {
                    continue;
                };
                let cost = *costs.entry(number).or_insert_with(|| {
                    self.notes.extend((!ground.is_known).then(|| Note::UnknownTerrain(ground.code.clone())));
                    self.cost(ground)
                });
                let is_barred = || scene.at(hex).is_some_and(|other| scene.are_enemies(unit, other.unit));
                if cost <= left && (self.is_for_sight || !is_barred()) {
                    queue.push(Step { moves_left: self.left_after(hex, left - cost), hex, from });
                }
            }
        }
        steps
    }
}
