use super::{Later, Loan};
use crate::browser;
use crate::store::{Action, Store};
use skirmish_combat::rules::{Campaign, Faction, Id, Layer};
use skirmish_combat::{Error, Result, Ruleset};
use skirmish_notation::carried::{self, Carried};
use skirmish_notation::flat::{Opt, slug, to_link};
use skirmish_notation::state::{FighterForm, State, Supplied, Supply, View};
use skirmish_text::{LinkProblem, Problem, Word, fold, mark};
use std::rc::Rc;

/// Of a link's 64 KiB, this leaves room for edits.
const MOST_LINK_BYTES: usize = 60_000;

pub fn unpack(packed: Rc<str>, core: Ruleset) -> Result<Rc<Supplied>> {
    Ok(Rc::new(carried::unpack(&packed, &core)?.into()))
}

pub fn campaign(typed: String) -> Later<Result<Rc<Supplied>>> {
    Box::pin(async move {
        let campaign = Campaign::find(&typed)?;
        let text = browser::fetch_beside(&campaign.file()).await;
        let layer = text.and_then(|text| serde_json::from_slice(text.as_bytes()).ok());
        let title = Some([campaign.id.clone(), campaign.name.clone()]);
        Ok(Rc::new(Supplied {
            title,
            layer: layer.ok_or(Problem::Link(LinkProblem::NotLoaded))?,
            ..Supplied::default()
        }))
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
        View::Balance => vec![&state.balance.fighter],
        View::Unit => state.unit.fighters.iter().collect(),
        _ => fight.pin.iter().chain([&fight.matchup]).flat_map(|own| &own.fighters).chain(&fight.enemies).collect(),
    }
}

/// The carried factions that the view's lists name.
fn lists(state: &State) -> Vec<Faction> {
    let typed =
        state.matchups.sides.iter().filter(|_| state.view == View::Matchups).filter_map(|side| side.list.as_ref());
    let typed: String = typed.map(|(names, _)| fold(names)).collect();
    let carried = state.matchups.roster.carried().into_iter().flat_map(|own| &own.layer.factions);
    carried.filter(|faction| typed.contains(&fold(&faction.name))).cloned().collect()
}

/// A loan's types, and those that the view uses and `rules` lack.
fn to_carry(state: &State, rules: &Ruleset, loan: Option<&Loan>, core: &Ruleset) -> Carried {
    let mut all = loan.map_or_else(Carried::default, |Loan { rules, ids, spec, faction, notes }| {
        let mut layer = Layer { factions: Vec::from_iter(faction.clone()), ..carried::extract(ids, rules, core) };
        spec.iter().for_each(|spec| carried::add_named_rules(&mut layer, spec, rules, core));
        Carried { layer, notes: notes.clone() }
    });
    let Some(roster) = state.roster(state.view) else { return all };
    let (factions, was_carried) = (lists(state), roster.carried());
    let of_forms = fighters(state).into_iter().flat_map(|form| form.spec.unit.iter().chain(&form.spec.movetype));
    let is_lacking = |id: &&Id| {
        rules.unit(id).is_none() || was_carried.is_some_and(|own| own.layer.units.iter().any(|kind| kind.id == **id))
    };
    let lacking: Vec<Id> =
        of_forms.chain(factions.iter().flat_map(|own| &own.recruits)).filter(is_lacking).cloned().collect();
    all.layer = carried::extract_onto(all.layer, &lacking, &roster.rules, core);
    fighters(state).iter().for_each(|form| carried::add_named_rules(&mut all.layer, &form.spec, &roster.rules, core));
    let is_lent =
        |faction: &Faction| loan.and_then(|loan| loan.faction.as_ref()).is_some_and(|own| own.name == faction.name);
    all.layer.factions.extend(factions.into_iter().filter(|faction| !is_lent(faction)));
    let old_notes =
        was_carried.iter().flat_map(|own| &own.notes).filter(|note| !lacking.is_empty() && !all.notes.contains(note));
    all.notes.extend(old_notes.cloned().collect::<Vec<_>>());
    all
}

/// The view with another campaign, which the store's stock must hold. Fighters that it lacks travel along in the link.
pub fn switched(Store { state, mut stock, .. }: Store, campaign: Option<Supply>, loan: Option<Rc<Loan>>) -> Action {
    let (mut pairs, rules) = (state.view_pairs(), stock.roster(Vec::from_iter(campaign.clone())).rules);
    pairs.retain(|(key, _)| key != Opt::Campaign.id() && key != Opt::Units.id());
    if let Some(Supply::Campaign(id)) = campaign {
        pairs.push((Opt::Campaign.id().to_owned(), slug(&id)));
    }
    let all = to_carry(&state, &rules, loan.as_deref(), &stock.core);
    let Layer { units, specials, abilities, factions, damage_types, .. } = &all.layer;
    if units.len() + specials.len() + abilities.len() + factions.len() + damage_types.len() > 0 {
        let packed = carried::pack(&all);
        stock.add(Supply::Units(packed[..].into()), unpack(packed[..].into(), stock.core.clone()));
        pairs.push((Opt::Units.id().to_owned(), packed));
    }
    match to_link(&pairs) {
        link if link.len() <= MOST_LINK_BYTES => Action::Restock(stock, link.into()),
        _ => Action::Notify(Error::new(
            Opt::Units.id(),
            mark!("These are too many to travel in a link. Take a faction in place of an era."),
        )),
    }
}
