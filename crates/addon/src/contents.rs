//! What an add-on offers to the pickers.

use crate::definitions::Definitions;
use crate::words::abridged;
use crate::{Addon, Era, Library, Note, Problem, Progress, Report, Stage, eras};
use skirmish_import::TypeReader;
use skirmish_rules::{self as rules, Identity, Layer, Profile, Quantity, Rule};
use std::sync::Arc;

const MAX_NOTES: usize = 500;

/// What an add-on offers, apart from any save.
pub struct Contents {
    /// Its types, movetypes, terrains, factions and eras, to lie over the core. Each type bears its notes.
    pub layer: Layer,
    /// Each type as it is listed, without traits.
    pub units: Vec<Profile>,
    pub eras: Vec<Era>,
    pub notes: Vec<Note>,
}

/// Authors hang a script on a special that changes no number.
fn marker_note(rule: &Rule) -> Option<rules::Note> {
    let is_idle = rule.operations.is_empty() && rule.min.or(rule.max).is_none() && rule.unsupported.is_none();
    let has_number = matches!(rule.changes, Quantity::Damage | Quantity::ChanceToHit | Quantity::Strikes);
    (is_idle && has_number).then(|| rules::Note::Scripted(rule.label().to_owned()))
}

impl Library<'_> {
    /// Reads an add-on with the defines of its own eras and campaigns. It need not be in the library.
    pub fn contents(&self, addon: &Addon, report: Report) -> Result<Contents, Problem> {
        let mut definitions = Definitions::default();
        for part in &addon.parts {
            definitions.replaces_core = !addon.has_main(part);
            self.read_all(addon, part, &mut definitions, report)?;
        }
        let (catalog, core) = (definitions.lay_over(self.core.clone())?, self.core.core_rules());
        let (mut reader, total) = (TypeReader::new(&catalog), definitions.ids().count());
        for (id, done) in definitions.ids().zip(1..) {
            reader.add(id);
            report(Progress { stage: Stage::Listing, done, total });
        }
        let (mut layer, mut units) = (reader.into_layer(), Vec::new());
        let (rules, nobody) = (core.with(layer.clone()), Arc::<Identity>::default());
        for kind in &mut layer.units {
            let mut profile = Profile::of_type(kind, nobody.clone(), &rules, 100).finish();
            let markers = profile.all_rules().filter_map(|rule| marker_note(rule));
            let notes: Vec<_> = markers.chain(definitions.scripts.notes_on(&profile)).collect();
            profile.notes.extend(notes);
            Arc::make_mut(kind).notes = profile.notes.iter().cloned().collect();
            units.extend(kind.variation.is_none().then_some(profile));
        }
        let Definitions { mut eras, mut notes, .. } = definitions;
        eras.iter_mut().for_each(|era| era.check(&catalog, &mut notes));
        let with_notes = core.with(layer.clone());
        eras::list_in(&mut layer, &eras, addon.name(), &with_notes);
        Ok(Contents { layer, units, eras, notes: abridged(notes, MAX_NOTES) })
    }
}

impl Contents {
    /// Fails if there is no unit type, and no era that recruits any. The first note may say why.
    pub fn check_has_units(&self) -> Result<(), Problem> {
        let recruits = self.eras.iter().flat_map(|era| &era.factions).any(|faction| !faction.recruits.is_empty());
        if recruits || !self.units.is_empty() { Ok(()) } else { Err(Problem::NoUnits(self.notes.first().cloned())) }
    }
}
