//! Making a change to the board, and putting it into words.

use super::context::GameContext;
use super::play::{Focus, Lines, PlayAction};
use skirmish_session::{Command, End};
use skirmish_text::{Locale, Named, mark, t};
use yew::prelude::*;

/// The ailments that a fight leaves a unit with, and whether it advances.
pub fn states_after(end: End, lang: Locale) -> impl Iterator<Item = &'static str> {
    let states = [
        (end.advanced, mark!("advances")),
        (end.slowed, mark!("slowed")),
        (end.poisoned, mark!("poisoned")),
        (end.petrified, mark!("petrified")),
        (end.stunned, mark!("stunned")),
    ];
    states.into_iter().filter(|(is_so, _)| *is_so).map(move |(_, state)| lang.text(state))
}

pub fn ending(name: &str, end: End, lang: Locale) -> String {
    let start = if end.hp == 0 { t!(lang, "{name} dies", name) } else { t!(lang, "{name} {hp} HP", name, hp = end.hp) };
    lang.list([start].into_iter().chain(states_after(end, lang).map(str::to_owned)))
}

/// Puts into words the change that leads to a point.
pub fn describe(lines: &Lines, point: usize, lang: Locale) -> String {
    let Some(parent) = lines.parent(point) else { return t!(lang, "Start").to_owned() };
    let [before, after] = [parent, point].map(|own| lines[own].context.speaking(lang));
    let name = |hex| before.name_at(hex);
    match *lines.change(point) {
        [Command::Move { from, to }] => t!(lang, "{name} to {hex}", name = name(from), hex = to),
        [.., Command::Attack { from, via, target, outcome, .. }] => {
            let endings =
                format!("{} · {}", ending(name(from), outcome[0], lang), ending(name(target), outcome[1], lang));
            t!(lang, "From {hex}: {endings}", hex = via, endings)
        }
        [Command::Recruit { hex, .. }] => t!(lang, "{name} is recruited on {hex}.", name = after.name_at(hex), hex),
        [Command::Recall { hex, .. }] => t!(lang, "{name} is recalled on {hex}.", name = after.name_at(hex), hex),
        [Command::Advance { hex, ref kind }] => {
            t!(lang, "{name} will advance to {unit}", name = name(hex), unit = lang.name(Named::Unit, kind))
        }
        [Command::EndTurn] => t!(lang, "{side} ends the turn", side = before.side_name(before.position.playing)),
        [Command::SetHp { hex, hp }] => t!(lang, "{name} on {hex} has {hp} HP", name = name(hex), hex, hp),
        [Command::Add { hex, .. }] => t!(lang, "{name} is added on {hex}", name = after.name_at(hex), hex),
        [Command::Remove { hex }] => t!(lang, "{name} on {hex} is removed", name = name(hex), hex),
        ref steps => t!(lang, "{n} step of the plan" | "{n} steps of the plan", n = steps.len()),
    }
}

/// Tries some commands as one change, which joins the line only once the game has accepted all of them. `focus` is
/// what to look at then, in place of what is picked.
pub fn try_change(context: &GameContext, commands: Vec<Command>, focus: Option<Focus>, play: &Callback<PlayAction>) {
    let (before, play) = (context.clone(), play.clone());
    if commands.is_empty() {
        return focus.into_iter().for_each(|focus| play.emit(PlayAction::Focus(focus)));
    }
    yew::platform::spawn_local(async move {
        let answer = before.after(&commands).await;
        play.emit(answer.map_or_else(PlayAction::Refused, |after| PlayAction::Changed(before, after, focus)));
    });
}

/// A callback that tries one command.
pub fn change_callback(context: &GameContext, play: &Callback<PlayAction>) -> Callback<Command> {
    let (context, play) = (context.clone(), play.clone());
    Callback::from(move |command| try_change(&context, vec![command], None, &play))
}
