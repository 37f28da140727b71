//! A unit with its wounds, its ailments and its experience.

use crate::{Amount, Change, Effect, Modification, Profile, Stat, Status};
use serde::{Deserialize, Serialize};
use std::ops::Deref;
use std::sync::Arc;

/// All that fights change in a unit. The default value stands for every dead unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    pub hp: u32,
    pub max_hp: u32,
    pub xp: u32,
    pub max_xp: Option<u32>,
    /// How often it has become another type, since the profile that it began with.
    pub promotions: u8,
    /// How many AMLAs it has taken since then.
    pub amlas: u8,
    /// How often it has fed since then. Each time adds 1 to its maximum HP.
    #[serde(rename = "meals")]
    pub feedings: u8,
    pub slowed: bool,
    pub poisoned: bool,
    pub petrified: bool,
    pub was_hit: bool,
    pub advanced: bool,
}

/// Hashes only what most often differs.
impl std::hash::Hash for Condition {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let flags =
            [self.slowed, self.poisoned, self.was_hit].iter().fold(0, |bits, &flag| bits << 1 | u32::from(flag));
        hasher.write_u32(self.hp << 3 | flags);
        hasher.write_u32(self.max_hp << 16 ^ self.xp);
    }
}

impl Condition {
    /// The condition of an unhurt unit with no XP.
    pub fn of(profile: &Profile) -> Self {
        Self { hp: profile.max_hp, max_hp: profile.max_hp, max_xp: profile.max_xp, ..Self::default() }
    }

    /// The same condition without the record of being hit or advancing, which has no bearing on the next fight.
    #[must_use]
    pub fn without_history(self) -> Self {
        Self { was_hit: false, advanced: false, ..self }
    }

    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        self.hp == 0
    }

    /// Whether it can still attack or be attacked.
    pub fn can_fight(&self) -> bool {
        !self.is_dead() && !self.petrified
    }
}

/// A unit at one moment. Its profile is shared, so it is cheap to copy.
#[derive(Clone, Debug)]
pub struct Unit {
    pub profile: Arc<Profile>,
    pub now: Condition,
}

/// A borrowed profile with a condition. The condition may be one that a fight has yet to bring about.
#[derive(Clone, Copy, Debug)]
pub struct UnitRef<'a> {
    pub profile: &'a Profile,
    pub now: Condition,
}

impl Deref for Unit {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.profile
    }
}

impl Deref for UnitRef<'_> {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        self.profile
    }
}

/// Two are equal if they borrow the very same profile.
impl PartialEq for UnitRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.profile, other.profile)
    }
}

impl UnitRef<'_> {
    #[inline]
    pub fn is(&self, status: &Status) -> bool {
        match status {
            Status::Slowed => self.now.slowed,
            Status::Poisoned => self.now.poisoned,
            Status::Petrified => self.now.petrified,
            _ => self.profile.statuses.contains(status),
        }
    }
}

/// An unhurt unit with no XP.
impl From<Profile> for Unit {
    fn from(profile: Profile) -> Self {
        Self { now: Condition::of(&profile), profile: profile.into() }
    }
}

impl Unit {
    #[inline(always)]
    pub fn borrowed(&self) -> UnitRef<'_> {
        UnitRef { profile: &self.profile, now: self.now }
    }

    /// The profile that it has in a condition that fights have led to.
    #[inline]
    pub fn profile_at(&self, now: Condition) -> &Arc<Profile> {
        let advances = u32::from(now.promotions) + u32::from(now.amlas);
        (0..advances).fold(&self.profile, |profile, _| profile.next_profile().unwrap_or(profile))
    }

    /// The unit as it is in a condition that fights have led to. Its advancements and feeding become part of its
    /// profile, so that later fights count from there.
    #[must_use]
    pub fn after(&self, now: Condition) -> Self {
        let fresh = Condition { promotions: 0, amlas: 0, feedings: 0, ..now.without_history() };
        let unit = Self { profile: self.profile_at(now).clone(), now: fresh };
        if now.feedings == 0 {
            return unit;
        }
        let gain = Effect::Stat(Stat::MaxHp, Change::Add(Amount::Points(now.feedings.into())));
        unit.given(Modification::item(vec![gain]))
    }

    /// The unit with one more item.
    #[must_use]
    pub fn given(&self, item: Modification) -> Self {
        let mut profile = Profile::clone(&self.profile);
        profile.take(item.into());
        self.with_profile(profile.finish())
    }

    /// The unit with other numbers, and with its wounds and XP as they are.
    #[must_use]
    pub fn with_profile(&self, profile: Profile) -> Self {
        Self { now: Condition { max_hp: profile.max_hp, max_xp: profile.max_xp, ..self.now }, profile: profile.into() }
    }
}
