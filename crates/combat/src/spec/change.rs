//! One typed edit of a fighter.

use super::{FighterSpec, Healer, Key, Slot, Stat, Switch, WeaponChoice, WeaponEdit, WeaponStat};
use crate::rules::{Alignment, Id};

/// A key with its value. `None`, an empty list and `false` take an override away.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Unit(Option<Id>),
    Variation(Option<String>),
    Name(Option<String>),
    Traits(Vec<Id>),
    Alignment(Option<Alignment>),
    Movetype(Option<Id>),
    Abilities(Option<Vec<Id>>),
    AdvanceTo(Option<String>),
    Weapon(Option<WeaponChoice>),
    Terrain(Vec<Id>),
    Healer(Healer),
    Number(Stat, Option<i32>),
    Switch(Switch, bool),
    WeaponName(Slot, Option<String>),
    Range(Slot, Option<Id>),
    DamageType(Slot, Option<Id>),
    Specials(Slot, Option<Vec<Id>>),
}

impl Change {
    pub fn key(&self) -> Key {
        match self {
            Self::Unit(_) => Key::Unit,
            Self::Variation(_) => Key::Variation,
            Self::Name(_) => Key::Name,
            Self::Traits(_) => Key::Traits,
            Self::Alignment(_) => Key::Alignment,
            Self::Movetype(_) => Key::Movetype,
            Self::Abilities(_) => Key::Abilities,
            Self::AdvanceTo(_) => Key::AdvanceTo,
            Self::Weapon(_) => Key::Weapon,
            Self::Terrain(_) => Key::Terrain,
            Self::Healer(_) => Key::Healer,
            Self::Number(stat, _) => Key::Number(stat.clone()),
            Self::Switch(switch, _) => Key::Switch(*switch),
            Self::WeaponName(slot, _) => Key::WeaponName(*slot),
            Self::Range(slot, _) => Key::Range(*slot),
            Self::DamageType(slot, _) => Key::DamageType(*slot),
            Self::Specials(slot, _) => Key::Specials(*slot),
        }
    }

    /// The change that takes a key's value away.
    pub fn clearing(key: &Key) -> Self {
        FighterSpec::default().get(key)
    }
}

impl FighterSpec {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Unit(unit) => self.unit = unit,
            Change::Variation(variation) => self.variation = variation,
            Change::Name(name) => self.name = name,
            Change::Traits(traits) => self.traits = traits,
            Change::Alignment(alignment) => self.alignment = alignment,
            Change::Movetype(movetype) => self.movetype = movetype,
            Change::Abilities(abilities) => self.abilities = abilities,
            Change::AdvanceTo(unit) => self.advance_to = unit,
            Change::Weapon(weapon) => self.weapon = weapon,
            Change::Terrain(ground) => self.terrain = ground,
            Change::Healer(healer) => self.healer = healer,
            Change::Number(stat, value) => *self.number_mut(stat) = value,
            Change::Switch(switch, is_on) => *self.switch_mut(switch) = is_on,
            Change::WeaponName(slot, name) => self.edit_mut(slot).name = name,
            Change::Range(slot, range) => self.edit_mut(slot).range = range,
            Change::DamageType(slot, kind) => self.edit_mut(slot).damage_type = kind,
            Change::Specials(slot, specials) => self.edit_mut(slot).specials = specials,
        }
        // Empty entries are dropped, so that two specs that say the same are equal.
        self.resistance.retain(|(_, percent)| percent.is_some());
        while self.edits.pop_if(|last| last.is_empty()).is_some() {}
    }

    /// The change that would give a key the value that it has.
    pub fn get(&self, key: &Key) -> Change {
        let edit = || self.edit_in(key.slot().flatten()).cloned().unwrap_or_default();
        match key {
            Key::Unit => Change::Unit(self.unit.clone()),
            Key::Variation => Change::Variation(self.variation.clone()),
            Key::Name => Change::Name(self.name.clone()),
            Key::Traits => Change::Traits(self.traits.clone()),
            Key::Alignment => Change::Alignment(self.alignment),
            Key::Movetype => Change::Movetype(self.movetype.clone()),
            Key::Abilities => Change::Abilities(self.abilities.clone()),
            Key::AdvanceTo => Change::AdvanceTo(self.advance_to.clone()),
            Key::Weapon => Change::Weapon(self.weapon.clone()),
            Key::Terrain => Change::Terrain(self.terrain.clone()),
            Key::Healer => Change::Healer(self.healer),
            Key::Number(stat) => Change::Number(stat.clone(), self.number(stat)),
            Key::Switch(switch) => Change::Switch(*switch, self.is_on(*switch)),
            Key::WeaponName(slot) => Change::WeaponName(*slot, edit().name),
            Key::Range(slot) => Change::Range(*slot, edit().range),
            Key::DamageType(slot) => Change::DamageType(*slot, edit().damage_type),
            Key::Specials(slot) => Change::Specials(*slot, edit().specials),
        }
    }

    /// The changes that would build this spec from the default one.
    pub fn changes(&self) -> Vec<Change> {
        let damage_types: Vec<Id> = self.resistance.iter().map(|(kind, _)| kind.clone()).collect();
        let blank = Self::default();
        let said = |key: Key| Some(self.get(&key)).filter(|change| *change != blank.get(&key));
        Key::all(&damage_types, self.edits.len()).filter_map(said).collect()
    }

    pub fn number(&self, stat: &Stat) -> Option<i32> {
        match stat {
            Stat::Hp => self.hp,
            Stat::Xp => self.xp,
            Stat::MaxHp => self.max_hp,
            Stat::MaxXp => self.max_xp,
            Stat::Level => self.level,
            Stat::Cost => self.cost,
            Stat::Defense => self.defense,
            Stat::ToHit => self.to_hit,
            Stat::LeaderLevel => self.leader_level,
            Stat::Leadership => self.leadership,
            Stat::Resistance(kind) => self.resistance.iter().find(|(own, _)| own == kind)?.1,
            Stat::Weapon(slot, WeaponStat::Damage) => self.edit_in(*slot)?.damage,
            Stat::Weapon(slot, WeaponStat::Strikes) => self.edit_in(*slot)?.strikes,
            Stat::Weapon(slot, WeaponStat::Accuracy) => self.edit_in(*slot)?.accuracy,
            Stat::Weapon(slot, WeaponStat::Parry) => self.edit_in(*slot)?.parry,
        }
    }

    fn number_mut(&mut self, stat: Stat) -> &mut Option<i32> {
        match stat {
            Stat::Hp => &mut self.hp,
            Stat::Xp => &mut self.xp,
            Stat::MaxHp => &mut self.max_hp,
            Stat::MaxXp => &mut self.max_xp,
            Stat::Level => &mut self.level,
            Stat::Cost => &mut self.cost,
            Stat::Defense => &mut self.defense,
            Stat::ToHit => &mut self.to_hit,
            Stat::LeaderLevel => &mut self.leader_level,
            Stat::Leadership => &mut self.leadership,
            Stat::Resistance(kind) => {
                let place = self.resistance.iter().position(|(own, _)| *own == kind).unwrap_or_else(|| {
                    self.resistance.push((kind, None));
                    self.resistance.len() - 1
                });
                &mut self.resistance[place].1
            }
            Stat::Weapon(slot, WeaponStat::Damage) => &mut self.edit_mut(slot).damage,
            Stat::Weapon(slot, WeaponStat::Strikes) => &mut self.edit_mut(slot).strikes,
            Stat::Weapon(slot, WeaponStat::Accuracy) => &mut self.edit_mut(slot).accuracy,
            Stat::Weapon(slot, WeaponStat::Parry) => &mut self.edit_mut(slot).parry,
        }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Slowed => self.slowed,
            Switch::Poisoned => self.poisoned,
            Switch::Illuminated => self.illuminated,
            Switch::Flanking => self.flanking,
            Switch::Diverted => self.diverted,
            Switch::Rested => self.rested,
        }
    }

    fn switch_mut(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::Slowed => &mut self.slowed,
            Switch::Poisoned => &mut self.poisoned,
            Switch::Illuminated => &mut self.illuminated,
            Switch::Flanking => &mut self.flanking,
            Switch::Diverted => &mut self.diverted,
            Switch::Rested => &mut self.rested,
        }
    }

    pub fn edit_in(&self, slot: Slot) -> Option<&WeaponEdit> {
        slot.map_or(Some(&self.edit), |index| self.edits.get(index))
    }

    pub fn edit_mut(&mut self, slot: Slot) -> &mut WeaponEdit {
        let Some(index) = slot else { return &mut self.edit };
        if self.edits.len() <= index {
            self.edits.resize(index + 1, WeaponEdit::default());
        }
        &mut self.edits[index]
    }
}
