//! Numbers states in the order in which they are found. It is smaller and faster than a general hash set.

use crate::duel::State;

const FREE: u32 = u32::MAX;
const FEWEST_SLOTS: usize = 64;

#[derive(Default)]
pub struct Numbering {
    pub states: Vec<State>,
    /// Open addressing, at most half full, with a length that is a power of two.
    slots: Vec<u32>,
}

impl Numbering {
    pub fn clear(&mut self) {
        self.states.clear();
        self.states.reserve(FEWEST_SLOTS / 2);
        self.rebuild(FEWEST_SLOTS);
    }

    fn rebuild(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, FREE);
        for number in 0..self.states.len() {
            let slot = self.slot(self.states[number]);
            self.slots[slot] = number as u32;
        }
    }

    /// Where the state is, or would go.
    #[inline]
    fn slot(&self, state: State) -> usize {
        let half = |side: usize| u32::from(state.hp[side]) << 1 | u32::from(state.was_hit[side]);
        let mut slot =
            ((half(0) << 16 | half(1)).wrapping_mul(0x9e37_79b9) >> (32 - self.slots.len().ilog2())) as usize;
        while self.states.get(self.slots[slot] as usize).is_some_and(|&other| other != state) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline]
    pub fn number(&mut self, state: State) -> usize {
        if 2 * self.states.len() >= self.slots.len() {
            self.rebuild(4 * self.slots.len());
        }
        let slot = self.slot(state);
        if self.slots[slot] == FREE {
            self.slots[slot] = self.states.len() as u32;
            self.states.push(state);
        }
        self.slots[slot] as usize
    }
}
