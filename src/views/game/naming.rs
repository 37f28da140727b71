//! The names of sides, and of units in sentences, where a click on one picks its unit.

use super::context::GameContext;
use super::play::{Focus, PlayAction};
use crate::components::controls::{Phrase, phrase};
use skirmish_combat::Role;
use skirmish_session::Hex;
use skirmish_text::{Locale, t};
use yew::prelude::*;

/// A side's number, with its name or its player's if that is not empty.
pub fn side_label(name: &str, number: usize, lang: Locale) -> String {
    match name.is_empty() {
        true => t!(lang, "Side {number}", number),
        false => t!(lang, "{name} (side {number})", name, number),
    }
}

/// This text in the colour of the side of the unit on a hex, as a way to that unit.
pub fn leading_to(hex: Hex, text: &str, context: &GameContext) -> Phrase {
    let is_enemy = context.position.at(hex).is_some_and(|token| context.is_enemy(token));
    Phrase::unit(if is_enemy { Role::Defender } else { Role::Attacker }, text, [hex.x, hex.y])
}

pub fn unit_name(hex: Hex, context: &GameContext) -> Phrase {
    leading_to(hex, &context.distinct_name_at(hex), context)
}

/// Lists phrases as "a, b and c". Gives nothing for none.
pub fn joined(mut phrases: Vec<Phrase>, lang: Locale) -> Option<Phrase> {
    let last = phrases.pop()?;
    Some(match phrases.into_iter().reduce(|first, next| phrase!(lang, "list^{first}, {next}", first, next)) {
        Some(first) => phrase!(lang, "list^{first} and {next}", first, next = last),
        None => last,
    })
}

/// Draws a phrase so that a click on a unit's name picks it.
pub fn with_links(phrase: &Phrase, play: &Callback<PlayAction>) -> Html {
    phrase.html_with(&|[x, y], name| {
        let onclick = crate::env::sending(play, PlayAction::Focus(Focus::on(Hex { x, y })));
        html! { <button type="button" role="link" class="unit-link" {onclick}>{ name }</button> }
    })
}
