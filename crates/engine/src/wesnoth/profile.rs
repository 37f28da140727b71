//! A unit's numbers as the game's sidebar would show them: its type, with traits and overrides applied.

use super::fighter::{Fighter, WeaponEdit};
use super::roster::UnitType;
use super::traits::share;
use super::words::{Ability, Alignment, DamageType, Range, Set, Special, Terrain, Trait, Word};

const BLANK_DEFENSE: u32 = 40;
const FERAL_VILLAGE_CAP: i32 = -50;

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
    pub(super) id: &'static str,
    pub(super) accuracy: u32,
    pub(super) specials: Set<Special>,
}

impl Weapon {
    pub(super) fn blank(name: &'static str, range: Option<Range>) -> Self {
        let damage_type = DamageType::Blade;
        Self { name, id: name, range, damage_type, damage: 0, strikes: 0, accuracy: 0, specials: Set::EMPTY }
    }

    /// Whether it has this special.
    pub fn has(&self, special: Special) -> bool {
        self.specials.has(special)
    }

    #[inline(always)]
    pub(super) fn attack_range(&self) -> Range {
        self.range.unwrap_or(Range::Melee)
    }

    pub(super) fn apply(&mut self, edit: &WeaponEdit) {
        self.damage = edit.damage.unwrap_or(self.damage);
        self.strikes = edit.strikes.unwrap_or(self.strikes);
        self.range = edit.range.or(self.range);
        self.damage_type = edit.damage_type.unwrap_or(self.damage_type);
        self.specials = edit.specials.unwrap_or(self.specials);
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
    pub(super) traits: Set<Trait>,
    pub(super) abilities: Set<Ability>,
    pub(super) damage_taken: [i32; DamageType::ALL.len()],
}

impl Profile {
    /// A unit of this type with the fighter's traits and ground, but none of its overrides.
    pub(super) fn of_type(kind: &'static UnitType, level: u32, fighter: &Fighter, xp_modifier: u32) -> Self {
        let traits = Set::of(&kind.mandatory_traits).union(Set::of(&fighter.traits));
        let xp = share(kind.xp, xp_modifier).max(1);
        Self {
            kind: Some(kind),
            level,
            alignment: kind.alignment,
            max_hp: fighter.traits.iter().fold(kind.hp, |hp, one| one.change_hp(hp, level)),
            max_xp: Some(fighter.traits.iter().fold(xp, |xp, one| one.change_xp(xp))),
            defense: fighter.defense.unwrap_or_else(|| terrain_defense(kind, traits, fighter.terrain)),
            weapons: kind.weapons.clone(),
            chosen_weapon: None,
            traits,
            abilities: kind.abilities,
            damage_taken: kind.damage_taken,
        }
    }

    pub(super) fn of_blank(fighter: &Fighter, max_hp: u32) -> Self {
        let count = fighter.edits_by_position.iter().rposition(|edit| !edit.is_empty()).map_or(1, |last| last + 1);
        let weapons = [
            Weapon::blank("weapon", (count > 1).then_some(Range::Melee)),
            Weapon::blank("second weapon", Some(Range::Ranged)),
            Weapon::blank("third weapon", Some(Range::Ranged)),
        ];
        Self {
            kind: None,
            level: fighter.level.unwrap_or(1),
            alignment: Alignment::Neutral,
            max_hp,
            max_xp: None,
            defense: fighter.defense.unwrap_or(BLANK_DEFENSE),
            weapons: weapons[..count].to_vec(),
            chosen_weapon: None,
            traits: Set::of(&fighter.traits),
            abilities: Set::EMPTY,
            damage_taken: [100; DamageType::ALL.len()],
        }
    }

    /// Whether it has this ability.
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    /// Its displayed resistance, in percent.
    pub fn resistance(&self, damage_type: DamageType) -> i32 {
        100 - self.damage_taken[damage_type.index()]
    }

    /// The percentage that this light adds to its damage.
    pub fn time_bonus(&self, light: i32) -> i32 {
        let bonus = match self.alignment {
            Alignment::Lawful => light,
            Alignment::Neutral => 0,
            Alignment::Chaotic => -light,
            Alignment::Liminal => 25 - light.abs(),
        };
        if self.traits.has(Trait::Fearless) { bonus.max(0) } else { bonus }
    }

    /// Whether poison, drain, plague and feeding work on it.
    pub(super) fn is_living(&self) -> bool {
        !(self.traits.has(Trait::Undead) || self.traits.has(Trait::Mechanical) || self.traits.has(Trait::Elemental))
    }
}

/// On mixed ground the best defense counts, unless one of the terrains caps it.
fn terrain_defense(kind: &UnitType, traits: Set<Trait>, ground: Option<Set<Terrain>>) -> u32 {
    let (mut best, mut cap) = (100, 0);
    for terrain in ground.unwrap_or(Set::of(&[Terrain::Flat])).iter() {
        let is_feral = terrain == Terrain::Village && traits.has(Trait::Feral);
        let exposure = if is_feral { FERAL_VILLAGE_CAP } else { kind.exposure[terrain.index()] };
        best = best.min(exposure.abs());
        cap = cap.max(-exposure);
    }
    (100 - best.max(cap)) as u32
}
