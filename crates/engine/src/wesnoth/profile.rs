//! A unit's numbers as the game's sidebar would show them: its type, with traits and overrides applied.

use super::{Ability, Alignment, DamageType, Range, Special, UnitType, Word};
use skirmish_combat::{self as combat, Ruleset};

/// A weapon's listed values, before traits and modifiers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// The name that the game shows.
    pub name: &'static str,
    /// `None` for a blank's only weapon, which attacks in melee and answers at any range.
    pub range: Option<Range>,
    /// Which resistance applies.
    pub damage_type: DamageType,
    /// Damage per hit.
    pub damage: u32,
    /// Strikes per round.
    pub strikes: u32,
    /// A bit for each of [`Special::ALL`].
    specials: u32,
}

impl Weapon {
    fn new(weapon: &combat::Weapon) -> Self {
        let listed = Ruleset::core().units.iter().flat_map(|kind| &kind.weapons);
        let mut names = listed.map(|listed| &**listed.name.as_ref().unwrap_or(&listed.id));
        let of_blank = ["second weapon", "third weapon"].into_iter().find(|name| **name == *weapon.name);
        let specials = weapon.specials.iter().filter_map(|rule| Special::parse(&rule.name).ok());
        Self {
            name: of_blank.or_else(|| names.find(|name| **name == *weapon.name)).unwrap_or("weapon"),
            range: Range::parse(&weapon.range).ok().filter(|_| !weapon.answers_any_range),
            damage_type: DamageType::parse(&weapon.damage_type).unwrap_or(DamageType::Blade),
            damage: weapon.damage,
            strikes: weapon.strikes,
            specials: specials.fold(0, |bits, special| bits | 1 << special.index()),
        }
    }

    /// Whether it has this special.
    pub fn has(&self, special: Special) -> bool {
        self.specials & 1 << special.index() != 0
    }
}

/// A fighter's numbers, after its traits and overrides.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// Its type, or `None` for a blank.
    pub kind: Option<&'static UnitType>,
    /// Its level.
    pub level: u32,
    /// Its alignment.
    pub alignment: Alignment,
    /// Its HP when unhurt.
    pub max_hp: u32,
    /// The XP at which it advances, or `None` for a blank that never does.
    pub max_xp: Option<u32>,
    /// Its displayed defense where it stands, in percent.
    pub defense: u32,
    /// Its weapons, in the game's order.
    pub weapons: Vec<Weapon>,
    /// The index of the weapon that the request chose.
    pub chosen_weapon: Option<usize>,
    whole: combat::Profile,
}

impl Profile {
    pub(super) fn new(whole: &combat::Profile) -> Self {
        let combat::Profile { level, alignment, max_hp, max_xp, defense, chosen_weapon, .. } = *whole;
        let kind = whole.kind.as_ref().and_then(|kind| UnitType::of(&kind.id, kind.variation.as_deref()));
        let weapons = whole.weapons.iter().map(Weapon::new).collect();
        Self { kind, level, alignment, max_hp, max_xp, defense, weapons, chosen_weapon, whole: whole.clone() }
    }

    /// Whether it has this ability.
    pub fn has(&self, ability: Ability) -> bool {
        self.whole.abilities.iter().any(|rule| *rule.name == *ability.id())
    }

    /// Its displayed resistance, in percent.
    pub fn resistance(&self, damage_type: DamageType) -> i32 {
        self.whole.resistance(&damage_type.id().into())
    }

    /// The percentage that this light adds to its damage.
    pub fn time_bonus(&self, light: i32) -> i32 {
        self.whole.time_bonus(light)
    }
}
