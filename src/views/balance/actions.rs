//! The edits that the Balance view makes.

use crate::edits::{Edit, FighterAction, Loss, Scope, toggle};
use skirmish_combat::{Ruleset, Setting};
use skirmish_notation::flat::Kind;
use skirmish_notation::state::{Mix, Part, State};
use skirmish_text::mark;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum BalanceAction {
    Fighter(FighterAction),
    Era(String),
    /// `None` is the usual mix.
    Mix(Option<Mix>),
    Toggle(Part),
}

impl Edit for BalanceAction {
    fn loss(&self, all: &State, rules: &Ruleset) -> Option<Loss> {
        let state = &all.balance;
        match self {
            Self::Fighter(action) => action.loss(&state.fighter, Kind::Unit.into(), rules),
            Self::Mix(None) => Some(Loss::Other(mark!("Replaced your mix of terrain."))),
            _ => None,
        }
    }

    fn apply(&self, all: &mut State, scope: &Scope) {
        let state = Rc::make_mut(&mut all.balance);
        match self.clone() {
            Self::Fighter(action) => action.apply(&mut state.fighter, Kind::Unit.into(), &Setting::default(), scope),
            Self::Era(name) => state.era = Some(name),
            Self::Mix(mix) => state.mix = mix,
            Self::Toggle(part) => toggle(&mut state.open, part),
        }
    }
}
