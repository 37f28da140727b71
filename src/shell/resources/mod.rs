//! Rules beyond the core's: campaigns, and the units that links carry. Their readers are downloaded on first use.

mod load;

use super::store::Store;
use crate::edits::Action;
use crate::env::{LibraryUnits, UnitsRequest};
use crate::loading::chunks::function;
use crate::loading::language;
use crate::work::Later;
use skirmish_combat::{Result, Ruleset};
use skirmish_notation::state::{LoadedResource, Resource};
use skirmish_text::{LinkProblem, Problem};
use std::cell::RefCell;
use std::rc::Rc;
use yew::platform::spawn_local;
use yew::prelude::*;

function!(fn start_campaign(typed: String) -> Later<Result<Rc<LoadedResource>>> = load::campaign, in layers);
function!(fn unpack(packed: Rc<str>, core: Ruleset) -> Result<Rc<LoadedResource>> = load::unpack, in layers);
function!(
    fn switched(store: Store, campaign: Option<Resource>, units: Option<Rc<LibraryUnits>>) -> Action = load::switched,
    in layers
);

async fn load(resource: &Resource, core: &Ruleset) -> Result<Rc<LoadedResource>> {
    let not_loaded = |_| Problem::Link(LinkProblem::NotLoaded);
    match resource {
        Resource::Language(code) => language::resource(code).await,
        Resource::Campaign(typed) => start_campaign(typed.clone()).await.map_err(not_loaded)?.await,
        Resource::Units(packed) => unpack(packed.clone(), core.clone()).await.map_err(not_loaded)?,
    }
}

async fn switch(
    UnitsRequest { campaign, library_units, then }: UnitsRequest,
    latest: Rc<RefCell<Store>>,
    send: Callback<Action>,
) {
    let (campaign, mut store) =
        (campaign.map(|id| Resource::Campaign(skirmish_notation::flat::slug(&id))), latest.borrow().clone());
    let view = store.state.view;
    let mut loaded = Vec::new();
    if let Some(resource) = &campaign {
        let known = store.loaded.get(resource).cloned().filter(Result::is_ok);
        let result = if let Some(known) = known { known } else { load(resource, &store.loaded.core).await };
        if let Err(error) = result {
            return send.emit(Action::Notify(error.at("campaign")));
        }
        loaded.push((resource.clone(), result));
    }
    // The state is read again, since the user may have edited it during the download.
    store = latest.borrow().clone();
    loaded.into_iter().for_each(|(resource, result)| store.loaded.add(resource, result));
    if store.state.view == view
        && let Ok(action) = switched(store, campaign, library_units).await
    {
        let is_done = matches!(action, Action::LoadWith(..));
        send.emit(action);
        if is_done {
            then.emit(());
        }
    }
}

/// Loads whatever the store waits for. Gives the callback through which a view asks for other units.
#[hook]
pub fn use_resources(store: &Store, send: &Callback<Action>) -> Callback<UnitsRequest> {
    let (core, tell) = (store.loaded.core.clone(), send.clone());
    use_effect_with(store.missing().first().cloned().or(store.next_language.map(Resource::Language)), move |wanted| {
        if let Some(resource) = wanted.clone() {
            spawn_local(async move { tell.emit(Action::Arrived(resource.clone(), load(&resource, &core).await)) });
        }
    });
    let latest = use_mut_ref(|| store.clone());
    latest.replace(store.clone());
    use_callback(send.clone(), move |wish, send| spawn_local(switch(wish, latest.clone(), send.clone())))
}
