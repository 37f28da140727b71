//! Turns a checked fighter back into a spec.

use super::Fighter;
use crate::rules::{Alignment, Condition, Id, Rule, Weapon};
use crate::spec::{FighterSpec, WeaponChoice, WeaponEdit};
use std::sync::Arc;

fn names(rules: &[Arc<Rule>]) -> Option<Vec<Id>> {
    (!rules.is_empty()).then(|| rules.iter().map(|rule| rule.name.clone()).collect())
}

impl Fighter {
    /// The spec of this fighter as it is after surviving a fight in this condition.
    pub fn spec_at(&self, now: Condition) -> FighterSpec {
        // A spec cannot name an AMLA, so what an AMLA adds goes into the spec's own numbers.
        let (profile, old) = (self.at(Condition { amlas: 0, ..now }).profile, &self.spec);
        let mut spec = match profile.kind.as_ref().filter(|_| now.promotions > 0) {
            Some(kind) => FighterSpec {
                variation: kind.variation.as_deref().map(str::to_owned),
                name: old.name.clone(),
                traits: old.traits.clone(),
                defense: old.defense,
                to_hit: old.to_hit,
                ..old.replaced_by(Some(kind.id.clone()))
            },
            None => old.clone(),
        };
        if now.max_hp != profile.max_hp || spec.unit.is_none() {
            spec.max_hp = Some(now.max_hp as i32);
        }
        if now.max_xp != profile.max_xp {
            spec.max_xp = now.max_xp.map(|xp| xp as i32);
        }
        let xp = now.max_xp.map_or(0, |needed| now.xp.min(needed));
        FighterSpec {
            hp: (now.hp < now.max_hp || spec.unit.is_none()).then_some(now.hp as i32),
            xp: (xp > 0).then_some(xp as i32),
            slowed: now.slowed,
            poisoned: now.poisoned,
            ..spec
        }
    }

    /// The spec of this fighter outside any fight: unhurt, without neighbours or terrain, and with no weapon chosen.
    pub fn fresh(&self) -> FighterSpec {
        let (profile, old) = (self.profile(), self.spec.clone());
        let mut spec = FighterSpec {
            unit: old.unit,
            variation: old.variation,
            name: old.name,
            traits: old.traits,
            max_hp: old.max_hp.or(profile.kind.is_none().then_some(profile.max_hp as i32)),
            max_xp: old.max_xp,
            level: old.level,
            cost: old.cost,
            alignment: old.alignment,
            // A blank fighter without a movetype has only this number for its defense, so it is kept.
            defense: old.defense.filter(|_| profile.kind.is_none() && old.movetype.is_none()),
            movetype: old.movetype,
            resistance: old.resistance,
            abilities: old.abilities,
            advance_to: old.advance_to,
            edits: old.edits,
            ..FighterSpec::default()
        };
        let slot = Some(self.chosen_weapon.filter(|_| profile.kind.is_some()).unwrap_or(0));
        let mut numbered = FighterSpec::default();
        *numbered.edit_mut(slot) = old.edit;
        numbered.changes().into_iter().for_each(|change| spec.apply(change));
        spec
    }

    /// The spec of a blank fighter that fights, heals and advances just as this unit does.
    pub fn as_blank(&self) -> FighterSpec {
        let (profile, old, rules) = (self.profile(), &self.spec, &self.unit.rules);
        let Some(kind) = &profile.kind else { return old.clone() };
        let movetype = old.movetype.clone().unwrap_or_else(|| {
            if kind.overrides.exposure.is_empty() && kind.overrides.taken.is_empty() {
                &kind.movetype
            } else {
                &kind.id
            }
            .clone()
        });
        let edit = |weapon: &Weapon| WeaponEdit {
            name: Some(weapon.name().to_string()),
            damage: Some(weapon.listed_damage as i32),
            strikes: Some(weapon.strikes as i32),
            accuracy: Some(weapon.accuracy).filter(|&points| points != 0),
            parry: Some(weapon.parry).filter(|&points| points != 0),
            range: Some(weapon.range.clone()),
            damage_type: Some(weapon.damage_type.clone()).filter(|kind| *kind != rules.damage_types[0]),
            specials: names(&weapon.specials),
        };
        FighterSpec {
            unit: None,
            name: Some(old.name.clone().unwrap_or_else(|| kind.name().to_owned())),
            traits: profile.traits().map(|one| one.name.clone()).collect(),
            hp: Some(self.unit.now.hp as i32),
            max_hp: Some(profile.max_hp as i32),
            max_xp: profile.max_xp.map(|xp| xp as i32),
            level: Some(profile.level as i32).filter(|&level| level != 1),
            cost: profile.cost.map(|gold| gold as i32),
            alignment: Some(profile.alignment).filter(|&alignment| alignment != Alignment::Neutral),
            movetype: Some(movetype),
            abilities: names(&profile.abilities),
            advance_to: Some(match profile.advances_to.first() {
                Some(id) => id.to_string(),
                None => if profile.amlas.is_empty() { "none" } else { "amla" }.to_owned(),
            }),
            weapon: self.chosen_weapon.map(WeaponChoice::Index),
            edit: WeaponEdit::default(),
            edits: profile.weapons.iter().map(edit).collect(),
            ..old.clone()
        }
    }
}
