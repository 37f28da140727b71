//! Keeps unit types apart that share an id but come from different sources.

use crate::{FastMap, Id, Layer, UnitType};
use std::sync::Arc;

/// The new id of each type that has been given one.
#[derive(Default)]
pub struct Renamed(FastMap<Id, Id>);

impl Renamed {
    pub fn apply(&self, id: &mut Id) {
        self.0.get(id).into_iter().for_each(|new| *id = new.clone());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl UnitType {
    /// Whether another type has its id, but comes from elsewhere.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        self.id == other.id && self.source != other.source
    }

    /// A name or an id with the type's source in brackets. A pasted type is its own source, so it says "custom".
    fn labelled(&self, name: &str) -> String {
        let source = self.source.as_deref().filter(|&source| source != self.name()).unwrap_or("custom");
        format!("{name} ({})", source.replace([',', ';'], ""))
    }

    fn rename(&mut self, renamed: &Renamed) {
        if let Some(id) = renamed.0.get(&self.id) {
            self.base.get_or_insert_with(|| self.id.clone());
            self.female_name = self.female_name.as_deref().map(|name| self.labelled(name));
            (self.name, self.id) = (Some(self.labelled(self.name())), id.clone());
        }
        self.advances_to.iter_mut().for_each(|id| renamed.apply(id));
        self.female.iter_mut().for_each(|female| Arc::make_mut(female).rename(renamed));
    }
}

impl Layer {
    /// Marks each of its types that has no source yet as coming from this one.
    pub fn set_source(&mut self, source: &str) {
        for kind in self.units.iter_mut().filter(|kind| kind.source.is_none()) {
            Arc::make_mut(kind).source = Some(source.to_owned());
        }
    }

    /// Renames each type that passes the test by adding its source to its id and its name. The layer's own factions and
    /// advancements are updated to match.
    pub fn set_apart(&mut self, is_taken: impl Fn(&UnitType) -> bool) -> Renamed {
        let taken = self.units.iter().filter(|kind| kind.variation.is_none() && is_taken(kind));
        let renamed = Renamed(taken.map(|kind| (kind.id.clone(), kind.labelled(&kind.id).into())).collect());
        let is_touched =
            |kind: &UnitType| kind.advances_to.iter().chain([&kind.id]).any(|id| renamed.0.contains_key(id));
        self.units.iter_mut().filter(|kind| is_touched(kind)).for_each(|kind| Arc::make_mut(kind).rename(&renamed));
        for list in self.factions.iter_mut().chain(&mut self.eras) {
            let of_factions = list.factions.iter_mut().flat_map(|faction| &mut faction.recruits);
            list.recruits.iter_mut().chain(of_factions).for_each(|id| renamed.apply(id));
        }
        renamed
    }
}
