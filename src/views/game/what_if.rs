//! Changes that no move makes: another HP, one unit more, one fewer.

use super::colors::side_color;
use super::context::{GameContext, use_answer, use_game_context};
use crate::components::controls::{Choice, Select, TextField};
use crate::components::sprite::{Sprite, UnitArt};
use crate::env::{sending, use_lang};
use skirmish_notation::state::Part;
use skirmish_session::{Command, Hex, Recruit, Recruits, Token};
use skirmish_text::{self as text, Locale, Named, Word, fold, t};
use yew::prelude::*;

const MOST_MATCHES: usize = 6;

#[derive(PartialEq, Properties)]
pub struct EditProps {
    pub token: Token,
    pub on_change: Callback<Command>,
}

/// The HP is set on Enter or by its button, so that each keystroke is not a step of the line.
#[component]
pub fn EditUnit(EditProps { token, on_change }: &EditProps) -> Html {
    let lang = use_lang();
    let (&Token { hex, hp: [hp, max_hp], .. }, draft) = (token, use_state_eq(|| None::<(Hex, i32, String)>));
    let typed = draft
        .as_ref()
        .filter(|(of, was, _)| (*of, *was) == (hex, hp))
        .map_or_else(|| hp.to_string(), |(.., typed)| typed.clone());
    let read = text::whole(text::trim(&typed), 1..=i64::from(max_hp.max(hp).max(1)));
    let fault =
        read.clone().err().map(|error| crate::components::controls::Fault { error: error.at("hp"), retype: None });
    let (change, done) = (on_change.clone(), draft.setter());
    let set = read.ok().filter(|&new| new != i64::from(hp)).map(|new| {
        Callback::from(move |()| {
            done.set(None);
            change.emit(Command::SetHp { hex, hp: new as i32 });
        })
    });
    let on_enter = set
        .clone()
        .map(|set| crate::env::sending_some(&set, |event: KeyboardEvent| (event.key() == "Enter").then_some(())));
    html! {
        <div class="row what-if" data-part={Part::WhatIf.id()} role="group" aria-label={t!(lang, "What if")}>
            <div onkeydown={on_enter}>
                <TextField
                    id="what-if-hp"
                    label={t!(lang, "What if its HP were")}
                    value={typed}
                    {fault}
                    on_input={move |typed| draft.set(Some((hex, hp, typed)))}
                />
            </div>
            <button type="button" class="small" disabled={set.is_none()} onclick={set.map(|set| sending(&set, ()))}>
                { t!(lang, "Set HP") }
            </button>
            <button type="button" class="small" onclick={sending(on_change, Command::Remove { hex })}>
                { t!(lang, "Remove unit") }
            </button>
        </div>
    }
}

/// The few types whose names best fit what is typed.
pub fn matching_types<'a>(all: &'a [Recruit], typed: &str, lang: Locale) -> Vec<&'a Recruit> {
    let (folded, names) = (fold(typed), |own: &Recruit| [lang.name(Named::Unit, &own.name), &own.name].map(fold));
    let fits = |own: &&Recruit| !folded.is_empty() && names(own).iter().any(|name| name.contains(&folded));
    let mut found: Vec<&Recruit> = all.iter().filter(fits).collect();
    found.sort_by_key(|own| {
        (!names(own).contains(&folded), !names(own).iter().any(|name| name.starts_with(&folded)), own.level.max(1))
    });
    found.truncate(MOST_MATCHES);
    found
}

pub fn art_of_type(Recruit { id, race, .. }: &Recruit, context: &GameContext) -> UnitArt {
    let source = context.overview.campaign.clone();
    UnitArt { source, ids: vec![id[..].into()], race: race[..].into(), ..UnitArt::default() }
}

#[derive(PartialEq, Properties)]
pub struct AddProps {
    pub hex: Hex,
    pub on_change: Callback<Command>,
}

#[component]
pub fn AddUnit(&AddProps { hex, ref on_change }: &AddProps) -> Html {
    let (context, query, chosen) = (use_game_context(), use_state_eq(String::new), use_state_eq(|| None::<usize>));
    let lang = context.lang;
    let (recruits, sides, folded) =
        (use_answer((!query.is_empty()).then_some(Recruits)), &context.overview.sides, fold(&query));
    let current =
        chosen.filter(|&index| index < sides.len()).or(sides.iter().position(|side| side.is_enemy)).unwrap_or(0);
    let found = matching_types(recruits.last.as_deref().map_or(&[], |all| all), &query, lang);
    let add = |recruit: &Recruit| Command::Add { hex, side: current + 1, kind: recruit.id.clone() };
    let color = side_color(context.color(current + 1), current + 1).name;
    let first = found.first().map(|own| add(own));
    let on_enter = crate::env::sending_some(on_change, move |event: KeyboardEvent| {
        first.clone().filter(|_| event.key() == "Enter")
    });
    let (typing, choosing) = (query.setter(), chosen.setter());
    html! {
        <div class="stack" data-part={Part::WhatIf.id()} role="group" aria-label={t!(lang, "Add a unit")}>
            <div class="pair">
                <div onkeydown={on_enter}>
                    <TextField
                        id="add-unit"
                        label={t!(lang, "What if a unit stood here?")}
                        placeholder={t!(lang, "Type its name")}
                        value={(*query).clone()}
                        on_input={move |typed| typing.set(typed)}
                    />
                </div>
                <Select
                    id="add-side"
                    label={t!(lang, "side^For")}
                    choices={(1..=sides.len())
                        .map(|side| Choice::new(side.to_string(), context.side_name(side)))
                        .collect::<Vec<_>>()}
                    {current}
                    on_pick={move |index| choosing.set(Some(index))}
                />
            </div>
            <div class="chips">
                for recruit in &found {
                    <button type="button" onclick={sending(on_change, add(recruit))}>
                        <Sprite unit={art_of_type(recruit, &context)} {color} />
                        { lang.name(Named::Unit, &recruit.name) }
                    </button>
                }
                if found.is_empty() && !folded.is_empty() && recruits.is_current {
                    <p class="note">{ t!(lang, "No unit of this game has such a name.") }</p>
                }
            </div>
        </div>
    }
}
