//! Solves fights between units that are already checked, starting from any wounds. The caller hands out XP and raises
//! corpses, since it has the map and the game's unit types.

use crate::choice::{ChosenWeapons, choose, is_barred};
use crate::context::FightContext;
use crate::prepared::wounded;
use crate::rules::{Quantity, Status};
use crate::{Condition, Fighter};
use skirmish_odds::{Calculator, Duel, Goal, Role, State, TooLarge, finish};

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

/// A strike that is about to be made.
#[derive(Clone, Copy)]
pub struct NextStrike {
    pub by: Role,
    pub to_hit: u32,
    /// How many of the striker's strikes in this round remain, counting this one.
    pub strikes_left: u32,
    pub damage: u32,
    pub target_hp: u32,
}

impl Exchange {
    /// An exchange whose endings have not been worked out.
    fn unsolved(context: &FightContext, reply: Option<usize>) -> Self {
        Self {
            reply,
            plagues: Role::BOTH.map(|role| context.inflicts(role, Quantity::Plague, Status::Unplagueable)),
            stuns: Role::BOTH.map(|role| context.has(Quantity::Stun, role)),
            endings: Vec::new(),
            hp_lost: 0.0,
            work: 0,
            before: context.sides.map(|side| side.now),
            duel: context.duel(),
        }
    }

    /// Plays the fight strike by strike, and gives the two units' wounds. `hits` decides each strike.
    pub fn play(&self, mut hits: impl FnMut(NextStrike) -> bool) -> [Condition; 2] {
        let (duel, mut state) = (&self.duel, self.duel.start());
        for (by, earlier) in (0..duel.rounds).flat_map(|_| duel.order()) {
            if duel.is_over(state) {
                break;
            }
            let (to_hit, strikes_left) = (duel.sides[by].to_hit, duel.sides[by].strikes - earlier);
            let (damage, target_hp) = (duel.damage(state, by), state.hp[by.other()].into());
            if hits(NextStrike { by, to_hit, strikes_left, damage, target_hp }) {
                state = duel.after_hit(state, by);
            }
        }
        self.wounds_at(state)
    }

    /// The two units' conditions once the duel has come to this state.
    fn wounds_at(&self, state: State) -> [Condition; 2] {
        Role::BOTH.map(|role| wounded(self.before[role], &self.duel, state, role))
    }
}

pub struct FightSolver(Calculator);

impl DeclaredAttack<'_> {
    pub fn is_allowed(&self) -> bool {
        let sides = self.units.map(Fighter::at_start);
        sides[0].profile.weapons.get(self.weapon).is_some_and(|weapon| !weapon.never_attacks)
            && !is_barred(&sides, self.weapon)
    }

    /// Whether the units' HP or XP can change the reply or the number of strikes.
    pub fn depends_on_wounds(&self) -> bool {
        let sides @ [attacker, defender] = self.units.map(Fighter::at_start);
        let weapon = &attacker.profile.weapons[self.weapon];
        let replies = || defender.profile.weapons.iter().filter(|reply| reply.answers(&weapon.range));
        replies().count() > 1
            || replies().chain([weapon]).any(|own| own.changes(Quantity::Swarm))
            || sides.iter().any(|side| side.changed_quantities().has(Quantity::Swarm))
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

    /// An attack for [`Exchange::play`], without its endings. The defender answers with `reply` if it can.
    pub fn unsolved(&mut self, declared: DeclaredAttack, reply: Option<usize>) -> Option<Exchange> {
        self.unsolved_from(declared, declared.units.map(Fighter::start), reply)
    }

    /// Works like [`Self::unsolved`] for units in other conditions than their own.
    pub fn unsolved_from(
        &mut self,
        DeclaredAttack { units, weapon, light }: DeclaredAttack,
        now: [Condition; 2],
        reply: Option<usize>,
    ) -> Option<Exchange> {
        self.0.budget.renew();
        let sides = Role::BOTH.map(|role| units[role].at(now[role]));
        let reply = reply.filter(|&reply| reply < sides[Role::Defender].profile.weapons.len());
        let chosen = ChosenWeapons { weapon: Some(weapon), reply };
        let reply = finish(choose(&mut self.0, &sides, chosen, light)).ok()?.reply;
        Some(Exchange::unsolved(&FightContext::new(&sides, weapon, reply, light), reply))
    }

    /// Solves an exchange with the HP of `now` in place of its own. `visit` gets each side's own endings: its wounds,
    /// whether it has killed, and the chance. Gives `None` if the fight is too large to work out.
    pub fn visit_endings(
        &mut self,
        exchange: &Exchange,
        now: [Condition; 2],
        mut visit: impl FnMut(Role, Condition, bool, f64),
    ) -> Option<()> {
        self.0.budget.renew();
        let mut duel = exchange.duel;
        for role in Role::BOTH {
            (duel.sides[role].hp, duel.sides[role].max_hp) = (now[role].hp, now[role].max_hp);
        }
        let odds = finish(self.0.solve(&duel, Goal::Sides)).ok()?;
        for role in Role::BOTH {
            for &(end, chance) in odds.seen_by(role) {
                visit(role, wounded(now[role], &duel, end, role), end.hp[role.other()] == 0, chance);
            }
        }
        Some(())
    }

    /// Every joint ending of an exchange that has not been solved, or `None` if the fight is too large to work out.
    pub fn endings_of(&mut self, exchange: &Exchange) -> Option<Vec<([Condition; 2], f64)>> {
        self.0.budget.renew();
        let endings = finish(self.0.solve(&exchange.duel, Goal::Endings)).ok()?.endings.iter();
        Some(endings.map(|&(end, chance)| (exchange.wounds_at(end), chance)).collect())
    }

    /// The work that the last fight took, in steps of about a nanosecond.
    pub fn last_work(&self) -> u64 {
        self.0.budget.spent()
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
        let unsolved = Exchange::unsolved(&FightContext::new(&sides, weapon, reply, light), reply);
        let duel = unsolved.duel;
        let odds = self.0.solve(&duel, goal).await?;
        let hp_left: f64 = odds.seen_by(Role::Attacker).iter().map(|(end, chance)| chance * f64::from(end.hp[0])).sum();
        let endings = odds.seen_by(Role::Defender).iter().map(|&(end, chance)| (unsolved.wounds_at(end), chance));
        Ok(Exchange {
            endings: endings.collect(),
            hp_lost: f64::from(duel.sides[0].hp) - hp_left,
            work: self.0.budget.spent(),
            ..unsolved
        })
    }
}
