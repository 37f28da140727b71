//! Every way in which one attack can leave its two units.

use crate::{Command, Game, Hex, MapUnit, Placed, Problem, View};
use serde::{Deserialize, Serialize};
use skirmish_combat::{DeclaredAttack, Exchange, FightSolver, Role, settled};
use skirmish_rules::{Condition, Notes, Reward, Status};
use std::collections::BTreeMap;

/// A unit after a fight, and after feeding and advancing. The default value stands for a dead one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct End {
    pub hp: u32,
    pub slowed: bool,
    pub poisoned: bool,
    pub petrified: bool,
    pub stunned: bool,
    pub advanced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// How the attacker ends, and then how the defender does.
    pub ends: [End; 2],
    /// The chance of this outcome. It is exactly 1 only if there is no other.
    pub chance: f64,
}

/// An attack whose attacker has moved into place, and whose outcome is still to be picked.
pub(crate) struct PendingAttack<'a> {
    game: &'a Game,
    pub fighters: [&'a MapUnit; 2],
    /// What could not be modelled of the fight's surroundings.
    pub notes: Notes,
    weapon: usize,
    pub exchange: Exchange,
    /// What each side earns if it survives: without a kill, and with one.
    rewards: [[Reward; 2]; 2],
}

impl View {
    /// The outcomes of an attack of [`View::attacks`], likeliest first.
    pub fn outcomes(&self, from: Hex, via: Hex, target: Hex, weapon: usize) -> Result<Vec<Outcome>, Problem> {
        self.find_ours(from)?;
        let moved = self.after(&Command::Move { from, to: via })?;
        let pending_attack = moved.pending_attack(via, target, weapon)?;
        let mut chances = BTreeMap::new();
        for &(wounds, chance) in &pending_attack.exchange.endings {
            *chances.entry(pending_attack.ends(wounds)).or_default() += chance;
        }
        let others = chances.len() as f64 - 1.0;
        let mut outcomes: Vec<_> =
            chances.into_iter().map(|(ends, chance)| Outcome { ends, chance: settled(chance, others) }).collect();
        outcomes.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        Ok(outcomes)
    }

    pub(crate) fn pending_attack(&self, via: Hex, target: Hex, weapon: usize) -> Result<PendingAttack<'_>, Problem> {
        self.attack_solved_by([via, target], weapon, |solver, declared, defender| solver.exchange(declared, defender))
    }

    pub(crate) fn attack_solved_by(
        &self,
        [via, target]: [Hex; 2],
        weapon: usize,
        solve: impl FnOnce(&mut FightSolver, DeclaredAttack, Condition) -> Option<Exchange>,
    ) -> Result<PendingAttack<'_>, Problem> {
        let fighters @ [attacker, defender] = [self.find(via)?, self.find(target)?].map(|index| &self.units[index]);
        if attacker.attacks_left < 1 || via.distance(target) != 1 || !self.is_target_of(attacker, defender) {
            return Err(Problem::NoSuchAttack);
        }
        let situation = self.situation(fighters.map(Placed::in_place));
        let units = situation.fighters([attacker, defender]);
        let declared = DeclaredAttack { units: units.each_ref(), weapon, light: situation.light };
        if !declared.is_allowed() {
            return Err(Problem::NoSuchAttack);
        }
        let exchange = solve(&mut FightSolver::new(self.scenario.reduced_rng), declared, defender.now)
            .ok_or(Problem::FightTooLarge)?;
        let rewards = Role::BOTH.map(|role| {
            [false, true]
                .map(|killed| Reward::new(fighters[role].borrowed(), fighters[role.other()].borrowed(), killed))
        });
        Ok(PendingAttack { game: self, fighters, notes: situation.notes, weapon, exchange, rewards })
    }
}

/// The weapons of a fight, and whether each has plague.
pub(crate) struct Plagues {
    weapons: [Option<usize>; 2],
    plagues: [bool; 2],
}

impl Plagues {
    /// The unit that plague raises in the place of the fighter that has died in this role.
    pub fn corpse(&self, role: Role, victim: &MapUnit, killer: &MapUnit, game: &Game) -> Option<MapUnit> {
        self.plagues[role.other()].then(|| killer.raised(self.weapons[role.other()], victim, victim.hex, game))?
    }
}

impl PendingAttack<'_> {
    pub fn plagues(&self) -> Plagues {
        Plagues { weapons: [Some(self.weapon), self.exchange.reply], plagues: self.exchange.plagues }
    }

    /// The condition of a survivor once it has taken these wounds and got its reward, and whether it is stunned.
    fn rewarded(&self, wounds: [Condition; 2], role: Role) -> (Condition, bool) {
        let (me, now) =
            (self.fighters[role], self.rewards[role][usize::from(wounds[role.other()].is_dead())].apply(wounds[role]));
        (now, me.has(&Status::Stunned) || now.was_hit && self.exchange.stuns[role.other()] && me.has_zoc)
    }

    pub fn ends(&self, wounds: [Condition; 2]) -> [End; 2] {
        Role::BOTH.map(|role| {
            let (Condition { hp, slowed, poisoned, petrified, advanced, .. }, stunned) = self.rewarded(wounds, role);
            if wounds[role].is_dead() {
                End::default()
            } else {
                End { hp, slowed, poisoned, petrified, stunned, advanced }
            }
        })
    }

    /// The unit that stands on a fighter's hex after these wounds: the fighter, a corpse raised by plague, or none.
    pub fn left_by(&self, wounds: [Condition; 2], role: Role) -> Option<MapUnit> {
        let (me, enemy) = (self.fighters[role], self.fighters[role.other()]);
        if wounds[role].is_dead() {
            return self.plagues().corpse(role, me, enemy, self.game);
        }
        Some(self.spent(role, self.rewarded(wounds, role)))
    }

    /// A fighter as the last strike leaves it, before any reward. A dead one has no HP.
    pub fn wounded(&self, wounds: [Condition; 2], role: Role) -> MapUnit {
        self.spent(role, (wounds[role], self.rewarded(wounds, role).1))
    }

    /// A fighter in a new condition, without the moves and the attack that the fight has cost it.
    fn spent(&self, role: Role, (now, is_stunned): (Condition, bool)) -> MapUnit {
        let me = self.fighters[role];
        let mut unit = me.after(now);
        unit.is_resting = false;
        if is_stunned && !me.has(&Status::Stunned) {
            unit = unit.stunned();
        }
        if role == Role::Attacker {
            let weapon = &me.weapons[self.weapon];
            unit.moves_left = unit.moves_left.saturating_sub(weapon.movement_used).max(0);
            unit.attacks_left = unit.attacks_left.saturating_sub(weapon.attacks_used).max(0);
            (unit.is_uncovered, unit.has_not_moved) = (true, false);
        }
        if now.petrified {
            (unit.moves_left, unit.attacks_left) = (0, 0);
        }
        unit
    }
}
