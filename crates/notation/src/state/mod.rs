//! All that the page shows, as typed values.

mod forms;
mod locks;
mod options;
mod resources;
mod units;
mod views;

pub use forms::{FighterForm, SettingForm, Typo};
pub use locks::{Lock, Locks};
pub use options::{Part, Size, Theme};
pub use resources::{LoadedResource, Resource, Resources, Roster};
pub use views::*;

use skirmish_combat::Ruleset;
use std::rc::Rc;

impl State {
    /// The units that a view can name, if its link has a say in that.
    pub fn roster(&self, view: View) -> Option<&Roster> {
        self.of(view)?.roster()
    }

    /// What must be loaded before the keys that the state was read from can be understood.
    pub fn missing(&self, loaded: &Resources) -> Vec<Resource> {
        let resources =
            View::CALCULATORS.into_iter().filter_map(|view| self.roster(view)).flat_map(|own| &own.resources);
        resources
            .chain(&loaded.language_for(self.lang))
            .filter(|resource| loaded.get(resource).is_none())
            .cloned()
            .collect()
    }

    /// Whether one view holds the same work in both states, however it is looked at.
    pub fn has_same_work(&self, view: View, other: &Self) -> bool {
        let [one, other] = [self, other].map(|state| {
            let mut state = state.clone();
            state.of_mut(view).into_iter().for_each(ViewState::reset_display);
            state
        });
        one.has_same(view, &other)
    }

    /// Gives every view's rules the language of `core`. Names that were typed in the last language become ids, and
    /// text that could not be read is tried again.
    pub fn take_language_of(&mut self, core: &Ruleset) {
        for view in View::CALCULATORS {
            let Some((before, own)) = self.roster(view).map(|roster| roster.rules.clone()).zip(self.of_mut(view))
            else {
                continue;
            };
            own.put_lists_in_english(&before);
            let Some((roster, forms)) = own.roster_and_fighters_mut() else { continue };
            roster.rules = before.with_languages(core.languages().to_vec());
            for form in forms.into_iter().map(Rc::make_mut) {
                form.settle_names(&before);
                form.typos.clone().into_iter().for_each(|typo| form.enter(typo.key, &typo.text, &roster.rules));
            }
        }
    }
}
