//! What an add-on offers to the pickers.

use crate::definitions::Definitions;
use crate::words::abridged;
use crate::{Addon, Era, Library, Note, Problem, Progress, Report, Stage, TypeArt, art_of_types, eras};
use skirmish_import::{Catalog, TypeReader};
use skirmish_rules::{self as rules, Identity, Layer, Profile, Quantity, Rule};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const MAX_NOTES: usize = 500;

/// What an add-on offers, apart from any save.
pub struct Contents {
    /// Its types, movetypes, terrains, factions and eras, to lay over the core. Another add-on's types are in it
    /// too, hidden from lists, where its own advance to them or its eras recruit them.
    pub layer: Layer,
    /// Each type as it is listed, without traits.
    pub units: Vec<Profile>,
    pub eras: Vec<Era>,
    /// The pictures of its types, by their ids.
    pub art: BTreeMap<String, TypeArt>,
    /// The names of its own unit types, movetypes, races and terrains.
    pub names: BTreeSet<String>,
    pub notes: Vec<Note>,
}

/// A note for a special that changes no number. Authors use such a special to mark a weapon for a script.
fn marker_note(rule: &Rule) -> Option<rules::Note> {
    let is_idle = rule.operations.is_empty() && rule.min.or(rule.max).is_none() && rule.unsupported.is_none();
    let has_number = matches!(rule.changes, Quantity::Damage | Quantity::ChanceToHit | Quantity::Strikes);
    (is_idle && has_number).then(|| rules::Note::Scripted(rule.label().to_owned()))
}

/// The ids of an add-on's types and of its eras' recruits, and of all that these advance to.
fn reachable_types(definitions: &Definitions, catalog: &Catalog) -> BTreeSet<String> {
    let recruits = definitions.eras.iter().flat_map(Era::unit_types);
    let (mut waiting, mut found) = (Vec::from_iter(definitions.ids().chain(recruits)), BTreeSet::new());
    while let Some(id) = waiting.pop() {
        if found.insert(id.to_owned()) {
            let advancements = catalog.bases(id).find_map(|kind| kind.get("advances_to"));
            waiting.extend(skirmish_wml::items(advancements.unwrap_or_default()));
        }
    }
    found
}

impl Library<'_> {
    pub(crate) fn definitions_of(&self, addon: &Addon, report: Report) -> Result<Definitions, Problem> {
        let mut definitions = Definitions::default();
        for part in &addon.parts {
            definitions.replaces_core = !addon.has_main(part);
            self.read_all(addon, part, &mut definitions, report)?;
        }
        Ok(definitions)
    }

    /// Reads an add-on with the defines of its own eras and campaigns. It need not be in the library.
    pub fn contents(&self, addon: &Addon, report: Report) -> Result<Contents, Problem> {
        let mut definitions = self.definitions_of(addon, report)?;
        let mut dependencies = self.dependencies(addon, &definitions, report);
        let below = dependencies.iter_mut().try_fold(self.core.clone(), |below, other| other.lay_over(below))?;
        let (catalog, core) = (definitions.lay_over(below)?, self.core.core_rules());
        let (mut reader, total) = (TypeReader::new(&catalog), definitions.ids().count());
        for (id, done) in definitions.ids().zip(1..) {
            reader.add(id);
            report(Progress { stage: Stage::Listing, done, total });
        }
        let is_foreign =
            |id: &str| !definitions.has("unit_type", id) && dependencies.iter().any(|other| other.has("unit_type", id));
        let used = if dependencies.is_empty() { BTreeSet::new() } else { reachable_types(&definitions, &catalog) };
        used.iter().filter(|id| is_foreign(id)).for_each(|id| reader.add(id));
        let (mut layer, mut units) = (reader.into_layer(), Vec::new());
        let (rules, nobody) = (core.with(layer.clone()), Arc::<Identity>::default());
        for kind in &mut layer.units {
            let mut profile = Profile::of_type(kind, nobody.clone(), &rules, 100).finish();
            let markers = profile.all_rules().filter_map(|rule| marker_note(rule));
            let scripts = dependencies.iter().chain([&definitions]).flat_map(|own| own.scripts.notes_on(&profile));
            let notes: Vec<_> = markers.chain(scripts).collect();
            profile.notes.extend(notes);
            let kind = Arc::make_mut(kind);
            kind.notes = profile.notes.iter().cloned().collect();
            kind.is_hidden |= is_foreign(&kind.id);
            units.extend((kind.variation.is_none() && !is_foreign(&kind.id)).then_some(profile));
        }
        let (art, names) = (art_of_types(definitions.art()), definitions.names());
        let Definitions { mut eras, mut notes, .. } = definitions;
        eras.iter_mut().for_each(|era| era.check(&catalog, &mut notes));
        let with_notes = core.with(layer.clone());
        eras::list_in(&mut layer, &eras, addon.name(), &with_notes);
        Ok(Contents { layer, units, eras, art, names, notes: abridged(notes, MAX_NOTES) })
    }
}

impl Contents {
    /// Fails if there is no unit type, and no era that recruits any. The first note may say why.
    pub fn check_has_units(&self) -> Result<(), Problem> {
        let recruits = self.eras.iter().flat_map(|era| &era.factions).any(|faction| !faction.recruits.is_empty());
        if recruits || !self.units.is_empty() { Ok(()) } else { Err(Problem::NoUnits(self.notes.first().cloned())) }
    }
}
