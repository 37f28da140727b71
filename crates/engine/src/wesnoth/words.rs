//! The game's vocabulary, as types.

use crate::{Result, text};
use std::marker::PhantomData;

/// Only this crate's types are words, so that the trait can grow.
mod sealed {
    pub trait Sealed {}
}

/// One of a closed list of the game's names.
pub trait Word: sealed::Sealed + Copy + PartialEq + 'static {
    /// Every value.
    const ALL: &[Self];
    /// The id of each value of [`Word::ALL`].
    const IDS: &[&str];

    /// Its place in [`Word::ALL`], which a later release may change.
    fn index(self) -> usize;

    /// Its name in a request.
    fn id(self) -> &'static str {
        Self::IDS[self.index()]
    }

    /// Reads an id, however it is spaced or cased.
    fn parse(typed: &str) -> Result<Self> {
        Ok(Self::ALL[text::choice(typed, Self::IDS)?])
    }

    /// Reads ids joined by commas, `+` or spaces. `none` is the empty list.
    fn parse_list(typed: &str) -> Result<Vec<Self>> {
        let mut words = Vec::new();
        read_list(typed, Self::IDS, &mut |index| words.push(Self::ALL[index])).map(|()| words)
    }
}

/// Tells `found` where each item stands among `ids`.
fn read_list(typed: &str, ids: &[&str], found: &mut dyn FnMut(usize)) -> Result<()> {
    let mut start = 0;
    // By bytes, which is quicker than by characters.
    for bytes in typed.as_bytes().split(|byte| matches!(byte, b',' | b'+' | b';')) {
        let item = &typed[start..start + bytes.len()];
        start += bytes.len() + 1;
        if item.is_empty() {
            continue;
        }
        if let Some(index) = text::position(item, ids) {
            found(index);
            continue;
        }
        let words: Vec<&str> = item.split_whitespace().collect();
        let mut rest = &words[..];
        // A space may part two ids, or the two words of one.
        while let [first, others @ ..] = rest {
            let pair = others.first().map(|second| format!("{first} {second}"));
            if let Some(index) = pair.as_ref().and_then(|pair| text::position(pair, ids)) {
                found(index);
                rest = &others[1..];
                continue;
            }
            match text::position(first, ids).or_else(|| game_spelling(first, ids)) {
                Some(index) => found(index),
                None if first.eq_ignore_ascii_case("none") => {}
                None => {
                    let is_one_name = others.first().is_some_and(|second| text::position(second, ids).is_none());
                    text::choice(pair.as_deref().filter(|_| is_one_name).unwrap_or(first), ids)?;
                }
            }
            rest = others;
        }
    }
    Ok(())
}

/// The game shows some specials as verbs.
fn game_spelling(typed: &str, ids: &[&str]) -> Option<usize> {
    let id = ["drain", "slow", "petrify"][text::position(typed, &["drains", "slows", "petrifies"])?];
    text::position(id, ids)
}

macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $id:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $id, "`")] $variant),+
        }

        impl sealed::Sealed for $name {}

        impl Word for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const IDS: &[&str] = &[$($id),+];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}

words! {
    /// The light in which a unit fights best.
    Alignment { Lawful = "lawful", Neutral = "neutral", Chaotic = "chaotic", Liminal = "liminal" }
}

words! {
    /// A weapon meets only weapons of its own range.
    Range { Melee = "melee", Ranged = "ranged" }
}

words! {
    /// What a resistance is against.
    DamageType { Blade = "blade", Pierce = "pierce", Impact = "impact", Fire = "fire", Cold = "cold", Arcane = "arcane" }
}

words! {
    /// A kind of ground that has its own defense value.
    Terrain {
        Flat = "flat", Forest = "forest", Hills = "hills", Mountains = "mountains", Village = "village",
        Castle = "castle", Cave = "cave", Fungus = "fungus", Sand = "sand", Frozen = "frozen",
        SwampWater = "swamp_water", ShallowWater = "shallow_water", Reef = "reef", DeepWater = "deep_water",
        Unwalkable = "unwalkable",
    }
}

words! {
    /// A weapon special.
    Special {
        Drain = "drain", Slow = "slow", Poison = "poison", Petrify = "petrify", Berserk = "berserk",
        FirstStrike = "firststrike", Swarm = "swarm", Charge = "charge", Backstab = "backstab", Magical = "magical",
        Marksman = "marksman", Plague = "plague", Deflect = "deflect", Absorb25 = "absorb25", Absorb40 = "absorb40",
        Stun = "stun",
    }
}

words! {
    /// An ability that bears on the unit's own fights.
    Ability {
        Steadfast = "steadfast", Illuminates = "illuminates", Feeding = "feeding", Regenerates = "regenerates",
        SelfHeal = "self_heal",
    }
}

words! {
    /// What sets one unit apart from others of its type.
    Trait {
        Strong = "strong", Dextrous = "dextrous", Quick = "quick", Resilient = "resilient",
        Intelligent = "intelligent", Healthy = "healthy", Fearless = "fearless", Weak = "weak", Slow = "slow",
        Dim = "dim", Aged = "aged", Feral = "feral", Undead = "undead", Mechanical = "mechanical",
        Elemental = "elemental", Loyal = "loyal",
    }
}

words! {
    /// A time of day.
    Time {
        Dawn = "dawn", Morning = "morning", Midday = "midday", Afternoon = "afternoon", Dusk = "dusk",
        FirstWatch = "first watch", Midnight = "midnight", SecondWatch = "second watch", Indoors = "indoors",
        Underground = "underground", DeepUnderground = "deep underground",
    }
}

impl Time {
    /// The default schedule.
    pub const CYCLE: &[Self] =
        &[Self::Dawn, Self::Morning, Self::Afternoon, Self::Dusk, Self::FirstWatch, Self::SecondWatch];

    /// The percentage that it adds to a lawful unit's damage.
    pub fn light(self) -> i32 {
        match self {
            Self::Dawn | Self::Dusk | Self::Indoors => 0,
            Self::Morning | Self::Midday | Self::Afternoon => 25,
            Self::FirstWatch | Self::Midnight | Self::SecondWatch | Self::Underground => -25,
            Self::DeepUnderground => -30,
        }
    }

    /// The time a turn later. Under a roof it stands still.
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Dawn => Self::Morning,
            Self::Morning | Self::Midday => Self::Afternoon,
            Self::Afternoon => Self::Dusk,
            Self::Dusk => Self::FirstWatch,
            Self::FirstWatch | Self::Midnight => Self::SecondWatch,
            Self::SecondWatch => Self::Dawn,
            Self::Indoors | Self::Underground | Self::DeepUnderground => self,
        }
    }
}

/// Some values of one [`Word`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Set<W>(u32, PhantomData<W>);

impl<W: Word> Set<W> {
    pub const EMPTY: Self = Self(0, PhantomData);

    pub fn of(words: &[W]) -> Self {
        Self(words.iter().fold(0, |bits, word| bits | 1 << word.index()), PhantomData)
    }

    pub fn parse(typed: &str) -> Result<Self> {
        let mut bits = 0;
        read_list(typed, W::IDS, &mut |index| bits |= 1 << index).map(|()| Self(bits, PhantomData))
    }

    #[inline(always)]
    pub fn has(self, word: W) -> bool {
        self.0 & 1 << word.index() != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }

    pub fn iter(self) -> impl Iterator<Item = W> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = W::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*lowest)
        })
    }
}
