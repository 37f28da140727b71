use crate::harvest::Harvest;
use crate::words::abridged;
use crate::{Addon, Era, Library, Note, Problem, Progress, Report, Stage, eras};
use skirmish_board::{Catalog, Piece, addon_layer};
use skirmish_combat::rules::Layer;

const MAX_NOTES: usize = 500;

/// What an add-on offers, apart from any save.
#[non_exhaustive]
pub struct Contents {
    /// Its types, movetypes, terrains, factions and eras, to lie over [`skirmish_combat::Ruleset::core`].
    pub layer: Layer,
    /// Each type as it is listed, without traits, and with its notes.
    pub units: Vec<Piece>,
    pub eras: Vec<Era>,
    pub notes: Vec<Note>,
    /// Its types as a save's units would draw on them.
    pub catalog: Catalog,
}

impl Library<'_> {
    /// Reads an add-on with the defines of its own eras and campaigns. It need not be in the library.
    pub fn contents(&self, addon: &Addon, report: Report) -> Result<Contents, Problem> {
        let mut harvest = Harvest::default();
        for part in &addon.parts {
            harvest.replaces_core = !addon.has_main(part);
            self.read_all(addon, part, &mut harvest, report)?;
        }
        let catalog = harvest.lay_over(Catalog::core().clone())?;
        let ids: Vec<String> = harvest.ids().map(str::to_owned).collect();
        let mut done = 0;
        let (mut layer, units) = addon_layer(catalog.clone(), &ids, &mut |piece| {
            harvest.scripts.annotate(piece);
            done += 1;
            report(Progress { stage: Stage::Building, done, total: ids.len() });
        })?;
        let Harvest { mut eras, mut notes, .. } = harvest;
        eras.iter_mut().for_each(|era| era.check(&catalog, &mut notes));
        eras::list_in(&mut layer, &eras, addon.name());
        Ok(Contents { layer, units, eras, notes: abridged(notes, MAX_NOTES), catalog })
    }
}
