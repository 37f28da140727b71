//! Who would advance from a kill, and the types that a unit can advance to, side by side.

use super::art::sprite;
use super::card::weapon_words;
use super::context::{GameContext, use_answer, use_game_context};
use super::naming::{joined, unit_name};
use crate::components::controls::{Phrase, Table, phrase, unfold_button};
use crate::env::{sending, use_env};
use crate::words::names::{special_or_ability_name, worded};
use skirmish_combat::rules::Id;
use skirmish_notation::state::Part;
use skirmish_session::{AdvancementsOf, Choice, Command, Hex, Token};
use skirmish_text::{Named, t};
use yew::prelude::*;

/// Names the units that can attack a target, and would advance by killing it.
pub fn who_advances(target: &Token, choices: &[Choice], context: &GameContext) -> Option<Phrase> {
    let can_attack = |own: &Token| choices.iter().any(|choice| (choice.from, choice.target) == (own.hex, target.hex));
    let units = context.position.tokens.iter().filter(|own| own.advances_by_killing(target) && can_attack(own));
    let names = joined(units.map(|own| unit_name(own.hex, context)).collect(), context.lang)?;
    Some(phrase!(context.lang, "Would advance by this kill: {names}.", names))
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub hex: Hex,
    pub on_change: Callback<Command>,
}

#[component]
fn SideBySide(&Props { hex, ref on_change }: &Props) -> Html {
    let (env, context, answer) = (use_env(), use_game_context(), use_answer(Some(AdvancementsOf(hex))));
    let lang = env.lang;
    let Some(advancements) = answer.current() else {
        return html! { <p class="error">{ answer.error.as_ref().map(|why| why.words(lang)) }</p> };
    };
    let options = &advancements.options;
    let head = html! {
        <>
            <td />
            for (kind, token) in options {
                <th scope="col">
                    { sprite(token, false, &context) }
                    <b>{ context.kind_of(token) }</b>
                    if options.len() > 1 && env.shows(Part::Plan) && advancements.best.as_ref() == Some(kind) {
                        <small>{ t!(lang, "Plans choose this") }</small>
                    }
                </th>
            }
        </>
    };
    let row = |label: &str, cell: &dyn Fn(&(Id, Token)) -> Html| {
        html! {
            <tr>
                <th scope="row">{ label.to_owned() }</th>
                for option in options { <td>{ cell(option) }</td> }
            </tr>
        }
    };
    let weapons = |(_, token): &(Id, Token)| {
        html! { for weapon in &token.weapons { <p>{ weapon_words(weapon, &env) }</p> } }
    };
    let abilities = |(_, token): &(Id, Token)| {
        lang.list(token.abilities.iter().map(|name| special_or_ability_name(name, &env.rules))).into()
    };
    let choice = |(kind, token): &(Id, Token)| {
        let is_chosen = advancements.chosen.as_ref() == Some(kind);
        html! {
            <div class="chips">
                <button
                    type="button"
                    aria-label={lang.labelled(&t!(lang, "Choose"), &context.kind_of(token))}
                    aria-pressed={is_chosen.to_string()}
                    onclick={(!is_chosen).then(|| sending(on_change, Command::Advance { hex, kind: kind.clone() }))}
                >
                    { t!(lang, "Choose") }
                </button>
            </div>
        }
    };
    html! {
        <Table class="advancements" caption={t!(lang, "types^Advancements")} {head}>
            { row(t!(lang, "HP"), &|(_, token)| token.hp[1].into()) }
            { row(t!(lang, "Moves"), &|(_, token)| token.moves[1].into()) }
            { row(t!(lang, "Alignment"), &|(_, token)| worded(Named::Alignment, &token.alignment, lang).into()) }
            { row(t!(lang, "Weapons"), &weapons) }
            if options.iter().any(|(_, token)| !token.abilities.is_empty()) {
                { row(t!(lang, "Abilities"), &abilities) }
            }
            if options.len() > 1 { { row(t!(lang, "In this line"), &choice) } }
        </Table>
    }
}

/// The advancements of the unit on a hex, folded away until they are asked for.
#[component]
pub fn Advancements(props: &Props) -> Html {
    let (lang, is_unfolded) = (use_env().lang, use_state_eq(|| false));
    html! {
        <div class="stack">
            { unfold_button(t!(lang, "types^Advancements"), &is_unfolded) }
            if *is_unfolded { <SideBySide ..props.clone() /> }
        </div>
    }
}
