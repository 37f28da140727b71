//! What one attack does to a target in each of its states. Once that is known, a plan's odds are only arithmetic.

use crate::memory::{Pairing, Wounds};
use crate::participants::{Fate, Participants};
use crate::victim::{DEAD, LOST, StateId, Victim, WORK_PER_GROWTH, chooses_reply};
use crate::work::Spent;
use rustc_hash::FxHashMap;
use skirmish_combat::FightSolver;
use skirmish_game::{MapUnit, Situation};
use skirmish_rules::{Reward, fight_xp};
use std::rc::Rc;

pub type SettingId = usize;

const WORK_PER_SETTING: usize = 10_000;
const WORK_PER_ENDING: usize = 60;
/// The work that the solver has done by the time it gives up on a fight.
const WORK_PER_REFUSAL: usize = 200_000_000;
/// The most endings that one search keeps, which limits its memory.
const MAX_ENDINGS: usize = 1_500_000;

/// What one attacker does to one stage of a target in one situation, for each weapon and each state of the target.
pub struct Setting {
    pub unit: usize,
    /// The unit as it begins this fight.
    attacker: Rc<MapUnit>,
    /// The target's index in the request.
    target: usize,
    pub pairing: Rc<Pairing>,
    /// The effects worked out so far, by weapon and then by the target's state.
    effects: Vec<Vec<Option<Rc<Effect>>>>,
}

/// What one attack does to a target that is in one state.
#[derive(Default)]
pub struct Effect {
    /// Each state that it can lead to, once and in order, with its chance.
    pub leads_to: Vec<(StateId, f64)>,
    /// The same states, split further by what becomes of the attacker and of the target.
    pub endings: Vec<(StateId, [Fate; 2], f64)>,
    /// The chances that the attacker dies and that it lives. Both are summed, so that a certainty stays exact.
    pub dies: f64,
    pub lives: f64,
    pub hp_lost: f64,
}

pub struct Fights<'a> {
    pub participants: &'a Participants<'a>,
    pub victims: Vec<Victim>,
    pub settings: Vec<Setting>,
    /// Whether a fight was left out because it was too large to work out.
    pub has_refused: bool,
    numbers: FxHashMap<*const Pairing, SettingId>,
    solver: FightSolver,
    endings: usize,
}

impl<'a> Fights<'a> {
    pub fn new(participants: &'a Participants<'a>) -> Self {
        let victims = participants.targets.iter().map(|&unit| Victim::new(participants, unit)).collect();
        let solver = FightSolver::new(participants.phases[0].board.scenario().reduced_rng);
        Self {
            participants,
            victims,
            settings: Vec::new(),
            has_refused: false,
            numbers: FxHashMap::default(),
            solver,
            endings: 0,
        }
    }

    pub fn setting(
        &mut self,
        (unit, attacker): (usize, &Rc<MapUnit>),
        target: usize,
        stage: usize,
        situation: Situation,
    ) -> Result<SettingId, Spent> {
        let victim = &self.victims[target];
        let fighters = [(unit, &**attacker), (victim.unit, &*victim.stages[stage])];
        let pairing = self.participants.memory.pairing(fighters, situation);
        if let Some(&known) = self.numbers.get(&Rc::as_ptr(&pairing)) {
            return Ok(known);
        }
        self.participants.work.spend(WORK_PER_SETTING * pairing.most_damage.len())?;
        self.numbers.insert(Rc::as_ptr(&pairing), self.settings.len());
        self.settings.push(Setting {
            unit,
            attacker: attacker.clone(),
            target,
            effects: vec![Vec::new(); pairing.most_damage.len()],
            pairing,
        });
        Ok(self.settings.len() - 1)
    }

    pub fn allows(&self, setting: SettingId, weapon: usize) -> bool {
        self.settings[setting].pairing.most_damage.get(weapon).is_some_and(Option::is_some)
    }

    /// The effect of an attack with this weapon on a target in this state, or `None` if there can be no such attack.
    #[inline]
    pub fn effect(&mut self, setting: SettingId, weapon: usize, state: StateId) -> Result<Option<Rc<Effect>>, Spent> {
        match self.settings[setting].effects.get(weapon).and_then(|known| known.get(state)) {
            Some(Some(known)) => Ok(Some(known.clone())),
            _ if self.allows(setting, weapon) => self.work_out(setting, weapon, state),
            _ => Ok(None),
        }
    }

    fn work_out(&mut self, setting: SettingId, weapon: usize, id: StateId) -> Result<Option<Rc<Effect>>, Spent> {
        let (participants, Setting { unit, attacker, target, pairing, effects }) =
            (self.participants, &mut self.settings[setting]);
        let (attacker, victim) = (&**attacker, &mut self.victims[*target]);
        let (state, first_stage) = (victim.states[id], victim.stages[0].clone());
        let stage = victim.stages[state.stage].clone();
        let advances = [false, true]
            .map(|killed| chooses_reply(&stage) && state.xp + fight_xp(attacker.level, killed) >= stage.xp_needed());
        let wounds = Wounds { hp: state.hp, slowed: state.slowed, poisoned: state.poisoned, advances };
        let Some(blows) = pairing.blows(&mut self.solver, weapon, wounds, state.xp) else {
            self.has_refused = true;
            participants.is_complete.set(false);
            return participants.work.spend(WORK_PER_REFUSAL).map(|()| None);
        };
        participants.work.spend(blows.work + WORK_PER_ENDING * blows.endings.len())?;
        self.endings += blows.endings.len() + 4;
        if self.endings > MAX_ENDINGS {
            return Err(Spent);
        }

        let is_wanted = *target > 0 || participants.finisher.is_none_or(|finisher| finisher == *unit);
        let death = |is_raised: bool, by| if is_raised { Fate::Risen(by) } else { Fate::Gone };
        // Even if this weapon uses up the unit's attacks, the plan may list another attack for it. Its fate must then
        // show that it has none left.
        let has_spare_attack = participants
            .unit(*unit)
            .weapons
            .iter()
            .any(|weapon| weapon.attacks_used < participants.unit(*unit).attacks_left);
        let mut effect = Effect { hp_lost: blows.hp_lost, ..Effect::default() };
        for ending in &blows.endings {
            let kills = ending.target.is_dead();
            let own = match (ending.attacker.is_dead(), ending.attacker.petrified) {
                (true, _) => death(blows.plagues[1], victim.unit),
                (_, false) if pairing.attacks_again[weapon] || has_spare_attack => {
                    participants.work.spend(WORK_PER_GROWTH)?;
                    let reward = Reward::new(attacker.borrowed(), stage.borrowed(), kills);
                    let attacks_left = attacker.attacks_left - attacker.weapons[weapon].attacks_used;
                    participants
                        .fought(*unit, MapUnit { attacks_left, ..attacker.after(reward.apply(ending.attacker)) })
                }
                _ if attacker.now.xp + fight_xp(stage.level, kills) >= attacker.xp_needed()
                    && !attacker.advances_to.is_empty() =>
                {
                    Fate::Grown
                }
                (_, true) => Fate::Stone,
                _ => Fate::Whole,
            };
            let (next, theirs) = if kills {
                (if is_wanted { DEAD } else { LOST }, death(blows.plagues[0], *unit))
            } else {
                match victim.after(participants, state, ending.target, (attacker, ending.attacker.is_dead()))? {
                    LOST => (LOST, Fate::Stone),
                    next if victim.stages[victim.states[next].stage].type_id() != first_stage.type_id() => {
                        (next, Fate::Grown)
                    }
                    next => (next, Fate::Whole),
                }
            };
            effect.endings.push((next, [own, theirs], ending.chance));
            *(if ending.attacker.is_dead() { &mut effect.dies } else { &mut effect.lives }) += ending.chance;
        }
        effect.leads_to = merged(effect.endings.iter().map(|&(next, _, chance)| (next, chance)).collect());
        let known = &mut effects[weapon];
        known.resize(known.len().max(id + 1), None);
        known[id] = Some(effect.into());
        Ok(known[id].clone())
    }
}

/// Sorts the states, and adds up the chances of those that are listed more than once.
pub fn merged(mut spread: Vec<(StateId, f64)>) -> Vec<(StateId, f64)> {
    spread.sort_by_key(|&(state, _)| state);
    spread.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 += next.1).is_some());
    spread
}
