//! A fighter as a request describes it. Each value is checked as it is set; `unit` checks how they fit together.

use super::roster::UnitType;
use super::words::{Ability, Alignment, DamageType, Range, Set, Special, Terrain, Trait, Word};
use crate::{Error, Result, text};

pub(super) const MAX_WEAPONS: usize = 3;
pub(super) const WEAPON_KEYS: &[&str] = &["damage", "strikes", "range", "damageType", "specials"];

/// Changes to one weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct WeaponEdit {
    pub damage: Option<u32>,
    pub strikes: Option<u32>,
    pub range: Option<Range>,
    pub damage_type: Option<DamageType>,
    pub specials: Option<Set<Special>>,
}

/// A healer beside the unit when its turn starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Healer {
    pub heals: u32,
    pub cures: bool,
}

/// One side of a fight: a unit type with any of its numbers overridden, or a blank built from numbers alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fighter {
    pub(super) unit: Option<&'static UnitType>,
    pub(super) variation: Option<String>,
    pub(super) name: Option<String>,
    pub(super) traits: Vec<Trait>,
    pub(super) hp: Option<u32>,
    pub(super) xp: u32,
    pub(super) max_hp: Option<u32>,
    pub(super) max_xp: Option<u32>,
    pub(super) level: Option<u32>,
    pub(super) alignment: Option<Alignment>,
    pub(super) resistance: [Option<i32>; DamageType::ALL.len()],
    pub(super) abilities: Option<Set<Ability>>,
    pub(super) advance_to: Option<String>,
    pub(super) weapon: Option<String>,
    /// For the weapon that `weapon` names.
    pub(super) edit: WeaponEdit,
    pub(super) edits_by_position: [WeaponEdit; MAX_WEAPONS],
    pub(super) terrain: Option<Set<Terrain>>,
    pub(super) defense: Option<u32>,
    pub(super) to_hit: Option<u32>,
    pub(super) slowed: bool,
    pub(super) poisoned: bool,
    pub(super) leader_level: u32,
    pub(super) illuminated: bool,
    pub(super) flanking: bool,
    pub(super) diverted: bool,
    pub(super) healer: Healer,
    pub(super) rested: bool,
}

impl Fighter {
    /// The keys that [`Fighter::set`] reads. `resistance` takes a damage type after it, as in `resistance.fire`.
    /// A weapon's keys may follow its position, as in `weapon2Damage`, to change a weapon without choosing it.
    #[rustfmt::skip]
    pub const KEYS: &[&str] = &[
        "unit", "hp", "xp", "terrain", "traits", "weapon", "variation", "name", "maxHp", "maxXp", "level",
        "alignment", "resistance", "abilities", "advanceTo", "damage", "strikes", "range", "damageType", "specials",
        "defense", "toHit", "slowed", "poisoned", "leaderLevel", "illuminated", "flanking", "diverted", "healer",
        "rested",
    ];

    /// A blank: neutral, level 1, 40% defense, and a weapon with no damage or strikes. It still needs `hp`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads one key. An empty value leaves the fighter as it is.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let value = text::trim(value);
        let Some(index) = text::position(key, Self::KEYS) else { return self.set_compound(key, value) };
        let key = Self::KEYS[index];
        if value.is_empty() { Ok(()) } else { self.read(key, value).map_err(|error| error.within(key)) }
    }

    /// [`Fighter::set`], for chaining.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self> {
        self.set(key, value).map(|()| self)
    }

    fn read(&mut self, key: &str, value: &str) -> Result<()> {
        let whole = |range| text::whole(value, range).map(|number| number as u32);
        let percent = || text::percent(value, 0..=100).map(|number| number as u32);
        match key {
            "unit" => self.unit = Some(UnitType::find(value)?),
            "variation" => self.variation = Some(text::label(value)?),
            "name" => self.name = Some(text::label(value)?),
            "traits" => self.traits = distinct_traits(value)?,
            "hp" => self.hp = Some(whole(1..=9999)?),
            "xp" => self.xp = whole(0..=9999)?,
            "maxHp" => self.max_hp = Some(whole(1..=9999)?),
            "maxXp" => self.max_xp = Some(whole(1..=9999)?),
            "level" => self.level = Some(whole(0..=99)?),
            "alignment" => self.alignment = Some(Alignment::parse(value)?),
            "resistance" => {
                return Err(Error::new("", "Needs a percentage for each damage type, such as blade or fire."));
            }
            "abilities" => self.abilities = Some(Set::parse(value)?),
            "advanceTo" => self.advance_to = Some(text::label(value)?),
            "weapon" => self.weapon = Some(text::label(value)?),
            "terrain" => self.terrain = Some(Set::parse(value)?).filter(|&ground| ground != Set::EMPTY),
            "defense" => self.defense = Some(percent()?),
            "toHit" => self.to_hit = Some(percent()?),
            "slowed" => self.slowed = text::switch(value)?,
            "poisoned" => self.poisoned = text::switch(value)?,
            "leaderLevel" => self.leader_level = whole(0..=99)?,
            "illuminated" => self.illuminated = text::switch(value)?,
            "flanking" => self.flanking = text::switch(value)?,
            "diverted" => self.diverted = text::switch(value)?,
            "healer" => {
                let kind = text::choice(value, &["none", "4", "8", "cures"])?;
                self.healer = Healer { heals: [0, 4, 8, 8][kind], cures: kind == 3 };
            }
            "rested" => self.rested = text::switch(value)?,
            _ => self.edit.read(key, value)?,
        }
        Ok(())
    }

    fn set_compound(&mut self, key: &str, value: &str) -> Result<()> {
        let folded = text::fold(key);
        if let Some(typed) = folded.strip_prefix("resistance").filter(|&rest| rest != "s") {
            let typed = typed.trim_start_matches('.');
            let place = |error: Error| error.within(typed).within("resistance");
            let kind = DamageType::parse(typed).map_err(place)?;
            if !value.is_empty() {
                self.resistance[kind.index()] = Some(text::percent(value, -900..=100).map_err(place)? as i32);
            }
            return Ok(());
        }
        let (position, part) = positional_key(&folded).ok_or_else(|| text::unknown_key(key, Self::KEYS))?;
        if value.is_empty() {
            return Ok(());
        }
        self.edits_by_position[position - 1]
            .read(part, value)
            .map_err(|error| error.within(&format!("weapon{position}{}{}", part[..1].to_ascii_uppercase(), &part[1..])))
    }
}

/// Splits `weapon2damage` into 2 and `damage`.
fn positional_key(folded: &str) -> Option<(usize, &'static str)> {
    let (digit, part) = folded.strip_prefix("weapon")?.split_at_checked(1)?;
    let position = digit.parse().ok().filter(|position| (1..=MAX_WEAPONS).contains(position))?;
    Some((position, WEAPON_KEYS[text::position(part, WEAPON_KEYS)?]))
}

fn distinct_traits(typed: &str) -> Result<Vec<Trait>> {
    let traits = Trait::parse_list(typed)?;
    match traits.iter().enumerate().find(|(index, one)| traits[..*index].contains(one)) {
        Some((_, twice)) => Err(Error::new("", &format!("A unit can be {} only once.", twice.id()))),
        None => Ok(traits),
    }
}

impl WeaponEdit {
    fn read(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "damage" => self.damage = Some(text::whole(value, 0..=9999)? as u32),
            "strikes" => self.strikes = Some(text::whole(value, 0..=99)? as u32),
            "range" => self.range = Some(Range::parse(value)?),
            "damageType" => self.damage_type = Some(DamageType::parse(value)?),
            _ => self.specials = Some(Set::parse(value)?),
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self { damage: None, strikes: None, range: None, damage_type: None, specials: None })
    }
}
