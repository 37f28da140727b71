//! A unit that a picker offers, and what must happen before the view can name it.

use crate::edits::FighterAction;
use crate::env::{Env, sending};
use crate::env::{LibraryUnits, UnitsRequest};
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Campaign, Layer, UnitType};
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

impl LibraryUnits {
    /// The same units, with other ids for those types that have namesakes in `rules`.
    fn apart_from(self: Rc<Self>, rules: &Ruleset) -> Rc<Self> {
        let mut layer = Layer::clone(&self.rules);
        let renamed = layer.set_apart(|kind| kind.source.is_some() && rules.has_namesake_of(kind));
        if renamed.is_empty() {
            return self;
        }
        let (mut ids, mut spec, mut faction) = (self.ids.clone(), self.spec.clone(), self.faction.clone());
        ids.iter_mut().chain(faction.iter_mut().flat_map(|own| &mut own.recruits)).for_each(|id| renamed.apply(id));
        spec.iter_mut().for_each(|spec| Rc::make_mut(spec).rename_units(&renamed));
        Rc::new(Self { rules: Ruleset::of(layer), ids, spec, faction })
    }
}

#[derive(Clone)]
pub enum Source {
    /// The view's own rules.
    Here,
    Campaign(&'static Campaign),
    Library(Rc<LibraryUnits>),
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
        Self { origin: kind.source.clone().map(Into::into), kind, source: Source::Here }
    }
}

impl Offer {
    pub fn take(self, env: &Env, send: &Callback<FighterAction>) {
        let pick = sending(send, FighterAction::Pick(self.kind.id.clone()));
        match self.source {
            Source::Here => pick.emit(()),
            Source::Campaign(campaign) => env.on_units_request.emit(UnitsRequest {
                campaign: Some(campaign.id.clone()),
                library_units: None,
                then: pick,
            }),
            Source::Library(library_units) => {
                let library_units = library_units.apart_from(&env.rules);
                let pick = || library_units.ids.first().cloned().map(FighterAction::Pick);
                let then = library_units
                    .spec
                    .clone()
                    .map(FighterAction::Become)
                    .or_else(pick)
                    .map(|action| sending(send, action));
                env.take_from_library(library_units, then.unwrap_or_default());
            }
        }
    }
}

impl Env {
    /// Calls `then` once the view can name these units.
    pub fn take_from_library(&self, library_units: Rc<LibraryUnits>, then: Callback<()>) {
        self.on_units_request.emit(UnitsRequest {
            campaign: self.campaign.clone(),
            library_units: Some(library_units.apart_from(&self.rules)),
            then,
        });
    }

    /// Whether the user's library has anything to offer here.
    pub fn has_library(&self) -> bool {
        !self.is_widget && self.can_switch_campaign() && !crate::library::is_empty()
    }
}
