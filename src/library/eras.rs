//! The eras that can be chosen, each under a name of its own.

use super::Listed;
use skirmish_combat::rules::Faction;
use skirmish_text::same_name;
use std::rc::Rc;

pub struct Era<'a> {
    pub faction: &'a Faction,
    pub addon: Option<&'a Rc<Listed>>,
    /// What the menu shows and a link holds.
    pub name: String,
}

impl Era<'_> {
    /// With its add-on's name. A link that holds this still works once the namesake has been removed.
    fn long_name(&self) -> String {
        self.addon.map_or_else(|| self.name.clone(), |addon| format!("{} ({})", self.faction.name, addon.name))
    }
}

/// An add-on's era that shares its name with another era goes by its long name.
pub fn all<'a>(own: &'a [Faction], addons: &'a [Rc<Listed>]) -> Vec<Era<'a>> {
    let of_addons = addons.iter().flat_map(|addon| addon.listing.layer.eras.iter().map(move |era| (era, Some(addon))));
    let eras: Vec<_> = own.iter().map(|era| (era, None)).chain(of_addons).collect();
    let named = |&(faction, addon): &(&'a Faction, Option<&'a Rc<Listed>>)| {
        let era = Era { faction, addon, name: faction.name.clone() };
        let is_shared = eras.iter().filter(|(other, _)| same_name(&other.name, &faction.name)).count() > 1;
        if is_shared { Era { name: era.long_name(), ..era } } else { era }
    };
    eras.iter().map(named).collect()
}

/// Without a name it is the first. A name that several add-ons share stands for none of them.
pub fn chosen<'e, 'a>(eras: &'e [Era<'a>], typed: Option<&str>) -> Option<&'e Era<'a>> {
    let Some(typed) = typed else { return eras.first() };
    let by_long_name = || eras.iter().find(|era| same_name(typed, &era.long_name()));
    eras.iter().find(|era| same_name(typed, &era.name)).or_else(by_long_name)
}
