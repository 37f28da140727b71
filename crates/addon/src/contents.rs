use crate::harvest::Harvest;
use crate::words::abridged;
use crate::{Addon, Era, Library, Note, Problem, Progress, Report, Stage, eras};
use skirmish_board::{Catalog, Listing, Piece};
use skirmish_combat::rules::Layer;

const MAX_NOTES: usize = 500;

/// What an add-on offers, apart from any save.
pub struct Contents {
    /// Each type as it is listed, without traits, and with its notes.
    pub units: Vec<Piece>,
    pub eras: Vec<Era>,
    pub notes: Vec<Note>,
    name: String,
    listing: Listing,
}

impl Library<'_> {
    /// Reads an add-on with the defines of its own eras and campaigns. It need not be in the library.
    pub fn contents(&self, addon: &Addon, report: Report) -> Result<Contents, Problem> {
        let mut harvest = Harvest::default();
        for part in &addon.parts {
            harvest.replaces_core = !addon.has_main(part);
            self.read_all(addon, part, &mut harvest, report)?;
        }
        let listing = Listing::new(harvest.lay_over(Catalog::core().clone())?)?;
        let ids = counted(harvest.ids().collect::<Vec<_>>().into_iter(), Stage::Listing, report);
        let mut units: Vec<_> = ids.filter_map(|id| listing.piece(id)).collect();
        units.iter_mut().for_each(|piece| harvest.scripts.annotate(piece));
        let Harvest { mut eras, mut notes, .. } = harvest;
        eras.iter_mut().for_each(|era| era.check(listing.catalog(), &mut notes));
        Ok(Contents { units, eras, notes: abridged(notes, MAX_NOTES), name: addon.name().to_owned(), listing })
    }
}

fn counted<T>(items: impl ExactSizeIterator<Item = T>, stage: Stage, report: Report) -> impl Iterator<Item = T> {
    let total = items.len();
    items.zip(1..).inspect(move |&(_, done)| report(Progress { stage, done, total })).map(|(item, _)| item)
}

impl Contents {
    /// Its types, movetypes, terrains, factions and eras, to lie over [`skirmish_combat::Ruleset::core`].
    pub fn layer(&self, report: Report) -> Layer {
        let mut layer = self.listing.layer(&mut counted(self.units.iter(), Stage::Building, report));
        eras::list_in(&mut layer, &self.eras, &self.name);
        layer
    }

    /// Fails if there is no unit type, and no era that recruits any. The first note may say why.
    pub fn check_has_units(&self) -> Result<(), Problem> {
        let recruits = self.eras.iter().flat_map(|era| &era.factions).any(|faction| !faction.recruits.is_empty());
        if recruits || !self.units.is_empty() { Ok(()) } else { Err(Problem::NoUnits(self.notes.first().cloned())) }
    }

    /// Its types as a save's units would draw on them.
    pub fn catalog(&self) -> &Catalog {
        self.listing.catalog()
    }
}
