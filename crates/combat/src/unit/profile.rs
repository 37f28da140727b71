//! A unit's numbers as the game's sidebar would show them: its type, with traits and overrides applied.

use super::weapon::{self, Weapon};
use crate::Result;
use crate::rules::{Alignment, Effect, Id, Movetype, Quantities, Rule, Ruleset, Status, Trait, UnitType, share};
use crate::spec::{FighterSpec, Setting};
use skirmish_text::Problem;
use std::sync::Arc;

const BLANK_DEFENSE: u32 = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// `None` for a blank.
    pub kind: Option<Arc<UnitType>>,
    pub level: u32,
    pub alignment: Alignment,
    pub max_hp: u32,
    /// The XP at which it advances, or `None` for a blank that never does.
    pub max_xp: Option<u32>,
    pub moves: u32,
    /// In gold. A blank has none unless it is given.
    pub cost: Option<u32>,
    /// Its displayed defense where it stands, in percent.
    pub defense: u32,
    pub movetype: Arc<Movetype>,
    /// In the game's order.
    pub weapons: Vec<Weapon>,
    /// The index of the weapon that the request chose.
    pub chosen_weapon: Option<usize>,
    /// The mandatory ones first.
    pub traits: Vec<Arc<Trait>>,
    pub abilities: Vec<Arc<Rule>>,
    pub statuses: Vec<Status>,
    pub(crate) touches: Quantities,
}

/// A name that is not in the ruleset, which only a typed request can hold.
pub(super) fn unknown(name: &Id, field: &str) -> crate::Error {
    Problem::NotOneOf { typed: name.to_string(), choices: vec!["the ruleset's".to_owned()] }.at(field)
}

fn abilities(names: &[Id], rules: &Ruleset) -> Result<Vec<Arc<Rule>>> {
    names.iter().map(|name| rules.ability(name).cloned().ok_or_else(|| unknown(name, "abilities"))).collect()
}

impl Profile {
    /// The fighter as its spec describes it.
    pub(super) fn new(spec: &FighterSpec, rules: &Ruleset, setting: &Setting) -> Result<Self> {
        let level = spec.level.map(|level| level as u32);
        let mut profile = match unit_type(spec, rules)? {
            Some(kind) => Self::bare(kind, level.unwrap_or(kind.level), rules, setting)?,
            None => Self::blank(spec, level.unwrap_or(1), rules)?,
        };
        if let Some(id) = &spec.movetype {
            let of_unit = || Some(rules.movetype_of(in_variation(rules.unit(id)?, spec, rules)));
            profile.movetype = rules.movetype(id).cloned().or_else(of_unit).ok_or_else(|| unknown(id, "movetype"))?;
        }
        profile.take_traits(spec, rules)?;
        profile.take_overrides(spec, rules)?;
        weapon::edit_all(&mut profile, spec, rules)?;
        Ok(profile)
    }

    /// The fighter once it has become another type: with its traits and its ground, but none of its overrides.
    pub(super) fn advanced(
        kind: &Arc<UnitType>,
        spec: &FighterSpec,
        rules: &Ruleset,
        setting: &Setting,
    ) -> Result<Self> {
        let mut profile = Self::bare(kind, kind.level, rules, setting)?;
        profile.take_traits(spec, rules)?;
        Ok(profile)
    }

    fn bare(kind: &Arc<UnitType>, level: u32, rules: &Ruleset, setting: &Setting) -> Result<Self> {
        let abilities = abilities(&kind.abilities, rules)?;
        Ok(Self {
            kind: Some(kind.clone()),
            level,
            alignment: kind.alignment,
            max_hp: kind.hp.max(1),
            max_xp: Some(share(kind.xp, setting.xp_modifier()).max(1)),
            moves: kind.moves,
            cost: Some(kind.cost),
            defense: 0,
            movetype: rules.movetype_of(kind),
            weapons: kind.weapons.iter().map(|listed| Weapon::listed(listed, rules)).collect::<Result<_>>()?,
            chosen_weapon: None,
            traits: Vec::new(),
            touches: Quantities::of(abilities.iter().map(|rule| &**rule)),
            abilities,
            statuses: kind.statuses.clone(),
        })
    }

    fn blank(spec: &FighterSpec, level: u32, rules: &Ruleset) -> Result<Self> {
        Ok(Self {
            kind: None,
            level,
            alignment: Alignment::Neutral,
            max_hp: spec.max_hp.or(spec.hp).ok_or_else(|| Problem::NeedsHpOrUnit.at("hp"))? as u32,
            max_xp: None,
            moves: 0,
            cost: None,
            defense: 0,
            movetype: Arc::default(),
            weapons: Weapon::blanks(
                spec.edits.iter().rposition(|edit| !edit.is_empty()).map_or(1, |last| last + 1),
                rules,
            ),
            chosen_weapon: None,
            traits: Vec::new(),
            abilities: Vec::new(),
            statuses: Vec::new(),
            touches: Quantities::default(),
        })
    }

    /// A trait can change the defense, so this also settles that.
    fn take_traits(&mut self, spec: &FighterSpec, rules: &Ruleset) -> Result<()> {
        let kind = self.kind.clone();
        let mandatory = kind.as_ref().map_or(&[][..], |kind| &kind.traits);
        for name in mandatory.iter().chain(spec.traits.iter().filter(|name| !mandatory.contains(name))) {
            let one = rules.trait_named(name).ok_or_else(|| unknown(name, "traits"))?;
            one.effects.iter().for_each(|effect| self.take_effect(effect));
            self.traits.push(one.clone());
        }
        let ground = if spec.terrain.is_empty() { std::slice::from_ref(&rules.terrains[0].id) } else { &spec.terrain };
        self.defense = match spec.defense {
            Some(given) => given as u32,
            None if self.kind.is_none() && spec.movetype.is_none() => BLANK_DEFENSE,
            None => self.movetype.defense(ground),
        };
        Ok(())
    }

    fn take_effect(&mut self, effect: &Effect) {
        match effect {
            // A blank's maximums are final as given.
            Effect::Hp(_) if self.kind.is_none() => {}
            Effect::Hp(increase) => self.max_hp = increase.apply(self.max_hp, self.level).max(1),
            Effect::Xp(increase) => self.max_xp = self.max_xp.map(|xp| increase.apply(xp, self.level).max(1)),
            Effect::Moves(increase) => self.moves = increase.apply(self.moves, self.level),
            // The listed damage can be overridden, so `damage_at` applies these.
            Effect::Damage { .. } => {}
            Effect::Exposure { terrain, to } => {
                Arc::make_mut(&mut self.movetype).exposure.insert(terrain.clone(), *to);
            }
            Effect::Status(status) => self.statuses.push(*status),
        }
    }

    fn take_overrides(&mut self, spec: &FighterSpec, rules: &Ruleset) -> Result<()> {
        let whole = |number: Option<i32>| number.map(|number| number as u32);
        self.max_hp = whole(spec.max_hp).unwrap_or(self.max_hp);
        self.max_xp = whole(spec.max_xp).or(self.max_xp);
        self.cost = whole(spec.cost).or(self.cost);
        self.alignment = spec.alignment.unwrap_or(self.alignment);
        if let Some(names) = &spec.abilities {
            self.abilities = abilities(names, rules)?;
            self.touches = Quantities::of(self.abilities.iter().map(|rule| &**rule));
        }
        for (kind, shown) in spec.resistance.iter().filter_map(|(kind, shown)| Some((kind, (*shown)?))) {
            Arc::make_mut(&mut self.movetype).taken.insert(kind.clone(), 100 - shown);
        }
        Ok(())
    }

    #[inline]
    pub fn is(&self, status: Status) -> bool {
        self.statuses.contains(&status)
    }

    /// Its displayed resistance, in percent.
    pub fn resistance(&self, damage_type: &Id) -> i32 {
        100 - self.movetype.taken(damage_type)
    }

    /// The percentage that this light adds to its damage.
    #[inline]
    pub fn time_bonus(&self, light: i32) -> i32 {
        let bonus = self.alignment.bonus(light);
        if bonus < 0 && self.is(Status::Fearless) { 0 } else { bonus }
    }

    /// A weapon's damage with the unit's traits, in a fight at this range.
    #[inline]
    pub fn damage_at(&self, weapon: &Weapon, at: &Id) -> u32 {
        let mut damage = weapon.damage;
        for effect in self.traits.iter().flat_map(|one| &one.effects) {
            if let Effect::Damage { range, by } = effect
                && range == at
            {
                damage = by.apply(damage, self.level);
            }
        }
        damage
    }
}

fn unit_type<'a>(spec: &FighterSpec, rules: &'a Ruleset) -> Result<Option<&'a Arc<UnitType>>> {
    let find = |id: &Id| rules.unit(id).map_or_else(|| rules.find_unit(id), Ok).map_err(|error| error.within("unit"));
    match (spec.unit.as_ref().map(find).transpose()?, &spec.variation) {
        (Some(kind), Some(typed)) => {
            rules.find_variation(kind, typed).map(Some).map_err(|error| error.within("variation"))
        }
        // A blank's variation is that of the types which it borrows from.
        (None, Some(_)) if spec.advance_to.is_none() && spec.movetype.is_none() => {
            Err(Problem::NeedsUnit.at("variation"))
        }
        (kind, _) => Ok(kind),
    }
}

/// The type in the fighter's variation, if it has that one.
pub(super) fn in_variation<'a>(kind: &'a Arc<UnitType>, spec: &FighterSpec, rules: &'a Ruleset) -> &'a Arc<UnitType> {
    spec.variation.as_ref().and_then(|typed| rules.find_variation(kind, typed).ok()).unwrap_or(kind)
}
