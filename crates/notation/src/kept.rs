//! The user's own units, as they are stored and exported: JSON that lists each as the fragment of a link to it.

use crate::carried;
use crate::flat::{self, Kind, Opened, Opt, Source, pairs_of, to_link};
use crate::state::{Resource, Resources};
use serde::{Deserialize, Serialize};
use skirmish_combat::rules::{Id, Layer};
use skirmish_combat::spec::Key;
use skirmish_combat::{Error, Fighter, FighterSpec, Result, Ruleset, Setting};
use skirmish_text::{self as text, Problem, Word, mark};
use std::rc::Rc;
use std::sync::Arc;

const FORMAT: &str = "skirmish-units";
const VERSION: u32 = 1;
pub const MOST_UNITS: usize = 500;

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    units: Vec<String>,
}

/// A fighter under a name, with all that it needs.
#[derive(Clone, Debug)]
pub struct Kept {
    pub name: String,
    pub spec: FighterSpec,
    pub rules: Ruleset,
    link: String,
}

/// Adds a tag to the ids of a layer's types. Types from two saves can share an id, and would replace each other in a
/// fight.
fn tag_types(layer: &mut Layer, spec: &mut FighterSpec, tag: &str) {
    let (ids, suffix): (Vec<Id>, _) = (layer.units.iter().map(|kind| kind.id.clone()).collect(), format!(" ({tag})"));
    let tagged = |id: &mut Id| {
        if ids.contains(id) && !id.ends_with(&suffix) {
            *id = format!("{id}{suffix}").into();
        }
    };
    for kind in layer.units.iter_mut().map(Arc::make_mut) {
        kind.name = Some(kind.name().to_owned());
        kind.base.get_or_insert_with(|| kind.id.clone());
        std::iter::once(&mut kind.id).chain(&mut kind.advances_to).for_each(tagged);
    }
    spec.unit.iter_mut().chain(&mut spec.movetype).for_each(tagged);
}

impl Kept {
    /// Keeps a fighter as it is outside any fight: unhurt, and without terrain or neighbours.
    pub fn new(name: &str, unit: &Fighter, rules: &Ruleset, core: &Ruleset) -> Result<Self> {
        let name = text::label(name).map_err(|error| error.at("name"))?;
        if name.is_empty() {
            return Err(Error::new("name", mark!("Give the unit a name.")));
        }
        let mut spec = FighterSpec { name: Some(name.clone()), ..unit.fresh() };
        let ids: Vec<Id> = spec.unit.iter().chain(&spec.movetype).cloned().collect();
        let mut layer = carried::extract(&ids, rules, core);
        carried::add_named_rules(&mut layer, &spec, rules, core);
        tag_types(&mut layer, &mut spec, &name);
        let mut pairs = pairs_of(&[(Kind::Attacker.into(), spec)], Setting::default());
        let lengths = [
            layer.units.len(),
            layer.specials.len(),
            layer.abilities.len(),
            layer.traits.len(),
            layer.damage_types.len(),
            layer.ranges.len(),
        ];
        if lengths.iter().any(|&length| length > 0) {
            pairs.push((Opt::Units.id().to_owned(), carried::pack(&layer)));
        }
        Self::read(&to_link(&pairs), core)
    }

    fn read(link: &str, core: &Ruleset) -> Result<Self> {
        let mut loaded = Resources::from(core);
        for resource in Opened::from_link(link, Source::Link, core).state.missing(&loaded) {
            let Resource::Units(packed) = &resource else {
                return Err(Error::new("campaign", mark!("A kept unit carries its own type.")));
            };
            let carried = carried::unpack(packed, core).map_err(|error| error.at(Opt::Units.id()))?;
            loaded.add(resource, Ok(Rc::new(carried.into())));
        }
        let Opened { state, notices, .. } = Opened::from_link(link, Source::Link, loaded);
        let (form, roster) = (&state.fight.matchup.fighters[0], &state.fight.roster);
        let owner = flat::Owner::from(Kind::Attacker);
        let typos = form.typos.iter().map(|typo| typo.error.clone().at(&owner.key(typo.key.clone()).to_string()));
        if let Some(error) = notices.into_iter().map(|notice| notice.error).chain(typos).next() {
            return Err(error);
        }
        Fighter::new(&form.spec, &roster.rules, &Setting::default())?;
        Ok(Self {
            name: form
                .spec
                .name
                .clone()
                .ok_or_else(|| Error::new(&owner.key(Key::Name).to_string(), mark!("Is missing.")))?,
            spec: form.spec.clone(),
            rules: roster.rules.clone(),
            link: link.to_owned(),
        })
    }

    /// The fragment of a link to a fight in which it attacks.
    pub fn link(&self) -> &str {
        &self.link
    }
}

pub fn write(units: &[Kept]) -> String {
    let file =
        File { format: FORMAT.to_owned(), version: VERSION, units: units.iter().map(|own| own.link.clone()).collect() };
    serde_json::to_string_pretty(&file).unwrap_or_default()
}

pub fn read(json: &str, core: &Ruleset) -> Result<Vec<Kept>> {
    let file =
        serde_json::from_str::<File>(json.trim_start_matches('\u{feff}')).ok().filter(|file| file.format == FORMAT);
    let File { version, units, .. } =
        file.ok_or_else(|| Error::new("file", mark!("This is no file of units from Skirmish.")))?;
    if version != VERSION {
        return Err(Problem::Link(text::LinkProblem::NewerFormat).at("version"));
    } else if units.len() > MOST_UNITS {
        return Err(Problem::FighterCount { most: MOST_UNITS, count: units.len() }.at("units"));
    }
    let unit = |(link, number): (&String, usize)| {
        Kept::read(link, core).map_err(|error| error.within(&format!("units.{number}")))
    };
    units.iter().zip(1..).map(unit).collect()
}

/// Adds units to a list. Each replaces the one with the same name, if there is one.
pub fn merge(units: &mut Vec<Kept>, added: Vec<Kept>) -> Result<()> {
    for new in added {
        match units.iter_mut().find(|old| text::same_name(&old.name, &new.name)) {
            Some(old) => *old = new,
            None => units.push(new),
        }
    }
    match units.len() {
        0..=MOST_UNITS => Ok(()),
        count => Err(Problem::FighterCount { most: MOST_UNITS, count }.at("units")),
    }
}
