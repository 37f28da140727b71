use super::table::{use_answer, use_table};
use crate::charts::{Columns, Plot, Series, Shape};
use crate::controls::{Choice, Segmented, Select, Table};
use crate::format::{chance, number, signed};
use skirmish_session::{LuckOf, SideLuck};
use yew::prelude::*;

/// So many have room to be broad, on a phone too.
const FEW_COLUMNS: usize = 24;

fn row(name: String, strikes: u64, hits: u64, expected: f64) -> Html {
    html! {
        <tr>
            <th scope="row"><bdi>{ name }</bdi></th>
            <td>{ number(strikes as f64) }</td>
            <td>{ number(hits as f64) }</td>
            <td>{ number(expected) }</td>
            <td class="figure">{ signed(hits as f64 - expected) }</td>
        </tr>
    }
}

fn head(first: &'static str) -> Html {
    html! { for name in [first, "Strikes", "Hits", "Expected", "Difference"] { <th>{ name }</th> } }
}

fn plot(luck: &SideLuck, name: &str) -> Plot {
    let points = luck.chances.iter().map(|&(hits, chance)| (hits as f64, 100.0 * chance)).collect();
    let class = if luck.chances.len() <= FEW_COLUMNS { "broad" } else { "" };
    Plot {
        title: format!("The chance of each number of hits for {name}"),
        x_title: "Hits".to_owned(),
        y_unit: "%",
        series: vec![Series { name: "Chance of this many hits".to_owned(), shape: Shape::Columns, class, points }],
        marker: Some((luck.hits as f64, "what happened")),
    }
}

#[component]
pub fn Luck() -> Html {
    let (table, is_whole_campaign, chosen) = (use_table(), use_state_eq(|| false), use_state_eq(|| None::<usize>));
    let answer = use_answer(Some(LuckOf { is_whole_campaign: *is_whole_campaign }));
    let sides = answer.current().map(|sides| &sides[..]);
    let detail = |sides: &[SideLuck]| {
        let current = sides.iter().position(|own| own.side == chosen.unwrap_or(table.overview.viewer)).unwrap_or(0);
        let (luck, name) = (sides.get(current)?, table.side_name(sides.get(current)?.side));
        let choices: Vec<_> =
            sides.iter().map(|own| Choice::new(own.side.to_string(), table.side_name(own.side))).collect();
        let (choose, numbers) = (chosen.setter(), sides.iter().map(|own| own.side).collect::<Vec<_>>());
        let [at_most, at_least] = luck.tails.map(chance);
        Some(html! {
            <>
                <Table class="steps totals" caption="Each side's own strikes" head={head("Side")}>
                    { for sides.iter().map(|own| row(table.side_name(own.side), own.strikes, own.hits, own.expected_hits)) }
                </Table>
                <div class="setting"><Select id="luck-side" label="Look closer at" {choices} {current} on_pick={move |index| choose.set(numbers.get(index).copied())} /></div>
                <p>{ format!("Fair dice give {} hits or fewer {at_most} of the time, and that many or more {at_least} of the time.", number(luck.hits as f64)) }</p>
                <div class="columns-2">
                    <Columns plot={plot(luck, &name)} />
                    <Table class="steps totals" caption={format!("{name} by chance to hit")} head={head("To hit")}>
                        { for luck.by_chance.iter().map(|&(percent, [strikes, hits])| row(format!("{percent}%"), strikes, hits, strikes as f64 * f64::from(percent) / 100.0)) }
                    </Table>
                </div>
            </>
        })
    };
    let (current, span) = (usize::from(*is_whole_campaign), is_whole_campaign.setter());
    html! {
        <>
            <Segmented label="Count" options={vec!["This scenario".to_owned(), "Whole campaign".to_owned()]} {current} on_pick={move |index| span.set(index == 1)} />
            if let Some(sides) = sides {
                { detail(sides).unwrap_or_else(|| html! { <p>{ ["This file has no statistics of strikes in this scenario.", "This file has no statistics of strikes."][current] }</p> }) }
            } else {
                <p class="note" role="status">{ answer.error.as_deref().unwrap_or("Counting…") }</p>
            }
        </>
    }
}
