//! Every way in which one attack can leave its two units.

use crate::layer::bare_unit;
use crate::scene::Placed;
use crate::world::World;
use crate::{Board, Hex, Piece, Problem};
use serde::{Deserialize, Serialize};
use skirmish_combat::{Clash, Condition, Exchange, Referee, Role, settled};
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
}

impl Board {
    /// The outcomes of an attack of [`Board::attacks`], likeliest first.
    pub fn outcomes(&self, from: Hex, via: Hex, target: Hex, weapon: usize) -> Result<Vec<Outcome>, Problem> {
        let moved = self.approached(from, via)?;
        let chances = moved.skirmish(via, target, weapon)?.outcomes();
        let others = chances.len() as f64 - 1.0;
        let mut outcomes: Vec<_> =
            chances.into_iter().map(|(ends, (_, chance))| Outcome { ends, chance: settled(chance, others) }).collect();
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
        Ok(Skirmish { world: &self.world, fighters, weapon, exchange })
    }
}

impl Skirmish<'_> {
    /// For each outcome, wounds that lead to it, and its chance.
    pub fn outcomes(&self) -> BTreeMap<[End; 2], ([Condition; 2], f64)> {
        let (mut outcomes, mut known) = (BTreeMap::new(), BTreeMap::new());
        for &(wounds, chance) in &self.exchange.endings {
            let ends = Role::BOTH.map(|role| {
                let key =
                    (role == Role::Attacker, wounds[role].hp, wounds[role].was_hit, wounds[role.other()].is_dead());
                *known.entry(key).or_insert_with(|| self.survivor(wounds, role).map(|(_, end)| end).unwrap_or_default())
            });
            outcomes.entry(ends).or_insert((wounds, 0.0)).1 += chance;
        }
        outcomes
    }

    /// Who stands on a fighter's hex afterwards.
    pub fn left_by(&self, wounds: [Condition; 2], role: Role) -> Option<Piece> {
        let (me, enemy) = (self.fighters[role], role.other());
        let weapon = [Some(self.weapon), self.exchange.reply][enemy];
        let risen =
            || self.exchange.plagues[enemy].then(|| self.fighters[enemy].raised(weapon, me, me.hex, self.world));
        self.survivor(wounds, role).map(|(piece, _)| piece).or_else(|| risen()?)
    }

    fn survivor(&self, wounds: [Condition; 2], role: Role) -> Option<(Piece, End)> {
        let own = Some(wounds[role]).filter(|own| !own.is_dead())?;
        let mut piece = Piece { hp: own.hp as i32, is_petrified: own.petrified, ..self.fighters[role].clone() };
        for (status, is_on) in [("slowed", own.slowed), ("poisoned", own.poisoned), ("petrified", own.petrified)] {
            piece.set_status(status, is_on);
        }
        if own.was_hit && self.exchange.stuns[role.other()] && piece.has_zoc {
            piece.stun(self.world);
        }
        piece.is_resting = false;
        if role == Role::Attacker {
            let arm = &piece.weapons[self.weapon];
            piece.moves = piece.moves.saturating_sub(arm.movement_used).max(0);
            piece.attacks_left = piece.attacks_left.saturating_sub(arm.attacks_used).max(0);
            piece.set_status("uncovered", true);
        }
        let advanced = piece.reward(self.fighters[role.other()], wounds[role.other()].is_dead(), self.world);
        if piece.is_petrified {
            (piece.moves, piece.attacks_left) = (0, 0);
        }
        let [slowed, poisoned, petrified, stunned] =
            ["slowed", "poisoned", "petrified", "stunned"].map(|id| piece.is(id));
        let end = End { hp: piece.hp as u32, slowed, poisoned, petrified, stunned, advanced };
        Some((piece, end))
    }
}
