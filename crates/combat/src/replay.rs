//! One fight played out with seeded dice, by the same rules as the odds.

use crate::Job;
use crate::fate::Event;
use crate::fight::{Fight, refuse};
use crate::prepared::{PreparedFight, in_steps};
use crate::rules::{Id, Quantity, Status};
use serde::{Deserialize, Serialize};
use skirmish_odds::{Calculator, Duel, Goal, Role, State, chance_of_next_hit};
use std::ops::RangeInclusive;

/// One strike of a replayed fight. An effect is set only on the strike that causes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strike {
    /// The number of the round, from 1. Only berserk has more than one.
    pub round: u32,
    /// Who strikes.
    pub by: Role,
    /// The HP that it removes, or `None` for a miss.
    pub dealt: Option<u32>,
    /// The HP that the striker regains.
    pub drained: u32,
    /// Whether it slows the target.
    pub slows: bool,
    /// Whether it poisons the target.
    pub poisons: bool,
    /// Whether it petrifies the target.
    pub petrifies: bool,
    /// Both sides' HP afterwards.
    pub hp: [u32; 2],
}

/// How a replayed fight leaves one side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    /// Its HP after feeding and advancing.
    pub hp: u32,
    /// Whether it gains HP by feeding.
    pub fed: bool,
    /// Whether it gains a level or an AMLA.
    pub advanced: bool,
    /// The id of the type that it becomes.
    pub becomes: Option<Id>,
    /// Whether plague raises its body for the other side.
    pub plagued: bool,
}

/// A fight, strike by strike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// Every strike made.
    pub strikes: Vec<Strike>,
    /// The attacker's ending, then the defender's.
    pub endings: [Ending; 2],
    /// The exact chance that the fight ends with these two HP.
    pub chance: f64,
}

/// A SplitMix64 generator. Links store seeds, so its numbers must never change, which a library would not promise.
struct Dice(u64);

impl Dice {
    fn into_hits(mut self) -> impl FnMut(f64) -> bool {
        move |chance| self.roll() < chance
    }

    fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl Fight {
    /// Plays the fight once. The same seed always gives the same fight.
    pub fn replay(&self, seed: u64) -> Job<Replay> {
        self.replay_by(Dice(seed).into_hits())
    }

    /// Plays the fight with strikes that are known to have hit or missed, in this order.
    pub fn replay_of(&self, hits: Vec<bool>) -> Job<Replay> {
        let mut hits = hits.into_iter();
        self.replay_by(move |_| hits.next() == Some(true))
    }

    fn replay_by(&self, mut hits: impl FnMut(f64) -> bool + 'static) -> Job<Replay> {
        let fight = self.clone();
        Job::new(|_| async move {
            let prepared = fight.prepared();
            let (strikes, end) = fight.play(&prepared.duel, &mut hits);
            let final_hp = |end| Role::BOTH.map(|role| prepared.after(end, role).hp);
            let mut calculator = Calculator::new(fight.setting.reduced_rng);
            let odds = calculator.solve(&prepared.duel, Goal::Endings).await.map_err(|_| refuse(&fight.units))?;
            let (mut same_ending, rolled) = (Event::default(), final_hp(end));
            in_steps(&odds.endings, &mut |other, chance| same_ending.add(final_hp(other) == rolled, chance)).await;
            let endings = Role::BOTH.map(|role| fight.ending(&prepared, end, role));
            Ok(Replay { strikes, endings, chance: same_ending.chance() })
        })
    }

    /// Plays the fight once for each seed. Gives, for each side, how often it ends with each HP.
    pub fn tally(&self, seeds: RangeInclusive<u64>) -> Job<[Vec<(u32, u32)>; 2]> {
        let fight = self.clone();
        Job::new(|handle| async move {
            let (prepared, total) = (fight.prepared(), seeds.clone().count());
            let mut tallies: [Vec<(u32, u32)>; 2] = Default::default();
            for (done, seed) in seeds.enumerate() {
                let (_, end) = fight.play(&prepared.duel, &mut Dice(seed).into_hits());
                for (tally, role) in tallies.iter_mut().zip(Role::BOTH) {
                    let hp = prepared.after(end, role).hp;
                    match tally.iter_mut().find(|(own, _)| *own == hp) {
                        Some((_, count)) => *count += 1,
                        None => tally.push((hp, 1)),
                    }
                }
                handle.pause(done, total).await;
            }
            Ok(tallies)
        })
    }

    /// `decide` is given each strike's chance to hit, and says whether it does.
    fn play(&self, duel: &Duel, decide: &mut dyn FnMut(f64) -> bool) -> (Vec<Strike>, State) {
        let (mut strikes, mut state) = (Vec::new(), duel.start());
        for round in 1..=duel.rounds {
            let mut hits = [0; 2];
            for (by, made) in duel.order() {
                if duel.is_over(state) {
                    return (strikes, state);
                }
                let (striker, target, before) = (&duel.sides[by], by.other(), state);
                let chance = match self.setting.reduced_rng {
                    true => chance_of_next_hit(striker, made, hits[by]).0,
                    false => f64::from(striker.to_hit) / 100.0,
                };
                let is_hit = decide(chance);
                if is_hit {
                    hits[by] += 1;
                    state = duel.after_hit(state, by);
                }
                let (afflicts, start) =
                    (is_hit && !before.was_hit[target] && state.hp[target] > 0, self.units[target].start());
                strikes.push(Strike {
                    round,
                    by,
                    dealt: is_hit.then(|| (before.hp[target] - state.hp[target]).into()),
                    drained: state.hp[by].saturating_sub(before.hp[by]).into(),
                    slows: afflicts && striker.slows && !start.slowed,
                    poisons: afflicts && striker.poisons && !start.poisoned,
                    petrifies: afflicts && striker.petrifies,
                    hp: state.hp.map(u32::from),
                });
            }
        }
        (strikes, state)
    }

    fn ending(&self, prepared: &PreparedFight, end: State, role: Role) -> Ending {
        let (unit, after) = (&self.units[role], prepared.after(end, role));
        let can_rise = after.is_dead() && !unit.ground().any(|terrain| terrain.is_village);
        let plagues = self.context(&self.combatants()).inflicts(role.other(), Quantity::Plague, Status::Unplagueable);
        Ending {
            hp: after.hp,
            fed: after.feedings > 0,
            advanced: after.advanced,
            becomes: unit.at(after).profile.kind.as_ref().filter(|_| after.promotions > 0).map(|kind| kind.id.clone()),
            plagued: can_rise && plagues,
        }
    }
}
