//! A table of what each unit did in the game.

use super::asking::use_answer_for;
use super::players::dot;
use crate::components::controls::{Choice, Pager, Select, Table, use_pages};
use crate::env::sending;
use crate::views::game::art::sprite;
use crate::views::game::context::use_game_context;
use skirmish_session::{LivesOf, UnitLife};
use skirmish_text::{Named, mark, t};
use std::cmp::Reverse;
use yew::prelude::*;

const ROWS_PER_PAGE: u64 = 20;

/// The name of an order, and the figure that it sorts by, the highest first.
type Order = (&'static str, fn(&UnitLife) -> u32);

const ORDERS: [Order; 4] = [
    (mark!("Arrival"), |_| 0),
    (mark!("count^Kills"), |life| life.kills),
    (mark!("Damage dealt"), |life| life.dealt),
    (mark!("Damage taken"), |life| life.taken),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub viewer: Option<usize>,
    pub on_seek: Callback<usize>,
}

#[component]
pub fn Lives(&Props { viewer, ref on_seek }: &Props) -> Html {
    let (context, order, answer) = (use_game_context(), use_state_eq(|| 0), use_answer_for(Some(LivesOf), viewer));
    let (lang, mut lives) = (context.lang, Vec::from_iter(answer.current().into_iter().flat_map(|all| all.iter())));
    lives.sort_by_key(|life| Reverse(ORDERS[*order].1(life)));
    let pages = use_pages((viewer, *order), lives.len() as u64, ROWS_PER_PAGE);
    let turn_button = |(turn, moment): (i32, usize)| {
        let label = t!(lang, "Turn {turn}", turn);
        html! { <button type="button" class="link" onclick={sending(on_seek, moment)}>{ label }</button> }
    };
    let row =
        |&UnitLife { ref token, ref first_kind, arrival, death, kills, dealt, taken, advancements }: &UnitLife| {
            let earlier = (*first_kind != token.kind).then(|| format!("{} → ", lang.name(Named::Unit, first_kind)));
            html! {
                <tr>
                    <th scope="row">
                        <span class="whose">
                            { dot(token.side, &context) }
                            { sprite(token, false, &context) }
                            <span>
                                { earlier }
                                { context.kind_of(token) }
                                { " " }
                                <bdi class="muted">{ &token.name }</bdi>
                                <span class="sr">{ " " }{ context.side_name(token.side) }</span>
                            </span>
                        </span>
                    </th>
                    <td>{ turn_button(arrival) }</td>
                    for figure in [kills, dealt, taken, advancements] { <td>{ figure }</td> }
                    <td>{ death.map_or_else(|| "–".into(), turn_button) }</td>
                </tr>
            }
        };
    let names = ORDERS.map(|(name, _)| lang.text(name));
    let columns = [t!(lang, "Unit")].into_iter().chain(names).chain([t!(lang, "Advancements"), t!(lang, "Death")]);
    let (head, set_order) = (html! { for name in columns { <th>{ name }</th> } }, order.setter());
    html! {
        if answer.current().is_some() {
            <div class="setting">
                <Select
                    id="lives-order"
                    label={t!(lang, "Sort by")}
                    choices={Vec::from(names.map(|name| Choice::new(name, name)))}
                    current={*order}
                    on_pick={move |index| set_order.set(index)}
                />
            </div>
            <Table class="steps lives" caption={t!(lang, "Each unit's life")} {head}>
                { for pages.of(&lives).iter().copied().map(row) }
            </Table>
            <Pager {pages} noun={t!(lang, "units")} />
        } else {
            <p class="note" role="status">
                { answer.error.as_ref().map_or_else(|| t!(lang, "Counting…").to_owned(), |why| why.words(lang)) }
            </p>
        }
    }
}
