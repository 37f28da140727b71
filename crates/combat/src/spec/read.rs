//! Reads a key's value from text, and writes it back.

use super::{Change, FighterSpec, Healer, Key, MAX_WEAPONS, Stat, WeaponChoice};
use crate::rules::{Alignment, Id, Ruleset};
use crate::{Error, Result};
use skirmish_text::{self as text, Named, Problem, Word};

pub(super) fn one_of(what: Named, typed: &str, ids: &[Id], rules: &Ruleset) -> Result<Id> {
    let names: Vec<&str> = ids.iter().map(|id| &**id).collect();
    Ok(ids[rules.choice(what, typed, &names)?].clone())
}

/// Reads a list of ids in the order typed, each with its index among `ids`.
fn list_of<'a>(
    what: Named,
    typed: &str,
    ids: impl Iterator<Item = &'a Id>,
    rules: &Ruleset,
) -> Result<Vec<(usize, Id)>> {
    let ids: Vec<&Id> = ids.collect();
    let names: Vec<&str> = ids.iter().map(|&id| &**id).collect();
    Ok(rules.read_list(what, typed, &names)?.into_iter().map(|index| (index, ids[index].clone())).collect())
}

/// The items of a list whose order means nothing, in the ruleset's order.
fn set_of<'a>(what: Named, typed: &str, ids: impl Iterator<Item = &'a Id>, rules: &Ruleset) -> Result<Vec<Id>> {
    // Stored links may name a campaign's rule by an earlier name. They write "-" for "_".
    let renamed = || typed.replace('-', "_").replace("__not_counted_", "").replace("arcane_2", "arcane");
    let ids: Vec<&Id> = ids.collect();
    let read = |typed: &str| list_of(what, typed, ids.iter().copied(), rules);
    let mut items = read(typed).or_else(|error| read(&renamed()).map_err(|_| error))?;
    items.sort_unstable_by_key(|(index, _)| *index);
    items.dedup();
    Ok(items.into_iter().map(|(_, id)| id).collect())
}

fn traits(typed: &str, rules: &Ruleset) -> Result<Vec<Id>> {
    let traits: Vec<Id> = list_of(Named::Trait, typed, rules.traits.iter().map(|one| &one.name), rules)?
        .into_iter()
        .map(|(_, id)| id)
        .collect();
    match traits.iter().enumerate().find(|(index, one)| traits[..*index].contains(one)) {
        Some((_, twice)) => Err(Problem::TraitTwice { name: twice.to_string() }.into()),
        None => Ok(traits),
    }
}

fn movetype(typed: &str, rules: &Ruleset) -> Result<Id> {
    let ids = || rules.movetypes.iter().map(|(id, _)| id);
    let exact = ids().chain(rules.types().map(|kind| &kind.id)).find(|id| ***id == *typed);
    let named = || ids().find(|id| text::same_name(id, typed)).or(rules.unit_in_english(typed).map(|kind| &kind.id));
    if let Some(id) = exact.or_else(named) {
        return Ok(id.clone());
    }
    rules.translated_unit(typed)?.map(|kind| kind.id.clone()).ok_or_else(|| {
        let names: Vec<&str> = ids().chain(rules.types().map(|kind| &kind.id)).map(|id| &**id).collect();
        Error::from(Problem::UnknownMovetype { typed: typed.to_owned() }).suggesting(text::nearest(typed, &names))
    })
}

fn weapon(typed: &str) -> Result<WeaponChoice> {
    let position =
        (!typed.contains(|c: char| c.is_ascii_alphabetic())).then(|| text::whole(typed, 1..=MAX_WEAPONS as i64));
    match position {
        Some(Ok(position)) => Ok(WeaponChoice::Index(position as usize - 1)),
        _ => text::label(typed).map(WeaponChoice::Named),
    }
}

impl Stat {
    /// Reads a value of this stat. The caller fills in the error's field.
    pub fn read(&self, typed: &str) -> Result<i32> {
        let (low, high) = self.range().into_inner();
        let read = if self.is_percentage() { text::percent } else { text::whole };
        Ok(read(typed, low.into()..=high.into())? as i32)
    }
}

impl Key {
    /// Reads a value of this key, without regard to the other keys. Empty text takes the key's value away.
    pub fn read(&self, typed: &str, rules: &Ruleset) -> Result<Change> {
        match text::trim(typed) {
            "" => Ok(Change::clearing(self)),
            typed => self.read_value(typed, rules).map_err(|error| error.within(&self.name())),
        }
    }

    fn read_value(&self, typed: &str, rules: &Ruleset) -> Result<Change> {
        let label = || text::label(typed).map(Some);
        Ok(match *self {
            Self::Unit => Change::Unit(Some(rules.find_unit(typed)?.id.clone())),
            Self::Variation => Change::Variation(label()?),
            Self::Name => Change::Name(label()?),
            Self::Traits => Change::Traits(traits(typed, rules)?),
            Self::Alignment => {
                Change::Alignment(Some(Alignment::ALL[rules.choice(Named::Alignment, typed, Alignment::IDS)?]))
            }
            Self::Movetype => Change::Movetype(Some(movetype(typed, rules)?)),
            Self::Abilities => Change::Abilities(Some(set_of(
                Named::Ability,
                typed,
                rules.abilities.iter().map(|one| &one.name),
                rules,
            )?)),
            Self::AdvanceTo => Change::AdvanceTo(label()?),
            Self::Weapon => Change::Weapon(Some(weapon(typed)?)),
            Self::Terrain => {
                Change::Terrain(set_of(Named::Terrain, typed, rules.terrains.iter().map(|terrain| &terrain.id), rules)?)
            }
            Self::Healer => Change::Healer(Healer::parse(typed)?),
            Self::Number(ref stat) => Change::Number(stat.clone(), Some(stat.read(typed)?)),
            Self::Switch(switch) => Change::Switch(switch, text::switch(typed)?),
            Self::WeaponName(slot) => Change::WeaponName(slot, label()?),
            Self::Range(slot) => Change::Range(slot, Some(one_of(Named::Range, typed, &rules.ranges, rules)?)),
            Self::DamageType(slot) => {
                Change::DamageType(slot, Some(one_of(Named::DamageType, typed, &rules.damage_types, rules)?))
            }
            Self::Specials(slot) => Change::Specials(
                slot,
                Some(set_of(Named::Special, typed, rules.specials.iter().map(|one| &one.name), rules)?),
            ),
        })
    }
}

impl Change {
    /// The text that [`Key::read`] turns into this change.
    pub fn text(&self) -> String {
        let joined = |ids: &[Id]| ids.iter().map(|id| &**id).collect::<Vec<_>>().join(",");
        match self {
            Self::Unit(id) | Self::Movetype(id) | Self::Range(_, id) | Self::DamageType(_, id) => {
                id.as_deref().unwrap_or_default().to_owned()
            }
            Self::Variation(text) | Self::Name(text) | Self::AdvanceTo(text) | Self::WeaponName(_, text) => {
                text.clone().unwrap_or_default()
            }
            Self::Traits(ids) | Self::Terrain(ids) => joined(ids),
            Self::Abilities(Some(ids)) | Self::Specials(_, Some(ids)) if ids.is_empty() => "none".to_owned(),
            Self::Abilities(Some(ids)) | Self::Specials(_, Some(ids)) => joined(ids),
            Self::Alignment(Some(alignment)) => alignment.id().to_owned(),
            Self::Weapon(Some(WeaponChoice::Index(index))) => (index + 1).to_string(),
            Self::Weapon(Some(WeaponChoice::Named(name))) => name.clone(),
            Self::Healer(healer) if *healer != Healer::None => healer.id().to_owned(),
            Self::Number(_, Some(number)) => number.to_string(),
            Self::Switch(_, true) => "true".to_owned(),
            _ => String::new(),
        }
    }
}

impl FighterSpec {
    /// Reads one key. An empty value leaves the fighter as it is.
    pub fn set(&mut self, key: &Key, value: &str, rules: &Ruleset) -> Result<()> {
        if !text::trim(value).is_empty() {
            self.apply(key.read(value, rules)?);
        }
        Ok(())
    }
}
