//! The enemies' likely reply to a plan.
//!
//! Against each of our units they plan an assault by the attackers that gain most, each on its best free hex. The
//! assault that gains most for its size is made, and the rest of the enemies choose again.

use crate::enemies::{Arrival, Enemies};
use crate::fates::{FateId, StateId};
use crate::fights::{Fights, SURELY};
use crate::grid::Grid;
use crate::pairings::{PairingId, Placement};
use crate::work::Work;
use rustc_hash::FxHashMap;
use skirmish_game::{Hex, Obstacle, View};
use skirmish_rules::{Condition, TurnStartHealing};

const ROUNDED_HP: u32 = 4;
const WORK_PER_WAYPOINT: usize = 20;
const WORK_PER_ASSAULT: usize = 100;
const WORK_PER_ARRIVAL: usize = 5;
/// No more enemies than this are considered for one assault. They are the first to be found.
const MAX_CANDIDATES: usize = 32;

/// One of our units as the reply finds it.
#[derive(Clone, Copy)]
pub struct Target {
    pub unit: usize,
    pub hex: Hex,
    pub fate: FateId,
}

/// A unit of ours that stands in the enemies' way.
#[derive(Clone, Copy)]
pub struct Blocker {
    pub hex: Hex,
    pub has_zoc: bool,
}

impl Blocker {
    /// A number that looks random, so that the exclusive or of several stands for all of them.
    fn hash(self) -> u64 {
        fastrand::Rng::with_seed((self.hex.x as u64) << 32 | (self.hex.y as u64) << 1 | u64::from(self.has_zoc)).u64(..)
    }
}

/// What the enemies are after.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// They attack as far as it pays, and count their own losses so much.
    Gain { caution: f32 },
    /// They attack with all that can, whatever it costs them.
    Kill,
    /// The same, as if they could pass all our units.
    KillUnhindered,
}

/// Some enemies' attacks on one unit.
#[derive(Clone)]
pub struct Assault {
    /// The enemies in their order, each with the hex that it attacks from.
    attackers: Vec<(usize, Hex)>,
    /// The target's fate afterwards.
    pub fate: FateId,
    /// The worth that the attackers are expected to lose.
    pub losses: f32,
    /// What the enemies think that they gain for each attacker.
    gain: f32,
}

/// An enemy as our attacks leave it.
#[derive(Clone, Copy, Default)]
struct Readiness {
    /// Its typical state, unless it is all but sure to be dead.
    state: Option<StateId>,
    /// The chance that it can still fight, in [`SURELY`].
    survives: u8,
    /// A hash of our units that could hinder it.
    hindrances: u64,
    /// The index of its reach in [`Reply::reaches`], once that is known.
    reach: Option<usize>,
    has_acted: bool,
}

pub struct Reply<'a> {
    enemies: &'a Enemies,
    work: &'a Work,
    readiness: Vec<Readiness>,
    blockers: Vec<Blocker>,
    /// The number of our zones of control on each hex.
    zones: Grid<u8>,
    is_ours: Grid<bool>,
    /// The hexes from which enemies have attacked.
    used_hexes: Vec<Hex>,
    reaches: Vec<Vec<bool>>,
    known_reaches: FxHashMap<(usize, u64, bool), usize>,
    memory: usize,
}

impl<'a> Reply<'a> {
    pub fn new(view: &View, enemies: &'a Enemies, work: &'a Work) -> Self {
        let (zones, is_ours) = (Grid::new(view.map(), |_| 0), Grid::new(view.map(), |_| false));
        let readiness = vec![Readiness::default(); enemies.all.len()];
        let (blockers, used_hexes, reaches, known_reaches) = Default::default();
        Self { enemies, work, readiness, blockers, zones, is_ours, used_hexes, reaches, known_reaches, memory: 0 }
    }

    /// Roughly the bytes of memory that it takes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Starts a new reply. `fates` holds each unit's fate after our attacks.
    pub fn begin(&mut self, fights: &mut Fights, fates: &[FateId], blockers: impl Iterator<Item = Blocker>) {
        for (enemy, readiness) in self.enemies.all.iter().zip(&mut self.readiness) {
            let fate = fights.fates.fate(fates[enemy.unit]);
            let survives = (fate.can_fight * f32::from(SURELY) + 0.5) as u8;
            let typical = fate.typical.filter(|_| survives > 0);
            let is_attacked = fights.fates.chances(fates[enemy.unit]).len() > 1;
            let healed = |now| {
                let now = enemy.healing.apply(now);
                // Rounding the HP that our attacks leave saves working out many fights that are nearly the same.
                if is_attacked {
                    Condition { hp: now.hp.next_multiple_of(ROUNDED_HP).min(now.max_hp), ..now }
                } else {
                    now
                }
            };
            let is_changed = is_attacked || enemy.healing != TurnStartHealing::default();
            let state = typical.map(|state| if is_changed { fights.fates.changed(state, healed) } else { state });
            *readiness = Readiness { state, survives, ..Readiness::default() };
        }
        for Blocker { hex, .. } in self.blockers.drain(..) {
            self.is_ours[hex] = false;
            hex.neighbours().into_iter().for_each(|beside| self.zones[beside] = 0);
        }
        self.used_hexes.clear();
        self.blockers.extend(blockers.filter(|blocker| !self.enemies.hindered[blocker.hex].is_empty()));
        for blocker in &self.blockers {
            self.is_ours[blocker.hex] = true;
            blocker.hex.neighbours().into_iter().for_each(|beside| self.zones[beside] += u8::from(blocker.has_zoc));
            let hash = blocker.hash();
            for &enemy in &self.enemies.hindered[blocker.hex] {
                self.readiness[enemy].hindrances ^= hash;
            }
        }
    }

    /// Whether an enemy that has yet to act can get to a hex past our units.
    #[inline]
    fn gets_to(&mut self, fights: &Fights, Arrival { enemy, waypoint, .. }: Arrival) -> bool {
        let reach = self.readiness[enemy].reach.unwrap_or_else(|| self.find_reach(fights, enemy));
        self.reaches[reach][waypoint]
    }

    fn find_reach(&mut self, fights: &Fights, enemy: usize) -> usize {
        let Readiness { state, hindrances, .. } = self.readiness[enemy];
        let is_slowed = state.is_some_and(|state| fights.fates.state(state).now.slowed);
        let reach = *self.known_reaches.entry((enemy, hindrances, is_slowed)).or_insert_with(|| {
            let reached = self.enemies.all[enemy].routes.reached(is_slowed, |hex| match self.is_ours[hex] {
                true => Obstacle::Enemy,
                false if self.zones[hex] > 0 => Obstacle::ZoneOfControl,
                false => Obstacle::Nothing,
            });
            self.work.spend(WORK_PER_WAYPOINT * reached.len());
            self.memory += 100 + reached.len();
            self.reaches.push(reached);
            self.reaches.len() - 1
        });
        self.readiness[enemy].reach = Some(reach);
        reach
    }

    /// The chance that an enemy is alive to step onto a hex. Each enemy that does so can raid no other.
    pub fn raid(&mut self, fights: &Fights, hex: Hex, raiders: &mut Vec<usize>) -> f32 {
        let mut best: Option<usize> = None;
        for &arrival in &self.enemies.arrivals[hex] {
            let survives = |enemy: usize| self.readiness[enemy].survives;
            let is_better = survives(arrival.enemy) > best.map_or(0, survives);
            if is_better && !raiders.contains(&arrival.enemy) && self.gets_to(fights, arrival) {
                best = Some(arrival.enemy);
            }
        }
        raiders.extend(best);
        best.map_or(0.0, |enemy| f32::from(self.readiness[enemy].survives) / f32::from(SURELY))
    }

    /// Each enemy that can attack a hex, with its defense on each of the six around it that it gets to.
    fn candidates(&mut self, fights: &Fights, hex: Hex, aim: Aim) -> Vec<(usize, [Option<u8>; 6])> {
        let mut candidates: Vec<(usize, [Option<u8>; 6])> = Vec::new();
        for (direction, via) in hex.neighbours().into_iter().enumerate() {
            if self.is_ours[via] || self.used_hexes.contains(&via) {
                continue;
            }
            self.work.spend(WORK_PER_ARRIVAL * self.enemies.arrivals[via].len());
            for &arrival in &self.enemies.arrivals[via] {
                let Readiness { state, has_acted, .. } = self.readiness[arrival.enemy];
                let is_ready = state.is_some() && !has_acted && self.enemies.all[arrival.enemy].can_attack;
                if !is_ready || aim != Aim::KillUnhindered && !self.gets_to(fights, arrival) {
                    continue;
                }
                let place =
                    candidates.iter().position(|&(enemy, _)| enemy == arrival.enemy).unwrap_or(candidates.len());
                if place < MAX_CANDIDATES {
                    candidates.extend((place == candidates.len()).then_some((arrival.enemy, [None; 6])));
                    candidates[place].1[direction] = Some(arrival.defense);
                }
            }
        }
        candidates
    }

    fn pairing(
        &self,
        fights: &mut Fights,
        placement: &mut Placement,
        enemy: usize,
        via: Hex,
        target: Target,
    ) -> PairingId {
        let enemy = &self.enemies.all[enemy];
        let before = std::mem::replace(&mut placement.occupants[via], enemy.unit as u16);
        let view = &self.enemies.turns[enemy.turn];
        let pairing = fights.pairings.find(view, placement, [enemy.unit, target.unit], [via, target.hex]);
        placement.occupants[via] = before;
        pairing
    }

    /// The attacks that the enemies who have yet to act would make on one unit, if any.
    pub fn assault(
        &mut self,
        fights: &mut Fights,
        placement: &mut Placement,
        target: Target,
        aim: Aim,
    ) -> Option<Assault> {
        let typical =
            fights.fates.fate(target.fate).typical.filter(|_| !self.enemies.hindered[target.hex].is_empty())?;
        self.work.spend(WORK_PER_ASSAULT);
        let (around, candidates) = (target.hex.neighbours(), self.candidates(fights, target.hex, aim));
        let caution = if let Aim::Gain { caution } = aim { caution } else { 0.0 };
        // An attacker avoids the hexes that many others need. One that counts its losses seeks cover first.
        let demand: [usize; 6] =
            std::array::from_fn(|side| candidates.iter().filter(|own| own.1[side].is_some()).count());
        let best_side = |defenses: [Option<u8>; 6], is_taken: [bool; 6]| {
            let free = (0..6).filter(|&side| defenses[side].is_some() && !is_taken[side]);
            free.max_by_key(|&side| (defenses[side].filter(|_| caution > 0.0), std::cmp::Reverse(demand[side])))
        };

        let mut ranked = Vec::with_capacity(candidates.len());
        for &(enemy, defenses) in &candidates {
            let (side, state) = (best_side(defenses, [false; 6])?, self.readiness[enemy].state?);
            let pairing = self.pairing(fights, placement, enemy, around[side], target);
            if let Some((_, gain)) = fights.best_weapon(pairing, [state, typical], caution) {
                ranked.push((gain * f32::from(self.readiness[enemy].survives), enemy, defenses, state));
            }
        }
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));

        let (before, occupants) = (fights.fates.fate(target.fate).worth, around.map(|hex| placement.occupants[hex]));
        let mut assault = Assault { attackers: Vec::new(), fate: target.fate, losses: 0.0, gain: 0.0 };
        let (mut best, mut is_taken) = ((0, assault.fate, 0.0), [false; 6]);
        for (_, enemy, defenses, state) in ranked {
            let Some((side, typical)) = best_side(defenses, is_taken).zip(fights.fates.fate(assault.fate).typical)
            else {
                continue;
            };
            let pairing = self.pairing(fights, placement, enemy, around[side], target);
            let Some((attack, _)) = fights.best_weapon(pairing, [state, typical], caution) else { continue };
            let aftermath = fights.aftermath(attack, assault.fate, self.readiness[enemy].survives);
            (is_taken[side], placement.occupants[around[side]]) = (true, self.enemies.all[enemy].unit as u16);
            (assault.fate, assault.losses) = (aftermath.defender, assault.losses + aftermath.attacker_loss);
            assault.attackers.push((enemy, around[side]));
            let left = fights.fates.fate(assault.fate).worth;
            let gain = (before - left - caution * assault.losses) / assault.attackers.len() as f32;
            if gain > assault.gain || !matches!(aim, Aim::Gain { .. }) {
                (best, assault.gain) = ((assault.attackers.len(), assault.fate, assault.losses), gain);
            } else if left / assault.attackers.len() as f32 + gain <= assault.gain {
                // Not even a kill at no cost would make a larger assault gain more for its size.
                break;
            }
        }
        around.into_iter().zip(occupants).for_each(|(hex, unit)| placement.occupants[hex] = unit);
        assault.attackers.truncate(best.0);
        (best.0 > 0).then_some(Assault { fate: best.1, losses: best.2, ..assault })
    }

    /// Lets the enemies attack as far as it pays, and changes the targets' fates. Returns what the enemies lose.
    pub fn attack(
        &mut self,
        fights: &mut Fights,
        placement: &mut Placement,
        targets: &mut [Target],
        caution: f32,
    ) -> f32 {
        let aim = Aim::Gain { caution };
        let mut assaults: Vec<_> = targets.iter().map(|&target| self.assault(fights, placement, target, aim)).collect();
        let mut losses = 0.0;
        loop {
            let gains = assaults.iter().enumerate().filter_map(|(index, assault)| Some((index, assault.as_ref()?)));
            let Some((chosen, assault)) = gains.max_by(|one, other| one.1.gain.total_cmp(&other.1.gain)) else {
                return losses;
            };
            // An assault that has lost attackers can only be weaker, so it is renewed only once it seems the best.
            let is_free =
                |&(enemy, via): &(usize, Hex)| !self.readiness[enemy].has_acted && !self.used_hexes.contains(&via);
            if assault.attackers.iter().all(is_free) {
                (targets[chosen].fate, losses) = (assault.fate, losses + assault.losses);
                for &(enemy, via) in &assault.attackers {
                    self.readiness[enemy].has_acted = true;
                    self.used_hexes.push(via);
                }
            }
            assaults[chosen] = self.assault(fights, placement, targets[chosen], aim);
        }
    }
}
