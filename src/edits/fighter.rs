//! Edits of one fighter. None changes more than it says.

use super::Sheet;
use super::{Loss, Scope};
use crate::words::describe::Name;
use skirmish_combat::rules::Id;
use skirmish_combat::spec::{Change, Key, MAX_WEAPONS, Stat, WeaponChoice, WeaponEdit};
use skirmish_combat::{FighterSpec, Ruleset, Setting};
use skirmish_notation::flat::Owner;
use skirmish_notation::state::FighterForm;
use skirmish_text::mark;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum FighterAction {
    Set(Change),
    /// Takes the text of a field, which may not be a valid value.
    Type(Key, String),
    Pick(Id),
    /// Makes the fighter one of the user's own units, and keeps its situation, such as its terrain.
    Become(Rc<FighterSpec>),
    MakeCustom,
    AddWeapon,
    RemoveWeapon(usize),
    /// Takes away every override of the weapon at this index.
    RestoreWeapon(usize),
}

impl FighterAction {
    pub fn loss(&self, form: &FighterForm, owner: Owner, rules: &Ruleset) -> Option<Loss> {
        let spec = &form.spec;
        let replaced = || Loss::Fighter(Name::new(spec, owner, rules).plain);
        // A pick keeps the situation, and nobody expects it to keep wounds or the weapon. Only other settings count as
        // work.
        let is_built =
            || *spec != FighterSpec { hp: spec.hp, weapon: spec.weapon.clone(), ..spec.replaced_by(spec.unit.clone()) };
        match self {
            // This corrects a link's misspelt unit, and keeps its other keys.
            Self::Pick(_) if spec.unit.is_none() && form.typo(&Key::Unit).is_some() => None,
            Self::Pick(id) if spec.unit.as_ref() == Some(id) => None,
            Self::Pick(_) | Self::Become(_) => is_built().then(replaced),
            Self::MakeCustom => Some(replaced()),
            Self::RemoveWeapon(_) => Some(Loss::Other(mark!("Removed the weapon."))),
            Self::RestoreWeapon(_) => Some(Loss::Other(mark!("Removed your changes to the weapon."))),
            Self::Set(_) | Self::Type(..) | Self::AddWeapon => None,
        }
    }

    pub fn apply(self, shared: &mut Rc<FighterForm>, owner: Owner, setting: &Setting, scope: &Scope) {
        let (before, rules) = (Sheet::new(shared.clone(), owner, setting, scope.rules), scope.rules);
        let form = Rc::make_mut(shared);
        let edited = match self {
            Self::Set(change) => {
                let key = change.key();
                form.apply(change);
                Some(key)
            }
            Self::Type(key, text) => {
                form.enter(key.clone(), &text, rules);
                Some(key)
            }
            other => {
                other.rebuild(form, &before);
                None
            }
        };
        if let Some(key) = &edited {
            if before.repeats_default(&form.spec.get(key)) && form.typo(key).is_none() {
                form.apply(Change::clearing(key));
            }
            // A new terrain takes away the override of the defense.
            if *key == Key::Terrain {
                form.apply(Change::Number(Stat::Defense, None));
            }
        }
        if !form.spec.edit.is_empty() || matches!(form.spec.weapon, Some(WeaponChoice::Named(_))) {
            form.settle_weapons(rules);
        }
        for (place, stat) in LIMITED.iter().enumerate() {
            if edited == Some(Key::Number(stat.clone())) {
                form.above_maximum[place] = None;
            } else if before.error(&Key::Number(stat.clone())).is_none() {
                fit(form, place, owner, setting, rules);
            }
        }
        restore_locked(&before.form, form, owner, scope);
    }

    fn rebuild(self, form: &mut FighterForm, sheet: &Sheet) {
        let spec = &mut form.spec;
        match self {
            // The other keys of a link's misspelt unit were meant for this one, so they stay.
            Self::Pick(id)
                if spec.unit.as_ref() == Some(&id) || spec.unit.is_none() && sheet.error(&Key::Unit).is_some() =>
            {
                form.apply(Change::Unit(Some(id)));
            }
            Self::Pick(id) => *form = spec.replaced_by(Some(id)).into(),
            Self::Become(kept) => {
                let situation = spec.replaced_by(None).changes();
                *form = FighterSpec::clone(&kept).into();
                situation.into_iter().for_each(|change| form.apply(change));
            }
            Self::MakeCustom => *form = sheet.unit.as_blank().into(),
            Self::AddWeapon if sheet.profile().weapons.len() < MAX_WEAPONS => {
                let added = WeaponEdit { damage: Some(5), strikes: Some(2), ..WeaponEdit::default() };
                *spec.edit_mut(Some(sheet.profile().weapons.len())) = added;
            }
            Self::RemoveWeapon(index) if index < spec.edits.len() => {
                // The weapons after it would otherwise take the range and the name of their new place.
                for (edit, weapon) in spec.edits.iter_mut().zip(&sheet.profile().weapons).skip(index + 1) {
                    (edit.range, edit.name) = (Some(weapon.range.clone()), Some(weapon.name().to_string()));
                }
                spec.edits.remove(index);
                let chosen = sheet.unit.chosen_weapon.filter(|&chosen| chosen != index);
                spec.weapon = chosen.map(|chosen| WeaponChoice::Index(chosen - usize::from(chosen > index)));
                form.typos.retain(|typo| typo.key.slot().is_none());
            }
            Self::RestoreWeapon(index) => {
                Key::of_weapon(Some(index)).for_each(|key| form.apply(Change::clearing(&key)))
            }
            _ => {}
        }
    }
}

/// The numbers that have a maximum, in the order of `FighterForm::above_maximum`.
const LIMITED: [Stat; 2] = [Stat::Hp, Stat::Xp];

/// Lowers a number to its maximum, and lets it back up when the maximum rises.
fn fit(form: &mut FighterForm, place: usize, owner: Owner, setting: &Setting, rules: &Ruleset) {
    let stat = &LIMITED[place];
    let Some(wanted) = form.above_maximum[place].or(form.spec.number(stat)) else { return };
    let mut tried = form.clone();
    tried.spec.apply(Change::Number(stat.clone(), Some(wanted)));
    let sheet = Sheet::new(Rc::new(tried), owner, setting, rules);
    let maximum =
        [Some(sheet.profile().max_hp), sheet.profile().max_xp][place].map_or(wanted, |maximum| maximum as i32);
    form.above_maximum[place] = (wanted > maximum).then_some(wanted);
    form.spec.apply(Change::Number(stat.clone(), Some(wanted.min(maximum))));
}

/// Keeps a fighter's XP within what a new XP setting allows.
pub fn refit(shared: &mut Rc<FighterForm>, owner: Owner, setting: &Setting, rules: &Ruleset) {
    if shared.spec.xp.is_some() {
        fit(Rc::make_mut(shared), 1, owner, setting, rules);
    }
}

/// Puts back the values of locked keys. Their controls are disabled, but another edit may change them in passing.
fn restore_locked(before: &FighterForm, after: &mut FighterForm, owner: Owner, scope: &Scope) {
    if scope.locks.touches(owner) {
        let keys = before.spec.changes().into_iter().chain(after.spec.changes()).map(|change| change.key());
        keys.filter(|key| scope.locks.has(&owner.key(key.clone()))).for_each(|key| after.apply(before.spec.get(&key)));
    }
}
