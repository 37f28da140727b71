//! The unit types, rules and terrains that requests can name, and the ways to look them up.

use crate::{Amla, Error, FastMap, Id, Modification, Movetype, Result, Rule, UnitType};
use serde::{Deserialize, Serialize};
use skirmish_text::{self as text, Language, Named, Problem};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// The most unit types that a list of factions and races may stand for.
pub const MAX_GROUP: usize = 400;
const GROUP_SEPARATORS: [char; 5] = [',', ';', '\n', '，', '、'];

/// A kind of ground that has its own defense value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terrain {
    pub id: Id,
    pub heals: u32,
    /// Plague raises nobody in one.
    pub is_village: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub id: Id,
    /// The race's name, in the plural.
    pub name: String,
}

/// The recruits of a faction, or of a whole era.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Faction {
    pub name: String,
    pub recruits: Vec<Id>,
    /// If this is an era, its factions, under the names that it gives them.
    #[serde(default)]
    pub factions: Vec<Faction>,
}

/// The definitions from one source, such as the core, a campaign or a link. A layer adds to those below it, and
/// replaces whatever has the same name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub damage_types: Vec<Id>,
    /// The weapon ranges. A blank fighter's first weapon has the first, and its further weapons the second.
    pub ranges: Vec<Id>,
    /// The basic terrains. A unit stands on the first unless a request says otherwise.
    pub terrains: Vec<Terrain>,
    pub specials: Vec<Arc<Rule>>,
    pub abilities: Vec<Arc<Rule>>,
    pub traits: Vec<Arc<Modification>>,
    pub amlas: Vec<Arc<Amla>>,
    pub movetypes: Vec<(Id, Arc<Movetype>)>,
    pub races: Vec<Race>,
    pub factions: Vec<Faction>,
    pub eras: Vec<Faction>,
    pub units: Vec<Arc<UnitType>>,
}

/// All of a ruleset's layers merged into one, with the indices for looking up types.
struct Indexed {
    all: Layer,
    /// For each id, the type and then its variations.
    families: FastMap<Id, Vec<Arc<UnitType>>>,
    by_folded_name: FastMap<String, usize>,
    /// Each type's movetype with its overrides, made on first use. The key is the type's address, since a type of
    /// another ruleset can have the same id.
    own_movetypes: FastMap<usize, OnceLock<Arc<Movetype>>>,
}

/// Everything that a request can name. It is cheap to copy, and equal only to its own copies.
#[derive(Clone)]
pub struct Ruleset(Arc<Indexed>, Option<Arc<[&'static Language]>>);

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        let address = |languages: &Arc<[_]>| Arc::as_ptr(languages).addr();
        self.has_same_rules_as(other) && self.1.as_ref().map(address) == other.1.as_ref().map(address)
    }
}

/// Prints only a summary. Each unit holds its ruleset, whose contents would bury the unit's own fields.
impl std::fmt::Debug for Ruleset {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Ruleset of {} types", self.units.len())
    }
}

impl Deref for Ruleset {
    type Target = Layer;

    fn deref(&self) -> &Layer {
        &self.0.all
    }
}

fn overlay<T>(below: &mut Vec<T>, above: Vec<T>, is_same: fn(&T, &T) -> bool) {
    below.retain(|old| !above.iter().any(|new| is_same(old, new)));
    below.extend(above);
}

impl Ruleset {
    /// This ruleset with a layer on top.
    #[must_use]
    pub fn with(&self, layer: Layer) -> Self {
        let mut all = self.0.all.clone();
        overlay(&mut all.damage_types, layer.damage_types, Id::eq);
        overlay(&mut all.ranges, layer.ranges, Id::eq);
        overlay(&mut all.terrains, layer.terrains, |old, new| old.id == new.id);
        overlay(&mut all.specials, layer.specials, |old, new| old.name == new.name);
        overlay(&mut all.abilities, layer.abilities, |old, new| old.name == new.name);
        overlay(&mut all.traits, layer.traits, |old, new| old.name == new.name);
        overlay(&mut all.amlas, layer.amlas, |old, new| old.gives.name == new.gives.name);
        overlay(&mut all.movetypes, layer.movetypes, |old, new| old.0 == new.0);
        overlay(&mut all.races, layer.races, |old, new| old.id == new.id);
        overlay(&mut all.factions, layer.factions, |old, new| old.name == new.name);
        overlay(&mut all.eras, layer.eras, |old, new| old.name == new.name);
        overlay(&mut all.units, layer.units, |old, new| old.id == new.id);
        Self(Self::of(all).0, self.1.clone())
    }

    /// A copy of this ruleset that understands names in these languages, and in no others but English.
    #[must_use]
    pub fn with_languages(&self, languages: Vec<&'static Language>) -> Self {
        Self(self.0.clone(), (!languages.is_empty()).then(|| languages.into()))
    }

    pub fn languages(&self) -> &[&'static Language] {
        self.1.as_deref().unwrap_or_default()
    }

    /// Whether the two are copies of one ruleset, whichever languages each understands.
    pub fn has_same_rules_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A ruleset of this layer alone, which must hold a terrain and all that its units name.
    pub fn of(all: Layer) -> Self {
        let mut families = FastMap::<Id, Vec<_>>::default();
        for kind in &all.units {
            families.entry(kind.id.clone()).or_default().push(kind.clone());
        }
        let mut by_folded_name = FastMap::default();
        for (place, family) in families.values().enumerate() {
            for name in family[0].names() {
                by_folded_name.entry(text::fold(name)).or_insert(place);
            }
        }
        // An id always means its own type, even where another type shows it as a name.
        by_folded_name.extend(families.keys().enumerate().map(|(place, id)| (text::fold(id), place)));
        let own_movetypes = all.units.iter().map(|kind| (Arc::as_ptr(kind).addr(), OnceLock::new())).collect();
        Self(Arc::new(Indexed { all, families, by_folded_name, own_movetypes }), None)
    }

    /// Every type once, without its variations.
    pub fn types(&self) -> impl Iterator<Item = &Arc<UnitType>> {
        self.0.families.values().map(|family| &family[0])
    }

    /// Every type once, except those that the game keeps out of its help.
    pub fn listed_types(&self) -> impl Iterator<Item = &Arc<UnitType>> {
        self.types().filter(|kind| !kind.is_hidden)
    }

    pub fn unit(&self, id: &Id) -> Option<&Arc<UnitType>> {
        self.0.families.get(id).map(|family| &family[0])
    }

    /// Whether it has another type with this one's id.
    pub fn has_namesake_of(&self, kind: &UnitType) -> bool {
        self.unit(&kind.id).is_some_and(|own| own.is_namesake_of(kind))
    }

    pub fn variations(&self, id: &Id) -> &[Arc<UnitType>] {
        self.0.families.get(id).map_or(&[], |family| &family[1..])
    }

    pub fn unit_in_english(&self, typed: &str) -> Option<&Arc<UnitType>> {
        self.0.by_folded_name.get(&text::fold(typed)).map(|&place| &self.0.families[place][0])
    }

    /// The type with this id or displayed name, if it is spelt rightly and fits only one.
    pub fn unit_named(&self, typed: &str) -> Option<&Arc<UnitType>> {
        self.unit_in_english(typed).or_else(|| self.translated_unit(typed).ok()?)
    }

    /// The type with this id or displayed name, or an error whose field the caller fills in.
    pub fn find_unit(&self, typed: &str) -> Result<&Arc<UnitType>> {
        if let Some(kind) = self.unit_in_english(typed) {
            return Ok(kind);
        }
        self.translated_unit(typed)?.ok_or_else(|| {
            let ids: Vec<&str> = self.types().map(|kind| &*kind.id).chain(self.translated_unit_names()).collect();
            Error::from(Problem::UnknownUnit { typed: typed.to_owned() }).suggesting(text::nearest(typed, &ids))
        })
    }

    pub fn find_variation(&self, kind: &UnitType, typed: &str) -> Result<&Arc<UnitType>> {
        let kinds = self.variations(&kind.id);
        if kinds.is_empty() {
            return Err(Problem::NoVariations { unit: kind.name().to_owned() }.into());
        }
        let ids: Vec<&str> = kinds.iter().map(|kind| kind.variation.as_deref().unwrap_or_default()).collect();
        let names: Vec<&str> = kinds.iter().map(|kind| kind.variation_name.as_deref().unwrap_or_default()).collect();
        let named = text::position(typed, &ids).or_else(|| text::position(typed, &names));
        Ok(&kinds[named.map_or_else(|| self.choice(Named::Variation, typed, &ids), Ok)?])
    }

    pub fn special(&self, name: &Id) -> Option<&Arc<Rule>> {
        self.specials.iter().find(|rule| rule.name == *name)
    }

    pub fn ability(&self, name: &Id) -> Option<&Arc<Rule>> {
        self.abilities.iter().find(|rule| rule.name == *name)
    }

    pub fn trait_named(&self, name: &Id) -> Option<&Arc<Modification>> {
        self.traits.iter().find(|one| one.name == *name)
    }

    pub fn amla(&self, name: &str) -> Option<&Arc<Amla>> {
        self.amlas.iter().find(|one| *one.gives.name == *name)
    }

    /// A type in a variation and a gender, where it has them.
    pub fn form_of<'a>(&'a self, kind: &'a Arc<UnitType>, variation: &str, is_female: bool) -> &'a Arc<UnitType> {
        let varied = Some(variation).filter(|own| !own.is_empty()).and_then(|own| self.find_variation(kind, own).ok());
        let kind = varied.unwrap_or(kind);
        kind.female.as_ref().filter(|_| is_female).unwrap_or(kind)
    }

    /// Whether a type is one of these, or one that they can advance to.
    pub fn is_in_line(&self, kind: &Id, first: &[Id]) -> bool {
        let (mut line, mut done): (Vec<&Id>, _) = (first.iter().collect(), 0);
        while let Some(&id) = line.get(done).filter(|_| done < MAX_GROUP) {
            if id == kind {
                return true;
            }
            for next in self.unit(id).iter().flat_map(|own| &own.advances_to) {
                line.extend((!line.contains(&next)).then_some(next));
            }
            done += 1;
        }
        false
    }

    pub fn movetype(&self, id: &Id) -> Option<&Arc<Movetype>> {
        self.movetypes.iter().find(|(own, _)| own == id).map(|(_, movetype)| movetype)
    }

    /// A type's movetype with its own overrides.
    pub fn movetype_of(&self, kind: &UnitType) -> Arc<Movetype> {
        match self.0.own_movetypes.get(&std::ptr::from_ref(kind).addr()) {
            Some(own) => own.get_or_init(|| self.merge_movetype(kind)).clone(),
            None => self.merge_movetype(kind),
        }
    }

    fn merge_movetype(&self, kind: &UnitType) -> Arc<Movetype> {
        let mut movetype = self.movetype(&kind.movetype).cloned().unwrap_or_default();
        if !kind.overrides.is_empty() {
            Arc::make_mut(&mut movetype).merge(&kind.overrides);
        }
        movetype
    }

    /// The ids of the units in a typed list of factions, eras, races and units, or `all`. The caller fills in the
    /// error's field.
    pub fn group(&self, typed: &str) -> Result<Vec<Id>> {
        let mut ids = Vec::new();
        for name in typed.split(GROUP_SEPARATORS).filter(|name| !text::trim(name).is_empty()) {
            ids.extend(self.members(name)?);
            if ids.len() > MAX_GROUP {
                break;
            }
        }
        match ids.len() {
            1..=MAX_GROUP => Ok(ids),
            _ => Err(Problem::GroupSize { most: MAX_GROUP }.into()),
        }
    }

    /// Rewrites such a list with English in place of each translated name, so that it can be read in any language.
    pub fn group_in_english(&self, typed: &str) -> String {
        let plain = self.with_languages(Vec::new());
        if self.languages().is_empty() || plain.group(typed).is_ok() {
            return typed.to_owned();
        }
        let english = |name| plain.members(name).err().and_then(|_| self.translated_group(name).ok()?).unwrap_or(name);
        typed.split(GROUP_SEPARATORS).map(english).collect::<Vec<_>>().join(",")
    }

    fn members(&self, name: &str) -> Result<Vec<Id>> {
        let lists = || self.factions.iter().chain(&self.eras);
        if let Some(faction) = lists().find(|faction| text::same_name(name, &faction.name)) {
            return Ok(faction.recruits.clone());
        }
        let races: Vec<&Id> =
            self.races.iter().filter(|race| text::same_name(name, &race.name)).map(|race| &race.id).collect();
        let is_all = text::same_name(name, "all");
        if is_all || !races.is_empty() {
            // A race or `all` includes the core's hidden types, but not those of campaigns and add-ons.
            let kinds = self.types().filter(|kind| !kind.is_hidden || kind.source.is_none());
            let kinds = kinds.filter(|kind| is_all || races.contains(&&kind.race));
            return Ok(kinds.map(|kind| kind.id.clone()).collect());
        }
        if let Some(kind) = self.unit_in_english(name) {
            return Ok(vec![kind.id.clone()]);
        }
        if let Some(english) = self.translated_group(name)? {
            return self.with_languages(Vec::new()).members(english);
        }
        let groups = lists().map(|faction| &faction.name[..]).chain(self.races.iter().map(|race| &race.name[..]));
        let units = self.types().map(|kind| &*kind.id).chain(self.translated_unit_names());
        let names: Vec<&str> = groups.chain(units).chain(["all"]).collect();
        Err(Error::from(Problem::UnknownGroup { typed: name.to_owned() }).suggesting(text::nearest(name, &names)))
    }
}
