//! The fights that a board has worked out, which later questions about it mostly need again.

use crate::Piece;
use crate::gifts::Situation;
use crate::layer::bare_unit;
use rustc_hash::FxHashMap;
use skirmish_combat::rules::Id;
use skirmish_combat::{Clash, Condition, Referee, Role, Unit};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A few tens of megabytes.
const MAX_WEIGHT: usize = 1_000_000;
const WEIGHT_OF_PAIRING: usize = 100;

/// A unit by its index, with all that can differ in it from one question to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Fighter(usize, (Id, usize), [i32; 4], [bool; 2]);

type Pairings = Vec<(Situation, Rc<Pairing>)>;

/// By weapon and wounds.
type Fought = FxHashMap<(usize, Wounds), Option<Rc<Blows>>>;

#[derive(Default)]
pub struct Memory {
    units: RefCell<FxHashMap<Fighter, Option<Unit>>>,
    pairings: RefCell<FxHashMap<[Fighter; 2], Pairings>>,
    weight: Rc<Cell<usize>>,
}

/// An attacker and a target in one situation.
pub struct Pairing {
    units: [Unit; 2],
    light: i32,
    /// For each weapon that may be used, the most damage that each side can deal.
    pub most_damage: Vec<Option<[u32; 2]>>,
    /// For each weapon, whether the attacker has an attack left after using it.
    pub attacks_again: Vec<bool>,
    fought: RefCell<Fought>,
    weight: Rc<Cell<usize>>,
}

/// All of a target's state that bears on one fight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wounds {
    pub hp: u32,
    pub slowed: bool,
    pub poisoned: bool,
    /// Whether the fight would give it the XP that it lacks, without a kill and with one. That can change its reply.
    pub advances: [bool; 2],
}

/// How a fight can end.
pub struct Blows {
    pub endings: Vec<Ending>,
    pub plagues: [bool; 2],
    /// By the attacker, on average.
    pub hp_lost: f64,
    pub work: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Ending {
    pub target: Condition,
    /// Unless it can attack again, this tells only whether it is dead or petrified.
    pub attacker: Condition,
    pub chance: f64,
}

impl Memory {
    /// Only between questions, since a search knows a pairing by its address.
    pub fn trim(&self) {
        if self.weight.get() > MAX_WEIGHT {
            self.pairings.take();
            self.weight.set(0);
        }
    }

    pub fn pairing(&self, fighters: [(usize, &Piece); 2], mut situation: Situation) -> Option<Rc<Pairing>> {
        situation.notes.clear();
        let keys = fighters.map(|(index, piece)| {
            let ailments = [piece.is("slowed"), piece.is("poisoned")];
            Fighter(index, piece.stage(), [piece.hp, piece.max_hp, piece.xp, piece.attacks_left], ailments)
        });
        let mut pairings = self.pairings.borrow_mut();
        let known = pairings.entry(keys.clone()).or_default();
        if let Some((_, pairing)) = known.iter().find(|(own, _)| *own == situation) {
            return Some(pairing.clone());
        }
        let unit = |role: Role| {
            self.units.borrow_mut().entry(keys[role].clone()).or_insert_with(|| bare_unit(fighters[role].1)).clone()
        };
        let mut units = [unit(Role::Attacker)?, unit(Role::Defender)?];
        situation.place(units.each_mut());
        let (light, weight) = (situation.light, self.weight.clone());
        let clashes = (0..fighters[0].1.weapons.len()).map(|weapon| Clash { units: units.each_ref(), weapon, light });
        let most_damage = clashes
            .map(|clash| (fighters[0].1.attacks_left > 0 && clash.is_allowed()).then(|| clash.most_damage()))
            .collect();
        weight.update(|weight| weight + WEIGHT_OF_PAIRING);
        let attacker = fighters[0].1;
        let attacks_again = attacker.weapons.iter().map(|arm| arm.attacks_used < attacker.attacks_left).collect();
        let pairing = Rc::new(Pairing { units, light, most_damage, attacks_again, fought: RefCell::default(), weight });
        known.push((situation, pairing.clone()));
        Some(pairing)
    }
}

impl Pairing {
    /// With an allowed weapon. `xp` must agree with `wounds`. `None` if the fight is too large.
    pub fn blows(&self, referee: &mut Referee, weapon: usize, wounds: Wounds, xp: u32) -> Option<Rc<Blows>> {
        let Wounds { hp, slowed, poisoned, .. } = wounds;
        let target = Condition { hp, slowed, poisoned, xp, ..self.units[1].start() };
        self.fought.borrow_mut().entry((weapon, wounds)).or_insert_with(|| self.fight(referee, weapon, target)).clone()
    }

    fn fight(&self, referee: &mut Referee, weapon: usize, target: Condition) -> Option<Rc<Blows>> {
        let (clash, attacks_again) =
            (Clash { units: self.units.each_ref(), weapon, light: self.light }, self.attacks_again[weapon]);
        let exchange = if attacks_again { referee.exchange(clash, target) } else { referee.toll(clash, target) }?;
        let mut endings = Vec::new();
        for ([attacker, target], chance) in exchange.endings {
            let outline = Condition { hp: attacker.hp.min(1), petrified: attacker.petrified, ..Condition::default() };
            let attacker = if attacks_again { attacker } else { outline };
            endings.push(Ending { target: Condition { was_hit: false, ..target }, attacker, chance });
        }
        let key =
            |one: &Ending| [one.target, one.attacker].map(|own| (own.hp, own.slowed, own.poisoned, own.petrified));
        endings.sort_by_key(key);
        endings.dedup_by(|next, kept| (key(next) == key(kept)).then(|| kept.chance += next.chance).is_some());
        endings.shrink_to_fit();
        self.weight.update(|weight| weight + 4 + endings.len());
        Some(Rc::new(Blows {
            endings,
            plagues: exchange.plagues,
            hp_lost: exchange.hp_lost,
            work: exchange.work as usize,
        }))
    }
}
