//! Reads campaigns and carried units, and changes the units that a view can name.

use crate::browser;
use crate::edits::Action;
use crate::env::LibraryUnits;
use crate::shell::store::Store;
use crate::work::Later;
use skirmish_combat::rules::{Campaign, Id, Layer};
use skirmish_combat::{Error, Result, Ruleset};
use skirmish_notation::carried;
use skirmish_notation::flat::{Opt, slug, to_link};
use skirmish_notation::state::{LoadedResource, Resource, State};
use skirmish_text::{LinkProblem, Problem, Word, mark};
use std::rc::Rc;

/// A link may hold 64 KiB. This limit leaves room in it for later edits.
const MOST_LINK_BYTES: usize = 60_000;

pub fn unpack(packed: Rc<str>, core: Ruleset) -> Result<Rc<LoadedResource>> {
    Ok(Rc::new(carried::unpack(&packed, &core)?.into()))
}

pub fn campaign(typed: String) -> Later<Result<Rc<LoadedResource>>> {
    Box::pin(async move {
        let campaign = Campaign::find(&typed)?;
        let text = browser::fetch_beside(&campaign.file()).await;
        let layer = text.and_then(|text| serde_json::from_slice(text.as_bytes()).ok());
        let title = Some([campaign.id.clone(), campaign.name.clone()]);
        Ok(Rc::new(LoadedResource {
            title,
            layer: layer.ok_or(Problem::Link(LinkProblem::NotLoaded))?,
            ..LoadedResource::default()
        }))
    })
}

/// Gives the types that a link must carry: the library's, and those that the view uses and `rules` lack. One of the
/// view's that has a namesake in `rules` gets another id, in `state` too.
fn to_carry(state: &mut State, rules: &Ruleset, library_units: Option<&LibraryUnits>, core: &Ruleset) -> Layer {
    let mut all = library_units.map_or_else(Layer::default, |LibraryUnits { rules, ids, spec, faction }| {
        let mut layer = Layer { factions: Vec::from_iter(faction.clone()), ..carried::extract(ids, rules, core) };
        spec.iter().for_each(|spec| carried::add_named_rules(&mut layer, spec, rules, core));
        layer
    });
    let Some(old) = state.roster(state.view).map(|roster| roster.rules.clone()) else { return all };
    let (mut factions, forms) = (state.carried_lists(), state.fighters());
    factions.retain(|faction| all.factions.iter().all(|lent| lent.name != faction.name));
    let of_forms = forms.iter().flat_map(|form| form.spec.unit.iter().chain(&form.spec.movetype));
    let is_lacking = |id: &&Id| rules.unit(id).zip(old.unit(id)).is_none_or(|(new, old)| new != old);
    let lacking: Vec<Id> =
        of_forms.chain(factions.iter().flat_map(|own| &own.recruits)).filter(is_lacking).cloned().collect();
    forms.iter().for_each(|form| carried::add_named_rules(&mut all, &form.spec, &old, core));

    let mut used = Layer { factions, ..carried::extract(&lacking, &old, core) };
    state.rename_units(&used.set_apart(|kind| rules.has_namesake_of(kind)));
    all.factions.append(&mut used.factions);
    let ids: Vec<Id> = used.units.iter().map(|kind| kind.id.clone()).collect();
    all.extract(&ids, &old.with(used), core);
    all
}

/// The view with another campaign, which the store's loaded must hold. Fighters that it lacks travel along in the link.
pub fn switched(
    Store { mut state, mut loaded, .. }: Store,
    campaign: Option<Resource>,
    library_units: Option<Rc<LibraryUnits>>,
) -> Action {
    let rules = loaded.roster(Vec::from_iter(campaign.clone())).rules;
    let all = to_carry(&mut state, &rules, library_units.as_deref(), &loaded.core);
    let mut pairs = state.view_pairs();
    pairs.retain(|(key, _)| key != Opt::Campaign.id() && key != Opt::Units.id());
    if let Some(Resource::Campaign(id)) = campaign {
        pairs.push((Opt::Campaign.id().to_owned(), slug(&id)));
    }
    let Layer { units, specials, abilities, traits, factions, damage_types, .. } = &all;
    if units.len() + specials.len() + abilities.len() + traits.len() + factions.len() + damage_types.len() > 0 {
        let packed = carried::pack(&all);
        loaded.add(Resource::Units(packed[..].into()), unpack(packed[..].into(), loaded.core.clone()));
        pairs.push((Opt::Units.id().to_owned(), packed));
    }
    match to_link(&pairs) {
        link if link.len() <= MOST_LINK_BYTES => Action::LoadWith(loaded, link.into()),
        _ => Action::Notify(Error::new(
            Opt::Units.id(),
            mark!("These are too many to travel in a link. Take a faction in place of an era."),
        )),
    }
}
