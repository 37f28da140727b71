//! The numbers that a request gives for a battle.

use skirmish_text::{self as text, Error, Result, Word, words};
use std::ops::RangeInclusive;

words! {
    /// One number of a battle. A potion gives `PotionHeal` HP, and the hero must drink at `PotionAt` HP or fewer.
    Stat {
        HeroHp = "pHP", HeroAttack = "pATT", HeroDefense = "pDEF", Potions = "pPOT",
        MonsterHp = "mHP", MonsterAttack = "mATT", MonsterDefense = "mDEF",
        PotionHeal = "potionHeal", PotionAt = "potionAt",
    }
}

/// A value for each [`Stat`], in its order.
pub(super) type Values = [i64; Stat::ALL.len()];

impl Stat {
    /// Every stat, the puzzle's seven first.
    pub const ALL: &[Self] = <Self as Word>::ALL;

    /// Its key in a request.
    pub fn key(self) -> &'static str {
        self.id()
    }

    /// The values that it may take.
    pub fn range(self) -> RangeInclusive<i64> {
        match self {
            Self::HeroHp | Self::MonsterHp => 1..=1_000_000,
            Self::Potions => 0..=10_000,
            _ => 0..=1_000_000,
        }
    }

    /// Whether it is a monster's stat, of which each monster has its own.
    pub fn is_monsters(self) -> bool {
        matches!(self, Self::MonsterHp | Self::MonsterAttack | Self::MonsterDefense)
    }

    /// Its value when a request leaves it out, if it may be left out.
    pub fn default_value(self) -> Option<i64> {
        matches!(self, Self::PotionHeal | Self::PotionAt).then_some(10)
    }

    /// The error for a request that leaves it out.
    pub fn missing(self) -> Error {
        let (low, high) = self.range().into_inner();
        text::Problem::NumberMissing { low, high }.at(self.key())
    }
}

/// A request for a battle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats([Option<i64>; Stat::ALL.len()]);

impl Stats {
    /// A request with nothing filled in.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads one stat. An empty value clears it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let stat = Stat::ALL[text::position(key, Stat::IDS).ok_or_else(|| text::unknown_key(key, Stat::IDS))?];
        self.0[stat as usize] = match text::trim(value) {
            "" => None,
            value => Some(text::whole(value, stat.range()).map_err(|error| error.within(stat.key()))?),
        };
        Ok(())
    }

    /// Sets one stat, which must be within its range.
    pub fn put(&mut self, stat: Stat, value: i64) -> Result<()> {
        if !stat.range().contains(&value) {
            return self.set(stat.key(), &value.to_string());
        }
        self.0[stat as usize] = Some(value);
        Ok(())
    }

    pub(super) fn complete(&self) -> Result<Values> {
        let mut values = Values::default();
        for &stat in Stat::ALL {
            values[stat as usize] = self.0[stat as usize].or(stat.default_value()).ok_or_else(|| stat.missing())?;
        }
        Ok(values)
    }
}
