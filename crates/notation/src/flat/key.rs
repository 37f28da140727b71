//! The grammar of flat keys: `owner`, `owner-part`, `owner2-part`, or a key that stands alone.

use super::options::OPTION_KEYS;
use crate::paste::MAX_MONSTERS;
use skirmish_engine::hero::Stat;
use skirmish_engine::wesnoth::{DamageType, Fighter, Setting, Word};
use skirmish_engine::{Error, Result};
use skirmish_text as text;
use std::sync::LazyLock;

pub const WEAPON_PARTS: [&str; 5] = ["damage", "strikes", "range", "damage-type", "specials"];
const STAT_KEYS: [&str; 9] = [
    "hero-hp",
    "hero-att",
    "hero-def",
    "hero-pot",
    "monster-hp",
    "monster-att",
    "monster-def",
    "potion-heal",
    "potion-at",
];

/// Whose keys these are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    pub kind: &'static str,
    /// Counts from 1. The first goes without its number.
    pub number: usize,
}

impl Owner {
    pub const ATTACKER: Self = Self::first("attacker");
    pub const DEFENDER: Self = Self::first("defender");
    pub const ENEMY: Self = Self::first("enemy");
    pub const ATTACKERS: Self = Self::first("attackers");
    pub const DEFENDERS: Self = Self::first("defenders");
    pub const HERO: Self = Self::first("hero");
    pub const MONSTER: Self = Self::first("monster");
    pub(super) const NUMBERED: [Self; 3] = [Self::ATTACKER, Self::ENEMY, Self::MONSTER];
    const ALL: [Self; 7] =
        [Self::ATTACKER, Self::DEFENDER, Self::ENEMY, Self::ATTACKERS, Self::DEFENDERS, Self::HERO, Self::MONSTER];

    const fn first(kind: &'static str) -> Self {
        Self { kind, number: 1 }
    }

    #[must_use]
    pub fn numbered(self, number: usize) -> Self {
        Self { number, ..self }
    }

    /// The key of one of its parts. The empty part is its unit.
    pub fn key(self, part: &str) -> String {
        let number = if self.number > 1 { self.number.to_string() } else { String::new() };
        [self.kind, &number, if part.is_empty() { "" } else { "-" }, part].concat()
    }

    /// The owner and the part of a key in its usual spelling.
    pub fn of(key: &str) -> Option<(Self, &str)> {
        let (head, part) = key.split_once('-').unwrap_or((key, ""));
        let kind = head.trim_end_matches(|c: char| c.is_ascii_digit());
        let owner = Self::ALL.iter().find(|owner| owner.kind == kind)?;
        Some((owner.numbered(head[kind.len()..].parse().unwrap_or(1)), part))
    }

    /// Whether the key names an owner's unit, and not one of its parts.
    pub fn is_unit_key(key: &str) -> bool {
        Self::of(key).is_some_and(|(_, part)| part.is_empty())
    }

    fn parts(self) -> Vec<&'static str> {
        static FIGHTER: LazyLock<Vec<String>> = LazyLock::new(|| {
            let plain =
                Fighter::KEYS.iter().filter(|key| !matches!(**key, "unit" | "resistance")).map(|key| kebab(key));
            let resistances = DamageType::IDS.iter().map(|kind| format!("resistance-{kind}"));
            let by_position = (1..=3).flat_map(|position| WEAPON_PARTS.map(|part| format!("weapon{position}-{part}")));
            [String::new()].into_iter().chain(plain).chain(resistances).chain(by_position).collect()
        });
        match self.kind {
            "hero" => vec!["hp", "att", "def", "pot", "name"],
            "monster" => vec!["hp", "att", "def", "name"],
            _ => FIGHTER.iter().map(String::as_str).collect(),
        }
    }

    /// Splits a folded key that starts with this kind into the owner and the rest.
    fn strip(self, folded: &str) -> Option<(Self, &str)> {
        let numbered = folded.strip_prefix(self.kind)?;
        let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = if rest == numbered { 1 } else { numbered[..numbered.len() - rest.len()].parse().ok()? };
        let most = if Self::NUMBERED.contains(&self) { MAX_MONSTERS } else { 1 };
        (1..=most).contains(&number).then_some((self.numbered(number), rest.trim_start_matches('.')))
    }
}

/// `maxHp` as `max-hp`, and `resistance.fire` as `resistance-fire`.
pub fn kebab(key: &str) -> String {
    let mut flat = String::new();
    for c in key.chars() {
        if c.is_ascii_uppercase() || c == '.' {
            flat.push('-');
        }
        if c != '.' {
            flat.push(c.to_ascii_lowercase());
        }
    }
    flat
}

/// The key of a stat, for the monster with this number.
pub fn stat_key(stat: Stat, monster: usize) -> String {
    let key = Stat::ALL.iter().zip(STAT_KEYS).find(|(known, _)| **known == stat).map_or("", |(_, key)| key);
    key.strip_prefix("monster-").map_or_else(|| key.to_owned(), |part| Owner::MONSTER.numbered(monster).key(part))
}

/// The same error with a flat key for its field: `attackers.2.maxHp` as `attacker2-max-hp`.
pub fn flat_field(mut error: Error) -> Error {
    let (head, rest) = error.field.split_once('.').unwrap_or((&error.field, ""));
    let (first, after) = rest.split_once('.').unwrap_or((rest, ""));
    let (owner, part) = match (head, first.parse()) {
        ("attackers", Ok(number)) => (Some(Owner::ATTACKER.numbered(number)), after),
        ("enemies", Ok(number)) => (Some(Owner::ENEMY.numbered(number)), after),
        _ => (Owner::of(head).map(|(owner, _)| owner).filter(|_| !head.contains('-')), rest),
    };
    error.field = match owner {
        Some(owner) => owner.key(&if part == "unit" { String::new() } else { kebab(part) }),
        None => kebab(&error.field),
    };
    error
}

fn lone_keys() -> impl Iterator<Item = String> {
    Setting::KEYS.iter().chain(OPTION_KEYS).chain(&STAT_KEYS[7..]).map(|key| kebab(key))
}

/// The usual spelling of a key, however it is spaced or cased.
pub(super) fn canonical(typed: &str) -> Option<String> {
    let folded = text::fold(typed);
    let owned = Owner::ALL.iter().filter_map(|owner| owner.strip(&folded)).find_map(|(owner, rest)| {
        let parts = owner.parts();
        text::position(if rest == "unit" { "" } else { rest }, &parts).map(|index| owner.key(parts[index]))
    });
    let as_stat = || Stat::ALL.iter().find(|stat| text::same_name(stat.key(), &folded)).map(|&stat| stat_key(stat, 1));
    owned.or_else(|| lone_keys().find(|key| text::same_name(key, &folded))).or_else(as_stat)
}

pub(super) fn known(typed: &str) -> Result<String> {
    canonical(typed).ok_or_else(|| {
        let folded = text::fold(typed);
        let owners = Owner::ALL.map(|owner| owner.strip(&folded).map_or(owner, |(numbered, _)| numbered));
        let owned = owners.iter().flat_map(|owner| owner.parts().into_iter().map(|part| owner.key(part)));
        let keys: Vec<String> = lone_keys().chain(owned).collect();
        let names: Vec<&str> = keys.iter().map(String::as_str).collect();
        let shown: String = text::trim(typed).chars().take(60).collect();
        Error::new(&shown, "Unknown key, so it was left out.").suggesting(text::nearest(typed, &names))
    })
}
