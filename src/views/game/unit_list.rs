use super::art::sprite;
use super::context::use_game_context;
use super::threats::Threats;
use crate::components::controls::{Pager, use_pages};
use crate::env::sending;
use skirmish_notation::state::Part;
use skirmish_session::{Hex, Token};
use skirmish_text::{Word, t};
use yew::prelude::*;

const ROWS_PER_PAGE: u64 = 40;

#[derive(PartialEq, Properties)]
struct GroupProps {
    heading: &'static str,
    /// What its figure means.
    meaning: &'static str,
    tokens: Vec<Token>,
    threats: Threats,
    on_pick: Callback<Hex>,
}

#[component]
fn Group(GroupProps { heading, meaning, tokens, threats, on_pick }: &GroupProps) -> Html {
    let (context, pages) = (use_game_context(), use_pages(tokens.len(), tokens.len() as u64, ROWS_PER_PAGE));
    let lang = context.lang;
    let mut tokens: Vec<&Token> = tokens.iter().collect();
    // The rows are sorted once the searches have ended, and not while they would jump about under the pointer.
    let (is_pointed_at, is_sorted) = (use_state_eq(|| false), use_mut_ref(|| false));
    is_sorted.replace_with(|was_sorted| threats.is_done && (*was_sorted || !*is_pointed_at));
    let point = |is_within| {
        let tell = is_pointed_at.setter();
        move |_: PointerEvent| tell.set(is_within)
    };
    if *is_sorted.borrow() {
        tokens.sort_by(|one, other| threats.compare(one, other));
    }
    let has_figures = tokens.iter().any(|token| threats.at(token.hex).is_some_and(|badge| badge.is_shown()));
    let row = |token: &&Token| {
        let place = t!(lang, "{hp} of {max} HP · at {hex}", hp = token.hp[0], max = token.hp[1], hex = token.hex);
        html! {
            <li>
                <button type="button" class="unit-option" onclick={sending(on_pick, token.hex)}>
                    { sprite(token, false, &context) }
                    <span class="what">
                        <b><bdi>{ context.name_of(token) }</bdi></b>
                        { " " }
                        <small>
                            { place }
                            if context.is_spent(token) && context.is_our_turn() { { " · " }{ t!(lang, "has acted") } }
                            if context.is_vital(token) { { " · " }{ t!(lang, "must survive") } }
                            if context.can_advance_by_a_kill(token) { { " · " }{ t!(lang, "a kill can advance it") } }
                            for state in &token.states { { " · " }{ lang.text(state) } }
                        </small>
                    </span>
                    if let Some(badge) = threats.at(token.hex).filter(|badge| badge.is_shown()) {
                        <span class="figure">
                            <span class="sr">{ format!(" {meaning} ") }</span>
                            { badge.text(lang) }
                            { badge.has_notes.then_some("*") }
                        </span>
                    }
                </button>
            </li>
        }
    };
    html! {
        if !tokens.is_empty() {
            <div role="group" aria-label={*heading}>
                <div class="row spread">
                    <h3 class="heading">{ *heading }</h3>
                    if has_figures { <span class="note">{ *meaning }</span> }
                </div>
                <ul onpointerenter={point(true)} onpointerleave={point(false)}>
                    { for pages.of(&tokens).iter().map(row) }
                </ul>
                <Pager {pages} noun={t!(lang, "units")} />
            </div>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub threats: Threats,
    pub on_pick: Callback<Hex>,
}

/// The map's units as a list, which picks them as the map does.
#[component]
pub fn UnitList(Props { threats, on_pick }: &Props) -> Html {
    let context = use_game_context();
    let lang = context.lang;
    let group = |heading, meaning, sides: [bool; 2]| {
        let tokens =
            context.position.tokens.iter().filter(|token| [context.is_enemy(token), context.is_ours(token)] == sides);
        html! {
            <Group
                {heading}
                {meaning}
                tokens={tokens.cloned().collect::<Vec<_>>()}
                threats={threats.clone()}
                {on_pick}
            />
        }
    };
    html! {
        <section class="card stack unit-list" data-part={Part::Units.id()} aria-label={t!(lang, "Units")}>
            { group(t!(lang, "Enemies"), t!(lang, "chance to kill it this turn"), [true, false]) }
            { group(t!(lang, "Your units"), t!(lang, "chance to lose it next turn"), [false, true]) }
            { group(t!(lang, "Allies"), "", [false, false]) }
            if !threats.badges.is_empty() {
                <p class="note">
                    { t!(lang, "Unseen enemies and new recruits are not counted.") }
                    if threats.badges.iter().any(|(_, badge)| !badge.is_exact) {
                        { " " }
                        { t!(lang, "A + means that the search stopped early, so the chance may be higher. A ? means \
                            that it stopped before it found any.") }
                    }
                    if threats.badges.iter().any(|(_, badge)| badge.has_notes) {
                        { " " }
                        { t!(lang, "A * means that something is not modelled: pick the unit to see what.") }
                    }
                </p>
            }
        </section>
    }
}
