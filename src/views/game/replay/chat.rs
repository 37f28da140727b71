//! What the players have said so far.

use super::players::dot;
use crate::views::game::context::use_game_context;
use skirmish_session::{ChatLine, Scene};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
}

#[component]
pub fn Chat(Props { scene }: &Props) -> Html {
    let context = use_game_context();
    let lang = context.lang;
    let line = |ChatLine { turn, speaker, side, text }: &ChatLine| {
        html! {
            <li>
                <small class="muted">{ t!(lang, "Turn {turn}", turn) }</small>
                { " " }
                { side.map(|side| dot(side, &context)) }
                <b><bdi>{ speaker }</bdi></b>
                { " " }
                <bdi>{ text }</bdi>
            </li>
        }
    };
    html! {
        <section class="card stack chat" aria-label={t!(lang, "Chat")}>
            <h3 class="heading">{ t!(lang, "Chat") }</h3>
            <div class="lines" tabindex="0" role="log" aria-live="off" aria-label={t!(lang, "Chat")}>
                <ol>{ for scene.chat.iter().map(line) }</ol>
            </div>
        </section>
    }
}
