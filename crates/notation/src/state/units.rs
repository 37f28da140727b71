//! The units that the shown view uses.

use super::{FighterForm, State, View};
use skirmish_combat::rules::{Faction, Id, Renamed};
use skirmish_text::{Message, fold, message};
use std::rc::Rc;

const MOST_NOTES: usize = 20;

impl State {
    pub fn fighters(&self) -> Vec<&Rc<FighterForm>> {
        self.of(self.view).map(|own| own.fighters()).unwrap_or_default()
    }

    /// Gives the view's fighters the new ids of their types.
    pub fn rename_units(&mut self, renamed: &Renamed) {
        let Some((_, forms)) = self.of_mut(self.view).and_then(|own| own.roster_and_fighters_mut()) else { return };
        forms.into_iter().for_each(|form| Rc::make_mut(form).spec.rename_units(renamed));
    }

    /// The carried factions that the view's lists name.
    pub fn carried_lists(&self) -> Vec<Faction> {
        let typed =
            self.matchups.sides.iter().filter(|_| self.view == View::Matchups).filter_map(|side| side.list.as_ref());
        let typed: String = typed.map(|(names, _)| fold(names)).collect();
        let carried = self.matchups.roster.carried().into_iter().flat_map(|own| &own.layer.factions);
        carried.filter(|faction| typed.contains(&fold(&faction.name))).cloned().collect()
    }

    /// What could not be modelled of the units that the view uses.
    pub fn notes(&self) -> Vec<Message> {
        let Some(roster) = self.roster(self.view).filter(|roster| !roster.resources.is_empty()) else {
            return Vec::new();
        };
        let listed = self.carried_lists().into_iter().flat_map(|faction| faction.recruits);
        let ids: Vec<Id> = self.fighters().iter().filter_map(|form| form.spec.unit.clone()).chain(listed).collect();
        let mut notes = roster.rules.notes_on(&ids);
        let rest = notes.split_off(notes.len().min(MOST_NOTES)).len();
        notes.extend((rest > 0).then(|| message!("Notes not shown: {rest}.", rest)));
        notes
    }
}
