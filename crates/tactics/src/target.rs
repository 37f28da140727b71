//! Numbers the states that a target can pass through during a plan.

use crate::line::Distribution;
use crate::participants::{Participants, Phase, is_same_stage};
use crate::work::OutOfWork;
use rustc_hash::FxHashMap;
use skirmish_game::MapUnit;
use skirmish_rules::{Condition, Reward, UnitRef, fight_xp};
use std::rc::Rc;

pub type StateId = usize;

pub const DEAD: StateId = 0;
/// The state of a target that can no longer count as killed. It is petrified, or another unit than the chosen finisher
/// has killed it.
pub const OUT_OF_PLAY: StateId = 1;

pub const WORK_PER_ADVANCEMENT: usize = 40_000;
const MAX_STATES: usize = 50_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// An index of [`TargetStates::stages`].
    pub stage: usize,
    pub hp: u32,
    pub xp: u32,
    pub slowed: bool,
    pub poisoned: bool,
}

/// One target, with every state and stage that the search has met it in.
pub struct TargetStates {
    pub unit: usize,
    /// The chance of each state that it may start in.
    pub start: Distribution,
    /// Whether it could earn enough XP to advance. If not, its states leave the XP out.
    pub counts_xp: bool,
    /// Its stages: the unit as it starts, and then each form that feeding and advancing can give it.
    pub stages: Vec<Rc<MapUnit>>,
    pub states: Vec<State>,
    numbers: FxHashMap<State, StateId>,
    /// The stage that it reaches and what it gains, by its old stage, its XP after the fight and whether it fed.
    advancements: FxHashMap<(usize, u32, bool), (usize, Reward)>,
}

/// Whether a unit has two weapons of one range to answer with. Poison and the prospect of advancing can change a fight
/// only through that choice.
pub fn chooses_reply(map_unit: &MapUnit) -> bool {
    let weapons = || map_unit.weapons.iter().filter(|weapon| !weapon.never_answers);
    weapons().enumerate().any(|(index, weapon)| weapons().take(index).any(|other| other.range == weapon.range))
}

impl TargetStates {
    pub fn new(participants: &Participants, unit: usize) -> Self {
        let map_unit = participants.unit(unit);
        let Condition { hp, xp, slowed, poisoned, .. } = map_unit.now;
        let hps = if participants.start_hps.is_empty() { &[(hp, 1.0)] } else { &participants.start_hps[..] };
        let starts = hps.iter().map(|&(hp, _)| State { stage: 0, hp, xp, slowed, poisoned });
        let chances = (OUT_OF_PLAY + 1..).zip(hps.iter().map(|&(_, chance)| chance));
        Self {
            unit,
            start: if map_unit.now.petrified { [(OUT_OF_PLAY, 1.0)].into() } else { chances.collect() },
            counts_xp: true,
            stages: vec![map_unit.clone().into()],
            states: [State::default(); 2].into_iter().chain(starts.clone()).collect(),
            numbers: starts.zip(OUT_OF_PLAY + 1..).collect(),
            advancements: FxHashMap::default(),
        }
    }

    /// Stops tracking its XP. XP that cannot lead to an advancement would only multiply the states.
    pub fn ignore_xp(&mut self) {
        self.counts_xp = false;
        self.states.iter_mut().for_each(|state| state.xp = 0);
        self.numbers = self.states.iter().copied().zip(0..).skip(OUT_OF_PLAY + 1).collect();
    }

    pub fn number(&mut self, state: State) -> Result<StateId, OutOfWork> {
        if self.states.len() > MAX_STATES {
            return Err(OutOfWork);
        }
        Ok(*self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.states.len() - 1
        }))
    }

    /// The state of a target that has survived a fight with these wounds.
    pub fn after(
        &mut self,
        participants: &Participants,
        before: State,
        wounds: Condition,
        (enemy, killed): (&MapUnit, bool),
    ) -> Result<StateId, OutOfWork> {
        let (map_unit, xp) = (&self.stages[before.stage], before.xp + fight_xp(enemy.level, killed));
        let feeds = killed && Reward::can_feed(map_unit.borrowed(), enemy.borrowed());
        let (mut stage, mut xp, mut wounds) = (before.stage, xp, wounds);
        if feeds || xp >= map_unit.xp_needed() {
            let key = (stage, xp, feeds);
            if !self.advancements.contains_key(&key) {
                participants.work.spend(WORK_PER_ADVANCEMENT)?;
                let now = Condition { xp: before.xp, ..map_unit.now };
                let reward = Reward::new(UnitRef { profile: &map_unit.profile, now }, enemy.borrowed(), killed);
                let grown = map_unit.after(Condition { slowed: false, poisoned: false, ..reward.apply(now) });
                let known = (self.stage_of(grown), reward);
                self.advancements.insert(key, known);
            }
            let reward;
            (stage, reward) = self.advancements[&key];
            wounds = reward.apply(wounds);
            xp = wounds.xp;
        }
        let Condition { hp, slowed, poisoned, petrified, .. } = wounds;
        let poisoned = poisoned && (participants.phases.len() > 1 || chooses_reply(&self.stages[stage]));
        let xp = if self.counts_xp { xp } else { 0 };
        if petrified { Ok(OUT_OF_PLAY) } else { self.number(State { stage, hp, xp, slowed, poisoned }) }
    }

    fn stage_of(&mut self, map_unit: MapUnit) -> usize {
        self.stages.iter().position(|own| is_same_stage(own, &map_unit)).unwrap_or_else(|| {
            self.stages.push(map_unit.into());
            self.stages.len() - 1
        })
    }

    /// The state that the target is in after the healing and poison between two phases.
    #[inline]
    pub fn after_healing(
        &mut self,
        participants: &Participants,
        id: StateId,
        [from, to]: [usize; 2],
    ) -> Result<StateId, OutOfWork> {
        if id <= OUT_OF_PLAY || from == to { Ok(id) } else { self.heal(&participants.phases[from + 1..=to], id) }
    }

    #[inline(never)]
    fn heal(&mut self, phases: &[Phase], id: StateId) -> Result<StateId, OutOfWork> {
        let state @ State { stage, hp, poisoned, .. } = self.states[id];
        let healings = phases.iter().flat_map(|phase| &phase.healings);
        let now =
            healings.fold(Condition { hp, poisoned, ..self.stages[stage].now }, |now, healing| healing.apply(now));
        self.number(State { hp: now.hp, poisoned: now.poisoned, ..state })
    }
}
