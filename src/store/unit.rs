use super::{FighterAction, Loss, Scope};
use skirmish_combat::{FighterSpec, Role, Ruleset, Setting};
use skirmish_notation::flat::Kind;
use skirmish_notation::state::{FighterForm, State, UnitState, View};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum UnitAction {
    /// The card's unit has the attacker's place, and its opponent the defender's.
    Fighter(Role, FighterAction),
    /// Shows the card of this fighter's type, among the units of the view that it is in.
    Show(Rc<FighterForm>),
}

impl UnitAction {
    pub(super) fn loss(&self, state: &UnitState, rules: &Ruleset) -> Option<Loss> {
        match self {
            Self::Fighter(role, action) => action.loss(&state.fighters[*role], Kind::OF_CARD[*role].into(), rules),
            Self::Show(_) => Some(Loss::View),
        }
    }

    pub(super) fn apply(self, all: &mut State, scope: &Scope) {
        let roster = all.roster(all.view).cloned();
        let card = Rc::make_mut(&mut all.unit);
        match self {
            Self::Fighter(role, action) => {
                action.apply(&mut card.fighters[role], Kind::OF_CARD[role].into(), &Setting::default(), scope)
            }
            Self::Show(form) => {
                let Some(roster) = roster else { return };
                let FighterSpec { unit, variation, .. } = form.spec.clone();
                card.fighters[0] = Rc::new(FighterSpec { unit, variation, ..FighterSpec::default() }.into());
                if card.fighters[1].spec.unit.as_ref().is_some_and(|id| roster.rules.unit(id).is_none()) {
                    card.fighters[1] = card.fighters[0].clone();
                }
                (card.roster, all.view) = (roster, View::Unit);
            }
        }
    }
}
