//! The fights that searches have worked out. Later questions about the same game mostly need them again.

use crate::target::State;
use rustc_hash::FxHashMap;
use skirmish_combat::{DeclaredAttack, Exchange, FightSolver, Fighter};
use skirmish_game::{MapUnit, Situation};
use skirmish_rules::{Condition, Profile};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// The cache's size is counted in endings of fights. This many take about 20 MB.
const MAX_SIZE: usize = 400_000;
const SIZE_OF_PAIRING: usize = 100;

/// Identifies a fighter by its index, its profile's address, its condition and the attacks that it has left. A pairing
/// keeps its fighters' profiles alive, so no other profile can take the same address.
type Key = (usize, *const Profile, Condition, i32);

type Pairings = Vec<(Situation, Rc<Pairing>)>;

/// A pairing's fights by weapon and by the target's wounds. A fight that is too large has `None`.
type Fought = FxHashMap<(usize, Wounds), Option<Rc<FightEndings>>>;

/// The fights that earlier searches of one game have worked out. Pass the same one to each search.
#[derive(Default)]
pub struct FightCache {
    pairings: RefCell<FxHashMap<[Key; 2], Pairings>>,
    size: Rc<Cell<usize>>,
}

/// An attacker and a target in one situation.
pub struct Pairing {
    units: [Fighter; 2],
    light: i32,
    /// For each weapon that may be used, the most damage that each side can deal.
    pub most_damage: Vec<Option<[u32; 2]>>,
    /// For each weapon, whether the attacker has an attack left after using it.
    pub attacks_again: Vec<bool>,
    fought: RefCell<Fought>,
    size: Rc<Cell<usize>>,
}

/// All of a target's state that can change one fight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wounds {
    pub hp: u32,
    pub slowed: bool,
    pub poisoned: bool,
    /// Whether the fight would give it the XP that it lacks, without a kill and with one. That can change its reply.
    pub advances: [bool; 2],
}

/// Every way in which one fight can end.
pub struct FightEndings {
    pub endings: Vec<Ending>,
    pub plagues: [bool; 2],
    /// The mean HP that the attacker loses.
    pub hp_lost: f64,
    pub work: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Ending {
    pub target: Condition,
    /// The attacker's condition. Unless it can attack again, this tells only whether it is dead or petrified.
    pub attacker: Condition,
    pub chance: f64,
}

impl FightCache {
    /// Empties the cache if it has grown too large. A search knows a pairing by its address, so call this only between
    /// searches.
    pub(crate) fn trim(&self) {
        if self.size.get() > MAX_SIZE {
            self.pairings.take();
            self.size.set(0);
        }
    }

    pub(crate) fn pairing(&self, fighters: [(usize, &MapUnit); 2], mut situation: Situation) -> Rc<Pairing> {
        situation.notes.clear();
        let keys = fighters
            .map(|(index, map_unit)| (index, Arc::as_ptr(&map_unit.profile), map_unit.now, map_unit.attacks_left));
        let mut pairings = self.pairings.borrow_mut();
        let known = pairings.entry(keys).or_default();
        if let Some((_, pairing)) = known.iter().find(|(own, _)| *own == situation) {
            return pairing.clone();
        }
        let units = situation.fighters(fighters.map(|(_, map_unit)| &map_unit.unit));
        let (light, size) = (situation.light, self.size.clone());
        let clashes =
            (0..fighters[0].1.weapons.len()).map(|weapon| DeclaredAttack { units: units.each_ref(), weapon, light });
        let most_damage = clashes
            .map(|declared| (fighters[0].1.attacks_left > 0 && declared.is_allowed()).then(|| declared.most_damage()))
            .collect();
        size.update(|size| size + SIZE_OF_PAIRING);
        let attacker = fighters[0].1;
        let attacks_again = attacker.weapons.iter().map(|weapon| weapon.attacks_used < attacker.attacks_left).collect();
        let pairing = Rc::new(Pairing { units, light, most_damage, attacks_again, fought: RefCell::default(), size });
        known.push((situation, pairing.clone()));
        pairing
    }
}

impl Pairing {
    /// The endings of an attack with an allowed weapon, or `None` if the fight is too large. `xp` must agree with
    /// `wounds`.
    pub fn fight_endings(
        &self,
        solver: &mut FightSolver,
        weapon: usize,
        wounds: Wounds,
        xp: u32,
    ) -> Option<Rc<FightEndings>> {
        let Wounds { hp, slowed, poisoned, .. } = wounds;
        let target = Condition { hp, slowed, poisoned, xp, ..self.units[1].unit.now };
        self.fought.borrow_mut().entry((weapon, wounds)).or_insert_with(|| self.fight(solver, weapon, target)).clone()
    }

    /// Every ending of an attack on a target in this state, with all that it does to the attacker too.
    pub fn exchange(&self, solver: &mut FightSolver, weapon: usize, state: State) -> Option<Exchange> {
        let State { hp, xp, slowed, poisoned, .. } = state;
        let declared = DeclaredAttack { units: self.units.each_ref(), weapon, light: self.light };
        solver.exchange(declared, Condition { hp, slowed, poisoned, xp, ..self.units[1].unit.now })
    }

    fn fight(&self, solver: &mut FightSolver, weapon: usize, target: Condition) -> Option<Rc<FightEndings>> {
        let (declared, attacks_again) =
            (DeclaredAttack { units: self.units.each_ref(), weapon, light: self.light }, self.attacks_again[weapon]);
        let exchange =
            if attacks_again { solver.exchange(declared, target) } else { solver.defender_endings(declared, target) }?;
        let mut endings = Vec::with_capacity(exchange.endings.len());
        for ([attacker, target], chance) in exchange.endings {
            let dead_or_petrified =
                Condition { hp: attacker.hp.min(1), petrified: attacker.petrified, ..Condition::default() };
            let attacker = if attacks_again { attacker } else { dead_or_petrified };
            endings.push(Ending { target: Condition { was_hit: false, ..target }, attacker, chance });
        }
        let key =
            |one: &Ending| [one.target, one.attacker].map(|own| (own.hp, own.slowed, own.poisoned, own.petrified));
        endings.sort_by_key(key);
        endings.dedup_by(|next, kept| (key(next) == key(kept)).then(|| kept.chance += next.chance).is_some());
        endings.shrink_to_fit();
        self.size.update(|size| size + 4 + endings.len());
        Some(Rc::new(FightEndings {
            endings,
            plagues: exchange.plagues,
            hp_lost: exchange.hp_lost,
            work: exchange.work as usize,
        }))
    }
}
