//! A unit's numbers as the game's sidebar shows them: its type, with its traits and items applied.

use crate::advancing::NextAdvance;
use crate::{
    Alignment, Amla, Effect, Id, ListedWeapon, Modification, Movetype, Note, Notes, Rule, Ruleset, Source, Status,
};
use crate::{UnitType, Variables, Weapon, share};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const MAX_WEAPONS: usize = 32;
/// The most specials of one weapon, and the most abilities, traits or statuses of one unit.
pub const MAX_LIST: usize = 100;
/// The most HP of a unit, and the most damage of a weapon.
pub const MAX_POINTS: u32 = 9999;
const MAX_STRIKES: u32 = 99;
const MAX_LEVEL: u32 = 99;
/// The most rules of one unit that may ask whether other rules are active. A fight cannot follow more than these.
const MAX_ASKING_RULES: usize = 12;

/// Who a unit is. It keeps this through every advancement.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    /// The name by which a scenario knows it.
    pub id: Id,
    /// Its own name, which may be empty.
    pub name: String,
    pub role: Id,
    pub usage: Id,
    pub is_female: bool,
    pub is_leader: bool,
    /// The variation that it takes of each type that has one by this name.
    pub variation: String,
    /// The variation that plague raises it in, where its type does not decide that.
    pub undead_variation: Option<Id>,
    /// The gold that it costs each turn, where its level does not decide that.
    pub upkeep: Option<i32>,
    pub variables: Variables,
}

/// A unit's numbers, weapons and abilities, without its wounds. Copies of a unit share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// Its type. A blank fighter, which a form describes by its numbers alone, has none.
    pub kind: Option<Arc<UnitType>>,
    pub identity: Arc<Identity>,
    pub race: Id,
    pub level: u32,
    pub alignment: Alignment,
    pub max_hp: u32,
    /// The XP at which it advances, or `None` for a blank that never does.
    pub max_xp: Option<u32>,
    pub moves: u32,
    pub max_attacks: u32,
    /// Its cost in gold. A blank fighter has none unless the form gives one.
    pub cost: Option<u32>,
    pub has_zoc: bool,
    pub movetype: Arc<Movetype>,
    /// Its weapons, in the game's order.
    pub weapons: Vec<Weapon>,
    pub abilities: Vec<Arc<Rule>>,
    /// Its lasting statuses. Those that come and go are part of its condition.
    pub statuses: Vec<Status>,
    /// Its traits, items and AMLAs, in the order gained.
    pub modifications: Vec<Arc<Modification>>,
    pub advances_to: Vec<Id>,
    /// The AMLAs that it may be offered once it has no type to advance to.
    pub amlas: Vec<Arc<Amla>>,
    /// What could not be modelled of it.
    pub notes: Notes,
    /// The ruleset in which the types that it advances to are looked up.
    pub rules: Ruleset,
    /// The percentage of a type's listed XP that it needs.
    pub xp_percent: i32,
    /// The work that its effects have taken.
    pub(crate) effort: usize,
    pub(crate) next_advance: NextAdvance,
}

/// Looks up each of these names with `find`. A name that is not found becomes a note.
fn named<'a, T: 'a>(names: &[Id], find: impl Fn(&Id) -> Option<&'a Arc<T>>, notes: &mut Notes) -> Vec<Arc<T>> {
    let mut found = Vec::new();
    for name in names {
        match find(name) {
            Some(own) => found.push(own.clone()),
            None => drop(notes.insert(Note::UnknownEffect(name.to_string()))),
        }
    }
    found
}

impl Profile {
    /// A neutral unit of level 1 with 1 HP, and nothing else.
    pub fn blank(identity: Arc<Identity>, rules: &Ruleset, xp_percent: i32) -> Self {
        Self {
            kind: None,
            identity,
            race: Id::default(),
            level: 1,
            alignment: Alignment::Neutral,
            max_hp: 1,
            max_xp: None,
            moves: 0,
            max_attacks: 1,
            cost: None,
            has_zoc: true,
            movetype: Arc::default(),
            weapons: Vec::new(),
            abilities: Vec::new(),
            statuses: Vec::new(),
            modifications: Vec::new(),
            advances_to: Vec::new(),
            amlas: Vec::new(),
            notes: Notes::new(),
            rules: rules.clone(),
            xp_percent,
            effort: 0,
            next_advance: NextAdvance::default(),
        }
    }

    /// A unit with just the numbers that its type lists, without even its mandatory traits.
    pub fn of_type(kind: &Arc<UnitType>, identity: Arc<Identity>, rules: &Ruleset, xp_percent: i32) -> Self {
        let mut notes: Notes = kind.notes.iter().cloned().collect();
        let mut weapon =
            |own: &ListedWeapon| own.with_specials(named(&own.specials, |name| rules.special(name), &mut notes));
        Self {
            kind: Some(kind.clone()),
            identity,
            race: kind.race.clone(),
            level: kind.level,
            alignment: kind.alignment,
            max_hp: kind.hp,
            max_xp: Some(share(kind.xp as i32, xp_percent).max(1) as u32),
            moves: kind.moves,
            max_attacks: kind.attacks.unwrap_or(1),
            cost: Some(kind.cost),
            has_zoc: kind.has_zoc.unwrap_or(kind.level > 0),
            movetype: rules.movetype_of(kind),
            weapons: kind.weapons.iter().map(&mut weapon).collect(),
            abilities: named(&kind.abilities, |name| rules.ability(name), &mut notes),
            statuses: kind.statuses.clone(),
            modifications: Vec::new(),
            advances_to: kind.advances_to.clone(),
            amlas: named(&kind.amlas, |name| rules.amla(name), &mut notes),
            notes,
            rules: rules.clone(),
            xp_percent,
            effort: 0,
            next_advance: NextAdvance::default(),
        }
    }

    /// Builds a unit as the game does: from the type's form for its gender and variation, with these modifications, and
    /// then with any mandatory traits that it lacks. Call [`Profile::finish`] after any further changes.
    pub fn built(
        kind: &Arc<UnitType>,
        identity: Arc<Identity>,
        modifications: impl IntoIterator<Item = Arc<Modification>>,
        rules: &Ruleset,
        xp_percent: i32,
    ) -> Self {
        let kind = rules.form_of(kind, &identity.variation, identity.is_female);
        let mut profile = Self::of_type(kind, identity, rules, xp_percent);
        modifications.into_iter().for_each(|one| profile.take(one));
        profile.take_mandatory_traits();
        profile
    }

    /// The same unit built anew as this type, with the modifications that it keeps. Whatever else changed its numbers
    /// lapses, but its statuses stay.
    #[must_use]
    pub fn rebuilt(&self, kind: &Arc<UnitType>, keeps: impl Fn(&Modification) -> bool) -> Self {
        let kept = self.modifications.iter().filter(|one| keeps(one)).cloned();
        let mut profile = Self::built(kind, self.identity.clone(), kept, &self.rules, self.xp_percent);
        self.statuses.iter().filter(|status| status.name().is_some()).for_each(|status| profile.add_status(status));
        profile.finish()
    }

    pub fn take_mandatory_traits(&mut self) {
        let Some(kind) = self.kind.clone() else { return };
        for one in named(&kind.traits, |name| self.rules.trait_named(name), &mut self.notes) {
            if !self.trait_ids().any(|own| own == one.game_id()) {
                self.take(one);
            }
        }
    }

    pub fn add_status(&mut self, status: &Status) {
        if !status.is_temporary() && !self.statuses.contains(status) && self.statuses.len() <= MAX_LIST {
            self.statuses.push(status.clone());
        }
    }

    /// Cuts its numbers and lists down to what a fight can take, and notes what will not be modelled.
    #[must_use]
    pub fn finish(mut self) -> Self {
        let specials = self.weapons.iter().map(|weapon| weapon.specials.len());
        let asking =
            self.all_rules().filter(|rule| rule.weapons.iter().any(|(_, filter)| filter.asks_what_is_active())).count();
        let mut is_cut = specials.chain([self.abilities.len(), self.statuses.len()]).any(|count| count > MAX_LIST)
            || self.weapons.len() > MAX_WEAPONS
            || asking > MAX_ASKING_RULES;
        self.weapons.truncate(MAX_WEAPONS);
        let weapon_numbers =
            self.weapons.iter_mut().flat_map(|own| [(&mut own.damage, MAX_POINTS), (&mut own.strikes, MAX_STRIKES)]);
        for (value, most) in weapon_numbers.chain([(&mut self.max_hp, MAX_POINTS), (&mut self.level, MAX_LEVEL)]) {
            is_cut |= *value > most;
            *value = most.min(*value);
        }
        (self.max_hp, self.max_xp) = (self.max_hp.max(1), self.max_xp.map(|xp| xp.max(1)));
        let notes: Vec<_> = self.all_rules().filter_map(|rule| rule.permanent_note()).collect();
        self.notes.extend(notes.into_iter().chain(is_cut.then_some(Note::OutOfBounds)));
        self
    }

    /// Its abilities, and then the specials of each weapon.
    pub fn all_rules(&self) -> impl Iterator<Item = &Arc<Rule>> {
        self.abilities.iter().chain(self.weapons.iter().flat_map(|weapon| &weapon.specials))
    }

    /// The id of its type in the game. A campaign's hero is a type of its own here, and gives the type that it is based
    /// on.
    pub fn game_type(&self) -> Option<&Id> {
        self.kind.as_ref().map(|kind| kind.base.as_ref().unwrap_or(&kind.id))
    }

    /// What the game calls its type, in its gender.
    pub fn type_name(&self) -> &str {
        self.kind
            .as_ref()
            .map_or("", |kind| kind.female_name.as_deref().filter(|_| self.identity.is_female).unwrap_or(kind.name()))
    }

    /// Whether its type is in the ruleset. A save can hold a unit of an add-on that is not at hand.
    pub fn is_known(&self) -> bool {
        self.kind.as_ref().is_none_or(|kind| !matches!(kind.notes.first(), Some(Note::UnknownType(_))))
    }

    /// Its traits, in the order in which it gained them.
    pub fn traits(&self) -> impl Iterator<Item = &Arc<Modification>> {
        self.modifications.iter().filter(|one| one.source == Source::Trait)
    }

    /// The game's ids of its traits, with those that its type's numbers include.
    pub fn trait_ids(&self) -> impl Iterator<Item = &Id> {
        self.kind.iter().flat_map(|kind| &kind.included_traits).chain(self.traits().map(|one| one.game_id()))
    }

    /// Whether it has a lasting status.
    #[inline]
    pub fn has(&self, status: &Status) -> bool {
        self.statuses.contains(status)
    }

    /// Its displayed resistance in percent, before abilities.
    pub fn resistance(&self, damage_type: &Id) -> i32 {
        100_i32.saturating_sub(self.movetype.taken(damage_type))
    }

    /// The percentage that this light adds to its damage.
    #[inline]
    pub fn time_bonus(&self, light: i32, liminal_bonus: i32) -> i32 {
        let bonus = self.alignment.bonus(light, liminal_bonus);
        if bonus < 0 && self.has(&Status::Fearless) { 0 } else { bonus }
    }

    /// A weapon's damage in a fight at this range. A blank fighter's weapon that answers at any range gets the bonus of
    /// the traits for the range that it answers at.
    #[inline]
    pub fn damage_at(&self, weapon: &Weapon, range: &Id) -> u32 {
        if weapon.range == *range || self.modifications.is_empty() {
            return weapon.damage;
        }
        let mut weapon = Weapon { range: range.clone(), damage: weapon.listed_damage, ..weapon.clone() };
        for effect in self.modifications.iter().flat_map(|one| &one.effects) {
            if let Effect::ChangeWeapons(filter, effects) = effect
                && filter.passes(&weapon, None) == Ok(true)
            {
                effects.iter().for_each(|effect| weapon.apply(effect));
            }
        }
        weapon.damage.min(MAX_POINTS)
    }
}

impl UnitType {
    /// Stands in for a type that no ruleset at hand has.
    pub fn unknown(id: &str, name: &str) -> Self {
        let notes = vec![Note::UnknownType(skirmish_text::shorten(id, 60))];
        Self {
            id: id.into(),
            name: Some(name.to_owned()),
            hp: 1,
            xp: MAX_POINTS,
            moves: 1,
            cost: 1,
            notes,
            ..Self::default()
        }
    }
}
