//! The edits that a unit's card makes.

use crate::edits::{Edit, FighterAction, Loss, Scope};
use skirmish_combat::{Role, Ruleset, Setting};
use skirmish_notation::flat::Kind;
use skirmish_notation::state::State;
use std::rc::Rc;

/// An edit of the card's unit, which has the attacker's role here, or of its opponent.
pub struct UnitAction(pub Role, pub FighterAction);

impl Edit for UnitAction {
    fn loss(&self, all: &State, rules: &Ruleset) -> Option<Loss> {
        let Self(role, action) = self;
        action.loss(&all.unit.fighters[*role], Kind::OF_CARD[*role].into(), rules)
    }

    fn apply(&self, all: &mut State, scope: &Scope) {
        let Self(role, action) = self;
        let form = &mut Rc::make_mut(&mut all.unit).fighters[*role];
        action.clone().apply(form, Kind::OF_CARD[*role].into(), &Setting::default(), scope);
    }
}
