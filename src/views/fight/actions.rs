//! The edits that the Fight view makes.

use crate::edits::another;
use crate::edits::refit;
use crate::edits::{Edit, FighterAction, ListAction, Loss, Scope, SettingAction, toggle};
use skirmish_combat::spec::{EnemyOrder, Stat};
use skirmish_combat::{FighterSpec, Role, Ruleset, Setting};
use skirmish_notation::flat::{Kind, Owner};
use skirmish_notation::state::{AssaultState, FightState, Part, SettingForm, State, View};
use skirmish_text::mark;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum FightAction {
    Fighter(Role, FighterAction),
    Enemies(ListAction),
    Setting(SettingAction),
    SwapSides,
    /// Goes on from one of the fight's endings.
    Continue(Box<[FighterSpec; 2]>),
    Paste(Box<[FighterSpec; 2]>),
    /// Sets the dice of the logged fight.
    Roll(u64),
    Sweep(Role, Stat),
    Pin,
    Unpin,
    Toggle(Part),
    /// Copies the fight into the assault, with one more attacker.
    GrowIntoAssault,
}

impl Edit for FightAction {
    fn loss(&self, all: &State, rules: &Ruleset) -> Option<Loss> {
        let state = &all.fight;
        match self {
            Self::Fighter(role, action) => action.loss(&state.matchup.fighters[*role], Kind::of(*role).into(), rules),
            Self::Enemies(action) => action.loss(&state.enemies, Kind::Enemy, rules),
            Self::Continue(_) => Some(Loss::Other(mark!("Set both fighters as the fight left them."))),
            Self::Paste(_) => Some(Loss::PASTED),
            Self::Pin | Self::Unpin => state.pin.is_some().then_some(Loss::Other(mark!("Removed the earlier pin."))),
            Self::GrowIntoAssault => Some(Loss::View),
            Self::Setting(_) | Self::SwapSides | Self::Roll(_) | Self::Sweep(..) | Self::Toggle(_) => None,
        }
    }

    fn apply(&self, all: &mut State, scope: &Scope) {
        let FightState { roster, matchup, enemies, seed, sweep, pin, open } = Rc::make_mut(&mut all.fight);
        let setting = matchup.setting.setting;
        match self.clone() {
            Self::Fighter(role, action) => {
                action.apply(&mut matchup.fighters[role], Kind::of(role).into(), &setting, scope)
            }
            Self::Enemies(action) => {
                action.apply(enemies, Kind::Enemy, &matchup.fighters[Role::Defender], &setting, scope)
            }
            Self::Setting(action) => {
                action.apply(&mut matchup.setting);
                let fighters = matchup.fighters.iter_mut().chain(enemies);
                fighters.for_each(|form| refit(form, Owner::from(Kind::Enemy), &matchup.setting.setting, scope.rules));
            }
            Self::SwapSides => matchup.fighters.reverse(),
            Self::Continue(specs) => matchup.fighters = specs.map(|spec| Rc::new(spec.into())),
            Self::Paste(specs) => {
                matchup.fighters = specs.map(|spec| Rc::new(spec.into()));
                matchup.fighters.iter_mut().for_each(|form| Rc::make_mut(form).settle_weapons(scope.rules));
                SettingAction::ReducedRng(false).apply(&mut matchup.setting);
            }
            Self::Roll(next) => *seed = Some(next),
            Self::Sweep(role, stat) => *sweep = Some((role, stat)),
            Self::Pin => *pin = Some(matchup.clone()),
            Self::Unpin => *pin = None,
            Self::Toggle(part) => toggle(open, part),
            Self::GrowIntoAssault => {
                let [attacker, defender] = matchup.fighters.clone();
                let setting = Setting {
                    time_passes: false,
                    enemy_order: EnemyOrder::Listed,
                    turns: None,
                    cycle: false,
                    ..setting
                };
                let setting = Rc::new(SettingForm { setting, typos: Vec::new() });
                let attackers = vec![attacker.clone(), another(&attacker)];
                all.assault = Rc::new(AssaultState {
                    roster: roster.clone(),
                    attackers,
                    defender,
                    setting,
                    keeps_weapons: false,
                });
                all.view = View::Assault;
            }
        }
    }
}
