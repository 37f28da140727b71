//! Making a change to the board, and taking it back.

use super::context::GameContext;
use super::play::PlayAction;
use crate::components::controls::icon_button;
use crate::components::icons::Icon;
use crate::env::{sending, use_lang};
use skirmish_session::{Command, End, PositionNow};
use skirmish_text::{Locale, mark, t};
use std::rc::Rc;
use yew::prelude::*;

pub fn ending(name: &str, end: End, lang: Locale) -> String {
    let states = [
        (end.advanced, mark!("advances")),
        (end.slowed, mark!("slowed")),
        (end.poisoned, mark!("poisoned")),
        (end.petrified, mark!("petrified")),
        (end.stunned, mark!("stunned")),
    ];
    let start = if end.hp == 0 { t!(lang, "{name} dies", name) } else { t!(lang, "{name} {hp} HP", name, hp = end.hp) };
    lang.list(
        [&start[..]].into_iter().chain(states.iter().filter(|(is_so, _)| *is_so).map(|(_, state)| lang.text(state))),
    )
}

/// Puts into words the change that leads from one board to the next.
pub fn describe(before: &GameContext, after: &GameContext) -> Option<String> {
    let (lang, name) = (before.lang, |hex| before.name_at(hex));
    Some(match *after.line.last()? {
        Command::Move { from, to } => t!(lang, "{name} to {hex}", name = name(from), hex = to),
        Command::Attack { from, via, target, outcome, .. } => {
            let endings =
                format!("{} · {}", ending(name(from), outcome[0], lang), ending(name(target), outcome[1], lang));
            t!(lang, "From {hex}: {endings}", hex = via, endings)
        }
        Command::SetHp { hex, hp } => t!(lang, "{name} on {hex} has {hp} HP", name = name(hex), hex, hp),
        Command::Add { hex, .. } => t!(lang, "{name} is added on {hex}", name = after.name_at(hex), hex),
        Command::Remove { hex } => t!(lang, "{name} on {hex} is removed", name = name(hex), hex),
        _ => return None,
    })
}

/// A callback that tries a change. The change joins the line only once the game has accepted it.
pub fn change_callback(context: &GameContext, play: &Callback<PlayAction>) -> Callback<Command> {
    let (context, play) = (context.clone(), play.clone());
    Callback::from(move |change: Command| {
        let (before, play) = (context.clone(), play.clone());
        let line: Rc<[Command]> = before.line.iter().chain([&change]).cloned().collect();
        yew::platform::spawn_local(async move {
            let answer = before.connection.ask(&PositionNow, before.moment, &line).await;
            play.emit(answer.map_or_else(PlayAction::Refused, |position| {
                let after = GameContext { line, position: Rc::new(position), ..before.clone() };
                PlayAction::Changed(before, after)
            }));
        });
    })
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub steps: Vec<String>,
    pub now: usize,
    pub play: Callback<PlayAction>,
}

#[component]
pub fn Line(&Props { ref steps, now, ref play }: &Props) -> Html {
    let lang = use_lang();
    let go_to = |point| sending(play, PlayAction::GoTo(point));
    let points = [t!(lang, "Start")].into_iter().chain(steps.iter().map(String::as_str));
    html! {
        if !steps.is_empty() {
            <div class="card tried" role="group" aria-label={t!(lang, "The line being tried")}>
                { icon_button(Icon::Undo, t!(lang, "Undo"), (now > 0).then(|| go_to(now - 1))) }
                <span class="redo">
                    { icon_button(Icon::Undo, t!(lang, "Redo"), (now < steps.len()).then(|| go_to(now + 1))) }
                </span>
                <div class="steps-taken">
                    <ol class="chips">
                        for (point, words) in points.enumerate() {
                            <li>
                                <button
                                    type="button"
                                    aria-pressed={(point == now).to_string()}
                                    class={(point > now).then_some("undone")}
                                    onclick={go_to(point)}
                                >
                                    { words }
                                </button>
                            </li>
                        }
                    </ol>
                </div>
            </div>
        }
    }
}
