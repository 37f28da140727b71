//! The name of each thing that a request can say about a fighter.

use super::MAX_WEAPONS;
use crate::Result;
use crate::rules::{Id, Ruleset};
use serde::{Deserialize, Serialize};
use skirmish_text::{self as text, Problem, Word, words};
use std::ops::RangeInclusive;

/// Which weapon a key describes, by index. `None` is a unit's chosen or only weapon, or a blank fighter's first.
pub type Slot = Option<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeaponStat {
    Damage,
    Strikes,
    Accuracy,
    Parry,
}

/// One of a fighter's numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    Hp,
    Xp,
    MaxHp,
    MaxXp,
    Level,
    Cost,
    Defense,
    ToHit,
    LeaderLevel,
    Leadership,
    Resistance(Id),
    Weapon(Slot, WeaponStat),
}

words! {
    Switch {
        Slowed = "slowed", Poisoned = "poisoned", Illuminated = "illuminated", Flanking = "flanking",
        Diverted = "diverted", Rested = "rested",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Unit,
    Variation,
    Name,
    Traits,
    Alignment,
    Movetype,
    Abilities,
    AdvanceTo,
    Weapon,
    Terrain,
    Healer,
    Number(Stat),
    Switch(Switch),
    WeaponName(Slot),
    Range(Slot),
    DamageType(Slot),
    Specials(Slot),
}

impl Stat {
    pub fn range(&self) -> RangeInclusive<i32> {
        match self {
            Self::Hp | Self::MaxHp | Self::MaxXp => 1..=9999,
            Self::Xp | Self::Cost | Self::Weapon(_, WeaponStat::Damage) => 0..=9999,
            Self::Level | Self::LeaderLevel | Self::Weapon(_, WeaponStat::Strikes) => 0..=99,
            Self::Defense | Self::ToHit => 0..=100,
            Self::Leadership => -100..=500,
            Self::Resistance(_) => -900..=100,
            Self::Weapon(_, WeaponStat::Accuracy | WeaponStat::Parry) => -100..=100,
        }
    }

    pub fn is_percentage(&self) -> bool {
        let range = self.range();
        *range.start() < 0 || *range.end() == 100
    }
}

/// The keys that need no damage type and no position, with their names.
static PLAIN_KEYS: [(&str, Key); 35] = [
    ("unit", Key::Unit),
    ("variation", Key::Variation),
    ("name", Key::Name),
    ("traits", Key::Traits),
    ("hp", Key::Number(Stat::Hp)),
    ("xp", Key::Number(Stat::Xp)),
    ("terrain", Key::Terrain),
    ("weapon", Key::Weapon),
    ("maxHp", Key::Number(Stat::MaxHp)),
    ("maxXp", Key::Number(Stat::MaxXp)),
    ("level", Key::Number(Stat::Level)),
    ("cost", Key::Number(Stat::Cost)),
    ("alignment", Key::Alignment),
    ("movetype", Key::Movetype),
    ("abilities", Key::Abilities),
    ("advanceTo", Key::AdvanceTo),
    ("defense", Key::Number(Stat::Defense)),
    ("toHit", Key::Number(Stat::ToHit)),
    ("slowed", Key::Switch(Switch::Slowed)),
    ("poisoned", Key::Switch(Switch::Poisoned)),
    ("leaderLevel", Key::Number(Stat::LeaderLevel)),
    ("leadership", Key::Number(Stat::Leadership)),
    ("illuminated", Key::Switch(Switch::Illuminated)),
    ("flanking", Key::Switch(Switch::Flanking)),
    ("diverted", Key::Switch(Switch::Diverted)),
    ("healer", Key::Healer),
    ("rested", Key::Switch(Switch::Rested)),
    ("damage", Key::Number(Stat::Weapon(None, WeaponStat::Damage))),
    ("strikes", Key::Number(Stat::Weapon(None, WeaponStat::Strikes))),
    ("range", Key::Range(None)),
    ("damageType", Key::DamageType(None)),
    ("specials", Key::Specials(None)),
    ("accuracy", Key::Number(Stat::Weapon(None, WeaponStat::Accuracy))),
    ("parry", Key::Number(Stat::Weapon(None, WeaponStat::Parry))),
    ("weaponName", Key::WeaponName(None)),
];

impl Key {
    /// The keys that need no damage type and no position.
    pub fn plain() -> impl Iterator<Item = Self> {
        PLAIN_KEYS.iter().map(|(_, key)| key.clone())
    }

    /// The keys of one weapon.
    pub fn of_weapon(slot: Slot) -> impl Iterator<Item = Self> {
        Self::plain().filter_map(move |key| key.in_slot(slot))
    }

    /// Every key that a ruleset allows, for so many weapons.
    pub fn all(damage_types: &[Id], weapons: usize) -> impl Iterator<Item = Self> {
        let resistances = damage_types.iter().map(|kind| Self::Number(Stat::Resistance(kind.clone())));
        Self::plain().chain(resistances).chain((0..weapons).flat_map(|index| Self::of_weapon(Some(index))))
    }

    /// Which weapon it describes, if it is a weapon's key.
    pub fn slot(&self) -> Option<Slot> {
        match *self {
            Self::Number(Stat::Weapon(slot, _))
            | Self::WeaponName(slot)
            | Self::Range(slot)
            | Self::DamageType(slot)
            | Self::Specials(slot) => Some(slot),
            _ => None,
        }
    }

    /// The same key for another weapon, if it is a weapon's key.
    pub fn in_slot(&self, slot: Slot) -> Option<Self> {
        Some(match self {
            Self::Number(Stat::Weapon(_, stat)) => Self::Number(Stat::Weapon(slot, *stat)),
            Self::WeaponName(_) => Self::WeaponName(slot),
            Self::Range(_) => Self::Range(slot),
            Self::DamageType(_) => Self::DamageType(slot),
            Self::Specials(_) => Self::Specials(slot),
            _ => return None,
        })
    }

    pub fn takes_list(&self) -> bool {
        matches!(self, Self::Traits | Self::Terrain | Self::Abilities | Self::Specials(_))
    }

    /// The key as a request spells it, such as `maxHp`, `resistance.fire` or `weapon2Damage`.
    pub fn name(&self) -> String {
        let plain = |key: &Self| PLAIN_KEYS.iter().find(|(_, own)| own == key).map_or("", |(name, _)| name);
        match (self, self.slot().flatten().zip(self.in_slot(None))) {
            (Self::Number(Stat::Resistance(kind)), _) => format!("resistance.{kind}"),
            (Self::Switch(switch), _) => switch.id().to_owned(),
            (_, Some((index, key))) => {
                format!("weapon{}{}", index + 1, text::capitalized(plain(&key).trim_start_matches("weapon")))
            }
            _ => plain(self).to_owned(),
        }
    }

    /// Reads a key, however it is spaced or cased.
    pub fn parse(typed: &str, rules: &Ruleset) -> Result<Self> {
        if let Some((_, key)) = PLAIN_KEYS.iter().find(|(name, _)| *name == typed) {
            return Ok(key.clone());
        }
        let folded = text::fold(typed);
        if let Some(kind) = folded.strip_prefix("resistance").filter(|&rest| rest != "s") {
            return Self::resistance(kind.trim_start_matches('.'), rules);
        }
        Self::folded(&folded).ok_or_else(|| {
            let names: Vec<&str> = PLAIN_KEYS.iter().map(|(name, _)| *name).chain(["resistance"]).collect();
            text::unknown_key(typed, &names)
        })
    }

    fn resistance(typed: &str, rules: &Ruleset) -> Result<Self> {
        if typed.is_empty() {
            return Err(Problem::NeedsDamageType.at("resistance"));
        }
        let kind = super::read::one_of(text::Named::DamageType, typed, &rules.damage_types, rules);
        Ok(Self::Number(Stat::Resistance(kind.map_err(|error| error.within(typed).within("resistance"))?)))
    }

    fn folded(folded: &str) -> Option<Self> {
        let plain = |folded: &str| PLAIN_KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(folded));
        if let Some((_, key)) = plain(folded) {
            return Some(key.clone());
        }
        let numbered = folded.strip_prefix("weapon")?;
        let part = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
        let position: usize = numbered[..numbered.len() - part.len()].parse().ok()?;
        let (_, key) = plain(if part == "name" { "weaponname" } else { part })?;
        key.in_slot(Some(position.checked_sub(1).filter(|&index| index < MAX_WEAPONS)?))
    }
}
