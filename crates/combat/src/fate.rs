//! Sums a unit's endings into the figures that are shown for it.

use crate::fighter::Distribution;
use crate::rules::Condition;
use serde::{Deserialize, Serialize};

/// How a fight or an assault leaves one unit, after feeding and advancing. Chances run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fate {
    /// Every possible final HP with its chance, lowest first.
    pub hp: Vec<(u32, f64)>,
    /// The chance that it dies.
    pub dies: f64,
    /// Its mean final HP, counting a death as 0.
    pub mean_hp: f64,
    /// The chance that it is never hit.
    pub unscathed: f64,
    /// The chance that it ends alive and poisoned.
    pub poisoned: f64,
    /// The chance that it ends alive and slowed.
    pub slowed: f64,
    /// The chance that it ends alive and petrified.
    pub petrified: f64,
    /// The chance that it ends alive, having gained a level or an AMLA.
    pub advances: f64,
}

/// The greatest chance that is not a certainty.
const ALMOST_CERTAIN: f64 = 1.0 - f64::EPSILON / 2.0;

/// The chance of an event, given the summed chances for and against it. It is exactly 1 only if nothing is against it,
/// whatever the rounding.
pub fn settled(chance: f64, against: f64) -> f64 {
    if against == 0.0 { 1.0 } else { chance.min(ALMOST_CERTAIN) }
}

/// Sums the outcomes for and against an event.
#[derive(Clone, Copy, Default)]
pub(crate) struct Event([f64; 2]);

impl Event {
    #[inline(always)]
    pub fn add(&mut self, happens: bool, chance: f64) {
        self.0[usize::from(happens)] += chance;
    }

    #[inline(always)]
    pub fn chance(self) -> f64 {
        settled(self.0[1], self.0[0])
    }
}

#[derive(Default)]
pub(crate) struct FateSum {
    hp: Vec<(u32, f64)>,
    events: [Event; 6],
}

impl FateSum {
    pub fn of(distribution: &Distribution) -> Fate {
        let mut sum = Self::default();
        distribution.iter().for_each(|(&end, &chance)| sum.add(end, chance));
        sum.finish()
    }

    pub fn add(&mut self, end: Condition, chance: f64) {
        // Endings mostly come in rising order of HP.
        let place = match self.hp.last() {
            Some(&(highest, _)) if end.hp <= highest => self.hp.binary_search_by_key(&end.hp, |&(hp, _)| hp),
            _ => Err(self.hp.len()),
        };
        match place {
            Ok(index) => self.hp[index].1 += chance,
            Err(index) => self.hp.insert(index, (end.hp, chance)),
        }
        let [dies, unscathed, poisoned, slowed, petrified, advances] = &mut self.events;
        dies.add(end.is_dead(), chance);
        unscathed.add(!end.is_dead() && !end.was_hit, chance);
        poisoned.add(end.poisoned, chance);
        slowed.add(end.slowed, chance);
        petrified.add(end.petrified, chance);
        advances.add(end.advanced, chance);
    }

    pub fn finish(mut self) -> Fate {
        let (others, mut mean_hp) = (self.hp.len() as f64 - 1.0, 0.0);
        for (hp, chance) in &mut self.hp {
            *chance = settled(*chance, others);
            mean_hp += f64::from(*hp) * *chance;
        }
        let [dies, unscathed, poisoned, slowed, petrified, advances] = self.events.map(Event::chance);
        Fate { hp: self.hp, dies, mean_hp, unscathed, poisoned, slowed, petrified, advances }
    }
}
