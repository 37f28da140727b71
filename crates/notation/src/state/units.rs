//! The units that the shown view uses.

use super::{AssaultState, FightState, FighterForm, State, View};
use skirmish_combat::rules::{Faction, Id, Renamed};
use skirmish_text::{Message, fold, message};
use std::rc::Rc;

const MOST_NOTES: usize = 20;

impl State {
    pub fn fighters(&self) -> Vec<&Rc<FighterForm>> {
        let Self { fight, assault, matchups, .. } = self;
        match self.view {
            View::Assault => assault.attackers.iter().chain([&assault.defender]).collect(),
            View::Matchups => matchups.sides.iter().map(|side| &side.single).collect(),
            View::Balance => vec![&self.balance.fighter],
            View::Unit => self.unit.fighters.iter().collect(),
            _ => fight.pin.iter().chain([&fight.matchup]).flat_map(|own| &own.fighters).chain(&fight.enemies).collect(),
        }
    }

    /// Has the view's fighters follow their types to their new ids.
    pub fn rename_units(&mut self, renamed: &Renamed) {
        let Self { view, fight, assault, matchups, unit, balance, .. } = self;
        let forms: Vec<&mut Rc<FighterForm>> = match view {
            View::Assault => {
                let AssaultState { attackers, defender, .. } = Rc::make_mut(assault);
                attackers.iter_mut().chain([defender]).collect()
            }
            View::Matchups => Rc::make_mut(matchups).sides.iter_mut().map(|side| &mut side.single).collect(),
            View::Balance => vec![&mut Rc::make_mut(balance).fighter],
            View::Unit => Rc::make_mut(unit).fighters.iter_mut().collect(),
            _ => {
                let FightState { pin, matchup, enemies, .. } = Rc::make_mut(fight);
                pin.iter_mut().chain([matchup]).flat_map(|own| &mut own.fighters).chain(enemies).collect()
            }
        };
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
        let Some(roster) = self.roster(self.view).filter(|roster| !roster.supplies.is_empty()) else {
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
