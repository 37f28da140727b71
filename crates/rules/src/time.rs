//! The times of day, and how alignments respond to their light.

use serde::{Deserialize, Serialize};
use skirmish_text::words;

words! {
    /// The light in which a unit fights best.
    #[derive(Default, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Alignment { Lawful = "lawful", #[default] Neutral = "neutral", Chaotic = "chaotic", Liminal = "liminal" }
}

words! {
    /// A time of day.
    #[derive(Serialize, Deserialize)]
    Time {
        Dawn = "dawn", Morning = "morning", Midday = "midday", Afternoon = "afternoon", Dusk = "dusk",
        FirstWatch = "first watch", Midnight = "midnight", SecondWatch = "second watch", Indoors = "indoors",
        Underground = "underground", DeepUnderground = "deep underground",
    }
}

/// The percentage that a liminal unit gains at twilight, unless a scenario's schedule says otherwise.
pub const USUAL_LIMINAL_BONUS: i32 = 25;

impl Alignment {
    /// The percentage that this light adds to damage.
    #[inline]
    pub fn bonus(self, light: i32, liminal_bonus: i32) -> i32 {
        match self {
            Self::Lawful => light,
            Self::Neutral => 0,
            Self::Chaotic => -light,
            Self::Liminal => liminal_bonus - light.abs(),
        }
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

    /// The time of day a turn later. Indoors and underground it does not change.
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
