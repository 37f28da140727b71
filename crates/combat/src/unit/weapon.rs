use super::profile::{Profile, unknown};
use crate::rules::{Id, ListedWeapon, Quantities, Quantity, Rule, Ruleset};
use crate::spec::{FighterSpec, WeaponChoice, WeaponEdit};
use crate::{Error, Result};
use skirmish_text::{self as text, Named, Problem, WeaponProblem, mark};
use std::sync::Arc;

const BLANK_NAMES: [&str; 3] = [mark!("weapon"), mark!("second weapon"), mark!("third weapon")];

/// A weapon's listed values, before traits and modifiers.
#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub id: Id,
    /// What the game shows.
    pub name: Id,
    pub range: Id,
    /// A blank's only weapon answers at any range, unless it is given one.
    pub answers_any_range: bool,
    pub damage_type: Id,
    pub damage: u32,
    pub strikes: u32,
    pub accuracy: i32,
    pub parry: i32,
    pub specials: Vec<Arc<Rule>>,
    pub never_attacks: bool,
    pub never_answers: bool,
    pub(crate) touches: Quantities,
}

impl Weapon {
    pub(super) fn listed(listed: &ListedWeapon, rules: &Ruleset) -> Result<Self> {
        let mut weapon = Self {
            id: listed.id.clone(),
            name: listed.name.as_ref().unwrap_or(&listed.id).clone(),
            range: listed.range.clone(),
            answers_any_range: false,
            damage_type: listed.damage_type.clone(),
            damage: listed.damage,
            strikes: listed.strikes,
            accuracy: listed.accuracy,
            parry: listed.parry,
            never_attacks: listed.never_attacks,
            never_answers: listed.never_answers,
            specials: Vec::new(),
            touches: Quantities::default(),
        };
        weapon.set_specials(&listed.specials, rules).map(|()| weapon)
    }

    /// A blank's weapons before its spec fills them in.
    pub fn blanks(count: usize, rules: &Ruleset) -> Vec<Self> {
        let blank = |index: usize| {
            let name =
                BLANK_NAMES.get(index).map_or_else(|| format!("weapon {}", index + 1).into(), |&name| Id::from(name));
            Self {
                id: name.clone(),
                name,
                range: rules.ranges[index.min(1)].clone(),
                answers_any_range: count == 1,
                damage_type: rules.damage_types[0].clone(),
                damage: 0,
                strikes: 0,
                accuracy: 0,
                parry: 0,
                never_attacks: false,
                never_answers: false,
                specials: Vec::new(),
                touches: Quantities::default(),
            }
        };
        (0..count).map(blank).collect()
    }

    fn set_specials(&mut self, names: &[Id], rules: &Ruleset) -> Result<()> {
        let find = |name| rules.special(name).cloned().ok_or_else(|| unknown(name, "specials"));
        self.specials = names.iter().map(find).collect::<Result<_>>()?;
        self.touches = Quantities::of(self.specials.iter().map(|rule| &**rule));
        Ok(())
    }

    fn edit(&mut self, edit: &WeaponEdit, rules: &Ruleset) -> Result<()> {
        self.damage = edit.damage.map_or(self.damage, |damage| damage as u32);
        self.strikes = edit.strikes.map_or(self.strikes, |strikes| strikes as u32);
        self.accuracy = edit.accuracy.unwrap_or(self.accuracy);
        self.parry = edit.parry.unwrap_or(self.parry);
        if let Some(name) = &edit.name {
            self.name = name.as_str().into();
        }
        if let Some(range) = &edit.range {
            (self.range, self.answers_any_range) = (range.clone(), false);
        }
        if let Some(damage_type) = &edit.damage_type {
            self.damage_type = damage_type.clone();
        }
        edit.specials.as_ref().map_or(Ok(()), |names| self.set_specials(names, rules))
    }

    #[inline]
    pub fn answers(&self, range: &Id) -> bool {
        self.answers_any_range || self.range == *range
    }

    /// Whether one of its specials changes this.
    pub fn changes(&self, quantity: Quantity) -> bool {
        self.touches.has(quantity)
    }
}

/// Applies a spec's changes to the weapons, and finds the one that it chooses.
pub(super) fn edit_all(profile: &mut Profile, spec: &FighterSpec, rules: &Ruleset) -> Result<()> {
    let is_blank = profile.kind.is_none();
    let weapons = &mut profile.weapons;
    for (index, edit) in spec.edits.iter().enumerate().filter(|(_, edit)| !edit.is_empty()) {
        if index >= weapons.len() {
            return Err(refuse_weapon(WeaponProblem::NoneAt { position: index + 1 }, weapons));
        }
        weapons[index].edit(edit, rules)?;
    }
    // A blank's plain keys describe its first weapon, so they come before a choice by range.
    if is_blank {
        weapons[0].edit(&spec.edit, rules)?;
    }
    profile.chosen_weapon = spec.weapon.as_ref().map(|choice| find(choice, weapons, rules)).transpose()?;
    if !is_blank && !spec.edit.is_empty() {
        let index = profile.chosen_weapon.or((weapons.len() == 1).then_some(0));
        let index = index.ok_or_else(|| refuse_weapon(WeaponProblem::NotChosen, weapons))?;
        weapons[index].edit(&spec.edit, rules)?;
    }
    Ok(())
}

pub(crate) fn refuse_weapon(problem: WeaponProblem, weapons: &[Weapon]) -> Error {
    let weapons = weapons.iter().map(|weapon| (weapon.name.to_string(), weapon.range.to_string())).collect();
    Problem::Weapon { problem, weapons }.at("weapon")
}

fn find(choice: &WeaponChoice, weapons: &[Weapon], rules: &Ruleset) -> Result<usize> {
    let typed = match choice {
        WeaponChoice::Index(index) if *index < weapons.len() => return Ok(*index),
        WeaponChoice::Index(index) => {
            return Err(refuse_weapon(WeaponProblem::NoneAt { position: index + 1 }, weapons));
        }
        WeaponChoice::Named(typed) => typed.clone(),
    };
    let range = rules.ranges.iter().find(|range| text::same_name(range, &typed));
    let fits = |weapon: &Weapon| match range {
        Some(range) => weapon.answers(range),
        None => text::position(&typed, &[&weapon.id, &weapon.name]).is_some(),
    };
    let is_english = range.is_some() || weapons.iter().any(fits);
    let means = |what, english: &str| rules.meanings(what, &typed).any(|meaning| meaning == english);
    let fits_translated = |weapon: &Weapon| {
        means(Named::Weapon, &weapon.name)
            || rules.ranges.iter().any(|range| weapon.answers(range) && means(Named::Range, range))
    };
    let mut fitting = (0..weapons.len())
        .filter(|&index| if is_english { fits(&weapons[index]) } else { fits_translated(&weapons[index]) });
    match (fitting.next(), fitting.next()) {
        (Some(index), None) => Ok(index),
        (Some(_), Some(_)) => Err(refuse_weapon(WeaponProblem::FitsSeveral { typed }, weapons)),
        (None, _) => {
            let names: Vec<&str> = weapons.iter().flat_map(|weapon| [&*weapon.name, &*weapon.range]).collect();
            let suggestion = text::nearest(&typed, &names).filter(|_| range.is_none());
            Err(refuse_weapon(WeaponProblem::FitsNone { typed }, weapons).suggesting(suggestion))
        }
    }
}
