//! The state of one unit's card.

use super::{Matchup, ViewState};
use crate::flat::{FlatKey, Keys, Kind, Opt, UNITS, Writer, to_link};
use crate::state::{FighterForm, Roster, SettingForm};
use skirmish_combat::rules::Time;
use skirmish_combat::{FighterSpec, Role, Setting};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct UnitState {
    pub roster: Roster,
    /// The unit, and the opponent that it is tried against.
    pub fighters: [Rc<FighterForm>; 2],
}

impl UnitState {
    /// The link to the fight in which the card's unit has this role.
    pub fn fight_link(&self, role: Role, time: Time) -> String {
        let mut writer = Writer::new(&self.roster.rules);
        let fighters = [role, role.other()].map(|place| self.fighters[place].clone());
        let setting = SettingForm { setting: Setting::default().at(time), typos: Vec::new() };
        Matchup { fighters, setting: Rc::new(setting) }.write(&mut writer);
        writer.roster(&self.roster);
        to_link(&writer.pairs)
    }
}

impl ViewState for UnitState {
    fn uses(key: &FlatKey, _: &Keys) -> bool {
        match key {
            FlatKey::Fighter(owner, _) => Kind::OF_CARD.contains(&owner.kind),
            _ => matches!(key, FlatKey::Option(Opt::Campaign | Opt::Units)),
        }
    }

    fn read(keys: &mut Keys) -> Self {
        Self { roster: keys.roster.clone(), fighters: Kind::OF_CARD.map(|kind| keys.fighter(kind.into())) }
    }

    fn write(&self, writer: &mut Writer) {
        let [unit, opponent] = &self.fighters;
        writer.fighter(Kind::Unit.into(), unit);
        if opponent.spec != FighterSpec::of(UNITS[Role::Defender]) || !opponent.typos.is_empty() {
            writer.fighter(Kind::Opponent.into(), opponent);
        }
    }

    fn roster(&self) -> Option<&Roster> {
        Some(&self.roster)
    }

    fn fighters(&self) -> Vec<&Rc<FighterForm>> {
        self.fighters.iter().collect()
    }

    fn roster_and_fighters_mut(&mut self) -> Option<(&mut Roster, Vec<&mut Rc<FighterForm>>)> {
        Some((&mut self.roster, self.fighters.iter_mut().collect()))
    }
}
