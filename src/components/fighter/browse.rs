//! A list of units to pick from by faction or race.

use super::picker::unit_summary;
use crate::components::controls::{Choice, Select, picking};
use crate::edits::Action;
use crate::env::UnitsRequest;
use crate::env::{sending, use_env};
use crate::library::recent;
use crate::library::{Offer, campaigns, use_library_groups};
use crate::words::names::group_name;
use skirmish_combat::Role;
use skirmish_combat::rules::Id;
use skirmish_notation::state::View;
use skirmish_text::{Named, t};
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    pub role: Role,
    /// The race whose units are shown first.
    pub race: Option<Id>,
    pub on_pick: Callback<(Offer, Event)>,
}

/// The units of a faction or a race, to pick from by eye.
#[component]
pub fn Browse(Props { id, role, race, on_pick }: &Props) -> Html {
    let (env, chosen, of_library) = (use_env(), use_state(|| None::<usize>), use_library_groups());
    let lang = env.lang;
    let rules = &env.rules;
    let mut races: Vec<_> = rules.races.iter().collect();
    races.sort_unstable_by_key(|race| lang.name(Named::Race, &race.name));
    let mut unit_groups = vec![(t!(lang, "Recent picks").to_owned(), recent(!env.is_widget))];
    // What the campaign or the link adds comes first, since that is why it was chosen.
    let added = rules.listed_types().filter(|kind| crate::rules::core().unit(&kind.id).is_none());
    let (heroes, kinds): (Vec<_>, Vec<_>) = added.partition(|kind| kind.base.is_some());
    for (name, members) in
        [(t!(lang, "Heroes"), heroes), (t!(lang, "Added units"), kinds)].into_iter().filter(|(_, all)| !all.is_empty())
    {
        unit_groups.push((name.to_owned(), members.into_iter().map(|kind| kind.id.clone()).collect()));
    }
    unit_groups.extend(rules.factions.iter().map(|faction| {
        (t!(lang, "Faction: {name}", name = group_name(&faction.name, lang)), faction.recruits.clone())
    }));
    let own =
        races.iter().position(|other| Some(&other.id) == race.as_ref()).map_or(1, |place| unit_groups.len() + place);
    for race in races {
        let members = rules.listed_types().filter(|kind| kind.race == race.id).map(|kind| kind.id.clone());
        unit_groups.push((t!(lang, "Race: {name}", name = lang.name(Named::Race, &race.name)), members.collect()));
    }
    let current = chosen.unwrap_or(own).min(unit_groups.len() + of_library.len() - 1);
    let (showing, ids) = (chosen.setter(), campaigns().iter().map(|campaign| Some(campaign.id.clone())));
    let then = Callback::from(move |()| showing.set(Some(1)));
    let ids: Vec<Option<String>> = [None].into_iter().chain(ids).collect();
    let on_units_request = picking(
        &env.on_units_request,
        ids.iter().map(|id| UnitsRequest { campaign: id.clone(), library_units: None, then: then.clone() }),
    );
    let names =
        campaigns().iter().map(|campaign| Choice::new(&campaign.id, lang.name(Named::Campaign, &campaign.name)));
    let names: Vec<Choice> = [Choice::new("", t!(lang, "None: the core units"))].into_iter().chain(names).collect();
    let labels = unit_groups.iter().map(|(name, _)| name).chain(of_library.iter().map(|group| &group.label));
    let choices: Vec<Choice> = labels.map(|name| Choice::new(name, name)).collect();
    let offers: Vec<Offer> = match unit_groups.get(current) {
        Some((_, ids)) => ids.iter().filter_map(|id| Some(rules.unit(id)?.clone().into())).collect(),
        None => of_library[current - unit_groups.len()].offers.clone(),
    };
    let button = |offer: &Offer| {
        let picked = offer.clone();
        let onclick = on_pick.reform(move |event: MouseEvent| (picked.clone(), event.into()));
        let summary = unit_summary(&offer.kind, *role, lang);
        html! { <button type="button" class="unit-option" {onclick}>{ summary }</button> }
    };
    html! {
        <>
            if env.can_switch_campaign() {
                <Select
                    id={format!("{id}-campaign")}
                    label={t!(lang, "Campaign")}
                    choices={names}
                    current={ids.iter().position(|id| *id == env.campaign).unwrap_or(0)}
                    on_pick={on_units_request}
                />
            }
            <Select
                id={format!("{id}-group")}
                label={t!(lang, "Faction or race")}
                {choices}
                {current}
                on_pick={move |index| chosen.set(Some(index))}
            />
            <div class="unit-group">{ for offers.iter().map(button) }</div>
            if env.can_start_over() {
                <button type="button" class="link" onclick={sending(&env.send, Action::Show(View::Library))}>
                    { t!(lang, "Add-ons and my units") }
                </button>
            }
        </>
    }
}
