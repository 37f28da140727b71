//! Edits that any view may make, to show something of its own in another view.

use super::{Edit, Loss, Scope};
use skirmish_combat::{FighterSpec, Ruleset};
use skirmish_notation::state::{Part, State, View};
use std::rc::Rc;

#[derive(Clone)]
pub enum Goto {
    /// Shows the card of this fighter's type.
    UnitCard(FighterSpec),
    /// Shows this fighter in Balance.
    Balance(FighterSpec),
    /// Shows the era of this name in Balance.
    Era(String),
}

impl Edit for Goto {
    fn apply(&self, all: &mut State, _: &Scope) {
        // The fighter needs the units of the view that it comes from.
        match (self.clone(), all.roster(all.view).cloned()) {
            (Self::UnitCard(FighterSpec { unit, variation, .. }), Some(roster)) => {
                let card = Rc::make_mut(&mut all.unit);
                card.fighters[0] = Rc::new(FighterSpec { unit, variation, ..FighterSpec::default() }.into());
                if card.fighters[1].spec.unit.as_ref().is_some_and(|id| roster.rules.unit(id).is_none()) {
                    card.fighters[1] = card.fighters[0].clone();
                }
                (card.roster, all.view) = (roster, View::Unit);
            }
            (Self::Balance(spec), Some(roster)) => {
                let balance = Rc::make_mut(&mut all.balance);
                (balance.fighter, balance.roster, all.view) = (Rc::new(spec.into()), roster, View::Balance);
            }
            (Self::Era(name), _) => {
                let balance = Rc::make_mut(&mut all.balance);
                (balance.era, balance.open, all.view) = (Some(name), vec![Part::Era], View::Balance);
            }
            (_, None) => {}
        }
    }

    fn loss(&self, _: &State, _: &Ruleset) -> Option<Loss> {
        (!matches!(self, Self::Era(_))).then_some(Loss::View)
    }
}
