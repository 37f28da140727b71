//! Plays an attack without showing its odds, for a board that hides its plans.

use super::advice::rolled;
use super::context::{use_answer, use_game_context};
use crate::env::sending_some;
use skirmish_session::{AttackId, Command, OutcomesOf};
use skirmish_text::t;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub attack: AttackId,
    pub on_change: Callback<Command>,
}

#[component]
pub fn RolledAttack(&Props { attack, ref on_change }: &Props) -> Html {
    let (lang, answer) = (use_game_context().lang, use_answer(Some(OutcomesOf { attack, advances_to: None })));
    let (outcomes, AttackId { from, via, target, weapon }) = (answer.current().cloned().unwrap_or_default(), attack);
    let disabled = outcomes.is_empty();
    let onclick = sending_some(on_change, move |_: MouseEvent| {
        Some(Command::Attack { from, via, target, weapon, outcome: rolled(&outcomes)?.ends })
    });
    html! {
        <div class="stack">
            <button type="button" class="primary" {disabled} {onclick}>{ t!(lang, "Attack and roll the dice") }</button>
            <p class="error" role="alert">{ answer.error.as_ref().map(|why| why.words(lang)) }</p>
        </div>
    }
}
