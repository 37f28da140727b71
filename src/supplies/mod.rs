//! Rules beyond the core's: campaigns, and the units that links carry. Their readers are downloaded on first use.

mod elsewhere;
mod language;
mod load;
mod offer;

pub use elsewhere::{campaigns, use_elsewhere, use_shelves};
pub use language::use_rest_of_messages;
pub use offer::{Loan, Offer, Source};

use crate::lazy::function;
use crate::store::{Action, Store};
use skirmish_combat::{Result, Ruleset};
use skirmish_notation::state::{Supplied, Supply};
use skirmish_text::{LinkProblem, Problem};
use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use yew::platform::spawn_local;
use yew::prelude::*;

pub type Later<T> = Pin<Box<dyn Future<Output = T>>>;

function!(fn start_campaign(typed: String) -> Later<Result<Rc<Supplied>>> = load::campaign, in layers);
function!(fn unpack(packed: Rc<str>, core: Ruleset) -> Result<Rc<Supplied>> = load::unpack, in layers);
function!(fn switched(store: Store, campaign: Option<Supply>, loan: Option<Rc<Loan>>) -> Action = load::switched, in layers);
function!(pub fn pack_rules(rules: Ruleset) -> Vec<u8> = load::pack_rules, in layers);

async fn load(supply: &Supply, core: &Ruleset) -> Result<Rc<Supplied>> {
    let not_loaded = |_| Problem::Link(LinkProblem::NotLoaded);
    match supply {
        Supply::Language(code) => language::supply(code).await,
        Supply::Campaign(typed) => start_campaign(typed.clone()).await.map_err(not_loaded)?.await,
        Supply::Units(packed) => unpack(packed.clone(), core.clone()).await.map_err(not_loaded)?,
    }
}

/// A wish for another campaign's units, or for some of the library's, in the view that is shown.
#[derive(Clone)]
pub struct Switch {
    /// Its id. `None` is the core alone.
    pub campaign: Option<String>,
    pub loan: Option<Rc<Loan>>,
    /// Called once they are there.
    pub then: Callback<()>,
}

async fn switch(Switch { campaign, loan, then }: Switch, latest: Rc<RefCell<Store>>, send: Callback<Action>) {
    let (campaign, mut store) =
        (campaign.map(|id| Supply::Campaign(skirmish_notation::flat::slug(&id))), latest.borrow().clone());
    let view = store.state.view;
    let mut loaded = Vec::new();
    if let Some(supply) = &campaign {
        let known = store.stock.get(supply).cloned().filter(Result::is_ok);
        let result = if let Some(known) = known { known } else { load(supply, &store.stock.core).await };
        if let Err(error) = result {
            return send.emit(Action::Notify(error.at("campaign")));
        }
        loaded.push((supply.clone(), result));
    }
    // The user may have gone on during the download.
    store = latest.borrow().clone();
    loaded.into_iter().for_each(|(supply, result)| store.stock.add(supply, result));
    if store.state.view == view
        && let Ok(action) = switched(store, campaign, loan).await
    {
        let is_done = matches!(action, Action::Restock(..));
        send.emit(action);
        if is_done {
            then.emit(());
        }
    }
}

/// Loads whatever the store waits for, and gives the means to switch campaign.
#[hook]
pub fn use_supplies(store: &Store, send: &Callback<Action>) -> Callback<Switch> {
    let (core, tell) = (store.stock.core.clone(), send.clone());
    use_effect_with(store.missing().first().cloned().or(store.next_language.map(Supply::Language)), move |wanted| {
        if let Some(supply) = wanted.clone() {
            spawn_local(async move { tell.emit(Action::Supplied(supply.clone(), load(&supply, &core).await)) });
        }
    });
    let latest = use_mut_ref(|| store.clone());
    latest.replace(store.clone());
    use_callback(send.clone(), move |wish, send| spawn_local(switch(wish, latest.clone(), send.clone())))
}
