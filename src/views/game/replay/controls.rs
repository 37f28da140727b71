//! The buttons that play and step through a history, and its timeline.

use super::places::{Step, after, place_of, turn_of};
use crate::browser;
use crate::env::{sending, sending_some};
use crate::views::game::context::use_game_context;
use skirmish_session::Timeline;
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub timeline: Rc<Timeline>,
    pub moment: usize,
    pub is_playing: bool,
    pub on_step: Callback<Step>,
    pub on_seek: Callback<usize>,
    /// It starts or pauses the playing.
    pub on_toggle: Callback<()>,
}

fn step_of(event: &KeyboardEvent) -> Option<Step> {
    Some(match (&event.key()[..], event.shift_key()) {
        _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return None,
        ("Home", _) => Step::First,
        ("PageUp", _) | ("ArrowLeft", true) => Step::TurnBack,
        ("ArrowLeft", _) => Step::Back,
        ("PageDown", _) | ("ArrowRight", true) => Step::TurnForward,
        ("ArrowRight", _) => Step::Forward,
        ("End", _) => Step::Last,
        _ => return None,
    })
}

/// A button that cannot act stays enabled, so that it keeps the keyboard's focus.
fn button(
    label: &'static str,
    outline: &'static str,
    class: &'static str,
    is_idle: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! {
        <button
            type="button"
            class={classes!("icon-only", class)}
            aria-label={label}
            title={label}
            aria-disabled={is_idle.then_some("true")}
            {onclick}
        >
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={outline} /></svg>
        </button>
    }
}

#[component]
pub fn Controls(&Props { ref timeline, moment, is_playing, ref on_step, ref on_seek, ref on_toggle }: &Props) -> Html {
    let context = use_game_context();
    let (lang, place, count) = (context.lang, place_of(moment, timeline), timeline.moments.len());
    let stepping = |step, label, outline| {
        button(label, outline, "", after(step, moment, timeline).is_none(), sending(on_step, step))
    };
    let onkeydown = sending_some(on_step, |event: KeyboardEvent| step_of(&event).inspect(|_| event.prevent_default()));
    let on_space =
        sending_some(on_toggle, |event: KeyboardEvent| (event.key() == " ").then(|| event.prevent_default()));
    let dragged = timeline.clone();
    let oninput = sending_some(on_seek, move |event: InputEvent| {
        dragged.moments.get(browser::value_of(&event).parse::<usize>().ok()?).copied()
    });
    let turn = timeline.turns.get(turn_of(moment, timeline));
    let told = turn.map(|own| lang.list([t!(lang, "Turn {turn}", turn = own.turn), context.side_name(own.side)]));
    let (label, outline) = match is_playing {
        true => (t!(lang, "Pause"), "M8 5v14M16 5v14"),
        false => (t!(lang, "replay^Play"), "M8 5l11 7l-11 7z"),
    };
    html! {
        <div class="card transport" role="group" aria-label={t!(lang, "Replay")} {onkeydown}>
            <div class="buttons">
                { stepping(Step::TurnBack, t!(lang, "Previous turn"), "M12 6l-6 6l6 6M19 6l-6 6l6 6") }
                { stepping(Step::Back, t!(lang, "Previous action"), "M15 6l-6 6l6 6") }
                { button(label, outline, "primary", false, sending(on_toggle, ())) }
                { stepping(Step::Forward, t!(lang, "Next action"), "M9 6l6 6l-6 6") }
                { stepping(Step::TurnForward, t!(lang, "Next turn"), "M5 6l6 6l-6 6M12 6l6 6l-6 6") }
            </div>
            <input
                type="range"
                min="0"
                max={count.saturating_sub(1).to_string()}
                value={place.to_string()}
                aria-label={t!(lang, "Timeline")}
                aria-valuetext={told}
                onkeydown={on_space}
                {oninput}
            />
            if let Some((now, last)) = turn.zip(timeline.turns.last()) {
                <span class="note">{ t!(lang, "Turn {turn} of {last}", turn = now.turn, last = last.turn) }</span>
            }
        </div>
    }
}
