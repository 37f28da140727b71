//! What one attack does to a target in each of its states. After this a plan is only arithmetic.

use super::cast::{Cast, Fate};
use super::memory::{Pairing, Wounds};
use super::victim::{DEAD, LOST, StateId, Victim, WORK_PER_GROWTH, chooses_reply};
use super::work::Spent;
use crate::Piece;
use crate::gifts::Situation;
use rustc_hash::FxHashMap;
use skirmish_combat::{Condition, Referee};
use std::rc::Rc;

pub type SettingId = usize;

const WORK_PER_SETTING: usize = 10_000;
const WORK_PER_ENDING: usize = 60;
/// What the calculator has spent by the time it gives up.
const WORK_PER_REFUSAL: usize = 200_000_000;
/// Bounds the memory.
const MAX_ENDINGS: usize = 1_500_000;

/// An attacker and one stage of a target, in one situation.
pub struct Setting {
    pub unit: usize,
    /// The unit as it begins this fight.
    attacker: Rc<Piece>,
    /// Its place among the targets.
    target: usize,
    pub pairing: Rc<Pairing>,
    /// By weapon, then by state.
    effects: Vec<Vec<Option<Rc<Effect>>>>,
}

#[derive(Default)]
pub struct Effect {
    /// Each state that it can lead to, once and in order, with its chance.
    pub leads_to: Vec<(StateId, f64)>,
    /// The same, told apart by the fates of the attacker and the target.
    pub endings: Vec<(StateId, [Fate; 2], f64)>,
    /// The attacker's chances, of which one is exactly 0 if the other is certain.
    pub dies: f64,
    pub lives: f64,
    pub hp_lost: f64,
}

pub struct Fights<'a> {
    pub cast: &'a Cast<'a>,
    pub victims: Vec<Victim>,
    pub settings: Vec<Setting>,
    /// A fight was left out for its size.
    pub has_refused: bool,
    numbers: FxHashMap<*const Pairing, SettingId>,
    referee: Referee,
    endings: usize,
}

impl<'a> Fights<'a> {
    pub fn new(cast: &'a Cast<'a>) -> Self {
        let victims = cast.targets.iter().map(|&unit| Victim::new(cast, unit)).collect();
        let referee = Referee::new(cast.phases[0].board.reduced_rng);
        Self {
            cast,
            victims,
            settings: Vec::new(),
            has_refused: false,
            numbers: FxHashMap::default(),
            referee,
            endings: 0,
        }
    }

    pub fn setting(
        &mut self,
        (unit, attacker): (usize, &Rc<Piece>),
        target: usize,
        stage: usize,
        situation: Situation,
    ) -> Result<SettingId, Spent> {
        let victim = &self.victims[target];
        let fighters = [(unit, &**attacker), (victim.unit, &*victim.stages[stage])];
        let pairing = self.cast.memory.pairing(fighters, situation).ok_or(Spent)?;
        if let Some(&known) = self.numbers.get(&Rc::as_ptr(&pairing)) {
            return Ok(known);
        }
        self.cast.work.spend(WORK_PER_SETTING * pairing.most_damage.len())?;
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

    /// `None` if there can be no such attack.
    #[inline]
    pub fn effect(&mut self, setting: SettingId, weapon: usize, state: StateId) -> Result<Option<Rc<Effect>>, Spent> {
        match self.settings[setting].effects.get(weapon).and_then(|known| known.get(state)) {
            Some(Some(known)) => Ok(Some(known.clone())),
            _ if self.allows(setting, weapon) => self.work_out(setting, weapon, state),
            _ => Ok(None),
        }
    }

    fn work_out(&mut self, setting: SettingId, weapon: usize, id: StateId) -> Result<Option<Rc<Effect>>, Spent> {
        let (cast, Setting { unit, attacker, target, pairing, effects }) = (self.cast, &mut self.settings[setting]);
        let (attacker, victim) = (&**attacker, &mut self.victims[*target]);
        let (state, kind) = (victim.states[id], victim.stages[0].kind.clone());
        let stage = victim.stages[state.stage].clone();
        let advances =
            [false, true].map(|killed| chooses_reply(&stage) && state.xp + attacker.worth(killed) >= stage.max_xp);
        let wounds = Wounds { hp: state.hp as u32, slowed: state.slowed, poisoned: state.poisoned, advances };
        let Some(blows) = pairing.blows(&mut self.referee, weapon, wounds, state.xp as u32) else {
            self.has_refused = true;
            cast.is_complete.set(false);
            return cast.work.spend(WORK_PER_REFUSAL).map(|()| None);
        };
        cast.work.spend(blows.work + WORK_PER_ENDING * blows.endings.len())?;
        self.endings += blows.endings.len() + 4;
        if self.endings > MAX_ENDINGS {
            return Err(Spent);
        }

        let is_wanted = *target > 0 || cast.finisher.is_none_or(|finisher| finisher == *unit);
        let death = |is_raised: bool, by| if is_raised { Fate::Risen(by) } else { Fate::Gone };
        // Even where this weapon uses up its attacks, the plan may hold another one for it, which must then be left out.
        let has_spare_attack =
            cast.piece(*unit).weapons.iter().any(|arm| arm.attacks_used < cast.piece(*unit).attacks_left);
        let mut effect = Effect { hp_lost: blows.hp_lost, ..Effect::default() };
        for ending in &blows.endings {
            let kills = ending.target.is_dead();
            let own = match (ending.attacker.is_dead(), ending.attacker.petrified) {
                (true, _) => death(blows.plagues[1], victim.unit),
                (_, false) if pairing.attacks_again[weapon] || has_spare_attack => {
                    cast.work.spend(WORK_PER_GROWTH)?;
                    let (mut piece, growth) = attacker.rewarded(&stage, kills, &cast.board(*unit).world);
                    let Condition { hp, slowed, poisoned, .. } = growth.apply(ending.attacker);
                    piece.set_ailments([slowed, poisoned, false]);
                    (piece.hp, piece.attacks_left) =
                        (hp as i32, attacker.attacks_left - attacker.weapons[weapon].attacks_used);
                    cast.fought(*unit, piece)
                }
                _ if attacker.xp + stage.worth(kills) >= attacker.max_xp && !attacker.advances_to.is_empty() => {
                    Fate::Grown
                }
                (_, true) => Fate::Stone,
                _ => Fate::Whole,
            };
            let (next, theirs) = if kills {
                (if is_wanted { DEAD } else { LOST }, death(blows.plagues[0], *unit))
            } else {
                match victim.after(cast, state, ending.target, (attacker, ending.attacker.is_dead()))? {
                    LOST => (LOST, Fate::Stone),
                    next if victim.stages[victim.states[next].stage].kind != kind => (next, Fate::Grown),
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

/// Each state once, in order.
pub fn merged(mut spread: Vec<(StateId, f64)>) -> Vec<(StateId, f64)> {
    spread.sort_by_key(|&(state, _)| state);
    spread.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 += next.1).is_some());
    spread
}
