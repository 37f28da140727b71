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
use working::Notes;

const DEFAULT_DRAIN_PERCENT: i32 = 50;
/// This bounds the arithmetic, whatever a ruleset says.
const MAX_HEALING: i32 = 10_000;

/// Who stands against whom, with what, in what light.
pub(crate) struct Stance<'a> {
    pub sides: &'a [Combatant<'a>; 2],
    weapons: [Option<&'a Weapon>; 2],
    /// The places of those weapons among their units' own.
    indices: [Option<usize>; 2],
    range: &'a Id,
    light: i32,
    touched: Quantities,
    /// How many damage types are being worked out, since each can depend on the other.
    nesting: Cell<u8>,
    /// How deep, and how often, filters are asking whether a special is at work.
    question_depth: Cell<u8>,
    questions: Cell<u16>,
    /// The rules that each side holds by its own abilities and by the form's switches.
    by_form: [OnceCell<Vec<GrantedRule>>; 2],
}

impl<'a> Stance<'a> {
    /// `weapon` is the attacker's and `reply` the defender's, by index.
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
            touched: Quantities::of(specials).and(attacker.touches()).and(defender.touches()),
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

    /// Whether this side's hits have an effect, unless its target has the status that bars it.
    #[inline(always)]
    pub fn inflicts(&self, role: Role, effect: Quantity, barred_by: Status) -> bool {
        self.has(effect, role) && !self.sides[role.other()].profile.has(&barred_by)
    }

    #[inline(always)]
    pub fn is_disabled(&self, role: Role) -> bool {
        self.has(Quantity::Disable, role)
    }

    /// One side's numbers. They are computed here alone, and `working` only listens.
    fn striker(&self, role: Role, mut working: Option<&mut Working>) -> Striker {
        let now = &self.sides[role].now;
        let unarmed = Striker { hp: now.hp, max_hp: now.max_hp, ..Striker::default() };
        let Some(weapon) = self.weapon(role) else { return unarmed };
        let hit = self.damage(role, weapon, &mut Notes(working.as_mut().map(|lines| &mut lines.damage)));
        let drains = self.inflicts(role, Quantity::Drains, Status::Undrainable);
        let healing =
            |quantity, base| self.value(quantity, role, base, &mut Notes(None)).clamp(-MAX_HEALING, MAX_HEALING);
        Striker {
            damage: hit.damage,
            slowed_damage: if self.has(Quantity::Slow, role.other()) { hit.rounded(true) } else { 0 },
            strikes: self.strikes(role, weapon, &mut Notes(working.as_mut().map(|lines| &mut lines.strikes))),
            to_hit: self.to_hit(role, weapon, &mut Notes(working.map(|lines| &mut lines.to_hit))),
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
            // The game counts down from the higher number without a sign, so these never run out.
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
