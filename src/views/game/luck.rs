use super::context::{use_answer, use_game_context};
use crate::components::charts::{LatePlot, Plot, Series, Shape};
use crate::components::controls::{Choice, Segmented, Select, Table};
use skirmish_session::{LuckOf, SideLuck};
use skirmish_text::{Locale, t};
use yew::prelude::*;

/// So many have room to be broad, on a phone too.
const FEW_COLUMNS: usize = 24;

fn row(name: String, strikes: u64, hits: u64, expected: f64, lang: Locale) -> Html {
    html! {
        <tr>
            <th scope="row"><bdi>{ name }</bdi></th>
            <td>{ lang.number(strikes as f64) }</td>
            <td>{ lang.number(hits as f64) }</td>
            <td>{ lang.number(expected) }</td>
            <td class="figure">{ lang.signed(hits as f64 - expected) }</td>
        </tr>
    }
}

fn head(first: &'static str, lang: Locale) -> Html {
    html! {
        for name in [first, t!(lang, "Strikes"), t!(lang, "Hits"), t!(lang, "Expected"), t!(lang, "Difference")] {
            <th>{ name }</th>
        }
    }
}

fn plot(luck: &SideLuck, name: &str, lang: Locale) -> Plot {
    let points = luck.chances.iter().map(|&(hits, chance)| (hits as f64, 100.0 * chance)).collect();
    let class = if luck.chances.len() <= FEW_COLUMNS { "broad" } else { "" };
    Plot {
        title: t!(lang, "The chance of each number of hits for {name}", name),
        x_title: t!(lang, "Hits").to_owned(),
        is_percentage: true,
        series: vec![Series {
            name: t!(lang, "Chance of this many hits").to_owned(),
            shape: Shape::Columns,
            class,
            points,
        }],
        marker: Some((luck.hits as f64, t!(lang, "what happened"))),
    }
}

#[component]
pub fn Luck() -> Html {
    let (context, is_whole_campaign, chosen) =
        (use_game_context(), use_state_eq(|| false), use_state_eq(|| None::<Option<usize>>));
    let lang = context.lang;
    let answer = use_answer(Some(LuckOf { is_whole_campaign: *is_whole_campaign }));
    let sides = answer.current().map(|sides| &sides[..]);
    let name_of =
        |own: &SideLuck| own.side.map_or_else(|| t!(lang, "Against you").to_owned(), |side| context.side_name(side));
    let detail = |sides: &[SideLuck]| {
        let current =
            sides.iter().position(|own| own.side == chosen.unwrap_or(Some(context.overview.viewer))).unwrap_or(0);
        let (luck, name) = (sides.get(current)?, name_of(sides.get(current)?));
        let choices: Vec<_> =
            sides.iter().map(|own| Choice::new(own.side.unwrap_or(0).to_string(), name_of(own))).collect();
        let (choose, numbers) = (chosen.setter(), sides.iter().map(|own| own.side).collect::<Vec<_>>());
        let [at_most, at_least] = luck.tails.map(|odds| lang.chance(odds));
        Some(html! {
            <>
                <Table
                    class="steps totals"
                    caption={t!(lang, "Each side's own strikes")}
                    head={head(t!(lang, "Side"), lang)}
                >
                    { for sides.iter().map(|own| row(name_of(own), own.strikes, own.hits, own.expected_hits, lang)) }
                </Table>
                if sides.iter().any(|own| own.side.is_none()) {
                    <p class="note">
                        { t!(lang, "Fog hides the other sides' fights with each other, so only yours are counted.") }
                    </p>
                }
                <div
                    class="setting"
                >
                    <Select
                        id="luck-side"
                        label={t!(lang, "Look closer at")}
                        {choices}
                        {current}
                        on_pick={move |index| choose.set(numbers.get(index).copied())}
                    />
                </div>
                <p>
                    { t!(lang, "Fair dice give {n} hit or fewer {at_most} of the time, and that many or more \
                        {at_least} of the time."
                        | "Fair dice give {n} hits or fewer {at_most} of the time, and that many or more {at_least} of \
                            the time.", n = luck.hits, at_most, at_least) }
                </p>
                <div class="columns-2">
                    <LatePlot plot={plot(luck, &name, lang)} />
                    <Table
                        class="steps totals"
                        caption={t!(lang, "{name} by chance to hit", name)}
                        head={head(t!(lang, "To hit"), lang)}
                    >
                        { for luck.by_chance.iter().map(|&(percent, [strikes, hits])| {
                            row(lang.percent(percent), strikes, hits, strikes as f64 * f64::from(percent) / 100.0, lang)
                        }) }
                    </Table>
                </div>
            </>
        })
    };
    let is_between_scenarios = context.overview.map.is_none() && !context.overview.is_replay;
    let scenario = if is_between_scenarios { t!(lang, "Previous scenario") } else { t!(lang, "This scenario") };
    let (current, span) = (usize::from(*is_whole_campaign), is_whole_campaign.setter());
    let no_statistics = match *is_whole_campaign {
        true => t!(lang, "This file has no statistics of strikes."),
        false => t!(lang, "This file has no statistics of strikes in this scenario."),
    };
    html! {
        <>
            <Segmented
                label={t!(lang, "Count")}
                options={vec![scenario.to_owned(), t!(lang, "Whole campaign").to_owned()]}
                {current}
                on_pick={move |index| span.set(index == 1)}
            />
            if let Some(sides) = sides {
                { detail(sides).unwrap_or_else(|| html! { <p>{ no_statistics }</p> }) }
            } else {
                <p class="note" role="status">
                    { answer.error.as_ref().map_or_else(|| t!(lang, "Counting…").to_owned(), |why| why.words(lang)) }
                </p>
            }
        </>
    }
}
