use super::{FighterAction, Loss, Scope, toggle};
use skirmish_combat::{FighterSpec, Ruleset, Setting};
use skirmish_notation::flat::Kind;
use skirmish_notation::state::{BalanceState, Mix, Part, State, View};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum BalanceAction {
    Fighter(FighterAction),
    Era(String),
    /// `None` is the usual mix.
    Mix(Option<Mix>),
    Toggle(Part),
    /// Goes to this fighter, from the view that it is in.
    Show(Box<FighterSpec>),
    ShowEra(String),
}

impl BalanceAction {
    pub(super) fn loss(&self, state: &BalanceState, rules: &Ruleset) -> Option<Loss> {
        match self {
            Self::Fighter(action) => action.loss(&state.fighter, Kind::Unit.into(), rules),
            Self::Mix(None) => Some(Loss::Mix),
            Self::Show(_) => Some(Loss::View),
            _ => None,
        }
    }

    pub(super) fn apply(self, all: &mut State, scope: &Scope) {
        let (roster, state) = (all.roster(all.view).cloned(), Rc::make_mut(&mut all.balance));
        match self {
            Self::Fighter(action) => action.apply(&mut state.fighter, Kind::Unit.into(), &Setting::default(), scope),
            Self::Era(name) => state.era = Some(name),
            Self::Mix(mix) => state.mix = mix,
            Self::Toggle(part) => toggle(&mut state.open, part),
            Self::Show(spec) => {
                let Some(roster) = roster else { return };
                (state.fighter, state.roster) = (Rc::new((*spec).into()), roster);
            }
            Self::ShowEra(name) => (state.era, state.open) = (Some(name), vec![Part::Era]),
        }
        all.view = View::Balance;
    }
}
