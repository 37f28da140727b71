//! An upper bound on the chance of a kill, which lets the search drop lines that cannot win.
//!
//! The bound is the chance that a player would have who chose each attacker after seeing the last fight, and whose
//! attackers always got the best of their possible situations. Each attacker still needs a hex of its own. A real plan
//! is one of the strategies open to that player, so it can never do better.

use crate::line::{Line, moved_to};
use crate::options::AttackOptions;
use crate::positions::{AttackPositions, AttackerSet, members};
use crate::target::{DEAD, OUT_OF_PLAY, State, StateId};
use crate::work::OutOfWork;
use crate::{Goal, MAX_TARGETS};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The ways in which the attackers so far could be standing on the six hexes around a target. Each of the 64 subsets of
/// those hexes has one bit.
type HexSets = u64;

/// For each of the six hexes, the bits of the subsets that do not contain it.
const LACKING: [HexSets; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];
/// Stands in place of an attacker's hexes if it needs none of its own, as in a unit's second attack.
const IN_PLACE: u8 = 1 << 7;
/// The most words of memory that the nodes may take.
const MAX_SIZE: usize = 8_000_000;
const WORK_PER_NODE: usize = 150;
const WORK_PER_EDGE: usize = 4;
/// The most ways to divide the attackers among several targets that are tried.
const MAX_SHARINGS: usize = 81;

/// All that the bound on one target depends on, apart from that target's state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    target: usize,
    phase: usize,
    waiting: AttackerSet,
    hex_sets: HexSets,
    /// How many more attacks may be made.
    left: usize,
}

/// An attack that can come next.
#[derive(Clone, Copy)]
pub struct Edge {
    pub attacker: usize,
    /// It stands for those of the attacker's weapons that rule out this many of its later attacks.
    pub ruled_out: u32,
    /// The node that follows.
    pub next: usize,
}

struct Node {
    key: Key,
    /// The bound for each state of the target. It is NaN where it has not been worked out yet.
    values: Vec<f64>,
    next: Option<Rc<[Edge]>>,
    /// For each stage of the target, the most damage that it can still take and the most XP that it can still earn.
    limits: Vec<Option<[i64; 2]>>,
}

pub struct Bound {
    nodes: Vec<Node>,
    numbers: FxHashMap<Key, usize>,
    /// For each target and attacker, the hexes around the target that the attacker can reach, one bit each.
    directions: Vec<Vec<u8>>,
    /// The attackers that stand for a unit's second or later attack, and so must wait for the attacker before them.
    /// With several targets the earlier attack may be on another, so none has to wait.
    repeats: AttackerSet,
    pub options: AttackOptions,
    size: usize,
}

/// The ways to stand once one more attacker has taken any of its hexes that is still free.
fn with_attacker(hex_sets: HexSets, directions: u8) -> HexSets {
    if directions == IN_PLACE {
        return hex_sets;
    }
    members(directions.into()).fold(0, |sets, direction| sets | (hex_sets & LACKING[direction]) << (1 << direction))
}

/// A group without the last `count` of those of its members that are among `own`.
fn without_last(group: AttackerSet, own: AttackerSet, count: u32) -> AttackerSet {
    (0..count).fold(group, |group, _| (group & own).checked_ilog2().map_or(group, |last| group & !(1 << last)))
}

/// For each target, the attackers that can still attack it after this line.
pub fn waiting(positions: &AttackPositions, line: &Line, is_ordered: bool) -> [AttackerSet; MAX_TARGETS] {
    let mut waiting = [0; MAX_TARGETS];
    for position in positions.all.iter().filter(|position| line.attacked & 1 << position.attacker == 0) {
        let is_free = || line.actions.iter().all(|action| action.via != position.via);
        if positions.participants.phase(position.unit) >= line.phase
            && !(is_ordered && position.target < line.target)
            && moved_to(&line.actions, position.unit).map_or_else(is_free, |hex| hex == position.via)
        {
            waiting[position.target] |= 1 << position.attacker;
        }
    }
    for (position, weapon) in line.actions.iter().filter_map(|action| action.attack) {
        let attacker = positions.all[position].attacker;
        if let count @ 1.. = positions.attacks_ruled_out(attacker, weapon) {
            waiting[0] = without_last(waiting[0], positions.attacks_of(attacker), count);
        }
    }
    waiting
}

impl Bound {
    /// The bound for plans in which the attackers among `moving_on` leave their hexes to others after attacking.
    pub fn new(positions: &AttackPositions, moving_on: AttackerSet) -> Self {
        let (targets, attackers) = (positions.fights.defenders.len(), positions.attackers.len());
        let mut directions = vec![vec![0; attackers]; targets];
        for position in &positions.all {
            let needs_no_hex = position.earlier > 0 || moving_on & 1 << position.attacker != 0;
            directions[position.target][position.attacker] |=
                if needs_no_hex { IN_PLACE } else { 1 << position.direction };
        }
        let repeats = positions.all.iter().filter(|position| position.earlier > 0 && targets == 1);
        let repeats = repeats.fold(0, |group, position| group | 1 << position.attacker);
        let (nodes, numbers) = Default::default();
        Self { nodes, numbers, directions, repeats, options: AttackOptions::new(positions), size: 0 }
    }

    /// Stops tracking the XP of each target that cannot earn enough to advance.
    pub fn drop_idle_xp(&mut self, positions: &mut AttackPositions) -> Result<(), OutOfWork> {
        let (everyone, left) = (waiting(positions, &Line::start(positions), false), positions.attackers.len());
        let targets = if positions.is_cut { 0 } else { self.directions.len() };
        for (target, waiting) in everyone.into_iter().enumerate().take(targets) {
            let root = self.node(positions, Key { target, phase: 0, waiting, hex_sets: 1, left })?;
            let [_, mut xp] = self.limits(positions, root, 0)?;
            for attacker in members(positions.moving_on) {
                xp += self.options.unit_options(positions, [target, attacker, 0])?.limits[1];
            }
            let defender = &mut positions.fights.defenders[target];
            if i64::from(defender.stages[0].now.xp) + xp < defender.stages[0].xp_needed().into() {
                defender.ignore_xp();
            }
        }
        Ok(())
    }

    /// The bound for all lines that continue this one with up to `left` more attacks. An attacker counts against every
    /// target that it can reach, which can only raise the bound.
    pub fn of(
        &mut self,
        positions: &mut AttackPositions,
        line: &Line,
        waiting: [AttackerSet; MAX_TARGETS],
        left: usize,
    ) -> Result<f64, OutOfWork> {
        let (goal, mut bound, mut nodes) = (positions.participants.request.goal, 0.0, [0; MAX_TARGETS]);
        for (target, node) in nodes.iter_mut().enumerate().take(self.directions.len()) {
            *node = self.node_after(positions, line, target, waiting[target], left)?;
        }
        for branch in line.branches.iter() {
            let (mut all, mut sum) = (1.0, 0.0);
            for (target, distribution) in branch.distributions.iter().enumerate() {
                positions.participants.work.spend(WORK_PER_NODE + WORK_PER_EDGE * distribution.len())?;
                let chance = self.mean(positions, nodes[target], distribution)?;
                all *= chance;
                sum += if goal == Goal::MostKills { chance * branch.weight(target) } else { 0.0 };
            }
            bound += if goal == Goal::MostKills { sum } else { all };
        }
        Ok(bound)
    }

    /// Whether the bound stays above `to_beat` when attackers that could reach several targets must each pick one.
    /// Every real plan makes some such choice, so a line can be dropped if no choice stays above.
    pub fn survives_sharing(
        &mut self,
        positions: &mut AttackPositions,
        line: &Line,
        waiting: [AttackerSet; MAX_TARGETS],
        (left, to_beat): (usize, f64),
    ) -> Result<bool, OutOfWork> {
        let mut open = vec![(waiting, 1)];
        while let Some((waiting @ [one, two, three], sharings)) = open.pop() {
            if self.of(positions, line, waiting, left)? <= to_beat {
                continue;
            }
            let Some(shared) =
                members(one & two | one & three | two & three).next().filter(|_| sharings < MAX_SHARINGS)
            else {
                return Ok(true);
            };
            let wanting = || (0..MAX_TARGETS).filter(|&target| waiting[target] & 1 << shared != 0);
            for target in wanting() {
                let mut kept = waiting.map(|group| group & !(1 << shared));
                kept[target] = waiting[target];
                open.push((kept, sharings * wanting().count()));
            }
        }
        Ok(false)
    }

    pub fn node_after(
        &mut self,
        positions: &AttackPositions,
        line: &Line,
        target: usize,
        waiting: AttackerSet,
        left: usize,
    ) -> Result<usize, OutOfWork> {
        let made = line.actions.iter().filter_map(|action| action.attack).map(|(position, _)| positions.all[position]);
        let directions = made
            .filter(|position| position.target == target)
            .map(|position| self.directions[target][position.attacker]);
        self.node(
            positions,
            Key { target, phase: line.phase, waiting, hex_sets: directions.fold(1, with_attacker), left },
        )
    }

    pub fn waiting(&self, node: usize) -> AttackerSet {
        self.nodes[node].key.waiting
    }

    pub fn phase(&self, node: usize) -> usize {
        self.nodes[node].key.phase
    }

    fn node(&mut self, positions: &AttackPositions, mut key: Key) -> Result<usize, OutOfWork> {
        let directions = &self.directions[key.target];
        for attacker in members(key.waiting) {
            if key.left == 0 || with_attacker(key.hex_sets, directions[attacker]) == 0 {
                // A unit that finds no hex for its first attack makes no later ones either.
                let later = (self.repeats >> attacker >> 1).trailing_ones();
                key.waiting &= !(((2 << later) - 1) << attacker);
            }
        }
        let taken = key.hex_sets.trailing_zeros().count_ones() as usize;
        let ring = directions.iter().fold(0, |ring, directions| ring | directions & !IN_PLACE).count_ones() as usize;
        let in_place = members(key.waiting).filter(|&attacker| directions[attacker] == IN_PLACE).count();
        key.left = key.left.min(key.waiting.count_ones() as usize).min(ring.saturating_sub(taken) + in_place);
        if key.left <= 1 {
            // At most one attack is left and every waiting attacker has a hex, so the hexes taken no longer matter.
            key.hex_sets = 1;
        }
        positions.participants.work.spend(WORK_PER_NODE)?;
        Ok(*self.numbers.entry(key).or_insert_with(|| {
            self.size += 32;
            self.nodes.push(Node { key, values: vec![1.0, 0.0], next: None, limits: Vec::new() });
            self.nodes.len() - 1
        }))
    }

    #[inline]
    pub fn mean(
        &mut self,
        positions: &mut AttackPositions,
        node: usize,
        distribution: &[(StateId, f64)],
    ) -> Result<f64, OutOfWork> {
        distribution
            .iter()
            .try_fold(0.0, |sum, &(state, chance)| Ok(sum + chance * self.value(positions, node, state)?))
    }

    #[inline]
    pub fn value(&mut self, positions: &mut AttackPositions, node: usize, state: StateId) -> Result<f64, OutOfWork> {
        const { assert!(DEAD == 0 && OUT_OF_PLAY == 1) };
        match self.nodes[node].values.get(state) {
            Some(known) if !known.is_nan() => Ok(*known),
            _ if self.nodes[node].key.left == 0 => Ok(0.0),
            _ => self.work_out(positions, node, state),
        }
    }

    fn work_out(&mut self, positions: &mut AttackPositions, node: usize, id: StateId) -> Result<f64, OutOfWork> {
        let target = self.nodes[node].key.target;
        let state = positions.fights.defenders[target].states[id];
        let [damage, xp] = self.limits(positions, node, state.stage)?;
        let defender = &mut positions.fights.defenders[target];
        let may_advance = i64::from(state.xp) + xp >= defender.stages[state.stage].xp_needed().into();
        let value = if !may_advance && damage < state.hp.into() {
            0.0
        } else if !may_advance && state.xp > 0 {
            let plain = defender.number(State { xp: 0, ..state })?;
            self.value(positions, node, plain)?
        } else {
            self.best_next(positions, node, id)?
        };
        let values = &mut self.nodes[node].values;
        if values.len() <= id {
            self.size += id + 16 - values.len();
            positions.participants.work.spend(id + 16 - values.len())?;
            values.resize(id + 16, f64::NAN);
        }
        values[id] = value;
        if self.size > MAX_SIZE { Err(OutOfWork) } else { positions.participants.work.spend(30).map(|()| value) }
    }

    fn best_next(&mut self, positions: &mut AttackPositions, node: usize, state: StateId) -> Result<f64, OutOfWork> {
        let (participants, Key { target, phase, .. }, mut best, mut edges) =
            (positions.participants, self.nodes[node].key, 0.0, 0);
        for &Edge { attacker, ruled_out, next } in self.next(positions, node)?.iter() {
            let state = positions.fights.defenders[target].after_healing(
                participants,
                state,
                [phase, self.nodes[next].key.phase],
            )?;
            let choices = self.options.choices(positions, [target, attacker], state)?;
            for (_, effect) in choices.iter().filter(|own| own.0 == ruled_out) {
                let chance = self.mean(positions, next, &effect.leads_to)?;
                best = if chance > best { chance } else { best };
                edges += 2 + effect.leads_to.len();
            }
            if best >= 1.0 - f64::EPSILON {
                break;
            }
        }
        participants.work.spend(WORK_PER_EDGE * edges).map(|()| best)
    }

    pub fn next(&mut self, positions: &AttackPositions, node: usize) -> Result<Rc<[Edge]>, OutOfWork> {
        if let Some(known) = &self.nodes[node].next {
            return Ok(known.clone());
        }
        let (key, phase_of) =
            (self.nodes[node].key, |attacker: usize| positions.participants.phase(positions.attackers[attacker]));
        let mut edges = Vec::new();
        for attacker in members(key.waiting & !(self.repeats & key.waiting << 1)) {
            let (phase, hex_sets) =
                (phase_of(attacker), with_attacker(key.hex_sets, self.directions[key.target][attacker]));
            let later = members(key.waiting).filter(|&other| other != attacker && phase_of(other) >= phase);
            let later = later.fold(0, |group, other| group | 1 << other);
            let (first, unit) = (edges.len(), positions.participants.unit(positions.attackers[attacker]));
            for ruled_out in (0..unit.weapons.len()).map(|weapon| positions.attacks_ruled_out(attacker, weapon)) {
                if edges[first..].iter().all(|edge: &Edge| edge.ruled_out != ruled_out) {
                    let own = if ruled_out > 0 { positions.attacks_of(attacker) } else { 0 };
                    let waiting = without_last(later, own, ruled_out);
                    let next = self.node(positions, Key { phase, waiting, hex_sets, left: key.left - 1, ..key })?;
                    edges.push(Edge { attacker, ruled_out, next });
                }
            }
        }
        Ok(self.nodes[node].next.insert(edges.into()).clone())
    }

    fn limits(&mut self, positions: &mut AttackPositions, node: usize, stage: usize) -> Result<[i64; 2], OutOfWork> {
        if let Some(&Some(known)) = self.nodes[node].limits.get(stage) {
            return Ok(known);
        }
        let Key { target, waiting, left, .. } = self.nodes[node].key;
        let options = members(waiting).map(|attacker| self.options.unit_options(positions, [target, attacker, stage]));
        let options = options.collect::<Result<Vec<_>, _>>()?;
        let mut limits = [0, 1].map(|which| {
            let mut amounts: Vec<i64> = options.iter().map(|unit_options| unit_options.limits[which]).collect();
            amounts.sort_unstable();
            amounts.iter().rev().take(left).sum()
        });
        let healings = positions.participants.phases.iter().flat_map(|phase| &phase.healings);
        limits[0] += healings
            .flat_map(|healing| [healing.healthy, healing.poisoned])
            .map(|gain| i64::from(-gain).max(0))
            .sum::<i64>();
        let known = &mut self.nodes[node].limits;
        known.resize(known.len().max(stage + 1), None);
        known[stage] = Some(limits);
        positions.participants.work.spend(3 * WORK_PER_NODE).map(|()| limits)
    }
}
