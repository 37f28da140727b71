use crate::filter::{Unsupported, unsupported};
use crate::map::Map;
use crate::power::Tunnel;
use crate::schedule::Schedule;
use crate::side::Sight;
use crate::{Catalog, Hex, Notes, Side};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::rc::Rc;

/// In steps of some tens of nanoseconds. An ordinary save takes a hundredth of it.
const WORK_LIMIT: usize = 30_000_000;

/// What is left of the work that one question may take.
#[derive(Clone, Debug)]
pub(crate) struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Self(Cell::new(WORK_LIMIT))
    }
}

impl Budget {
    #[inline]
    pub fn spend(&self, work: usize) -> bool {
        self.0.set(self.0.get().saturating_sub(work));
        self.0.get() > 0
    }

    pub fn spent(&self) -> usize {
        WORK_LIMIT - self.0.get()
    }

    pub fn renew(&self) {
        self.0.set(WORK_LIMIT);
    }
}

/// All of a position but its units. A copy shares what no move can change.
#[derive(Clone, Debug)]
pub(crate) struct World {
    pub catalog: Rc<Catalog>,
    pub map: Rc<Map>,
    pub schedule: Schedule,
    pub sides: Rc<[Side]>,
    /// The number of the side to move.
    pub playing: usize,
    /// The number of the side whose view this is.
    pub viewer: usize,
    pub sight: Rc<Sight>,
    pub villages: Rc<FxHashMap<Hex, usize>>,
    pub tunnels: Rc<[Tunnel]>,
    pub turn: i32,
    /// No turn after this one is played.
    pub last_turn: Option<i32>,
    /// The scenario has been won or lost.
    pub is_over: bool,
    pub xp_percent: i32,
    /// The notes that concern all units alike.
    pub notes: Rc<Notes>,
    pub budget: Budget,
}

impl World {
    pub fn is_last_turn(&self) -> bool {
        self.last_turn.is_some_and(|last| self.turn >= last)
    }

    pub fn owner(&self, village: Hex) -> Option<usize> {
        self.villages.get(&village).copied()
    }

    #[inline]
    pub fn are_enemies(&self, one: usize, other: usize) -> bool {
        self.sides.get(one.wrapping_sub(1)).is_some_and(|side| side.is_enemy_of(other))
    }

    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), Unsupported> {
        if self.budget.spend(work) { Ok(()) } else { unsupported("…") }
    }
}
