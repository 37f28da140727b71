//! The Assault view's state: several attackers against one defender.

use super::ViewState;
use crate::flat::{ASSAULT_EXAMPLE, FlatKey, Keys, Kind, Opt, Writer};
use crate::state::{FighterForm, Roster, SettingForm, View};
use skirmish_text as text;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct AssaultState {
    pub roster: Roster,
    pub attackers: Vec<Rc<FighterForm>>,
    pub defender: Rc<FighterForm>,
    pub setting: Rc<SettingForm>,
    /// Whether the best order must keep the weapons that were chosen.
    pub keeps_weapons: bool,
}

impl ViewState for AssaultState {
    fn uses(key: &FlatKey, _: &Keys) -> bool {
        match key {
            FlatKey::Option(option) => matches!(option, Opt::KeepWeapons | Opt::Campaign | Opt::Units),
            FlatKey::Fighter(owner, _) => matches!(owner.kind, Kind::Attacker | Kind::Defender),
            _ => key.is_setting_of_one_turn(),
        }
    }

    fn read(keys: &mut Keys) -> Self {
        let keeps_weapons = keys.option(Opt::KeepWeapons, text::switch) == Some(true);
        let example = keys.or_example(ASSAULT_EXAMPLE);
        let source = example.as_ref().unwrap_or(keys);
        // The first attacker may be left to the example.
        let others = source.owners(Kind::Attacker).into_iter().filter(|owner| owner.number > 1);
        Self {
            roster: keys.roster.clone(),
            attackers: [Kind::Attacker.into()].into_iter().chain(others).map(|owner| source.fighter(owner)).collect(),
            defender: source.fighter(Kind::Defender.into()),
            setting: Rc::new(keys.setting(View::Assault)),
            keeps_weapons,
        }
    }

    fn write(&self, writer: &mut Writer) {
        writer.fighters(Kind::Attacker, &self.attackers);
        writer.fighter(Kind::Defender.into(), &self.defender);
        writer.setting(&self.setting);
        writer.word(Opt::KeepWeapons, self.keeps_weapons, "true");
    }

    fn roster(&self) -> Option<&Roster> {
        Some(&self.roster)
    }

    fn fighters(&self) -> Vec<&Rc<FighterForm>> {
        self.attackers.iter().chain([&self.defender]).collect()
    }

    fn roster_and_fighters_mut(&mut self) -> Option<(&mut Roster, Vec<&mut Rc<FighterForm>>)> {
        Some((&mut self.roster, self.attackers.iter_mut().chain([&mut self.defender]).collect()))
    }
}
