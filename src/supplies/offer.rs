//! A unit that a picker offers, and what must happen before the view can name it.

use super::Switch;
use crate::env::{Env, sending};
use crate::store::FighterAction;
use skirmish_combat::rules::{Campaign, Faction, Id, UnitType};
use skirmish_combat::{FighterSpec, Ruleset};
use skirmish_text::Message;
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

/// Types from the user's library, for a view's link to carry.
pub struct Loan {
    pub rules: Ruleset,
    pub ids: Vec<Id>,
    /// The fighter, if it is one of the user's own.
    pub spec: Option<Rc<FighterSpec>>,
    /// The list that they make.
    pub faction: Option<Faction>,
    pub notes: Vec<Message>,
}

#[derive(Clone)]
pub enum Source {
    /// The view's own rules.
    Here,
    Campaign(&'static Campaign),
    Library(Rc<Loan>),
}

#[derive(Clone)]
pub struct Offer {
    /// It may hold only what a picker shows.
    pub kind: Arc<UnitType>,
    /// The name of its campaign or its add-on.
    pub origin: Option<AttrValue>,
    pub source: Source,
}

impl From<Arc<UnitType>> for Offer {
    fn from(kind: Arc<UnitType>) -> Self {
        Self { kind, origin: None, source: Source::Here }
    }
}

impl Offer {
    pub fn take(self, env: &Env, send: &Callback<FighterAction>) {
        let pick = sending(send, FighterAction::Pick(self.kind.id.clone()));
        match self.source {
            Source::Here => pick.emit(()),
            Source::Campaign(campaign) => {
                env.on_switch.emit(Switch { campaign: Some(campaign.id.clone()), loan: None, then: pick })
            }
            Source::Library(loan) => {
                let then = loan.spec.clone().map_or(pick, |spec| sending(send, FighterAction::Become(spec)));
                env.take_loan(loan, then);
            }
        }
    }
}

impl Env {
    /// Calls `then` once the view can name the lent units.
    pub fn take_loan(&self, loan: Rc<Loan>, then: Callback<()>) {
        self.on_switch.emit(Switch { campaign: self.campaign.clone(), loan: Some(loan), then });
    }

    /// Whether the user's library has anything to offer here.
    pub fn has_library(&self) -> bool {
        !self.is_widget && self.can_switch_campaign() && !crate::library::is_empty()
    }
}
