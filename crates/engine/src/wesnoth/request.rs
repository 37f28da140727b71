//! Requests built from keys and text.

use super::{Profile, Time};
use crate::{Result, text};
use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{self as combat, FighterSpec, Ruleset, Unit};

/// One side of a fight: a unit type with any of its numbers overridden, or a blank built from numbers alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fighter(pub(super) FighterSpec);

impl Fighter {
    /// The keys that [`Fighter::set`] reads. `resistance` takes a damage type after it, as in `resistance.fire`.
    /// A weapon's keys may follow its position, as in `weapon2Damage`, to change a weapon without choosing it.
    #[rustfmt::skip]
    pub const KEYS: &[&str] = &[
        "unit", "hp", "xp", "terrain", "traits", "weapon", "variation", "name", "maxHp", "maxXp", "level",
        "alignment", "resistance", "abilities", "advanceTo", "damage", "strikes", "range", "damageType", "specials",
        "defense", "toHit", "slowed", "poisoned", "leaderLevel", "illuminated", "flanking", "diverted", "healer",
        "rested", "accuracy", "parry", "leadership", "cost", "movetype", "weaponName",
    ];

    /// A blank: neutral, level 1, 40% defense, and a weapon with no damage or strikes. It still needs `hp`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads one key. An empty value leaves the fighter as it is.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        if text::trim(value).is_empty() && text::same_name(key, "resistance") {
            return Ok(());
        }
        self.0.set(&Key::parse(key, Ruleset::core())?, value, Ruleset::core())
    }

    /// [`Fighter::set`], for chaining.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self> {
        self.set(key, value).map(|()| self)
    }

    /// Its numbers after traits and overrides, or the first conflict between its keys.
    pub fn profile(&self, setting: &Setting) -> Result<Profile> {
        Unit::new(&self.0, Ruleset::core(), &setting.0).map(|unit| Profile::new(unit.profile()))
    }
}

/// What holds for everyone in a request: the rules, the light and the dice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setting(pub(super) combat::Setting);

impl Setting {
    /// The keys that [`Setting::set`] reads.
    pub const KEYS: &[&str] = <SettingKey as text::Word>::IDS.split_at(SettingKey::COMMON.len()).0;

    /// Wesnoth 1.18 at dawn, with the default dice and a campaign's XP.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads one key. An empty value leaves the setting as it is.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let index = text::position(key, Self::KEYS).ok_or_else(|| text::unknown_key(key, Self::KEYS))?;
        if text::trim(value).is_empty() { Ok(()) } else { self.0.set(SettingKey::COMMON[index], value) }
    }

    /// [`Setting::set`], for chaining.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self> {
        self.set(key, value).map(|()| self)
    }

    /// The time of day, unless the light was given as a number.
    pub fn time(&self) -> Option<Time> {
        self.0.time()
    }

    /// The percentage that the time of day adds to a lawful unit's damage.
    pub fn light(&self) -> i32 {
        self.0.light()
    }

    /// Whether the game's "reduced RNG" option is on.
    pub fn reduced_rng(&self) -> bool {
        self.0.reduced_rng
    }

    /// The percentage of the listed XP that a unit needs to advance.
    pub fn xp_modifier(&self) -> u32 {
        self.0.xp_modifier()
    }
}
