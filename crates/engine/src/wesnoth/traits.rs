//! What each trait does to a unit's numbers. They apply in the order gained, each with its own rounding.

use super::words::{Range, Trait};

/// `percent` of `value`, rounded as the game rounds a trait, an AMLA or the XP setting.
pub(super) fn share(value: u32, percent: u32) -> u32 {
    ((u64::from(value) * u64::from(percent) + 50) / 100) as u32
}

impl Trait {
    pub(super) fn change_hp(self, hp: u32, level: u32) -> u32 {
        match self {
            Self::Strong => hp + 1,
            Self::Resilient => hp + 4 + level,
            Self::Healthy => hp + 1 + level,
            Self::Quick => hp - share(hp, 5),
            Self::Slow => hp + share(hp, 5),
            Self::Weak => hp.saturating_sub(1),
            Self::Aged => hp.saturating_sub(8),
            _ => hp,
        }
        .max(1)
    }

    pub(super) fn change_xp(self, xp: u32) -> u32 {
        match self {
            Self::Intelligent => xp - share(xp, 20),
            Self::Dim => xp + share(xp, 20),
            _ => xp,
        }
        .max(1)
    }

    pub(super) fn change_damage(self, damage: u32, range: Range) -> u32 {
        match (self, range) {
            (Self::Strong, Range::Melee) | (Self::Dextrous, Range::Ranged) => damage + 1,
            (Self::Weak | Self::Aged, Range::Melee) => damage.saturating_sub(1),
            _ => damage,
        }
    }
}
