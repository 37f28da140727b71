//! The players, with their factions, gold, income and villages.

use crate::components::controls::Table;
use crate::views::game::colors::side_color;
use crate::views::game::context::GameContext;
use skirmish_session::{Scene, Standing, Timeline};
use skirmish_text::{Named, t};
use yew::prelude::*;

/// A dot in a side's colour.
pub fn dot(side: usize, context: &GameContext) -> Html {
    let fill = side_color(context.color(side), side).fill;
    html! { <svg class="side-dot" viewBox="0 0 10 10" aria-hidden="true"><circle cx="5" cy="5" r="4" {fill} /></svg> }
}

pub fn players(timeline: &Timeline, scene: &Scene, context: &GameContext) -> Html {
    let lang = context.lang;
    let rows = timeline.players.iter().map(|player| {
        let figures = match scene.standings.get(player.side.wrapping_sub(1)) {
            Some(&Some(Standing { gold, income, villages, .. })) => html! {
                <>
                    <td>{ lang.number(gold.into()) }</td>
                    <td>{ lang.signed(income.into()) }</td>
                    <td>{ villages }</td>
                </>
            },
            _ => html! { <td colspan="3" class="muted">{ t!(lang, "hidden by fog") }</td> },
        };
        let name = if player.name.is_empty() { context.side_name(player.side) } else { player.name.clone() };
        html! {
            <tr aria-current={(player.side == context.position.playing).then_some("true")}>
                <th scope="row">
                    { dot(player.side, context) }
                    <bdi>{ name }</bdi>
                    { " " }
                    <bdi class="muted">{ lang.name(Named::Faction, &player.faction) }</bdi>
                </th>
                { figures }
            </tr>
        }
    });
    let head = html! {
        for name in [t!(lang, "Player"), t!(lang, "Gold"), t!(lang, "Income"), t!(lang, "Villages")] {
            <th>{ name }</th>
        }
    };
    html! { <div class="card players"><Table class="" caption={t!(lang, "Players")} {head}>{ for rows }</Table></div> }
}
