//! Finds the moves that get a line's units to hexes for which they need lenders.
//!
//! The search lets a unit go wherever any lender could help it to, so it misses no plan. A line is then given the moves
//! that it lacks, or is shown to be impossible. If neither works for a line that beats the best, the search is not
//! exact.

use crate::lenders::Places;
use crate::line::{Action, Line, TIE, moved_to};
use crate::moves::Moves;
use crate::participants::Participants;
use crate::work::OutOfWork;
use rustc_hash::FxHashMap;
use skirmish_game::Hex;

/// The most moves of lenders that are tried for one line.
const MAX_TRIES: usize = 500;
/// The most orders of moves that are played for one line.
const MAX_ORDERS: usize = 8;
/// The most units in a chain in which each makes way for the one before.
const MAX_CHAIN: usize = 6;
const WORK_PER_HEX: usize = 60;

/// What is known of whether some units can all get to their hexes.
#[derive(Default)]
pub struct Escorts {
    /// The answers of the quick test, by the settled units that lend or need a lender.
    may_arrive: FxHashMap<Places, bool>,
    /// Whether it is proven that they cannot, by all the settled units.
    is_impossible: FxHashMap<Places, bool>,
}

/// Each unit whose hex matters to a line, with that hex, sorted. One that only makes way might as well go elsewhere.
fn settled(moves: &Moves, actions: &[Action]) -> Places {
    let mut settled: Places = actions.iter().map(|action| (action.unit, action.via)).collect();
    settled.retain(|&(unit, hex)| moves.exits.spare(unit) != Some(hex));
    settled.sort_unstable();
    settled.dedup();
    settled
}

impl Escorts {
    /// A quick test that fails only if neither these actions nor any longer list of them can be played.
    pub fn may_be_played(&mut self, moves: &Moves, actions: &[Action]) -> bool {
        let participants = moves.positions.participants;
        actions.iter().all(|action| !participants.needs_lender(action.unit, action.via)) || {
            let mut key = settled(moves, actions);
            key.retain(|&(unit, hex)| participants.is_lender(unit) || participants.needs_lender(unit, hex));
            let test = |key: &Places| Escort::new(participants, key.clone(), actions).may_finish(&[]);
            *self.may_arrive.entry(key).or_insert_with_key(test)
        }
    }

    /// Whether it is proven that neither these actions nor any longer list of them can be played.
    pub fn is_impossible(&mut self, moves: &Moves, actions: &[Action]) -> Result<bool, OutOfWork> {
        let (participants, key) = (moves.positions.participants, settled(moves, actions));
        if let Some(&known) = self.is_impossible.get(&key) {
            return Ok(known);
        }
        let mut escort = Escort::new(participants, key.clone(), actions);
        escort.find(&[], 1)?;
        Ok(*self.is_impossible.entry(key).or_insert(escort.orders.is_empty() && !escort.is_unsure))
    }
}

/// A line that can be played, and that has this one's attacks and at least its value.
pub fn escorted(moves: &mut Moves, line: &Line) -> Result<Option<Line>, OutOfWork> {
    let (participants, actions) = (moves.positions.participants, &line.actions);
    // The new moves come as late as they can, since a unit that leaves early may be missed in an earlier fight.
    for kept in (0..=participants.open_moves(actions)).rev() {
        let mut escort = Escort::new(participants, settled(moves, actions), actions);
        escort.find(&actions[..kept], MAX_ORDERS)?;
        for mut order in escort.orders {
            let is_left = |action: &&Action| action.attack.is_some() || moved_to(&order, action.unit).is_none();
            order.extend(Vec::from_iter(actions[kept..].iter().filter(is_left)));
            if participants.open_moves(&order) == order.len()
                && let Some(played) = moves.play(&order)?
                && played.value(participants) >= line.value(participants) * (1.0 - TIE / 10.0)
            {
                return Ok(Some(played));
            }
        }
    }
    Ok(None)
}

/// The search for an order of moves in which each unit that needs a lender gets to its hex.
///
/// Only a lender's move can close a way, so every other such move is made as soon as it can be. That leaves the choice
/// of which lender moves next, and where to.
struct Escort<'a> {
    participants: &'a Participants<'a>,
    settled: Places,
    /// Those of the settled units that need a lender.
    helped: Places,
    /// The line's own actions, whose hexes a unit that makes way must leave free.
    actions: &'a [Action],
    orders: Vec<Vec<Action>>,
    /// Whether some orders were left untried, so that finding none proves nothing.
    is_unsure: bool,
    /// Whether a unit that only makes way needs a lender for that. It is then not known which hexes are worth opening.
    tries_every_hex: bool,
    tries: usize,
}

impl<'a> Escort<'a> {
    fn new(participants: &'a Participants<'a>, settled: Places, actions: &'a [Action]) -> Self {
        let helped = settled.iter().copied().filter(|&(unit, hex)| participants.needs_lender(unit, hex)).collect();
        Self {
            participants,
            settled,
            helped,
            actions,
            orders: Vec::new(),
            is_unsure: false,
            tries_every_hex: false,
            tries: 0,
        }
    }

    fn end_of(&self, unit: usize) -> Option<Hex> {
        self.settled.iter().find(|own| own.0 == unit).map(|own| own.1)
    }

    fn waiting(&self, made: &[Action]) -> Places {
        self.helped.iter().copied().filter(|own| moved_to(made, own.0).is_none()).collect()
    }

    /// Whether each waiting unit gets to its hex if every lender that has yet to move stands at once on its first hex
    /// and on all that it may end on.
    fn may_finish(&self, made: &[Action]) -> bool {
        let may_stand = |&(lender, hex): &(usize, Hex)| match moved_to(made, lender) {
            Some(end) => hex == end,
            None => hex == self.participants.start_hex(lender) || self.end_of(lender).is_none_or(|end| end == hex),
        };
        let places: Places = self.participants.lenders_places().iter().copied().filter(may_stand).collect();
        self.waiting(made).into_iter().all(|goal| self.participants.gets_to(goal, &places))
    }

    /// Adds a move to `made`, after those that clear its hex. It moves no lender but the one that it is asked to, and
    /// changes nothing if it fails.
    fn send(&mut self, made: &mut Vec<Action>, (unit, via): (usize, Hex), chain: &mut Vec<usize>) -> bool {
        let participants = self.participants;
        let _ = participants.work.spend(WORK_PER_HEX);
        if made.iter().any(|action| action.via == via) || !participants.is_open_after(made, (unit, via)) {
            return false;
        }
        let occupant = participants.board(unit).index_at(via).filter(|&other| moved_to(made, other).is_none());
        if let Some(other) = occupant.filter(|&other| other != unit) {
            if participants.is_lender(other) || chain.contains(&other) {
                return false;
            }
            chain.push(unit);
            let has_left = match self.end_of(other) {
                Some(end) => end != via && self.send(made, (other, end), chain),
                None => self.make_way(made, other, chain),
            };
            chain.pop();
            if !has_left {
                return false;
            }
        }
        made.push(Action { unit, via, attack: None });
        true
    }

    /// The hexes that a unit that is not settled might go to, with the free ones first.
    fn exits(&self, unit: usize) -> Vec<Hex> {
        let (board, start) = (self.participants.board(unit), self.participants.start_hex(unit));
        let mut hexes = self.participants.stops(unit).to_vec();
        hexes.retain(|&hex| hex != start && self.settled.iter().all(|own| own.1 != hex));
        let is_wanted = |hex| self.actions.iter().any(|action| action.via == hex && action.unit != unit);
        hexes.sort_by_key(|&hex| (board.index_at(hex).is_some() || is_wanted(hex), hex.distance(start)));
        hexes
    }

    /// Moves a unit that is not settled to any other hex.
    fn make_way(&mut self, made: &mut Vec<Action>, unit: usize, chain: &mut Vec<usize>) -> bool {
        self.tries += 1;
        if chain.len() > MAX_CHAIN || self.tries > MAX_TRIES {
            self.is_unsure = true;
            return false;
        }
        let exits = self.exits(unit);
        let has_left = exits.iter().any(|&hex| {
            self.doubt_if_taken(made, hex);
            self.send(made, (unit, hex), chain)
        });
        self.tries_every_hex |= !has_left && exits.iter().any(|&hex| self.participants.needs_lender(unit, hex));
        has_left
    }

    /// A hex that no settled unit needs is taken only by a unit that could perhaps have gone elsewhere.
    fn doubt_if_taken(&mut self, made: &[Action], hex: Hex) {
        self.is_unsure |= made.iter().any(|action| action.via == hex);
    }

    /// The hexes on which a waiting unit may need skirmisher, and those on which a lender may need it to come to help.
    /// Each lies beside an enemy, and near enough to the way that the unit has the moves to pass it.
    fn hexes_to_open(&self, made: &[Action]) -> Vec<Hex> {
        let participants = self.participants;
        let (mut goals, mut hexes, mut next) = (self.waiting(made), Vec::new(), 0);
        while let Some(&(unit, goal)) = goals.get(next) {
            let (board, mover) = (participants.board(unit), participants.unit(unit));
            let is_held = |hex: Hex| {
                let mut beside = hex.neighbours().into_iter().filter_map(|hex| board.index_at(hex));
                beside.any(|other| board.are_enemies(mover.side, board.units()[other].side))
            };
            let passed = participants.passed_with(unit, participants.lenders_places());
            let _ = participants.work.spend(WORK_PER_HEX * passed.len());
            for &hex in passed.iter().filter(|&&hex| hex != mover.hex && hex != goal) {
                let is_near = mover.hex.distance(hex) + hex.distance(goal) <= mover.moves_left;
                if is_near && !hexes.contains(&hex) && is_held(hex) {
                    hexes.push(hex);
                    let is_new_goal = |place @ &(lender, own): &(usize, Hex)| {
                        own.distance(hex) == 1
                            && self.end_of(lender).is_none()
                            && moved_to(made, lender).is_none()
                            && participants.needs_lender(lender, own)
                            && !goals.contains(place)
                    };
                    goals.extend(Places::from_iter(participants.lenders_places().iter().copied().filter(is_new_goal)));
                }
            }
            next += 1;
        }
        hexes
    }

    /// Each way for a lender to move now that is worth trying, as `made` with the new moves.
    fn moves_of(&mut self, made: &[Action], lender: usize, to_open: &[Hex]) -> Vec<Vec<Action>> {
        let (mut found, mut opened) = (Vec::new(), Vec::<Vec<Hex>>::new());
        let opens = |hex: Hex| Vec::from_iter(to_open.iter().copied().filter(|own| own.distance(hex) == 1));
        let mut hexes = self.end_of(lender).map_or_else(|| self.exits(lender), |end| vec![end]);
        hexes.retain(|&hex| hex != self.participants.start_hex(lender));
        hexes.sort_by_cached_key(|&hex| std::cmp::Reverse(opens(hex).len()));
        let _ = self.participants.work.spend(3 * WORK_PER_HEX * hexes.len());
        for &hex in &hexes {
            // A hex is no better than one from which the lender opens all that it would open from there.
            let (own, mut longer) = (opens(hex), made.to_vec());
            if self.tries_every_hex || !opened.iter().any(|other| own.iter().all(|hex| other.contains(hex))) {
                self.doubt_if_taken(made, hex);
                if self.send(&mut longer, (lender, hex), &mut Vec::new()) {
                    opened.push(own);
                    found.push(longer);
                }
            }
        }
        let needs_help = || hexes.iter().any(|&hex| self.participants.needs_lender(lender, hex));
        self.tries_every_hex |= found.is_empty() && self.end_of(lender).is_none() && needs_help();
        found
    }

    /// Looks for ways to go on from some actions, until it has `wanted` orders.
    fn find(&mut self, made: &[Action], wanted: usize) -> Result<(), OutOfWork> {
        self.search(made.to_vec(), wanted)?;
        // The first search may have passed over some hexes before it turned out that all are needed.
        if self.tries_every_hex && self.orders.is_empty() { self.search(made.to_vec(), wanted) } else { Ok(()) }
    }

    fn search(&mut self, mut made: Vec<Action>, wanted: usize) -> Result<(), OutOfWork> {
        let participants = self.participants;
        participants.work.spend(10 * WORK_PER_HEX)?;
        let others = |escort: &Self, made: &[Action]| {
            Places::from_iter(escort.waiting(made).into_iter().filter(|own| !participants.is_lender(own.0)))
        };
        while others(self, &made).into_iter().any(|goal| self.send(&mut made, goal, &mut Vec::new())) {}
        if self.waiting(&made).is_empty() {
            self.orders.push(made);
            return Ok(());
        } else if !self.may_finish(&made) {
            return Ok(());
        }
        let to_open = self.hexes_to_open(&made);
        for &lender in participants.lenders.units.iter().filter(|&&lender| moved_to(&made, lender).is_none()) {
            for longer in self.moves_of(&made, lender, &to_open) {
                self.tries += 1;
                self.is_unsure |= self.tries > MAX_TRIES;
                if self.orders.len() >= wanted || self.tries > MAX_TRIES {
                    return Ok(());
                }
                self.search(longer, wanted)?;
            }
        }
        Ok(())
    }
}
