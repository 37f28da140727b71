//! The side, the traits and the wounds of the unit that is picked in the editor.

use super::boards::Change;
use super::edits::DiagramAction;
use super::integer_field::{IntegerField, Typed};
use super::tools::edit;
use crate::components::controls::{Chip, Chips, Choice, Select, picking};
use crate::env::sending;
use crate::views::game::art::sprite;
use crate::views::game::context::{GameContext, use_answer, use_game_context};
use crate::words::names::worded;
use skirmish_session::{Command, Edit, MAX_EDITED_SIDES, Token, TraitsOf, UnitSwitch};
use skirmish_text::{Named, t};
use yew::prelude::*;

/// The board's sides in order, and then a new one if there is room for it.
pub fn side_choices(context: &GameContext) -> Vec<Choice> {
    let count = context.overview.sides.len();
    let new = (count < MAX_EDITED_SIDES).then(|| Choice::new("new", t!(context.lang, "A new side")));
    (1..=count).map(|side| Choice::new(side.to_string(), context.side_name(side))).chain(new).collect()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub token: Token,
    /// Whether the game has yet to work out a change.
    pub is_busy: bool,
    pub act: Callback<DiagramAction>,
    pub on_move: Callback<MouseEvent>,
}

/// It holds what is being typed, so it needs a key that changes with the unit.
#[component]
pub fn UnitForm(&Props { ref token, is_busy, ref act, ref on_move }: &Props) -> Html {
    let (context, &Token { hex, hp: [hp, max_hp], .. }) = (use_game_context(), token);
    let (lang, traits, typed) = (context.lang, use_answer(Some(TraitsOf(hex))), use_state_eq(|| Ok(hp)));
    // What was typed stays in the field until the game has taken it.
    let shown = if is_busy || typed.is_err() { (*typed).clone() } else { Ok(hp) };
    let (typing, tell) = (typed.setter(), act.clone());
    use_effect_with((hp, is_busy), move |&(hp, is_busy)| {
        if !is_busy && typed.is_ok() {
            typed.set(Ok(hp));
        }
    });
    let on_hp = move |typed: Typed| {
        typing.set(typed.clone());
        typed.into_iter().for_each(|hp| tell.emit(DiagramAction::Change(Change::Play(Command::SetHp { hex, hp }))));
    };
    let switches = |label: &'static str, all: Vec<(String, UnitSwitch, bool)>| {
        let chips: Vec<_> = all.iter().map(|(name, _, is_on)| Chip::new(name, *is_on)).collect();
        let edits = all.into_iter().map(|(_, switch, is_on)| edit(Edit::Switch { hex, switch, is_on: !is_on }));
        html! { <div hidden={chips.is_empty()}><Chips {label} {chips} on_toggle={picking(act, edits)} /></div> }
    };
    let traits = traits.last.iter().flat_map(|all| all.iter()).map(|own| {
        (worded(Named::Trait, &own.id, lang), UnitSwitch::Trait(own.name.clone()), token.traits.contains(&own.id))
    });
    let is = |state: &str| token.states.iter().any(|own| own == state);
    let states = [
        (t!(lang, "leader"), UnitSwitch::Leader, token.is_leader),
        (t!(lang, "poisoned"), UnitSwitch::Poisoned, is("poisoned")),
        (t!(lang, "slowed"), UnitSwitch::Slowed, is("slowed")),
        (t!(lang, "has used its turn"), UnitSwitch::Spent, !token.can_attack && token.moves[0] == 0),
    ];
    let remove = DiagramAction::Change(Change::Play(Command::Remove { hex }));
    html! {
        <div class="card stack unit-form" role="group" aria-label={t!(lang, "The picked unit")}>
            <h3 class="heading row">
                { sprite(token, false, &context) }
                <bdi>{ t!(lang, "{name} at {hex}", name = context.name_of(token), hex) }</bdi>
            </h3>
            <div class="pair">
                <IntegerField
                    id="unit-hp"
                    label={t!(lang, "HP")}
                    most={max_hp.max(hp)}
                    value={shown}
                    on_change={on_hp}
                />
                <Select
                    id="unit-side"
                    label={t!(lang, "Side")}
                    choices={side_choices(&context)}
                    current={token.side - 1}
                    on_pick={act.reform(move |index: usize| edit(Edit::SetSide { hex, side: index + 1 }))}
                />
            </div>
            { switches(t!(lang, "Traits"), traits.collect()) }
            { switches(t!(lang, "State"), states.map(|(name, switch, is_on)| (name.to_owned(), switch, is_on)).into()) }
            <div class="row">
                <button type="button" class="small" onclick={on_move}>{ t!(lang, "Move unit") }</button>
                <button type="button" class="small" onclick={sending(act, remove)}>{ t!(lang, "Remove unit") }</button>
            </div>
        </div>
    }
}
