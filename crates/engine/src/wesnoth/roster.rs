//! The game's core units, read from the files that `scripts/update-roster` writes.

use super::profile::Weapon;
use super::words::{Ability, Alignment, DamageType, Range, Set, Terrain, Trait, Word};
use crate::{Error, Result, text};
use std::sync::LazyLock;

/// A unit type, or one variation of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct UnitType {
    /// The game's id, which its variations share.
    pub id: &'static str,
    /// The name that the game shows.
    pub name: &'static str,
    /// The variation's id.
    pub variation: Option<&'static str>,
    /// The race, in the plural.
    pub race: &'static str,
    /// Its level.
    pub level: u32,
    /// Its price in gold.
    pub cost: u32,
    /// The ids of the types that it can become.
    pub advances_to: Vec<&'static str>,
    /// The traits that it always has.
    pub mandatory_traits: Vec<Trait>,
    /// The traits that a recruit can draw.
    pub optional_traits: Vec<Trait>,
    pub(super) female_name: &'static str,
    variation_name: &'static str,
    pub(super) hp: u32,
    pub(super) xp: u32,
    pub(super) alignment: Alignment,
    pub(super) has_amla: bool,
    pub(super) abilities: Set<Ability>,
    /// The chance to be hit on each [`Terrain`]. A negative one is a cap.
    pub(super) exposure: [i32; Terrain::ALL.len()],
    /// The percentage taken of each [`DamageType`].
    pub(super) damage_taken: [i32; DamageType::ALL.len()],
    pub(super) weapons: Vec<Weapon>,
}

impl PartialEq for UnitType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The recruits of a multiplayer faction.
#[derive(Debug)]
#[non_exhaustive]
pub struct Faction {
    /// The name that the game shows.
    pub name: &'static str,
    /// The ids of its recruits.
    pub recruits: Vec<&'static str>,
}

fn data_lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

/// Every core unit type in order of id, each followed by its variations.
pub fn roster() -> &'static [UnitType] {
    static ROSTER: LazyLock<Vec<UnitType>> = LazyLock::new(|| {
        let lines = data_lines(include_str!("../../data/units.txt"));
        lines.map(|line| read_unit(line).expect("the roster is generated and tested")).collect()
    });
    &ROSTER
}

/// The factions of the default era, and the Dunefolk.
pub fn factions() -> &'static [Faction] {
    static FACTIONS: LazyLock<Vec<Faction>> = LazyLock::new(|| {
        let lines = data_lines(include_str!("../../data/factions.txt")).filter_map(|line| line.split_once('|'));
        lines.map(|(name, recruits)| Faction { name, recruits: recruits.split(',').collect() }).collect()
    });
    &FACTIONS
}

impl UnitType {
    /// The type with this id or displayed name. The error has no field yet.
    pub fn find(typed: &str) -> Result<&'static Self> {
        static BY_NAME: LazyLock<Vec<Vec<(&str, &UnitType)>>> = LazyLock::new(|| {
            let mut buckets = vec![Vec::new(); 512];
            for kind in UnitType::without_variations() {
                for name in [kind.id, kind.name, kind.female_name].into_iter().filter(|name| !name.is_empty()) {
                    buckets[text::name_hash(name) as usize % 512].push((name, kind));
                }
            }
            buckets
        });
        let bucket = &BY_NAME[text::name_hash(typed) as usize % BY_NAME.len()];
        let found = bucket.iter().find(|(name, _)| *name == typed || text::same_name(name, typed));
        found.map(|&(_, kind)| kind).ok_or_else(|| {
            let ids: Vec<&str> = Self::without_variations().map(|kind| kind.id).collect();
            Error::new("", &format!("{} is not one of the game's core units.", text::quote(typed)))
                .suggesting(text::nearest(typed, &ids))
        })
    }

    /// Every type of the [`roster`], once.
    pub fn without_variations() -> impl Iterator<Item = &'static Self> {
        roster().iter().filter(|kind| kind.variation.is_none())
    }

    /// The variations of this type.
    pub fn variations(&self) -> impl Iterator<Item = &'static Self> {
        let after = &roster()[roster().partition_point(|kind| kind.id < self.id) + 1..];
        after.iter().take_while(|kind| kind.variation.is_some())
    }

    /// Whether it has a weapon.
    pub fn is_armed(&self) -> bool {
        !self.weapons.is_empty()
    }

    pub(super) fn find_variation(&self, typed: &str) -> Result<&'static Self> {
        let kinds: Vec<&Self> = self.variations().collect();
        if kinds.is_empty() {
            return Err(Error::new("", &format!("The {} has no variations.", self.name)));
        }
        let ids: Vec<&str> = kinds.iter().filter_map(|kind| kind.variation).collect();
        let names: Vec<&str> = kinds.iter().map(|kind| kind.variation_name).collect();
        Ok(kinds[text::choice(typed, &ids).or_else(|error| text::position(typed, &names).ok_or(error))?])
    }
}

fn numbers<const N: usize>(field: &str) -> Option<[i32; N]> {
    field.split(' ').map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn read_unit(line: &'static str) -> Option<UnitType> {
    let mut fields = line.split('|');
    let mut next = || fields.next();
    let (id, name, female_name, variation, variation_name, race) =
        (next()?, next()?, next()?, next()?, next()?, next()?);
    let [level, cost, hp, xp] = numbers(next()?)?.map(i32::unsigned_abs);
    let alignment = Alignment::parse(next()?).ok()?;
    let advancement = next()?;
    Some(UnitType {
        id,
        name: if name.is_empty() { id } else { name },
        female_name,
        variation: Some(variation).filter(|id| !id.is_empty()),
        variation_name,
        race,
        level,
        cost,
        hp,
        xp,
        alignment,
        has_amla: advancement == "AMLA",
        advances_to: advancement.split(',').filter(|id| !matches!(*id, "" | "AMLA")).collect(),
        mandatory_traits: Trait::parse_list(next()?).ok()?,
        optional_traits: Trait::parse_list(next()?).ok()?,
        abilities: Set::parse(next()?).ok()?,
        exposure: numbers(next()?)?,
        damage_taken: numbers(next()?)?,
        weapons: fields.map(read_weapon).collect::<Option<_>>()?,
    })
}

fn read_weapon(field: &'static str) -> Option<Weapon> {
    let mut parts = field.split(',');
    let mut next = || parts.next();
    let (id, name) = (next()?, next()?);
    Some(Weapon {
        id,
        name: if name.is_empty() { id } else { name },
        range: Some(Range::parse(next()?).ok()?),
        damage_type: DamageType::parse(next()?).ok()?,
        damage: next()?.parse().ok()?,
        strikes: next()?.parse().ok()?,
        accuracy: next()?.parse().ok()?,
        specials: Set::parse(next()?).ok()?,
    })
}
