//! An era against itself.

use super::EraTask;
use super::rating::{gold, name_of};
use crate::charts::{Grid, GridCell, HeatMap, shade_legend};
use crate::controls::{Outdated, Segmented, Table};
use crate::env::use_env;
use crate::jobs::use_job;
use crate::names::group_name;
use skirmish_combat::balance::{Conditions, EraBalance, Pairing, Standing};
use skirmish_combat::rules::Faction;
use skirmish_text::{Locale, t};
use yew::prelude::*;

const EXTREMES: usize = 8;

fn grid(factions: &[Faction], balance: &EraBalance, has_best_answers: bool, lang: Locale) -> Grid {
    let value = |pairing: &Pairing| if has_best_answers { pairing.gold_with_best_answers } else { pairing.gold };
    let largest = balance.factions.iter().flatten().map(|pairing| value(pairing).abs()).fold(0.01, f64::max);
    let cell = |amount: f64| GridCell {
        text: gold(amount, lang),
        shade: (4.0 * amount / largest).round() as i32,
        ..GridCell::default()
    };
    let names: Vec<String> = factions.iter().map(|faction| group_name(&faction.name, lang).to_owned()).collect();
    Grid {
        title: t!(lang, "The gold that each faction gains in a mean fight with each other").to_owned(),
        corner: t!(lang, "Faction").to_owned(),
        columns: names.clone(),
        rows: names,
        cells: balance.factions.iter().flatten().map(|pairing| cell(value(pairing))).collect(),
        means: [
            balance.factions.iter().map(|row| cell(row.iter().map(value).sum::<f64>() / row.len() as f64)).collect(),
            Vec::new(),
        ],
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub era: Faction,
    pub conditions: Conditions,
}

#[component]
pub fn EraView(Props { era, conditions }: &Props) -> Html {
    let (env, has_best_answers) = (use_env(), use_state_eq(|| false));
    let lang = env.lang;
    let factions = if era.factions.is_empty() { vec![era.clone()] } else { era.factions.clone() };
    let status = use_job(Some(EraTask(factions, conditions.clone())), true);
    let standings = |caption: &'static str, units: &mut dyn Iterator<Item = &Standing>| {
        let row = |own: &Standing| {
            html! {
                <tr>
                    <th scope="row">{ name_of(&own.unit, &env.rules) }</th>
                    <td>{ own.level }</td>
                    <td>{ own.cost }</td>
                    <td>{ own.mean.overall().worth().map_or_else(|| t!(lang, "cost^any").to_owned(), |worth| lang.number(worth)) }</td>
                    <td class="figure">if own.value().is_finite() { { lang.percent(lang.signed((100.0 * (own.value() - 1.0)).round())) } }</td>
                </tr>
            }
        };
        let head = html! { for name in [caption, t!(lang, "Level"), t!(lang, "Cost"), t!(lang, "Worth"), t!(lang, "Gap")] { <th>{ name }</th> } };
        html! { <Table class="builds" {caption} {head}>{ for units.take(EXTREMES).map(row) }</Table> }
    };
    let (current, choose) = (usize::from(*has_best_answers), has_best_answers.setter());
    html! {
        <Outdated is_current={status.is_current} progress={status.progress} error={status.error.clone()}>
            if let Some(solved) = &status.last {
                <Segmented label={t!(lang, "Each enemy recruit meets")} options={vec![t!(lang, "Every recruit").to_owned(), t!(lang, "The best answer").to_owned()]} {current} on_pick={move |index| choose.set(index == 1)} />
                <HeatMap grid={grid(&solved.task.0, &solved.output, *has_best_answers, lang)} class="factions" on_pick={None::<Callback<(usize, usize)>>} />
                { shade_legend(t!(lang, "The row loses gold"), t!(lang, "The row gains gold")) }
                <div class="columns-2">
                    { standings(t!(lang, "Above their cost"), &mut solved.output.units.iter()) }
                    { standings(t!(lang, "Below their cost"), &mut solved.output.units.iter().rev()) }
                </div>
                <p class="note">{ t!(lang, "Worth is the cost at which a recruit would trade evenly with the others of its level, or with all where those are few.") }</p>
            }
        </Outdated>
    }
}
