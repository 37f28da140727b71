//! The edits that the Assault view makes.

use crate::edits::refit;
use crate::edits::{Edit, FighterAction, ListAction, Loss, Scope, SettingAction};
use skirmish_combat::spec::{Change, WeaponChoice};
use skirmish_combat::{FighterSpec, Ruleset, Step};
use skirmish_notation::flat::Kind;
use skirmish_notation::state::{AssaultState, State};
use skirmish_text::mark;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum AssaultAction {
    Attackers(ListAction),
    Defender(FighterAction),
    Setting(SettingAction),
    KeepWeapons(bool),
    Follow(Vec<Step>),
    /// The first attacker has struck, and left the defender in this state.
    Continue(Box<FighterSpec>),
}

impl Edit for AssaultAction {
    fn loss(&self, all: &State, rules: &Ruleset) -> Option<Loss> {
        let state = &all.assault;
        match self {
            Self::Attackers(action) => action.loss(&state.attackers, Kind::Attacker, rules),
            Self::Defender(action) => action.loss(&state.defender, Kind::Defender.into(), rules),
            Self::Follow(_) => Some(Loss::Other(mark!("Replaced your order and your choice of weapons."))),
            Self::Continue(_) => {
                Some(Loss::Other(mark!("Removed the first attacker, and set the defender as it was left.")))
            }
            Self::Setting(_) | Self::KeepWeapons(_) => None,
        }
    }

    fn apply(&self, all: &mut State, scope: &Scope) {
        let AssaultState { attackers, defender, setting, keeps_weapons, .. } = Rc::make_mut(&mut all.assault);
        match self.clone() {
            Self::Attackers(action) => action.apply(attackers, Kind::Attacker, defender, &setting.setting, scope),
            Self::Defender(action) => action.apply(defender, Kind::Defender.into(), &setting.setting, scope),
            Self::Setting(action) => {
                action.apply(setting);
                attackers
                    .iter_mut()
                    .chain([defender])
                    .for_each(|form| refit(form, Kind::Attacker.into(), &setting.setting, scope.rules));
            }
            Self::KeepWeapons(is_on) => *keeps_weapons = is_on,
            Self::Follow(steps) => {
                let armed = |step: &Step| {
                    let mut form = attackers.get(step.attacker)?.clone();
                    Rc::make_mut(&mut form).apply(Change::Weapon(step.weapon.map(WeaponChoice::Index)));
                    Some(form)
                };
                *attackers = steps.iter().filter_map(armed).collect();
            }
            Self::Continue(spec) if attackers.len() > 1 => {
                attackers.remove(0);
                *defender = Rc::new((*spec).into());
            }
            Self::Continue(_) => {}
        }
    }
}
