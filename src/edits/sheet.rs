//! A fighter's character sheet: its form, the unit that the form makes, and the errors in it.

use crate::words::describe::Name;
use skirmish_combat::rules::Rule;
use skirmish_combat::spec::{Change, Key, Stat, WeaponEdit, WeaponStat};
use skirmish_combat::{Error, Fighter, FighterSpec, Profile, Ruleset, Setting};
use skirmish_notation::flat::Owner;
use skirmish_notation::state::FighterForm;
use std::rc::Rc;
use std::sync::Arc;

pub struct Sheet {
    pub form: Rc<FighterForm>,
    pub owner: Owner,
    /// The form's spec without the values that clash.
    pub spec: FighterSpec,
    pub unit: Fighter,
    /// The fighter without overrides, which has the values that an empty field stands for.
    pub base: Arc<Profile>,
    base_defense: u32,
    pub errors: Vec<(Key, Error)>,
    pub name: Name,
    /// This is the only part of the setting that bears on a unit's numbers.
    xp_modifier: Option<i32>,
    rules: Ruleset,
}

impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        self.is_of(&other.form, other.owner, other.xp_modifier, &other.rules)
    }
}

/// Checks a spec, leaving out one clashing value after another until it is sound.
fn check(spec: &mut FighterSpec, errors: &mut Vec<(Key, Error)>, setting: &Setting, rules: &Ruleset) -> Fighter {
    loop {
        let error = match Fighter::new(spec, rules, setting) {
            Ok(unit) => return unit,
            Err(error) => error,
        };
        let (key, before) = (Key::parse(&error.field, rules).unwrap_or(Key::Unit), spec.clone());
        match key {
            Key::Weapon => (spec.weapon, spec.edit, spec.edits) = (None, WeaponEdit::default(), Vec::new()),
            _ => spec.apply(Change::clearing(&key)),
        }
        if *spec == before {
            *spec = FighterSpec {
                hp: Some(1),
                ..if before.hp.is_none() && before.unit.is_none() { before } else { FighterSpec::default() }
            };
        }
        // A typo may be the cause of the clash.
        if errors.iter().all(|(own, _)| *own != key && *own != Key::Unit) {
            errors.push((key, error));
        }
    }
}

impl Sheet {
    pub fn new(form: Rc<FighterForm>, owner: Owner, setting: &Setting, rules: &Ruleset) -> Self {
        let mut errors = form.typos.iter().map(|typo| (typo.key.clone(), typo.error.clone())).collect();
        let mut spec = form.spec.clone();
        let unit = check(&mut spec, &mut errors, setting, rules);
        let is_blank = spec.unit.is_none();
        let mut bare = FighterSpec {
            variation: spec.variation.clone(),
            traits: spec.traits.clone(),
            level: spec.level,
            movetype: spec.movetype.clone(),
            advance_to: spec.advance_to.clone(),
            hp: spec.hp.filter(|_| is_blank).or(is_blank.then_some(1)),
            ..spec.replaced_by(spec.unit.clone())
        };
        let bare = check(&mut bare, &mut Vec::new(), setting, rules);
        let (base, base_defense) = (bare.unit.profile, bare.defense);
        let name = Name::new(&spec, owner, rules);
        Self {
            form,
            owner,
            spec,
            unit,
            base,
            base_defense,
            errors,
            name,
            xp_modifier: setting.xp_modifier,
            rules: rules.clone(),
        }
    }

    pub fn is_of(&self, form: &Rc<FighterForm>, owner: Owner, xp_modifier: Option<i32>, rules: &Ruleset) -> bool {
        (Rc::ptr_eq(&self.form, form) || self.form == *form)
            && (self.owner, self.xp_modifier, &self.rules) == (owner, xp_modifier, rules)
    }

    pub fn profile(&self) -> &Profile {
        self.unit.profile()
    }

    pub fn is_blank(&self) -> bool {
        self.spec.unit.is_none()
    }

    /// Whether it is known who this is. A blank in the place of a misspelt unit would answer another question.
    pub fn is_known(&self) -> bool {
        let spec = &self.form.spec;
        spec.unit.is_some() || self.error(&Key::Unit).is_none() && spec.hp.or(spec.max_hp).is_some()
    }

    pub fn error(&self, key: &Key) -> Option<&Error> {
        self.errors.iter().find(|(own, _)| own == key).map(|(_, error)| error)
    }

    /// The id of a key's control. Only one weapon's fields show at a time, so they go by the plain keys.
    pub fn id(&self, key: &Key) -> String {
        self.owner.key(key.in_slot(None).unwrap_or_else(|| key.clone())).to_string()
    }

    /// Gives the value that a number has while the form leaves it out.
    pub fn own(&self, stat: &Stat) -> Option<i32> {
        let (base, blank_max) = (&self.base, self.is_blank() && self.spec.max_hp.is_none());
        let weapon = |slot: Option<usize>| base.kind.as_ref().and(base.weapons.get(slot.unwrap_or(0)));
        let own = match stat {
            Stat::Hp => (!blank_max).then_some(self.profile().max_hp)?,
            Stat::MaxHp => base.max_hp,
            Stat::MaxXp => base.max_xp?,
            Stat::Level => base.kind.as_ref().map_or(1, |kind| kind.level),
            Stat::Cost => base.cost?,
            Stat::Defense => self.base_defense,
            Stat::Xp | Stat::LeaderLevel => 0,
            Stat::ToHit | Stat::Leadership => return None,
            Stat::Resistance(kind) => return Some(base.resistance(kind)),
            Stat::Weapon(slot, WeaponStat::Damage) => weapon(*slot).map_or(0, |weapon| weapon.listed_damage),
            Stat::Weapon(slot, WeaponStat::Strikes) => weapon(*slot).map_or(0, |weapon| weapon.strikes),
            Stat::Weapon(slot, WeaponStat::Accuracy) => return Some(weapon(*slot).map_or(0, |weapon| weapon.accuracy)),
            Stat::Weapon(slot, WeaponStat::Parry) => return Some(weapon(*slot).map_or(0, |weapon| weapon.parry)),
        };
        Some(own as i32)
    }

    /// Whether a change only repeats what the fighter is anyway. Kept, it would stop following terrain and traits.
    pub fn repeats_default(&self, change: &Change) -> bool {
        let kind = self.base.kind.as_ref();
        let weapon = |slot: &Option<usize>| kind.and(self.base.weapons.get(slot.unwrap_or(0)));
        let are = |names: &[_], rules: &[Arc<Rule>]| {
            names.len() == rules.len() && rules.iter().all(|rule| names.contains(&rule.name))
        };
        match change {
            // A blank fighter has no type, so its HP and weapons exist only while the form gives them.
            Change::Number(Stat::Hp | Stat::MaxHp | Stat::Weapon(_, WeaponStat::Damage | WeaponStat::Strikes), _)
                if kind.is_none() =>
            {
                false
            }
            Change::Number(stat, value) => *value == self.own(stat),
            Change::Alignment(alignment) => *alignment == Some(self.base.alignment),
            Change::Abilities(Some(names)) => are(names, &self.base.abilities),
            Change::AdvanceTo(Some(id)) => {
                kind.and_then(|kind| kind.advances_to.first()).is_some_and(|first| **first == **id)
            }
            Change::Range(slot, Some(range)) => weapon(slot).is_some_and(|weapon| weapon.range == *range),
            Change::DamageType(slot, Some(own)) => weapon(slot).is_some_and(|weapon| weapon.damage_type == *own),
            Change::Specials(slot, Some(names)) => are(names, weapon(slot).map_or(&[], |weapon| &weapon.specials)),
            _ => false,
        }
    }
}
