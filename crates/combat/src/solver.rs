//! Solves fights between units that are already checked, starting from any wounds. The caller hands out XP and raises
//! corpses, since it has the map and the game's unit types.

use crate::choice::{ChosenWeapons, choose, is_barred};
use crate::context::FightContext;
use crate::prepared::wounded;
use crate::rules::{Quantity, Status};
use crate::{Condition, Fighter};
use skirmish_odds::{Calculator, Duel, Goal, Role, TooLarge, finish};

/// An attack, before its reply is chosen.
#[derive(Clone, Copy)]
pub struct DeclaredAttack<'a> {
    pub units: [&'a Fighter; 2],
    pub weapon: usize,
    pub light: i32,
}

/// Every way in which an attack can end.
pub struct Exchange {
    pub reply: Option<usize>,
    /// Whether each side raises what it kills, as far as the rules of the fight decide that.
    pub plagues: [bool; 2],
    pub stuns: [bool; 2],
    /// The two units' conditions before any XP, with the chance of each pair. A pair may be listed twice.
    pub endings: Vec<([Condition; 2], f64)>,
    /// The mean HP that the attacker loses.
    pub hp_lost: f64,
    /// The work that solving it took, in steps of about a nanosecond.
    pub work: u64,
    duel: Duel,
    before: [Condition; 2],
}

impl Exchange {
    /// Plays the fight strike by strike, and gives the two units' wounds. `hits` is told who strikes, its chance to
    /// hit, and how many of its strikes in this round remain, counting this one.
    pub fn play(&self, mut hits: impl FnMut(Role, u32, u32) -> bool) -> [Condition; 2] {
        let (duel, mut state) = (&self.duel, self.duel.start());
        for (role, earlier) in (0..duel.rounds).flat_map(|_| duel.order()) {
            if !duel.is_over(state) && hits(role, duel.sides[role].to_hit, duel.sides[role].strikes - earlier) {
                state = duel.after_hit(state, role);
            }
        }
        Role::BOTH.map(|role| wounded(self.before[role], duel, state, role))
    }
}

pub struct FightSolver(Calculator);

impl DeclaredAttack<'_> {
    pub fn is_allowed(&self) -> bool {
        let sides = self.units.map(Fighter::at_start);
        sides[0].profile.weapons.get(self.weapon).is_some_and(|weapon| !weapon.never_attacks)
            && !is_barred(&sides, self.weapon)
    }

    /// The most HP that each side's strikes can take, whatever the defender's HP and reply.
    pub fn most_damage(&self) -> [u32; 2] {
        let [attacker, defender] = self.units.map(Fighter::at_start);
        let range = &attacker.profile.weapons[self.weapon].range;
        let answers = defender.profile.weapons.iter().enumerate().filter(|(_, answer)| answer.answers(range));
        let mut most = [0; 2];
        for reply in answers.map(|(index, _)| Some(index)).chain([None]) {
            // Swarm gives the most strikes at either the lowest or the highest HP.
            for hp in [1, defender.now.max_hp] {
                let sides = [attacker, defender.fighter.at(Condition { hp, slowed: false, ..defender.now })];
                let duel = FightContext::new(&sides, self.weapon, reply, self.light).duel();
                for (most, side) in most.iter_mut().zip(duel.sides) {
                    *most = side.damage.saturating_mul(side.strikes * duel.rounds).max(*most);
                }
            }
        }
        most
    }
}

impl FightSolver {
    pub fn new(reduced_rng: bool) -> Self {
        Self(Calculator::new(reduced_rng))
    }

    /// Solves an allowed attack on the defender in this condition. Gives `None` if it is too large to work out.
    pub fn exchange(&mut self, declared: DeclaredAttack, defender: Condition) -> Option<Exchange> {
        finish(self.fight(declared, defender, Goal::Endings)).ok()
    }

    /// Works like [`Self::exchange`] with far less work, but its endings tell of the attacker only whether it is dead
    /// or petrified.
    pub fn defender_endings(&mut self, declared: DeclaredAttack, defender: Condition) -> Option<Exchange> {
        finish(self.fight(declared, defender, Goal::Sides)).ok()
    }

    async fn fight(
        &mut self,
        declared: DeclaredAttack<'_>,
        defender: Condition,
        goal: Goal,
    ) -> Result<Exchange, TooLarge> {
        self.0.budget.renew();
        let DeclaredAttack { units, weapon, light } = declared;
        let sides = [units[0].at_start(), units[1].at(defender)];
        let reply =
            choose(&mut self.0, &sides, ChosenWeapons { weapon: Some(weapon), reply: None }, light).await?.reply;
        let context = FightContext::new(&sides, weapon, reply, light);
        let duel = context.duel();
        let odds = self.0.solve(&duel, goal).await?;
        let hp_left: f64 = odds.seen_by(Role::Attacker).iter().map(|(end, chance)| chance * f64::from(end.hp[0])).sum();
        let endings = odds.seen_by(Role::Defender).iter();
        let endings =
            endings.map(|&(end, chance)| (Role::BOTH.map(|role| wounded(sides[role].now, &duel, end, role)), chance));
        Ok(Exchange {
            reply,
            plagues: Role::BOTH.map(|role| context.inflicts(role, Quantity::Plague, Status::Unplagueable)),
            stuns: Role::BOTH.map(|role| context.has(Quantity::Stun, role)),
            endings: endings.collect(),
            hp_lost: f64::from(duel.sides[0].hp) - hp_left,
            work: self.0.budget.spent(),
            before: sides.map(|side| side.now),
            duel,
        })
    }
}
