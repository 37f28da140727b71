//! How a unit gets to a hex on which another of the plan's units stands.

use crate::line::{Action, moved_to};
use crate::participants::Participants;
use crate::positions::AttackPositions;
use crate::work::OutOfWork;
use rustc_hash::{FxHashMap, FxHashSet};
use skirmish_game::Hex;

/// The most units in a chain in which each waits for the next to make way.
const MAX_CHAIN: usize = 16;
const TRIES_PER_WAY: usize = 8;
const WORK_PER_WAY: usize = 100;

/// The ways found to prepare one attack, each a list of actions, up to a limit.
pub struct Ways {
    pub found: Vec<Vec<Action>>,
    /// Whether a limit was reached, so that there may be more ways.
    pub is_cut: bool,
    most: usize,
    tries: usize,
}

impl Ways {
    pub fn new(most: usize) -> Self {
        Self { found: Vec::new(), is_cut: false, most, tries: 0 }
    }
}

pub struct Exits {
    /// For each unit that stands on a hex that the plan may need, the hexes that it could usefully leave for.
    exits: FxHashMap<usize, Vec<Hex>>,
    /// The one among them that stands for all the hexes that nobody needs, where there is such a hex.
    spares: FxHashMap<usize, Hex>,
}

impl Exits {
    /// Finds the exits. Hexes that no attack or helper needs are all alike, so each unit gets just one of them. If none
    /// is left for a unit, all the hexes that it can reach count as needed, and the search starts again.
    pub fn new(positions: &AttackPositions) -> Result<Self, OutOfWork> {
        let participants = positions.participants;
        let uses: FxHashSet<_> = positions
            .all
            .iter()
            .map(|position| (position.unit, position.via))
            .chain(positions.influenced.keys().copied())
            .collect();
        let mut wanted: FxHashSet<Hex> = uses.iter().map(|&(_, hex)| hex).collect();
        loop {
            let (mut exits, mut spares, mut crowded) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
            for unit in participants.actors().filter(|&unit| wanted.contains(&participants.start_hex(unit))) {
                participants.work.spend(WORK_PER_WAY * participants.stops(unit).len())?;
                let (board, map_unit) = (participants.board(unit), participants.unit(unit));
                let others = || participants.stops(unit).iter().copied().filter(|&hex| hex != map_unit.hex);
                let is_open = |hex: &Hex| board.is_free(*hex) && board.reach(unit).hexes.binary_search(hex).is_ok();
                let spare = (others()
                    .filter(|hex| !wanted.contains(hex) && spares.values().all(|given| given != hex))
                    .filter(is_open))
                .min_by_key(|&hex| (hex.distance(map_unit.hex), std::cmp::Reverse(board.defense(map_unit, hex))));
                spares.extend(spare.map(|hex| (unit, hex)));
                crowded.extend(others().filter(|hex| spare.is_none() && !wanted.contains(hex)));
                let useful = others().filter(|&hex| spare.is_none() || uses.contains(&(unit, hex)));
                let mut own: Vec<Hex> = useful.chain(spare).collect();
                own.sort_by_key(|&hex| board.index_at(hex).is_some());
                exits.insert(unit, own);
            }
            if crowded.is_empty() {
                return Ok(Self { exits, spares });
            }
            wanted.extend(crowded);
        }
    }

    pub fn of(&self, unit: usize) -> &[Hex] {
        self.exits.get(&unit).map_or(&[], Vec::as_slice)
    }

    pub fn spare(&self, unit: usize) -> Option<Hex> {
        self.spares.get(&unit).copied()
    }

    /// Adds to `ways` each way to continue `actions` that ends with this unit moving to `via`. The unit must not have
    /// acted.
    pub fn find(
        &self,
        participants: &Participants,
        actions: &[Action],
        (unit, via): (usize, Hex),
        ways: &mut Ways,
    ) -> Result<(), OutOfWork> {
        self.clear(participants, actions, &mut vec![Action { unit, via, attack: None }], ways)
    }

    /// Frees the hex of the last move in `chain`. Each move of the chain can be made only after the one that follows
    /// it.
    fn clear(
        &self,
        participants: &Participants,
        actions: &[Action],
        chain: &mut Vec<Action>,
        ways: &mut Ways,
    ) -> Result<(), OutOfWork> {
        participants.work.spend(WORK_PER_WAY)?;
        let Action { unit, via, .. } = chain[chain.len() - 1];
        if ways.is_cut || actions.iter().any(|action| action.via == via) {
            return Ok(());
        }
        ways.tries += 1;
        ways.is_cut = ways.found.len() >= ways.most || ways.tries > TRIES_PER_WAY * ways.most;
        let is_there = |&other: &usize| other != unit && moved_to(actions, other).is_none();
        match participants.board(unit).index_at(via).filter(is_there) {
            _ if ways.is_cut => {}
            None => ways.found.push(actions.iter().chain(chain.iter().rev()).copied().collect()),
            Some(other)
                if chain.iter().any(|action| action.unit == other)
                    || participants.phase(other) > participants.phase(unit) => {}
            Some(other) => {
                for &via in self.of(other) {
                    if chain.iter().all(|action| action.via != via) {
                        chain.push(Action { unit: other, via, attack: None });
                        ways.is_cut |= chain.len() > MAX_CHAIN;
                        self.clear(participants, actions, chain, ways)?;
                        chain.pop();
                    }
                }
            }
        }
        Ok(())
    }
}
