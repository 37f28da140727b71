use super::picker::unit_summary;
use super::search::recent;
use crate::controls::{Choice, Select};
use crate::env::use_env;
use skirmish_combat::rules::Id;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    /// The shelf to open on.
    pub race: Option<Id>,
    pub on_pick: Callback<(Id, Event)>,
}

/// The units of a faction or a race, to pick from by eye.
#[component]
pub fn Browse(Props { id, race, on_pick }: &Props) -> Html {
    let (env, chosen) = (use_env(), use_state(|| None::<usize>));
    let rules = &env.rules;
    let mut races: Vec<_> = rules.races.iter().collect();
    races.sort_unstable_by_key(|race| &race.name);
    let mut shelves = vec![("Recent picks".to_owned(), recent(!env.is_widget))];
    shelves
        .extend(rules.factions.iter().map(|faction| (format!("Faction: {}", faction.name), faction.recruits.clone())));
    let own = races.iter().position(|other| Some(&other.id) == race.as_ref()).map_or(1, |place| shelves.len() + place);
    for race in races {
        let members = rules.types().filter(|kind| kind.race == race.id).map(|kind| kind.id.clone());
        shelves.push((format!("Race: {}", race.name), members.collect()));
    }
    let current = chosen.unwrap_or(own);
    let choices: Vec<Choice> = shelves.iter().map(|(name, _)| Choice::new(name, name)).collect();
    let button = |unit: &Id| {
        let picked = unit.clone();
        let onclick = on_pick.reform(move |event: MouseEvent| (picked.clone(), event.into()));
        rules
            .unit(unit)
            .map(|kind| html! { <button type="button" class="unit-option" {onclick}>{ unit_summary(kind) }</button> })
    };
    html! {
        <>
            <Select id={format!("{id}-shelf")} label="Faction or race" {choices} {current} on_pick={move |index| chosen.set(Some(index))} />
            <div class="shelf">{ for shelves[current].1.iter().filter_map(button) }</div>
        </>
    }
}
