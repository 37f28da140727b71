//! Two units with their weapons chosen: from their rules to a duel's numbers, and from its endings back to units.

use super::condition::{Condition, Reward};
use super::damage::Factors;
use super::hit_chance::to_hit;
use super::profile::Weapon;
use super::unit::Combatant;
use super::words::{Ability, Range, Set, Special};
use skirmish_odds::{Calculator, Duel, Goal, Role, State, Striker, TooLarge};

const BERSERK_ROUNDS: u32 = 30;
const ILLUMINATION: i32 = 25;

/// Who stands against whom, with what, in what light.
#[derive(Clone, Copy)]
pub(super) struct Stance<'a> {
    pub sides: [Combatant<'a>; 2],
    pub weapons: [Option<usize>; 2],
    pub range: Range,
    specials: [Set<Special>; 2],
    light: i32,
}

impl<'a> Stance<'a> {
    pub fn new(sides: [Combatant<'a>; 2], weapon: usize, reply: Option<usize>, light: i32) -> Self {
        let (attack, replies) =
            (&sides[Role::Attacker].profile.weapons[weapon], &sides[Role::Defender].profile.weapons);
        let specials = [attack.specials, reply.map_or(Set::EMPTY, |reply| replies[reply].specials)];
        Self { sides, weapons: [Some(weapon), reply], range: attack.attack_range(), specials, light }
    }

    #[inline(always)]
    pub fn weapon(&self, role: Role) -> Option<&'a Weapon> {
        self.weapons[role].map(|index| &self.sides[role].profile.weapons.as_slice()[index])
    }

    #[inline(always)]
    pub fn uses(&self, role: Role, special: Special) -> bool {
        self.specials[role].has(special)
    }

    #[inline(always)]
    pub fn light_on(&self, role: Role) -> i32 {
        let illuminates = |role: Role| self.sides[role].profile.has(Ability::Illuminates);
        let is_lit = self.sides[role].unit.fighter.illuminated || illuminates(role) || illuminates(role.other());
        if is_lit { (self.light + ILLUMINATION).min(self.light.max(ILLUMINATION)) } else { self.light }
    }

    fn striker(&self, role: Role) -> Striker {
        let now = self.sides[role].now;
        let unarmed = Striker { hp: now.hp, max_hp: now.max_hp, ..Striker::default() };
        let (Some(weapon), Some(factors)) = (self.weapon(role), Factors::new(self, role)) else { return unarmed };
        let target_lives = self.sides[role.other()].profile.is_living();
        Striker {
            damage: factors.damage(now.slowed),
            slowed_damage: if self.uses(role.other(), Special::Slow) { factors.damage(true) } else { 0 },
            strikes: if weapon.has(Special::Swarm) { weapon.strikes * now.hp / now.max_hp } else { weapon.strikes },
            to_hit: to_hit(self, role, |_, _| ()),
            drains: weapon.has(Special::Drain) && target_lives,
            slows: weapon.has(Special::Slow),
            poisons: weapon.has(Special::Poison) && target_lives,
            petrifies: weapon.has(Special::Petrify),
            ..unarmed
        }
    }

    pub fn duel(&self) -> Duel {
        let is_beaten_to_it =
            self.uses(Role::Defender, Special::FirstStrike) && !self.uses(Role::Attacker, Special::FirstStrike);
        let is_berserk = self.uses(Role::Attacker, Special::Berserk) || self.uses(Role::Defender, Special::Berserk);
        Duel {
            sides: [self.striker(Role::Attacker), self.striker(Role::Defender)],
            first: if is_beaten_to_it { Role::Defender } else { Role::Attacker },
            rounds: if is_berserk { BERSERK_ROUNDS } else { 1 },
        }
    }
}

/// A stance made ready to be fought.
pub(super) struct Bout {
    pub duel: Duel,
    before: [Condition; 2],
    /// For each side: without a kill, then with one.
    rewards: [[Reward; 2]; 2],
}

impl Bout {
    pub fn new(stance: &Stance) -> Self {
        let [attacker, defender] = stance.sides;
        let rewards = |me, enemy| [Reward::new(me, enemy, false), Reward::new(me, enemy, true)];
        let rewards = [rewards(attacker, defender), rewards(defender, attacker)];
        Self { duel: stance.duel(), before: [attacker.now, defender.now], rewards }
    }

    #[inline(always)]
    pub fn reward(&self, role: Role, killed: bool) -> &Reward {
        &self.rewards[role][usize::from(killed)]
    }

    /// One side as the game leaves it, after a duel that ends in `end`.
    pub fn after(&self, end: State, role: Role) -> Condition {
        if end.hp[role] == 0 {
            return Condition::default();
        }
        let (before, enemy, hit) = (self.before[role], &self.duel.sides[role.other()], end.was_hit[role]);
        self.reward(role, end.hp[role.other()] == 0).apply(Condition {
            hp: end.hp[role].into(),
            slowed: before.slowed || hit && enemy.slows,
            poisoned: before.poisoned || hit && enemy.poisons,
            petrified: hit && enemy.petrifies,
            was_hit: before.was_hit || hit,
            ..before
        })
    }

    /// Tells `visit` of every way in which the bout can leave the two units, with its chance.
    pub fn fight(
        &self,
        calculator: &mut Calculator,
        visit: &mut dyn FnMut([Condition; 2], f64),
    ) -> Result<(), TooLarge> {
        for &(end, chance) in &calculator.solve(&self.duel, Goal::Endings)?.endings {
            visit([self.after(end, Role::Attacker), self.after(end, Role::Defender)], chance);
        }
        Ok(())
    }
}
