//! Tries every line that the bound cannot rule out, the most promising first.

use crate::bound::{Bound, waiting};
use crate::continuations::Prospects;
use crate::escort::{Escorts, escorted};
use crate::fingerprint::{mix, projection, rounded, weight};
use crate::fixed_order::FixedOrderBound;
use crate::line::{Line, TIE, moved_to, total};
use crate::moves::{FEW_WAYS, MANY_WAYS, Moves};
use crate::participants::Participants;
use crate::replay::are_ways_open;
use crate::target::OUT_OF_PLAY;
use crate::work::{MILLISECOND, OutOfWork};
use rustc_hash::FxHashSet;

/// The most fingerprints that are remembered, which limits the memory.
const MAX_SEEN: usize = 2_000_000;
/// The work that the greedy search may do, besides the effort.
const WORK_FOR_FIRST_LINE: u64 = 20 * MILLISECOND;

pub struct Search<'a> {
    pub participants: &'a Participants<'a>,
    pub moves: Moves<'a>,
    pub best: Line,
    value: f64,
    /// The highest bound of any line that was skipped without being ruled out. The search is exact only if the best
    /// line reaches it.
    best_skipped: f64,
    most_attackers: usize,
    bound: Bound,
    fixed_order: FixedOrderBound,
    escorts: Escorts,
    seen: FxHashSet<u64>,
}

impl<'a> Search<'a> {
    pub fn new(mut moves: Moves<'a>) -> Result<Self, OutOfWork> {
        let (best, mut bound) = (Line::start(&moves.positions), Bound::new(&moves.positions, 0));
        bound.drop_idle_xp(&mut moves.positions)?;
        let (participants, fixed_order) = (moves.positions.participants, FixedOrderBound::new(&moves.positions));
        Ok(Self {
            participants,
            moves,
            best,
            value: 0.0,
            best_skipped: 0.0,
            most_attackers: 0,
            bound,
            fixed_order,
            escorts: Escorts::default(),
            seen: FxHashSet::default(),
        })
    }

    /// Searches anew, with the bounds that are known. Returns whether it is proven that no line beats `best`.
    pub fn run(&mut self, most_attackers: usize, effort: u64) -> bool {
        (self.best, self.value, self.most_attackers) = (Line::start(&self.moves.positions), 0.0, most_attackers);
        self.best_skipped = 0.0;
        self.seen.clear();
        self.participants.work.allow(effort + WORK_FOR_FIRST_LINE);
        // Running out of work is no error: the best line so far stands.
        let _ = self.search_greedily();
        self.participants.work.allow(effort);
        self.search_all().unwrap_or(false)
    }

    fn to_beat(&self) -> f64 {
        self.value * (1.0 + TIE)
    }

    fn offer(&mut self, line: &Line) -> Result<(), OutOfWork> {
        let value = line.value(self.participants);
        let is_shorter = value >= self.value && line.actions.len() < self.best.actions.len();
        if (value > self.to_beat() || is_shorter) && are_ways_open(self.participants, &line.actions)? {
            (self.best, self.value) = (line.clone(), value);
        } else if value > self.to_beat() && self.has_lenders() && !self.is_impossible(line)? {
            match escorted(&mut self.moves, line)? {
                Some(found) => (self.value, self.best) = (found.value(self.participants), found),
                None => self.best_skipped = self.best_skipped.max(value),
            }
        }
        Ok(())
    }

    /// Whether it is proven that no moves of the lenders let a line be played.
    fn is_impossible(&mut self, line: &Line) -> Result<bool, OutOfWork> {
        let is_blocked = self.has_lenders() && !are_ways_open(self.participants, &line.actions)?;
        Ok(is_blocked && self.escorts.is_impossible(&self.moves, &line.actions)?)
    }

    fn has_lenders(&self) -> bool {
        !self.participants.lenders.units.is_empty()
    }

    /// Builds one line by always taking the attack that does most harm. This gives a fair plan even if the full search
    /// runs out of work.
    fn search_greedily(&mut self) -> Result<(), OutOfWork> {
        let (participants, mut line) = (self.participants, Line::start(&self.moves.positions));
        let finisher = self.moves.positions.attackers.iter().position(|&unit| Some(unit) == participants.finisher);
        let is_ordered = std::mem::replace(&mut self.moves.is_ordered, false);
        let mut go_on = || {
            while line.attacks() < self.most_attackers {
                let mut ranked = Vec::new();
                for next in self.moves.after(&line, FEW_WAYS, None)?.0 {
                    if self.has_lenders() && !are_ways_open(participants, &next.actions)? {
                        continue;
                    }
                    self.offer(&next)?;
                    let waiting = waiting(&self.moves.positions, &next, false);
                    let others = waiting.iter().fold(0, |all, group| all | group).count_ones();
                    if finisher.is_none_or(|finisher| waiting[0] & 1 << finisher != 0) {
                        let economy = f64::from(others) - next.actions.len() as f64;
                        ranked.push((self.harm(&next) + 0.01 * economy, next));
                    }
                }
                ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
                let mut open = ranked
                    .into_iter()
                    .filter(|(_, next)| matches!(are_ways_open(participants, &next.actions), Ok(true)));
                let Some((_, next)) = open.next() else { break };
                line = next;
            }
            Ok(())
        };
        let result = go_on();
        self.moves.is_ordered = is_ordered;
        result
    }

    /// Scores a line by the share of their HP that the targets lose, plus their chances of dying.
    fn harm(&self, line: &Line) -> f64 {
        let mut harm = line.expected_kills();
        for branch in line.branches.iter() {
            for (target, defender) in self.moves.positions.fights.defenders.iter().enumerate() {
                let full = f64::from(defender.states[OUT_OF_PLAY + 1].hp);
                let left =
                    |state: usize| if state == OUT_OF_PLAY { 2.0 } else { f64::from(defender.states[state].hp) / full };
                let distribution = &branch.distributions[target];
                let left: f64 = distribution.iter().map(|&(state, chance)| chance * left(state)).sum();
                harm += branch.weight(target) * (total(distribution) - left);
            }
        }
        harm
    }

    /// Searches every line that could beat `best`, and returns whether it is proven that none is left.
    fn search_all(&mut self) -> Result<bool, OutOfWork> {
        let start = Line::start(&self.moves.positions);
        if self.bound(&start)? > self.to_beat() {
            self.descend(&start)?;
        }
        Ok(self.best_skipped <= self.to_beat() && !self.may_gain_by_moving_on()?)
    }

    /// Whether a plan could beat the best if units moved on after attacking. That only frees their hexes, since the
    /// bounds already let every unit help from any hex.
    fn may_gain_by_moving_on(&mut self) -> Result<bool, OutOfWork> {
        let (to_beat, positions) = (self.to_beat(), &mut self.moves.positions);
        if positions.moving_on == 0 || self.participants.targets.len() > 1 {
            return Ok(positions.moving_on != 0);
        }
        let (start, mut bound) = (Line::start(positions), Bound::new(positions, positions.moving_on));
        let attackers = (waiting(positions, &start, false)[0], self.most_attackers);
        FixedOrderBound::new(positions).may_beat((&mut bound, positions), &start, attackers, to_beat)
    }

    fn bound(&mut self, line: &Line) -> Result<f64, OutOfWork> {
        let waiting = waiting(&self.moves.positions, line, self.moves.is_ordered);
        self.bound.of(&mut self.moves.positions, line, waiting, self.most_attackers - line.attacks())
    }

    /// Which attacks may bring a line up to the best so far. This is known only against a single target.
    fn prospects(&mut self, line: &Line) -> Result<Option<Prospects>, OutOfWork> {
        if self.participants.targets.len() > 1 {
            return Ok(None);
        }
        let (waiting, positions) = (waiting(&self.moves.positions, line, false)[0], &mut self.moves.positions);
        let node = self.bound.node_after(positions, line, 0, waiting, self.most_attackers - line.attacks())?;
        let needed = self.value * (1.0 - TIE);
        self.fixed_order.continuations.prospects((&mut self.bound, positions), line, node, needed).map(Some)
    }

    fn descend(&mut self, line: &Line) -> Result<(), OutOfWork> {
        if line.attacks() == self.most_attackers {
            return Ok(());
        }
        let (participants, mut ranked) = (self.participants, Vec::new());
        let prospects = self.prospects(line)?;
        let (lines, are_all) = self.moves.after(line, MANY_WAYS, prospects.as_ref())?;
        if !are_all {
            self.best_skipped = self.best_skipped.max(self.bound(line)?);
        }
        for next in lines {
            if !self.escorts.may_be_played(&self.moves, &next.actions) {
                continue;
            }
            self.offer(&next)?;
            let bound = self.bound(&next)?;
            if bound > self.to_beat() {
                // Among lines with equal bounds, the shorter one comes first, and then the one that is nearer to a
                // kill.
                let rank =
                    [(bound * 1e12).round(), -(next.actions.len() as f64), next.value(participants), -next.deaths];
                ranked.push((rank, bound, next));
            }
        }
        ranked.sort_by(|one, other| other.0.partial_cmp(&one.0).unwrap_or(std::cmp::Ordering::Equal));
        for (_, bound, next) in ranked {
            if bound > self.to_beat() && self.is_worth_entering(&next, bound)? {
                self.descend(&next)?;
            }
        }
        Ok(())
    }

    fn is_worth_entering(&mut self, line: &Line, bound: f64) -> Result<bool, OutOfWork> {
        let (participants, fingerprint) = (self.participants, self.fingerprint(line));
        participants.work.spend(500)?;
        if self.seen.contains(&fingerprint) || self.is_impossible(line)? {
            return Ok(false);
        } else if !self.has_lenders() && !are_ways_open(participants, &line.actions)? {
            // Other moves, which the search does not try, might open the way.
            self.best_skipped = self.best_skipped.max(bound);
            return Ok(false);
        } else if self.seen.len() < MAX_SEEN {
            self.seen.insert(fingerprint);
        }
        let waiting = waiting(&self.moves.positions, line, self.moves.is_ordered);
        let (left, to_beat, positions) =
            (self.most_attackers - line.attacks(), self.to_beat(), &mut self.moves.positions);
        match participants.targets.len() {
            1 => self.fixed_order.may_beat((&mut self.bound, positions), line, (waiting[0], left), to_beat),
            _ => self.bound.survives_sharing(positions, line, waiting, (left, to_beat)),
        }
    }

    /// A hash of all that a line's continuations depend on: the hexes taken, the units that still matter, and the
    /// targets' chances. Most orders of the same attacks share it, so only one of them is searched further.
    fn fingerprint(&self, line: &Line) -> u64 {
        let (participants, is_influential) =
            (self.participants, |unit, hex| self.moves.is_influential(unit, hex, line.attacked));
        let mut layout = 0_u64;
        for (place, action) in line.actions.iter().enumerate() {
            if line.actions[place + 1..].iter().all(|later| later.unit != action.unit) {
                let (unit, hex) = (action.unit as u64, (action.via.x << 16 | action.via.y) as u64);
                let is_named = action.attack.is_none()
                    || is_influential(action.unit, action.via)
                    || participants.may_depend_on_lenders(action.unit, action.via);
                let mark = if is_named { mix(&[1, unit, hex]) } else { mix(&[2, hex]) };
                layout = layout.wrapping_add(mark);
            }
        }
        let mut sum = 0.0;
        for branch in line.branches.iter() {
            let hex = |unit| moved_to(&line.actions, unit).unwrap_or(participants.start_hex(unit));
            let fates = branch
                .fates
                .iter()
                .filter(|&&(unit, fate)| is_influential(unit, hex(unit)) && branch.fate(unit) == fate);
            let mut term: f64 = fates.map(|&(unit, fate)| weight(&[3, unit as u64, fate.number()])).product();
            for (target, distribution) in branch.distributions.iter().enumerate() {
                term *= projection(distribution, target);
            }
            sum += term;
        }
        let target = if self.moves.is_ordered { line.target } else { 0 };
        mix(&[layout, line.attacked, line.phase as u64, target as u64, rounded(sum)])
    }
}
