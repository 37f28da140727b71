use super::art::weapon_icon;
use super::context::{use_answer, use_game_context};
use crate::components::fighter::{blows_told, odds_told};
use crate::env::{sending, use_env};
use skirmish_notation::state::Part;
use skirmish_session::{AttackId, AttackSummary, AttacksOf, Choice, Hex, Reply};
use skirmish_text::{Locale, Named, t};
use std::rc::Rc;
use yew::prelude::*;

const SHOWN_AT_FIRST: usize = 4;

/// The attacker's blows, and those of the reply.
pub fn exchange([own, theirs]: [AttackSummary; 2], lang: Locale) -> String {
    let blows = |side: AttackSummary| blows_told([side.damage, side.strikes, side.to_hit], lang);
    match theirs.weapon {
        Some(_) => t!(lang, "{one} against {other}", one = blows(own), other = blows(theirs)),
        None => lang.list([&blows(own)[..], t!(lang, "no reply")]),
    }
}

/// The attacks by the unit on a hex, or against it. Where plans are hidden, their order does not tell the best.
#[hook]
pub fn use_choices(hex: Option<Hex>) -> Option<Reply<Rc<Vec<Choice>>>> {
    let (is_ranked, answer) = (use_env().shows(Part::Plan), use_answer(hex.map(AttacksOf)));
    let mut choices = answer.current().cloned();
    if let Some(all) = choices.as_mut().filter(|_| !is_ranked) {
        let key = |own: &Choice| (own.from, own.target, own.sides[0].weapon, own.vias.first().map(|&(via, _)| via));
        Rc::make_mut(all).sort_by_key(key);
    }
    choices.map(Ok).or(answer.error.map(Err))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub choices: Rc<Vec<Choice>>,
    /// Whether these are the attacks on one unit. Otherwise they are the attacks by one unit.
    pub is_of_target: bool,
    pub chosen: Option<AttackId>,
    pub on_choose: Callback<AttackId>,
}

/// Every attacker, hex and weapon, the best first.
#[component]
pub fn AttackList(&Props { ref choices, is_of_target, chosen, ref on_choose }: &Props) -> Html {
    let (context, is_whole) = (use_game_context(), use_state_eq(|| false));
    let (lang, has_odds) = (context.lang, use_env().shows(Part::Plan));
    let is_chosen = |choice: &Choice| chosen.is_some_and(|attack| choice.has(attack));
    let row = |choice: &Choice| {
        let ([own, theirs], &(via, _)) = (choice.sides, choice.vias.first()?);
        let attacker = context.position.at(choice.from)?;
        let weapon = attacker.weapons.get(own.weapon?)?;
        let name = if is_of_target {
            context.name_at(choice.from).to_owned()
        } else {
            t!(lang, "target^On {name}", name = context.name_at(choice.target))
        };
        let hexes = lang.any_of(choice.vias.iter().map(|(hex, _)| hex));
        let figure = |side: AttackSummary| {
            side.dies.map_or_else(|| "?".to_owned(), |odds| lang.chance(odds))
                + if choice.notes.is_empty() { "" } else { "*" }
        };
        Some(html! {
            <li class={is_chosen(choice).then_some("in-use")}>
                <button
                    type="button"
                    class="weapon"
                    aria-pressed={is_chosen(choice).to_string()}
                    onclick={sending(on_choose, choice.by(via))}
                >
                    { weapon_icon(attacker, weapon, &context) }
                    <span class="what">
                        <b><bdi>{ name }</bdi></b>
                        { " " }
                        { lang.name(Named::Weapon, &weapon.name) }
                        { " " }
                        <span class="from">{ t!(lang, "from {hexes}", hexes) }</span>
                        <small>{ exchange(choice.sides, lang) }</small>
                    </span>
                    if has_odds { { odds_told(figure(theirs), figure(own), lang) } }
                </button>
            </li>
        })
    };
    let (was_whole, total) = (*is_whole, choices.len());
    let listed =
        choices.iter().enumerate().filter(|(place, own)| was_whole || *place < SHOWN_AT_FIRST || is_chosen(own));
    html! {
        <div class="stack weapons attack-list">
            <ul>{ for listed.filter_map(|(_, choice)| row(choice)) }</ul>
            if total > SHOWN_AT_FIRST && (has_odds || !was_whole) {
                <button type="button" class="link" onclick={move |_| is_whole.set(!was_whole)}>
                    if was_whole {
                        { t!(lang, "Show only the best") }
                    } else {
                        { t!(lang, "Show all {n} attack" | "Show all {n} attacks", n = total) }
                    }
                </button>
            }
        </div>
    }
}
