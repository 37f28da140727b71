//! The conditions that units can be in, and the chances of each. Both are numbered, so that a fight from the same
//! start is worked out only once.

use crate::Weights;
use crate::worth::Worth;
use rustc_hash::FxHashMap;
use skirmish_game::View;
use skirmish_rules::{Condition, TurnStartHealing};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FateId(u32);

/// One unit in one condition.
pub struct State {
    pub unit: usize,
    pub now: Condition,
    pub worth: f32,
    /// The fate in which it is sure to be in this state.
    pub certain: FateId,
}

/// The states that one unit may be in, each with its chance.
pub struct Fate {
    chances: Range<usize>,
    /// The mean worth.
    pub worth: f32,
    pub dies: f32,
    /// The chance that it is neither dead nor petrified.
    pub can_fight: f32,
    /// Of the states in which it can fight, the one with the median HP.
    pub typical: Option<StateId>,
}

pub struct Fates<'a> {
    weights: &'a Weights,
    worths: Vec<Worth>,
    states: Vec<State>,
    ids: FxHashMap<(usize, Condition), StateId>,
    fates: Vec<Fate>,
    chances: Vec<(StateId, f32)>,
    healed: FxHashMap<(FateId, i32, i32, bool), f32>,
}

impl<'a> Fates<'a> {
    pub fn new(view: &View, weights: &'a Weights) -> Self {
        let worths = view.units().iter().map(|unit| Worth::of(view, unit, weights)).collect();
        let (states, ids, fates, chances, healed) = Default::default();
        Self { weights, worths, states, ids, fates, chances, healed }
    }

    #[inline]
    pub fn state(&self, StateId(id): StateId) -> &State {
        &self.states[id as usize]
    }

    #[inline]
    pub fn fate(&self, FateId(id): FateId) -> &Fate {
        &self.fates[id as usize]
    }

    #[inline]
    pub fn chances(&self, fate: FateId) -> &[(StateId, f32)] {
        &self.chances[self.fate(fate).chances.clone()]
    }

    /// Roughly the bytes of memory that it takes.
    pub fn memory(&self) -> usize {
        16 * self.chances.len() + 200 * self.fates.len()
    }

    /// The number of a unit's state.
    pub fn state_of(&mut self, unit: usize, now: Condition) -> StateId {
        let now = if now.is_dead() { Condition::default() } else { now.without_history() };
        if let Some(&known) = self.ids.get(&(unit, now)) {
            return known;
        }
        let (id, certain) = (StateId(self.states.len() as u32), FateId(self.fates.len() as u32));
        self.states.push(State { unit, now, worth: self.worths[unit].at(now, self.weights), certain });
        self.ids.insert((unit, now), id);
        self.add(&mut vec![(id, 1.0)]);
        id
    }

    /// The state of the same unit in another condition.
    pub fn changed(&mut self, state: StateId, change: impl FnOnce(Condition) -> Condition) -> StateId {
        let &State { unit, now, .. } = self.state(state);
        if now.is_dead() { state } else { self.state_of(unit, change(now)) }
    }

    /// Makes a fate of a list in which a state may come more than once, and empties the list.
    pub fn add(&mut self, chances: &mut Vec<(StateId, f32)>) -> FateId {
        chances.sort_unstable_by_key(|&(id, _)| (self.state(id).now.hp, id.0));
        chances.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 += next.1).is_some());
        let (mut worth, mut dies, mut can_fight) = (0.0, 0.0, 0.0);
        for &(id, chance) in &*chances {
            let state = self.state(id);
            worth += chance * state.worth;
            dies += if state.now.is_dead() { chance } else { 0.0 };
            can_fight += if state.now.can_fight() { chance } else { 0.0 };
        }
        let mut below = 0.0;
        let typical = chances.iter().filter(|&&(id, _)| self.state(id).now.can_fight()).find(|&&(_, chance)| {
            below += chance;
            below >= can_fight / 2.0
        });
        let (typical, start) = (typical.map(|&(id, _)| id), self.chances.len());
        self.chances.append(chances);
        self.fates.push(Fate { chances: start..self.chances.len(), worth, dies, can_fight, typical });
        FateId(self.fates.len() as u32 - 1)
    }

    /// The worth that a unit gains by the healing at the start of its turn.
    pub fn gain_by(&mut self, healing: TurnStartHealing, fate: FateId) -> f32 {
        let key = (fate, healing.healthy, healing.poisoned, healing.cures);
        if let Some(&known) = self.healed.get(&key) {
            return known;
        }
        let gain = |&(id, chance): &(StateId, f32)| {
            let State { unit, now, worth, .. } = *self.state(id);
            if now.can_fight() {
                chance * (self.worths[unit].at(healing.apply(now), self.weights) - worth)
            } else {
                0.0
            }
        };
        let gain = self.chances(fate).iter().map(gain).sum();
        self.healed.insert(key, gain);
        gain
    }
}
