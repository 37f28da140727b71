//! Two units with their weapons chosen, and how their rules become a duel's plain numbers.

mod damage;
mod evaluate;
mod hit_chance;
mod strikes;
mod working;

pub use working::{Line, Working};

use crate::fighter::Combatant;
use crate::rules::{GrantedRule, Id, MAX_ROUNDS, Quantities, Quantity, Status, Weapon, arithmetic};
use skirmish_odds::{Duel, Role, Striker};
use std::cell::{Cell, OnceCell};
use working::WorkingLog;

const DEFAULT_DRAIN_PERCENT: i32 = 50;
/// The most HP, or percent of damage, that a hit can heal. It keeps the arithmetic from overflowing.
const MAX_HEALING: i32 = 10_000;

/// Two fighters, the weapons that they use and the light that they fight in.
pub(crate) struct FightContext<'a> {
    pub sides: &'a [Combatant<'a>; 2],
    weapons: [Option<&'a Weapon>; 2],
    /// The index of each weapon among its unit's weapons.
    indices: [Option<usize>; 2],
    range: &'a Id,
    light: i32,
    changed: Quantities,
    /// How many look-ups of a damage type are under way. Each side's type can depend on the other's, so they could
    /// loop.
    nesting: Cell<u8>,
    /// How deeply, and how often, filters are asking whether a special is active.
    question_depth: Cell<u8>,
    questions: Cell<u16>,
    /// The rules that each side holds by its own abilities and by the form's switches.
    by_form: [OnceCell<Vec<GrantedRule>>; 2],
}

impl<'a> FightContext<'a> {
    /// Sets up a fight. `weapon` is the index of the attacker's weapon, and `reply` that of the defender's.
    #[inline]
    pub fn new(sides: &'a [Combatant<'a>; 2], weapon: usize, reply: Option<usize>, light: i32) -> Self {
        let [attacker, defender] = sides;
        let (attack, answer) = (&attacker.profile.weapons[weapon], reply.map(|index| &defender.profile.weapons[index]));
        let specials = attack.specials.iter().chain(answer.into_iter().flat_map(|own| &own.specials));
        Self {
            sides,
            weapons: [Some(attack), answer],
            indices: [Some(weapon), reply],
            range: &attack.range,
            light,
            changed: Quantities::of(specials).and(attacker.changed_quantities()).and(defender.changed_quantities()),
            nesting: Cell::new(0),
            question_depth: Cell::new(0),
            questions: Cell::new(0),
            by_form: Default::default(),
        }
    }

    #[inline(always)]
    pub fn weapon(&self, role: Role) -> Option<&'a Weapon> {
        self.weapons[role]
    }

    /// Whether this side's hits have an effect. They do not if its target has the status `barred_by`.
    #[inline(always)]
    pub fn inflicts(&self, role: Role, effect: Quantity, barred_by: Status) -> bool {
        self.has(effect, role) && !self.sides[role.other()].profile.has(&barred_by)
    }

    #[inline(always)]
    pub fn is_disabled(&self, role: Role) -> bool {
        self.has(Quantity::Disable, role)
    }

    /// Works out one side's numbers. `working` only records the steps, so it cannot disagree with the result.
    fn striker(&self, role: Role, mut working: Option<&mut Working>) -> Striker {
        let now = &self.sides[role].now;
        let unarmed = Striker { hp: now.hp, max_hp: now.max_hp, ..Striker::default() };
        let Some(weapon) = self.weapon(role) else { return unarmed };
        let hit = self.damage(role, weapon, &mut WorkingLog(working.as_mut().map(|lines| &mut lines.damage)));
        let drains = self.inflicts(role, Quantity::Drains, Status::Undrainable);
        let healing =
            |quantity, base| self.value(quantity, role, base, &mut WorkingLog(None)).clamp(-MAX_HEALING, MAX_HEALING);
        Striker {
            damage: hit.damage,
            slowed_damage: if self.has(Quantity::Slow, role.other()) { hit.rounded(true) } else { 0 },
            strikes: self.strikes(role, weapon, &mut WorkingLog(working.as_mut().map(|lines| &mut lines.strikes))),
            to_hit: self.to_hit(role, weapon, &mut WorkingLog(working.map(|lines| &mut lines.to_hit))),
            drain_percent: if drains { healing(Quantity::Drains, DEFAULT_DRAIN_PERCENT) } else { 0 },
            heal_on_hit: healing(Quantity::HealOnHit, 0),
            slows: self.inflicts(role, Quantity::Slow, Status::Unslowable),
            poisons: self.inflicts(role, Quantity::Poison, Status::Unpoisonable),
            petrifies: self.inflicts(role, Quantity::Petrifies, Status::Unpetrifiable),
            ..unarmed
        }
    }

    pub fn working(&self, role: Role) -> Working {
        let mut working = Working::default();
        self.striker(role, Some(&mut working));
        working
    }

    pub fn duel(&self) -> Duel {
        let strikes_first = |role| self.weapon(role).is_some() && self.has(Quantity::FirstStrike, role);
        let rounds = |role| match self.weapon(role) {
            Some(_) if self.has(Quantity::Berserk, role) => arithmetic::rounds(&self.active(Quantity::Berserk, role)),
            _ => 1,
        };
        let rounds = match Role::BOTH.map(rounds) {
            // The game counts the rounds down in an unsigned number, so these values never run out.
            [0, 0] | [..0, _] | [_, ..0] => MAX_ROUNDS,
            [one, other] => one.max(other).min(MAX_ROUNDS),
        };
        Duel {
            sides: [self.striker(Role::Attacker, None), self.striker(Role::Defender, None)],
            first: if strikes_first(Role::Defender) && !strikes_first(Role::Attacker) {
                Role::Defender
            } else {
                Role::Attacker
            },
            rounds: rounds as u32,
        }
    }
}
