//! A unit's HP outcomes. The bars sit in a real table, so a screen reader gets the same figures.

use super::{Plot, PlotChart, Series, Shape, bar};
use crate::components::controls::{Figures, Pager, Table, use_pages};
use crate::components::icons::Picture;
use crate::env::{sending, use_env};
use skirmish_combat::Fate;
use skirmish_notation::state::Part;
use skirmish_text::{Locale, t};
use yew::prelude::*;

crate::loading::chunks::component!(pub Columns = PlotChart, in plots);

/// More outcomes than this are drawn as columns, with their table one click away.
const MOST_ROWS: usize = 20;
const ROWS_PER_PAGE: u64 = 50;

struct Outcome {
    hp: u32,
    chance: f64,
    at_least: f64,
    pinned: Option<f64>,
}

/// Highest first. Death is always among them, as is every outcome of the pinned fate.
fn outcomes(fate: &Fate, pinned: Option<&Fate>) -> Vec<Outcome> {
    let (mut own, mut other) = (&fate.hp[..], pinned.map_or(&[][..], |pinned| &pinned.hp));
    let (mut outcomes, mut sum) = (Vec::new(), 0.0);
    loop {
        let hp = own.last().into_iter().chain(other.last()).map(|&(hp, _)| hp).max().unwrap_or(0);
        let take = |list: &mut &[(u32, f64)]| {
            list.last().filter(|last| last.0 == hp).and_then(|_| list.split_off_last()).map_or(0.0, |last| last.1)
        };
        let (chance, pinned_chance) = (take(&mut own), take(&mut other));
        sum += chance;
        let at_least = if own.is_empty() { 1.0 } else { f64::min(sum, 1.0 - f64::EPSILON) };
        outcomes.push(Outcome { hp, chance, at_least, pinned: pinned.map(|_| pinned_chance) });
        if hp == 0 {
            return outcomes;
        }
    }
}

/// The chances beside the HP, each with its name.
pub fn extras(fate: &Fate, lang: Locale) -> [(&'static str, f64); 5] {
    [
        (t!(lang, "Unscathed"), fate.unscathed),
        (t!(lang, "Advances"), fate.advances),
        (t!(lang, "Poisoned"), fate.poisoned),
        (t!(lang, "Slowed"), fate.slowed),
        (t!(lang, "Petrified"), fate.petrified),
    ]
}

fn columns(name: &str, outcomes: &[Outcome], marked: Option<u32>, lang: Locale) -> Plot {
    let series = |name: &str, shape, class, pick: &dyn Fn(&Outcome) -> Option<f64>| {
        let points =
            outcomes.iter().filter_map(|one| Some((one.hp.into(), 100.0 * pick(one).filter(|&odds| odds > 0.0)?)));
        Series { name: name.to_owned(), shape, class, points: points.collect() }
    };
    let mut series = vec![
        series(t!(lang, "Survives"), Shape::Columns, "", &|one| (one.hp > 0).then_some(one.chance)),
        series(t!(lang, "Dies"), Shape::Columns, "death", &|one| (one.hp == 0).then_some(one.chance)),
        series(t!(lang, "Pinned"), Shape::Dots, "pinned", &|one| one.pinned),
    ];
    series.retain(|one| !one.points.is_empty());
    let marker = marked.map(|hp| (hp.into(), t!(lang, "rolled")));
    Plot {
        title: t!(lang, "Final HP of {name}", name),
        x_title: t!(lang, "Final HP").to_owned(),
        is_percentage: true,
        series,
        marker,
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
    pub fate: Fate,
    #[prop_or_default]
    pub pinned: Option<Fate>,
    /// The HP that the logged fight ends with.
    #[prop_or_default]
    pub rolled: Option<u32>,
    #[prop_or_default]
    pub chosen: Option<u32>,
    /// Makes each bar a button, which sends its HP.
    #[prop_or_default]
    pub on_choose: Option<Callback<u32>>,
    #[prop_or(true)]
    pub has_figures: bool,
}

#[component]
pub fn HpChart(Props { name, fate, pinned, rolled, chosen, on_choose, has_figures }: &Props) -> Html {
    let (env, is_listed, outcomes) = (use_env(), use_state(|| false), outcomes(fate, pinned.as_ref()));
    let lang = env.lang;
    let pages = use_pages(outcomes.len(), outcomes.len() as u64, ROWS_PER_PAGE);
    if !env.shows(Part::Chart) {
        return Html::default();
    }
    let is_dense = outcomes.len() > MOST_ROWS;
    let listed = if !is_dense || *is_listed { pages.of(&outcomes) } else { &outcomes[outcomes.len() - 1..] };
    let cells = |class: &'static str, own: f64, pinned: Option<f64>, at_least: Option<f64>| {
        html! {
            <>
                <td class="bars">{ bar(&[(class, 0.0, own), ("pinned", 0.0, pinned.unwrap_or(0.0))]) }</td>
                <td class="figure">{ lang.chance(own) }</td>
                if let Some(pinned) = pinned { <td class="muted">{ lang.chance(pinned) }</td> }
                <td class="at-least">{ at_least.map(|sum| lang.chance(sum)) }</td>
            </>
        }
    };
    let outcome_row = |one: &Outcome| {
        let (is_death, is_chosen, is_rolled) = (one.hp == 0, *chosen == Some(one.hp), *rolled == Some(one.hp));
        let label = if is_death {
            html! { <>{ Picture::of("sign", "death").html() }{ t!(lang, "Dies") }</> }
        } else {
            t!(lang, "{hp} HP", hp = one.hp).into()
        };
        let onclick = on_choose.as_ref().filter(|_| one.chance > 0.0).map(|on_choose| sending(on_choose, one.hp));
        let class = classes!(
            is_death.then_some("death"),
            is_chosen.then_some("chosen"),
            is_rolled.then_some("rolled"),
            onclick.as_ref().map(|_| "choosable")
        );
        html! {
            <tr {class} title={is_rolled.then_some(t!(lang, "The rolled fight ends here"))} onclick={onclick.clone()}>
                <th scope="row" data-mark={is_rolled.then(|| t!(lang, "rolled"))}>
                    if onclick.is_some() {
                        <button type="button" aria-pressed={is_chosen.to_string()}>{ label }</button>
                    } else {
                        { label }
                    }
                </th>
                { cells(if is_death { "death" } else { "side" }, one.chance, one.pinned, (!is_death).then_some(one.at_least)) }
            </tr>
        }
    };
    let extra_row = |(index, (label, own)): (usize, (&'static str, f64))| {
        // The classes are the English names.
        let class = extras(fate, Locale::ENGLISH)[index].0;
        let other = pinned.as_ref().map(|pinned| extras(pinned, lang)[index].1);
        (index == 0 || own > 0.0 || other.is_some_and(|other| other > 0.0)).then(|| {
            html! {
                <tr class={(index == 0).then_some("first-extra")}>
                    <th scope="row">{ label }</th>
                    { cells(class, own, other, None) }
                </tr>
            }
        })
    };
    let head = html! {
        <>
            <th>{ t!(lang, "Ends at") }</th>
            <th class="tip">
                if on_choose.is_some() {
                    <span>{ t!(lang, "Pick an ending") }</span>
                } else {
                    <span class="sr">{ t!(lang, "Bar") }</span>
                }
            </th>
            <th>{ t!(lang, "Chance") }</th>
            if pinned.is_some() { <th>{ t!(lang, "Pinned") }</th> }
            <th class="at-least">{ t!(lang, "At least") }</th>
        </>
    };
    let figures = vec![
        (t!(lang, "Dies"), lang.chance(fate.dies)),
        (t!(lang, "Mean HP"), lang.number(fate.mean_hp)),
        (t!(lang, "Unscathed"), lang.chance(fate.unscathed)),
    ];
    let (unfolded, toggle) = (*is_listed, is_listed.setter());
    html! {
        <div class="hp-chart">
            if *has_figures { <Figures {figures} /> }
            if is_dense { <Columns plot={columns(name, &outcomes, *rolled, lang)} /> }
            <Table class="hp" caption={t!(lang, "Final HP of {name}", name)} {head}>
                { for listed.iter().map(outcome_row) }
                { for extras(fate, lang).into_iter().enumerate().filter_map(extra_row) }
            </Table>
            if is_dense {
                if unfolded { <Pager {pages} noun={t!(lang, "outcomes")} /> }
                <button type="button" class="link" onclick={move |_| toggle.set(!unfolded)}>
                    { if unfolded { t!(lang, "Hide the list").to_owned() } else { t!(lang, "List all {n} outcome" | "List all {n} outcomes", n = fate.hp.len()) } }
                </button>
            }
        </div>
    }
}
