//! Builds a layer of unit types, and gives each of their rules, traits and AMLAs a name in it.

use crate::{Amla, Id, Layer, ListedWeapon, Modification, Profile, Rule, UnitType, Weapon};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Something that a layer lists by name.
pub(crate) trait Listed: Clone + PartialEq {
    fn name(&self) -> &Id;

    /// The game's id for it.
    fn id(&self) -> &Id;

    /// The word that its name is made from.
    fn word(&self) -> &str {
        self.id()
    }

    /// The same thing under another name, with its id and its label as they were.
    fn renamed(&self, name: Id) -> Self;

    /// Whether it has the same effect as another, whatever the two are called.
    fn does_the_same_as(&self, other: &Self) -> bool {
        self.renamed(Id::default()) == other.renamed(Id::default())
    }
}

impl Listed for Rule {
    fn name(&self) -> &Id {
        &self.name
    }

    fn id(&self) -> &Id {
        self.game_id()
    }

    fn word(&self) -> &str {
        self.label()
    }

    fn renamed(&self, name: Id) -> Self {
        Self { name, id: Some(self.game_id().clone()), label: Some(self.label().to_owned()), ..self.clone() }
    }

    fn does_the_same_as(&self, other: &Self) -> bool {
        let bare = |own: &Self| Self {
            label: None,
            is_hidden: false,
            has_switch: false,
            macro_call: None,
            ..own.renamed(Id::default())
        };
        bare(self) == bare(other)
    }
}

impl Listed for Modification {
    fn name(&self) -> &Id {
        &self.name
    }

    fn id(&self) -> &Id {
        self.game_id()
    }

    fn renamed(&self, name: Id) -> Self {
        Self { name, id: Some(self.game_id().clone()), ..self.clone() }
    }
}

impl Listed for Amla {
    fn name(&self) -> &Id {
        &self.gives.name
    }

    fn id(&self) -> &Id {
        self.gives.game_id()
    }

    fn renamed(&self, name: Id) -> Self {
        Self { gives: self.gives.renamed(name).into(), ..self.clone() }
    }
}

/// The name under which `list` or `below` has this thing. If neither has it, it is added to `list` under a free name.
fn name_in<T: Listed>(list: &mut Vec<Arc<T>>, below: &[Arc<T>], thing: &T) -> Id {
    let is_same = |other: &&Arc<T>| other.id() == thing.id() && other.does_the_same_as(thing);
    let known =
        below.iter().find(is_same).or_else(|| list.iter().filter(is_same).find(|other| other.word() == thing.word()));
    if let Some(known) = known {
        return known.name().clone();
    }
    let word: String = thing.word().to_lowercase().chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    let taken: FxHashSet<&str> =
        below.iter().chain(&*list).map(|other| &**other.name()).filter(|name| name.starts_with(&word)).collect();
    let mut numbered = (1..).map(|number| if number == 1 { word.clone() } else { format!("{word}_{number}") });
    let name = Id::from(numbered.find(|name| !taken.contains(&name[..])).unwrap_or_default());
    list.push(thing.renamed(name.clone()).into());
    name
}

impl Layer {
    /// The special or ability of this layer that has the same id and the same effect as another.
    pub fn rule_like(&self, rule: &Rule) -> Option<&Arc<Rule>> {
        self.specials.iter().chain(&self.abilities).find(|own| own.id() == rule.id() && own.does_the_same_as(rule))
    }
}

/// Builds a layer that is to lie over another, and reuses what that one has already.
pub struct LayerBuilder<'a> {
    pub below: &'a Layer,
    pub layer: Layer,
}

impl<'a> LayerBuilder<'a> {
    pub fn over(below: &'a Layer) -> Self {
        Self { below, layer: Layer::default() }
    }

    pub fn add_ability(&mut self, rule: &Rule) -> Id {
        name_in(&mut self.layer.abilities, &self.below.abilities, rule)
    }

    pub fn add_trait(&mut self, one: &Modification) -> Id {
        name_in(&mut self.layer.traits, &self.below.traits, one)
    }

    pub fn add_amla(&mut self, amla: &Amla) -> Id {
        name_in(&mut self.layer.amlas, &self.below.amlas, amla)
    }

    pub fn add_weapon(&mut self, weapon: &Weapon) -> ListedWeapon {
        for (list, below, id) in [
            (&mut self.layer.ranges, &self.below.ranges, &weapon.range),
            (&mut self.layer.damage_types, &self.below.damage_types, &weapon.damage_type),
        ] {
            list.extend((!list.contains(id) && !below.contains(id)).then(|| id.clone()));
        }
        let name = |rule: &Arc<Rule>| name_in(&mut self.layer.specials, &self.below.specials, rule);
        ListedWeapon { listed_damage: 0, ..weapon.with_specials(weapon.specials.iter().map(name).collect()) }
    }

    /// Makes a type from a unit's final numbers, which include its traits and items. It does not add it to the layer.
    pub fn type_with_numbers_of(&mut self, profile: &Profile) -> UnitType {
        // The new type starts with no AMLAs taken, so the one that is open to the unit must not wait for others.
        let amla = profile.open_amla().map(|own| Amla {
            gives: own.gives.clone(),
            max_times: own.max_times,
            ..Amla::default()
        });
        UnitType {
            id: profile.kind.as_ref().map(|kind| kind.id.clone()).unwrap_or_default(),
            name: Some(profile.type_name().to_owned()),
            base: profile.game_type().cloned(),
            race: profile.race.clone(),
            level: profile.level,
            cost: profile.cost.unwrap_or(0),
            hp: profile.max_hp,
            xp: profile.max_xp.unwrap_or(1),
            moves: profile.moves,
            alignment: profile.alignment,
            advances_to: profile.advances_to.clone(),
            amlas: amla.iter().map(|amla| self.add_amla(amla)).collect(),
            attacks: Some(profile.max_attacks).filter(|&attacks| attacks != 1),
            has_zoc: Some(profile.has_zoc).filter(|&has_zoc| has_zoc != (profile.level > 0)),
            abilities: profile.abilities.iter().map(|rule| self.add_ability(rule)).collect(),
            overrides: (*profile.movetype).clone(),
            weapons: profile.weapons.iter().map(|weapon| self.add_weapon(weapon)).collect(),
            included_traits: profile.trait_ids().cloned().collect(),
            statuses: profile.statuses.clone(),
            ..UnitType::default()
        }
    }
}
