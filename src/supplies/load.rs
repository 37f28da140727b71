use super::Later;
use crate::browser;
use crate::store::{Action, Store};
use skirmish_combat::rules::{Campaign, Id};
use skirmish_combat::{Result, Ruleset};
use skirmish_notation::carried::{self, Carried};
use skirmish_notation::flat::{Opt, slug, to_link};
use skirmish_notation::state::{FighterForm, State, Supplied, Supply, View};
use skirmish_text::{LinkProblem, Problem, Word};
use std::rc::Rc;

fn unpack(packed: &str, core: &Ruleset) -> Result<Rc<Supplied>> {
    carried::unpack(packed, core)
        .map(|Carried { layer, notes }| Rc::new(Supplied { layer, notes, ..Supplied::default() }))
}

async fn fetch(typed: &str) -> Result<Rc<Supplied>> {
    let campaign = Campaign::find(typed)?;
    let text = browser::fetch_beside(&campaign.file()).await;
    let layer = text.and_then(|text| serde_json::from_slice(text.as_bytes()).ok());
    let title = Some([campaign.id.clone(), campaign.name.clone()]);
    Ok(Rc::new(Supplied { title, layer: layer.ok_or(Problem::Link(LinkProblem::NotLoaded))?, ..Supplied::default() }))
}

pub fn start(supply: Supply, core: Ruleset) -> Later<Result<Rc<Supplied>>> {
    Box::pin(async move {
        match supply {
            Supply::Campaign(typed) => fetch(&typed).await,
            Supply::Units(packed) => unpack(&packed, &core),
            Supply::Language(code) => super::language::start(code).await,
        }
    })
}

/// For the worker, which knows only the core.
pub fn pack_rules(rules: Ruleset) -> Vec<u8> {
    postcard::to_stdvec(&*rules).unwrap_or_default()
}

fn fighters(state: &State) -> Vec<&Rc<FighterForm>> {
    let State { fight, assault, matchups, .. } = state;
    match state.view {
        View::Assault => assault.attackers.iter().chain([&assault.defender]).collect(),
        View::Matchups => matchups.sides.iter().map(|side| &side.single).collect(),
        View::Unit => state.unit.fighters.iter().collect(),
        _ => fight.pin.iter().chain([&fight.matchup]).flat_map(|own| &own.fighters).chain(&fight.enemies).collect(),
    }
}

/// The view with another campaign, which the store's stock must hold. Fighters that it lacks travel along in the link.
pub fn switched(Store { state, mut stock, .. }: Store, campaign: Option<Supply>) -> Action {
    let (mut pairs, rules) = (state.view_pairs(), stock.roster(Vec::from_iter(campaign.clone())).rules);
    pairs.retain(|(key, _)| key != Opt::Campaign.id() && key != Opt::Units.id());
    if let Some(Supply::Campaign(id)) = campaign {
        pairs.push((Opt::Campaign.id().to_owned(), slug(&id)));
    }
    let in_use = fighters(&state).into_iter().filter_map(|form| form.spec.unit.clone());
    let lacking: Vec<Id> = in_use.filter(|id| rules.unit(id).is_none()).collect();
    if let Some(roster) = state.roster(state.view).filter(|_| !lacking.is_empty()) {
        let notes = roster.carried().map(|own| own.notes.clone()).unwrap_or_default();
        let packed = carried::pack(&Carried { layer: carried::extract(&lacking, &roster.rules, &stock.core), notes });
        stock.add(Supply::Units(packed[..].into()), unpack(&packed, &stock.core));
        pairs.push((Opt::Units.id().to_owned(), packed));
    }
    Action::Restock(stock, to_link(&pairs).into())
}
