//! Making a change to the board, and taking it back.

use super::play::PlayAction;
use super::table::Table;
use crate::controls::icon_button;
use crate::env::sending;
use crate::icons::Icon;
use skirmish_session::{Change, End, PositionNow};
use std::rc::Rc;
use yew::prelude::*;

pub fn ending(name: &str, end: End) -> String {
    let states = [
        (end.advanced, "advances"),
        (end.slowed, "slowed"),
        (end.poisoned, "poisoned"),
        (end.petrified, "petrified"),
        (end.stunned, "stunned"),
    ];
    let start = if end.hp == 0 { format!("{name} dies") } else { format!("{name} {} HP", end.hp) };
    states.into_iter().filter(|(is_so, _)| *is_so).fold(start, |words, (_, state)| format!("{words}, {state}"))
}

fn tell(change: &Change, before: &Table, after: &Table) -> String {
    match *change {
        Change::Move { from, to } => format!("{} to {to}", before.name_at(from)),
        Change::Attack { from, via, target, outcome, .. } => {
            let (attacker, defender) = (before.name_at(from), before.name_at(target));
            format!("From {via}: {} · {}", ending(attacker, outcome[0]), ending(defender, outcome[1]))
        }
        Change::SetHp { hex, hp } => format!("{} on {hex} has {hp} HP", before.name_at(hex)),
        Change::Add { hex, .. } => format!("{} is added on {hex}", after.name_at(hex)),
        Change::Remove { hex } => format!("{} on {hex} is removed", before.name_at(hex)),
    }
}

/// A change enters the line only once the game has accepted it.
pub fn changing(table: &Table, play: &Callback<PlayAction>) -> Callback<Change> {
    let (table, play) = (table.clone(), play.clone());
    Callback::from(move |change: Change| {
        let (before, play) = (table.clone(), play.clone());
        let line: Rc<[Change]> = before.line.iter().chain([&change]).cloned().collect();
        yew::platform::spawn_local(async move {
            play.emit(before.desk.ask(&PositionNow, &line).await.map_or_else(PlayAction::Refused, |position| {
                let after = Table { line, position: Rc::new(position), ..before.clone() };
                let words = tell(&change, &before, &after);
                PlayAction::Changed(before, after, words)
            }));
        });
    })
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub told: Vec<String>,
    pub now: usize,
    pub play: Callback<PlayAction>,
}

#[component]
pub fn Line(&Props { ref told, now, ref play }: &Props) -> Html {
    let go_to = |point| sending(play, PlayAction::GoTo(point));
    html! {
        if !told.is_empty() {
            <div class="card tried" role="group" aria-label="The line being tried">
                { icon_button(Icon::Undo, "Undo", (now > 0).then(|| go_to(now - 1))) }
                <span class="redo">{ icon_button(Icon::Undo, "Redo", (now < told.len()).then(|| go_to(now + 1))) }</span>
                <div class="steps-taken"><ol class="chips">
                    for (point, words) in ["Start"].into_iter().chain(told.iter().map(String::as_str)).enumerate() {
                        <li><button type="button" aria-pressed={(point == now).to_string()} class={(point > now).then_some("undone")} onclick={go_to(point)}>{ words }</button></li>
                    }
                </ol></div>
            </div>
        }
    }
}
