//! What one attack does to a target in each of its states. Once that is known, a plan's odds are only arithmetic.

use crate::cache::{Pairing, Wounds};
use crate::participants::{Fate, Participants};
use crate::target::{DEAD, OUT_OF_PLAY, StateId, TargetStates, WORK_PER_ADVANCEMENT, chooses_reply};
use crate::work::OutOfWork;
use rustc_hash::FxHashMap;
use skirmish_combat::FightSolver;
use skirmish_game::{MapUnit, Situation};
use skirmish_rules::{Condition, Profile, Reward, fight_xp};
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

pub type TableId = usize;

const WORK_PER_TABLE: usize = 10_000;
const WORK_PER_FORM: usize = 2000;
const WORK_PER_ENDING: usize = 60;
/// The work that the solver has done by the time it gives up on a fight.
const WORK_PER_REFUSAL: usize = 200_000_000;
/// The most endings that one search keeps, which limits its memory.
const MAX_ENDINGS: usize = 1_500_000;

/// What one attacker does to one stage of a target in one situation, for each weapon and each state of the target.
pub struct FightTable {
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
    participants: &'a Participants<'a>,
    pub defenders: Vec<TargetStates>,
    pub tables: Vec<FightTable>,
    /// Whether a fight was left out because it was too large to work out.
    pub has_refused: bool,
    numbers: FxHashMap<*const Pairing, TableId>,
    /// The fate of a unit that can attack again, by its profile before a fight, and its condition and attacks after it.
    /// The tables keep those profiles alive.
    fates: FxHashMap<(usize, *const Profile, Condition, i32), Fate>,
    pub solver: FightSolver,
    endings: usize,
}

impl<'a> Fights<'a> {
    pub fn new(participants: &'a Participants<'a>) -> Self {
        let defenders = participants.targets.iter().map(|&unit| TargetStates::new(participants, unit)).collect();
        let solver = FightSolver::new(participants.phases[0].board.scenario().reduced_rng);
        let (tables, numbers, fates) = Default::default();
        Self { participants, defenders, tables, has_refused: false, numbers, fates, solver, endings: 0 }
    }

    pub fn table(
        &mut self,
        (unit, attacker): (usize, &Rc<MapUnit>),
        target: usize,
        stage: usize,
        situation: Situation,
    ) -> Result<TableId, OutOfWork> {
        let defender = &self.defenders[target];
        let fighters = [(unit, &**attacker), (defender.unit, &*defender.stages[stage])];
        let pairing = self.participants.cache.pairing(fighters, situation);
        if let Some(&known) = self.numbers.get(&Rc::as_ptr(&pairing)) {
            return Ok(known);
        }
        self.participants.work.spend(WORK_PER_TABLE * pairing.most_damage.len())?;
        self.numbers.insert(Rc::as_ptr(&pairing), self.tables.len());
        self.tables.push(FightTable {
            unit,
            attacker: attacker.clone(),
            target,
            effects: vec![Vec::new(); pairing.most_damage.len()],
            pairing,
        });
        Ok(self.tables.len() - 1)
    }

    pub fn allows(&self, table: TableId, weapon: usize) -> bool {
        self.tables[table].pairing.most_damage.get(weapon).is_some_and(Option::is_some)
    }

    /// The effect of an attack with this weapon on a target in this state, or `None` if there can be no such attack.
    #[inline]
    pub fn effect(&mut self, table: TableId, weapon: usize, state: StateId) -> Result<Option<Rc<Effect>>, OutOfWork> {
        match self.tables[table].effects.get(weapon).and_then(|known| known.get(state)) {
            Some(Some(known)) => Ok(Some(known.clone())),
            _ if self.allows(table, weapon) => self.work_out(table, weapon, state),
            _ => Ok(None),
        }
    }

    /// Works out an effect for the first time. It stays out of line, so that the far more common look-up is inlined.
    #[inline(never)]
    fn work_out(&mut self, table: TableId, weapon: usize, id: StateId) -> Result<Option<Rc<Effect>>, OutOfWork> {
        let (participants, FightTable { unit, attacker, target, pairing, effects }) =
            (self.participants, &mut self.tables[table]);
        let (attacker, defender) = (&**attacker, &mut self.defenders[*target]);
        let (state, first_stage) = (defender.states[id], defender.stages[0].clone());
        let stage = defender.stages[state.stage].clone();
        let advances = [false, true]
            .map(|killed| chooses_reply(&stage) && state.xp + fight_xp(attacker.level, killed) >= stage.xp_needed());
        let wounds = Wounds { hp: state.hp, slowed: state.slowed, poisoned: state.poisoned, advances };
        let Some(fight_endings) = pairing.fight_endings(&mut self.solver, weapon, wounds, state.xp) else {
            self.has_refused = true;
            participants.is_complete.set(false);
            return participants.work.spend(WORK_PER_REFUSAL).map(|()| None);
        };
        participants.work.spend(fight_endings.work + WORK_PER_ENDING * fight_endings.endings.len())?;
        self.endings += fight_endings.endings.len() + 4;
        if self.endings > MAX_ENDINGS {
            return Err(OutOfWork);
        }

        let is_wanted = *target > 0 || participants.finisher.is_none_or(|finisher| finisher == *unit);
        let death = |is_raised: bool, by| if is_raised { Fate::Raised(by) } else { Fate::Dead };
        // Even if this weapon uses up the unit's attacks, the plan may list another attack for it. Its fate must then
        // show that it has none left.
        let has_spare_attack = participants
            .unit(*unit)
            .weapons
            .iter()
            .any(|weapon| weapon.attacks_used < participants.unit(*unit).attacks_left);
        let mut effect = Effect {
            endings: Vec::with_capacity(fight_endings.endings.len()),
            hp_lost: fight_endings.hp_lost,
            ..Effect::default()
        };
        let mut rewards = [None, None];
        for ending in &fight_endings.endings {
            let kills = ending.target.is_dead();
            let own = match (ending.attacker.is_dead(), ending.attacker.petrified) {
                (true, _) => death(fight_endings.plagues[1], defender.unit),
                (_, false) if pairing.attacks_again[weapon] || has_spare_attack => {
                    let reward = || Reward::new(attacker.borrowed(), stage.borrowed(), kills);
                    let now = rewards[usize::from(kills)].get_or_insert_with(reward).apply(ending.attacker);
                    let attacks_left = attacker.attacks_left - attacker.weapons[weapon].attacks_used;
                    match self.fates.entry((*unit, Arc::as_ptr(&attacker.profile), now, attacks_left)) {
                        Entry::Occupied(known) => *known.get(),
                        Entry::Vacant(place) => {
                            let has_grown = now.advanced || now.feedings > 0;
                            participants.work.spend(if has_grown { WORK_PER_ADVANCEMENT } else { WORK_PER_FORM })?;
                            *place.insert(participants.fought(*unit, MapUnit { attacks_left, ..attacker.after(now) }))
                        }
                    }
                }
                _ if attacker.now.xp + fight_xp(stage.level, kills) >= attacker.xp_needed()
                    && !attacker.advances_to.is_empty() =>
                {
                    Fate::Advanced
                }
                (_, true) => Fate::Petrified,
                _ => Fate::Unchanged,
            };
            let (next, theirs) = if kills {
                (if is_wanted { DEAD } else { OUT_OF_PLAY }, death(fight_endings.plagues[0], *unit))
            } else {
                match defender.after(participants, state, ending.target, (attacker, ending.attacker.is_dead()))? {
                    OUT_OF_PLAY => (OUT_OF_PLAY, Fate::Petrified),
                    next if defender.stages[defender.states[next].stage].type_id() != first_stage.type_id() => {
                        (next, Fate::Advanced)
                    }
                    next => (next, Fate::Unchanged),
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
pub fn merged(mut distribution: Vec<(StateId, f64)>) -> Vec<(StateId, f64)> {
    distribution.sort_by_key(|&(state, _)| state);
    distribution.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 += next.1).is_some());
    distribution
}
