//! Every way in which one attack can leave its two units.

use crate::layer::bare_unit;
use crate::piece::Growth;
use crate::scene::Placed;
use crate::world::World;
use crate::{Board, Hex, Piece, Problem};
use serde::{Deserialize, Serialize};
use skirmish_combat::{Clash, Condition, Exchange, Referee, Role, settled};
use std::cell::OnceCell;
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
    /// The attacker, then the defender.
    pub ends: [End; 2],
    /// Exactly 1 only if there is no other outcome.
    pub chance: f64,
}

/// An attack whose attacker has made its move.
pub(crate) struct Skirmish<'a> {
    world: &'a World,
    fighters: [&'a Piece; 2],
    weapon: usize,
    exchange: Exchange,
    /// For each side: without a kill, then with one.
    rewards: [[OnceCell<(Piece, Growth)>; 2]; 2],
}

impl Board {
    /// The outcomes of an attack of [`Board::attacks`], likeliest first.
    pub fn outcomes(&self, from: Hex, via: Hex, target: Hex, weapon: usize) -> Result<Vec<Outcome>, Problem> {
        let moved = self.approached(from, via)?;
        let chances = moved.skirmish(via, target, weapon)?.outcomes();
        let others = chances.len() as f64 - 1.0;
        let mut outcomes: Vec<_> =
            chances.into_iter().map(|(ends, chance)| Outcome { ends, chance: settled(chance, others) }).collect();
        outcomes.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        Ok(outcomes)
    }

    pub(crate) fn skirmish(&self, via: Hex, target: Hex, weapon: usize) -> Result<Skirmish<'_>, Problem> {
        let fighters @ [attacker, defender] = [self.find(via)?, self.find(target)?].map(|index| &self.pieces[index]);
        if attacker.attacks_left < 1 || via.distance(target) != 1 || !self.is_target_of(attacker, defender) {
            return Err(Problem::NoSuchAttack);
        }
        let situation = self.situation(fighters.map(Placed::at_home));
        let [Some(mut one), Some(mut other)] = fighters.map(bare_unit) else { return Err(Problem::NoSuchAttack) };
        situation.place([&mut one, &mut other]);
        let clash = Clash { units: [&one, &other], weapon, light: situation.light };
        if !clash.is_allowed() {
            return Err(Problem::NoSuchAttack);
        }
        let exchange = Referee::new(self.reduced_rng).exchange(clash, other.start()).ok_or(Problem::FightTooLarge)?;
        Ok(Skirmish { world: &self.world, fighters, weapon, exchange, rewards: Default::default() })
    }
}

impl Skirmish<'_> {
    /// Each with its chance.
    pub fn outcomes(&self) -> BTreeMap<[End; 2], f64> {
        let mut outcomes = BTreeMap::new();
        for &(wounds, chance) in &self.exchange.endings {
            *outcomes.entry(Role::BOTH.map(|role| self.end(wounds, role))).or_default() += chance;
        }
        outcomes
    }

    fn rewarded(&self, role: Role, killed: bool) -> &(Piece, Growth) {
        let reward = || self.fighters[role].rewarded(self.fighters[role.other()], killed, self.world);
        self.rewards[role][usize::from(killed)].get_or_init(reward)
    }

    fn end(&self, wounds: [Condition; 2], role: Role) -> End {
        if wounds[role].is_dead() {
            return End::default();
        }
        let (me, (_, growth)) = (self.fighters[role], self.rewarded(role, wounds[role.other()].is_dead()));
        let Condition { hp, slowed, poisoned, petrified, advanced, was_hit, .. } = growth.apply(wounds[role]);
        let stunned = me.is("stunned") || was_hit && self.exchange.stuns[role.other()] && me.has_zoc;
        End { hp, slowed, poisoned, petrified, stunned, advanced }
    }

    /// Who stands on a fighter's hex after one of the outcomes.
    pub fn left_by(&self, ends: [End; 2], role: Role) -> Option<Piece> {
        let (me, end, enemy) = (self.fighters[role], ends[role], role.other());
        if end.hp == 0 {
            let weapon = [Some(self.weapon), self.exchange.reply][enemy];
            return self.exchange.plagues[enemy]
                .then(|| self.fighters[enemy].raised(weapon, me, me.hex, self.world))?;
        }
        let (rewarded, _) = self.rewarded(role, ends[enemy].hp == 0);
        let mut piece = Piece { hp: end.hp as i32, is_resting: false, ..rewarded.clone() };
        piece.set_ailments([end.slowed, end.poisoned, end.petrified]);
        if end.stunned && !me.is("stunned") {
            piece.stun(self.world);
        }
        if role == Role::Attacker {
            let arm = &me.weapons[self.weapon];
            piece.moves = piece.moves.saturating_sub(arm.movement_used).max(0);
            piece.attacks_left = piece.attacks_left.saturating_sub(arm.attacks_used).max(0);
            piece.set_status("uncovered", true);
        }
        if end.petrified {
            (piece.moves, piece.attacks_left) = (0, 0);
        }
        Some(piece)
    }
}
