//! The form for one side of the matchups: a list of units, or one fighter.

use super::actions::SideAction;
use crate::components::controls::{Chip, Chips, Choice, Fault, Select, TextField, picking, side_class};
use crate::components::fighter::{StatForm, grounds};
use crate::components::icons::Picture;
use crate::edits::Sheet;
use crate::env::{Env, sending, use_env, use_relay};
use crate::library::use_library_groups;
use crate::words::describe::describe_shared;
use crate::words::labels::role_label;
use crate::words::names::group_name;
use skirmish_combat::rules::Id;
use skirmish_combat::spec::{Change, Key};
use skirmish_combat::{Role, Ruleset};
use skirmish_notation::flat::{FlatKey, Kind, Owner};
use skirmish_notation::state::MatchupSide;
use skirmish_text::{Named, Problem, Result, same_name, t};
use std::rc::Rc;
use yew::prelude::*;

const OWN_LIST: &str = "Spearman, Bowman, Mage";

/// The units of a side's list that have one of its levels.
pub fn members(side: &MatchupSide, rules: &Ruleset) -> Option<Result<Vec<Id>>> {
    let has_level =
        |id: &Id| side.levels.is_empty() || rules.unit(id).is_some_and(|kind| side.levels.contains(&kind.level));
    let kept = side.list.as_ref()?.1.clone().map(|ids| ids.into_iter().filter(has_level).collect::<Vec<_>>());
    Some(kept.and_then(|ids| if ids.is_empty() { Err(Problem::NoneOfThatLevel.into()) } else { Ok(ids) }))
}

/// What is wrong with a side's list, or with what holds for all of it.
pub fn list_faults(side: &MatchupSide, role: Role, env: &Env, send: &Callback<SideAction>) -> Vec<Fault> {
    let owner = Owner::from(Kind::list_of(role));
    let fault = |key: FlatKey, error: &skirmish_text::Error, typed: &String, retype| Fault {
        error: error.clone().at(&key.to_string()),
        retype: (!env.is_locked(&key)).then(|| (typed.clone(), retype)),
    };
    let of_list = side
        .list
        .iter()
        .zip(members(side, &env.rules).and_then(Result::err))
        .map(|((typed, _), error)| fault(owner.key(Key::Unit), &error, typed, send.reform(SideAction::TypeList)));
    let of_keys = side.shared.typos.iter().map(|typo| {
        let key = typo.key.clone();
        fault(
            owner.key(key.clone()),
            &typo.error,
            &typo.text,
            send.reform(move |text| SideAction::Shared(key.clone(), text)),
        )
    });
    of_list.chain(of_keys).collect()
}

fn groups(rules: &Ruleset) -> Vec<Choice> {
    let lang = rules.lang();
    let mut choices = vec![Choice::new("", t!(lang, "One unit")), Choice::new("all", t!(lang, "The whole roster"))];
    let era = |name: &str| t!(lang, "Era: {name}", name = group_name(name, lang).replace(" era", ""));
    choices.extend(rules.eras.iter().map(|own| Choice::new(&own.name, era(&own.name))));
    let faction = |name: &str| t!(lang, "Faction: {name}", name = group_name(name, lang));
    choices.extend(rules.factions.iter().map(|own| Choice::new(&own.name, faction(&own.name))));
    // A race is left out if a faction has its name, since a link would read that name as the faction.
    let mut races: Vec<&String> = rules
        .races
        .iter()
        .map(|race| &race.name)
        .filter(|name| rules.factions.iter().all(|faction| faction.name != **name))
        .collect();
    races.sort_unstable_by_key(|name| lang.name(Named::Race, name));
    choices.extend(
        races.into_iter().map(|name| Choice::new(name, t!(lang, "Race: {name}", name = lang.name(Named::Race, name)))),
    );
    choices.push(Choice::new(OWN_LIST, t!(lang, "A list of my own")));
    choices
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub role: Role,
    pub side: MatchupSide,
    /// The sheet of the side's single fighter.
    pub sheet: Rc<Sheet>,
    pub send: Callback<SideAction>,
}

#[component]
pub fn SideForm(&Props { role, ref side, ref sheet, ref send }: &Props) -> Html {
    let (env, owner, to_single) =
        (use_env(), Owner::from(Kind::list_of(role)), use_relay(send, (), |(), action| SideAction::Single(action)));
    let lang = env.lang;
    // While a list is being typed it stays a list, even when it spells a faction.
    let is_typing = use_state_eq(|| false);
    let (mut choices, typed) = (groups(&env.rules), side.list.as_ref().map(|(typed, _)| typed));
    let own_list = choices.len() - 1;
    let named = |typed: &String| {
        choices[1..own_list].iter().position(|choice| same_name(&choice.value, typed)).filter(|_| !*is_typing)
    };
    let current = typed.map_or(0, |typed| named(typed).map_or(own_list, |place| place + 1));
    let lists =
        choices.iter().map(|choice| SideAction::List(Some(choice.value.clone()).filter(|names| !names.is_empty())));
    let typing = is_typing.setter();
    let (pick_own, unit_groups, of_view, edit) =
        (picking(send, lists), use_library_groups(), env.clone(), send.clone());
    let lent: Vec<_> =
        unit_groups.iter().filter_map(|group| Some((group.label.clone(), group.list.clone()?))).collect();
    choices.extend(lent.iter().map(|(label, _)| Choice::new(label, label)));
    let on_pick = Callback::from(move |index: usize| {
        typing.set(false);
        match index.checked_sub(own_list + 1).and_then(|place| lent.get(place)) {
            Some((_, (name, library_units))) => {
                of_view.take_from_library(library_units.clone(), sending(&edit, SideAction::List(Some(name.clone()))))
            }
            None => pick_own.emit(index),
        }
    });
    let on_type = send.reform(move |text| {
        is_typing.set(true);
        SideAction::TypeList(text)
    });
    let (is_locked, heading) = (env.is_locked(&owner.key(Key::Unit)), role_label(owner.kind, lang));

    let of_list = side.list.as_ref().map(|(typed, units)| {
        let (grounds, place) = grounds(&side.shared.spec.terrain, &env.rules);
        let (grounds, terrains): (Vec<_>, Vec<_>) = grounds.into_iter().unzip();
        let mut levels: Vec<u32> = units
            .iter()
            .flatten()
            .filter_map(|id| env.rules.unit(id))
            .map(|kind| kind.level)
            .chain(side.levels.iter().copied())
            .collect();
        levels.sort_unstable();
        levels.dedup();
        let toggled = |toggled: &u32| {
            SideAction::Levels(
                levels.iter().copied().filter(|level| side.levels.contains(level) != (level == toggled)).collect(),
            )
        };
        let others: Vec<Change> =
            side.shared.spec.changes().into_iter().filter(|change| change.key() != Key::Terrain).collect();
        let clear = |change: &Change| {
            let mut alone = skirmish_combat::FighterSpec::default();
            alone.apply(change.clone());
            let (told, key) = (describe_shared(t!(lang, "Every one"), &alone, lang), change.key());
            html! {
                <p class="note full changed">
                    { told }
                    { " " }
                    if !env.is_locked(&owner.key(key.clone())) {
                        <button
                            type="button"
                            class="link"
                            onclick={sending(send, SideAction::Shared(key, String::new()))}
                        >
                            { t!(lang, "Clear it") }
                        </button>
                    }
                </p>
            }
        };
        html! {
            <>
                <Select
                    id={owner.key(Key::Terrain).to_string()}
                    label={t!(lang, "Terrain")}
                    choices={terrains}
                    current={place}
                    picture={Picture::of("terrain", side.shared.spec.terrain.last().map_or("", |id| id))}
                    on_pick={picking(send, grounds.into_iter().map(SideAction::Ground))}
                    disabled={env.is_locked(&owner.key(Key::Terrain))}
                />
                if current == own_list {
                    <TextField
                        id={owner.to_string()}
                        label={t!(lang, "Units, factions or races, separated by commas")}
                        class="full"
                        value={typed.clone()}
                        placeholder={OWN_LIST}
                        disabled={is_locked}
                        fault={
                            list_faults(side, role, &env, send)
                                .into_iter()
                                .find(|fault| fault.error.field == owner.to_string())
                        }
                        on_input={on_type}
                    />
                }
                if levels.len() > 1 {
                    <Chips
                        label={t!(lang, "Only these levels")}
                        chips={
                            levels
                                .iter()
                                .map(|level| Chip::new(t!(lang, "Level {level}", level), side.levels.contains(level)))
                                .collect::<Vec<_>>()
                        }
                        on_toggle={picking(send, levels.iter().map(toggled))}
                        disabled={is_locked || env.is_locked(&FlatKey::Levels(owner))}
                    />
                }
                { for others.iter().map(clear) }
            </>
        }
    });
    html! {
        <section class={classes!("card", "fighter", "stack", side_class(role))} aria-label={heading}>
            <h2 class="role">{ heading }</h2>
            <div class="fields halves">
                <Select
                    id={format!("{owner}-kind")}
                    label={t!(lang, "Who")}
                    {choices}
                    {current}
                    {on_pick}
                    disabled={is_locked}
                />
                { of_list }
            </div>
            if side.list.is_none() { <StatForm {sheet} send={to_single} /> }
        </section>
    }
}
