use super::table::use_table;
use crate::env::sending;
use crate::format::chance;
use crate::icons::Picture;
use skirmish_session::{AttackId, Blow, Choice};
use std::rc::Rc;
use yew::prelude::*;

const SHOWN_AT_FIRST: usize = 4;

fn blows(side: Blow) -> String {
    format!("{}×{} at {}%", side.damage, side.strikes, side.to_hit)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub choices: Rc<Vec<Choice>>,
    /// Whether they are those on one enemy, and not those by one of ours.
    pub is_of_target: bool,
    pub chosen: Option<AttackId>,
    pub on_choose: Callback<AttackId>,
}

/// Every attacker, hex and weapon, the best first.
#[component]
pub fn AttackList(&Props { ref choices, is_of_target, chosen, ref on_choose }: &Props) -> Html {
    let (table, is_whole) = (use_table(), use_state_eq(|| false));
    let is_chosen = |choice: &Choice| chosen.is_some_and(|attack| choice.has(attack));
    let row = |choice: &Choice| {
        let ([own, theirs], &(via, _)) = (choice.sides, choice.vias.first()?);
        let weapon = table.position.at(choice.from)?.weapons.get(own.weapon?)?;
        let name = if is_of_target {
            table.name_at(choice.from).to_owned()
        } else {
            format!("On {}", table.name_at(choice.target))
        };
        let reply = if theirs.weapon.is_some() { blows(theirs) } else { "no reply".to_owned() };
        let hexes: Vec<String> = choice.vias.iter().map(|(hex, _)| hex.to_string()).collect();
        let figure = |side: Blow| {
            side.dies.map_or_else(|| "?".to_owned(), chance) + if choice.notes.is_empty() { "" } else { "*" }
        };
        Some(html! {
            <li class={is_chosen(choice).then_some("in-use")}>
                <button type="button" class="weapon" aria-pressed={is_chosen(choice).to_string()} onclick={sending(on_choose, choice.by(via))}>
                    { Picture::weapon(&weapon.name, &weapon.damage_type).html() }
                    <span class="what">
                        <b><bdi>{ name }</bdi></b>{ " " }{ &weapon.name }{ " " }<span class="from">{ format!("from {}", hexes.join(" or ")) }</span>
                        <small>{ format!("{} against {reply}", blows(own)) }</small>
                    </span>
                    <span class="odds"><span>{ "kills " }<b>{ figure(theirs) }</b></span><span>{ "dies " }<b>{ figure(own) }</b></span></span>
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
            if total > SHOWN_AT_FIRST {
                <button type="button" class="link" onclick={move |_| is_whole.set(!was_whole)}>
                    { if was_whole { "Show only the best".to_owned() } else { format!("Show all {total} attacks") } }
                </button>
            }
        </div>
    }
}
