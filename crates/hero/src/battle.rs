//! One battle, with its outcome and its rounds.

use crate::stats::{Stat, Stats, Values};
use crate::timeline::Timeline;
use skirmish_text::Result;

/// How a battle ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The monster dies.
    Victory,
    /// The hero dies.
    Defeat,
    /// Neither can hurt the other, so no round is fought.
    Stalemate,
}

/// One round, and how it leaves the fighters. HP are exact: whole or half points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// Counts from 1. Round 0 is the start, in which nothing happens.
    pub number: u64,
    /// Whether the hero drank in place of attacking, which halves the monster's blow.
    pub drank: bool,
    /// The hero's blow, or 0.
    pub dealt: f64,
    /// The monster's blow, or 0 if it died first.
    pub taken: f64,
    /// The hero's HP, which a death can leave below 0.
    pub hero_hp: f64,
    /// The monster's HP, which a death can leave below 0 too.
    pub monster_hp: f64,
    /// The potions left.
    pub potions: u32,
}

/// A battle, fought to its end. Any round can be read without replaying those before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    values: Values,
    timeline: Timeline,
    hero_blow: i64,
    outcome: Outcome,
    rounds: i64,
}

impl Battle {
    /// Fights the battle.
    pub fn new(stats: &Stats) -> Result<Self> {
        stats.complete().map(Self::fresh)
    }

    fn fresh(values: Values) -> Self {
        Self::fight(values, 2 * values[Stat::HeroHp as usize], values[Stat::Potions as usize])
    }

    fn fight(values: Values, half_hp: i64, potions: i64) -> Self {
        let get = |stat: Stat| values[stat as usize];
        let blow = |attack, defense| (2 * get(attack) - get(defense)).max(0);
        let hero_blow = blow(Stat::HeroAttack, Stat::MonsterDefense);
        let timeline = Timeline {
            hp: half_hp,
            blow: 2 * blow(Stat::MonsterAttack, Stat::HeroDefense),
            potions,
            heal: 2 * get(Stat::PotionHeal),
            drink_at: 2 * get(Stat::PotionAt),
        };
        let victory = (hero_blow > 0).then(|| timeline.attack_round((get(Stat::MonsterHp) - 1) / hero_blow + 1));
        let (outcome, rounds) = match (victory, timeline.death_round()) {
            (Some(victory), death) if death.is_none_or(|death| victory <= death) => (Outcome::Victory, victory),
            (_, Some(death)) => (Outcome::Defeat, death),
            _ => (Outcome::Stalemate, 0),
        };
        Self { values, timeline, hero_blow, outcome, rounds }
    }

    /// The battle `next`, fought with the HP and potions that this one leaves. Gives `None` unless the hero won this
    /// one.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let end = self.round(self.rounds());
        let fight = || Self::fight(next.values, (2.0 * end.hero_hp) as i64, end.potions.into());
        (self.outcome == Outcome::Victory).then(fight)
    }

    /// The same request with one stat changed. `None` if the value is out of range.
    pub fn with(&self, stat: Stat, value: i64) -> Option<Self> {
        let mut values = self.values;
        values[stat as usize] = value;
        stat.range().contains(&value).then(|| Self::fresh(values))
    }

    /// A stat as the request gave it.
    pub fn stat(&self, stat: Stat) -> i64 {
        self.values[stat as usize]
    }

    /// Who won.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// How many rounds it took.
    pub fn rounds(&self) -> u64 {
        self.rounds as u64
    }

    /// The answer in the puzzle's fixed form, which says "1 rounds".
    pub fn answer(&self) -> String {
        match self.outcome {
            Outcome::Victory => format!("Victory in {} rounds", self.rounds),
            Outcome::Defeat => format!("Game Over in {} rounds", self.rounds),
            Outcome::Stalemate => "Stalemate".to_owned(),
        }
    }

    /// The round with this number, or the last one if the battle ended sooner.
    pub fn round(&self, number: u64) -> Round {
        let number = number.min(self.rounds()) as i64;
        let drunk = self.timeline.potions_by(number);
        let drank = drunk > 0 && self.timeline.potion_round(drunk - 1) == Some(number);
        let attacks = number - drunk;
        let won = self.outcome == Outcome::Victory && number == self.rounds;
        let half_taken = match drank {
            _ if won || number == 0 => 0,
            true => self.timeline.blow / 2,
            false => self.timeline.blow,
        };
        Round {
            number: number as u64,
            drank,
            dealt: if drank || number == 0 { 0.0 } else { self.hero_blow as f64 },
            taken: half_taken as f64 / 2.0,
            hero_hp: self.timeline.hp_after(attacks - i64::from(won), drunk) as f64 / 2.0,
            monster_hp: (self.stat(Stat::MonsterHp) - attacks * self.hero_blow) as f64,
            potions: (self.timeline.potions - drunk) as u32,
        }
    }
}
