//! Opens a save with the add-ons that it needs.

use crate::definitions::Definitions;
use crate::layout::Part;
use crate::words::abridged;
use crate::{Addon, Library, Problem, Remark, Report};
use skirmish_import::{NeededAddon, OpenedSave, Save};
use skirmish_rules::Note;
use std::collections::BTreeSet;

/// The most notes on the game as a whole. Each unit has its own as well.
const MAX_NOTES: usize = 10;

/// The note for a save that was played with another version.
fn mismatch(needed: &NeededAddon, part: &Part) -> Option<Note> {
    // The game pads a version with zeros, and writes 0.0.0 for none.
    let [saved, loaded] = [&needed.version, &part.version].map(|version| version.trim_end_matches(".0"));
    let differs = saved != loaded && [saved, loaded].iter().all(|version| !["", "0"].contains(version));
    let remark =
        Remark::OtherVersion { name: part.name.clone(), saved: needed.version.clone(), loaded: part.version.clone() };
    differs.then(|| Note::Unread(remark.message()))
}

impl Library<'_> {
    /// Opens a save with the add-ons that it names, read under its defines. One that is missing is noted.
    ///
    /// While an add-on or a unit type is still missing, the rest of the library is tried, as a folder can be renamed.
    pub fn open(&self, mut save: Save, campaign: Option<&str>, report: Report) -> Result<OpenedSave, Problem> {
        let (mut below, mut missing) = (save.catalog(self.core, campaign)?, save.addons());
        let mut parts: Vec<(&Addon, &Part)> =
            self.addons.iter().flat_map(|&addon| addon.parts.iter().map(move |part| (addon, part))).collect();
        // The game reads them in the order of their ids.
        parts.sort_by_key(|(_, part)| &part.id);
        // Two can share an id, such as `units`. The second is then among the rest.
        let mut wanted: BTreeSet<String> = missing.iter().map(|needed| needed.id.clone()).collect();
        let (named, others): (Vec<_>, Vec<_>) = parts.into_iter().partition(|(_, part)| wanted.remove(&part.id));
        let mut definitions = Definitions::default();
        for (addon, part) in named {
            definitions.add_pass(&mut self.read_for(addon, part, save.defines(), report)?, self);
            for needed in missing.extract_if(.., |needed| needed.id == part.id) {
                below.register_addon(&needed.id, mismatch(&needed, part).into_iter().collect());
            }
        }
        let mut catalog = definitions.lay_over(below)?;
        definitions.resolve_saved_units(&mut save)?;
        let mut notes = definitions.notes;
        for (addon, part) in others {
            let unknown = save.unknown_types(&catalog);
            if missing.is_empty() && unknown.is_empty() {
                break;
            }
            // A fault in an add-on that the save may not need must not stop it from opening.
            let Ok(mut pass) = self.read_for(addon, part, save.defines(), report) else { continue };
            let mut other = Definitions::default();
            other.add_pass(&mut pass, self);
            let is_here = |needed: &mut NeededAddon| needed.contents.iter().any(|id| other.playable.contains(id));
            let found: Vec<_> = missing.extract_if(.., is_here).collect();
            if !found.is_empty() || other.ids().any(|id| unknown.contains(id)) {
                found.iter().for_each(|needed| {
                    catalog.register_addon(&needed.id, mismatch(needed, part).into_iter().collect())
                });
                catalog = other.lay_over(catalog)?;
                notes.append(&mut other.notes);
            }
        }
        let mut game = save.open(&catalog)?;
        notes.retain(|note| matches!(note.remark, Remark::Flaw(_) | Remark::NotText(_)));
        game.notes.extend(abridged(notes, MAX_NOTES).iter().map(|note| Note::Unread(note.message())));
        Ok(game)
    }
}
