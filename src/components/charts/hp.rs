//! A unit's HP outcomes as a chart. A table holds the same figures, for screen readers and for long lists.

use super::columns::{Columns, MOST_TAB_STOPS};
use super::{Plot, PlotChart, Series, Shape};
use crate::components::controls::{Pager, Table, use_pages};
use crate::env::{sending, use_env};
use skirmish_combat::Fate;
use skirmish_notation::state::Part;
use skirmish_text::{Locale, Word, t};
use yew::prelude::*;

crate::loading::chunks::component!(pub LatePlot = PlotChart, in plots);

/// More outcomes than this are plotted over an axis, since their columns would be too thin.
const MOST_COLUMNS: usize = 50;
const ROWS_PER_PAGE: u64 = 50;

pub struct Outcome {
    pub hp: u32,
    pub chance: f64,
    at_least: f64,
    /// Its chance in the pinned fight, if there is one.
    pub pinned: Option<f64>,
}

/// How the fights that were played with dice have ended for one side.
#[derive(Clone, PartialEq)]
pub struct Rolled {
    /// The HP that the logged fight ends with, once it has been played.
    pub hp: Option<u32>,
    /// How many fights ended with each HP.
    pub tally: Vec<(u32, u32)>,
}

/// Lists the outcomes from the highest HP down. Death is always among them, as is every outcome of the pinned fight.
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

/// Gives the chances that are not about HP, each with its name.
pub fn extras(fate: &Fate, lang: Locale) -> [(&'static str, f64); 5] {
    [
        (t!(lang, "Unscathed"), fate.unscathed),
        (t!(lang, "Advances"), fate.advances),
        (t!(lang, "Poisoned"), fate.poisoned),
        (t!(lang, "Slowed"), fate.slowed),
        (t!(lang, "Petrified"), fate.petrified),
    ]
}

fn plot(name: &str, outcomes: &[Outcome], rolled: Option<&Rolled>, lang: Locale) -> Plot {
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
    let tally = rolled.map_or(&[][..], |rolled| &rolled.tally);
    let total: f64 = tally.iter().map(|&(_, count)| f64::from(count)).sum();
    let piles = tally.iter().filter(|_| total > 1.0).map(|&(hp, count)| (hp.into(), 100.0 * f64::from(count) / total));
    series.push(Series {
        name: t!(lang, "Rolled").to_owned(),
        shape: Shape::Dots,
        class: "pile",
        points: piles.collect(),
    });
    series.retain(|one| !one.points.is_empty());
    let marker = rolled.and_then(|rolled| rolled.hp).map(|hp| (hp.into(), t!(lang, "rolled")));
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
    #[prop_or_default]
    pub rolled: Option<Rolled>,
    #[prop_or_default]
    pub chosen: Option<u32>,
    /// With this, each column is a button, which sends its HP.
    #[prop_or_default]
    pub on_choose: Option<Callback<u32>>,
    /// Whether a line under the columns gives the mean HP and the other chances.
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
    let is_long = outcomes.len() > MOST_TAB_STOPS;
    let (is_shown, toggle) = (is_long && *is_listed, is_listed.setter());
    let figures = |own: f64, pinned: Option<f64>, at_least: Option<f64>, is_summary: bool| {
        html! {
            <>
                <td class={classes!("figure", (is_summary && *has_figures).then_some("summary"))}>
                    { lang.chance(own) }
                </td>
                if let Some(pinned) = pinned { <td class="muted">{ lang.chance(pinned) }</td> }
                <td class="muted">{ at_least.map(|sum| lang.chance(sum)) }</td>
            </>
        }
    };
    let outcome_row = |one: &Outcome| {
        let is_death = one.hp == 0;
        let label = if is_death { t!(lang, "Dies").to_owned() } else { t!(lang, "{hp} HP", hp = one.hp) };
        let onclick = on_choose.as_ref().filter(|_| is_shown && one.chance > 0.0).map(|send| sending(send, one.hp));
        html! {
            <tr class={classes!(is_death.then_some("death"))}>
                <th scope="row">
                    if onclick.is_some() {
                        <button type="button" aria-pressed={(*chosen == Some(one.hp)).to_string()} {onclick}>
                            { label }
                        </button>
                    } else {
                        { label }
                    }
                </th>
                { figures(one.chance, one.pinned, (!is_death).then_some(one.at_least), is_death) }
            </tr>
        }
    };
    let extra_row = |(index, (label, own)): (usize, (&'static str, f64))| {
        let other = pinned.as_ref().map(|pinned| extras(pinned, lang)[index].1);
        let is_told = index == 0 && !is_shown || own > 0.0 || other.is_some_and(|other| other > 0.0);
        is_told.then(|| html! { <tr><th scope="row">{ label }</th>{ figures(own, other, None, index == 0) }</tr> })
    };
    let head = html! {
        <>
            <th>{ t!(lang, "Ends at") }</th>
            <th>{ t!(lang, "Chance") }</th>
            if pinned.is_some() { <th>{ t!(lang, "Pinned") }</th> }
            <th>{ t!(lang, "At least") }</th>
        </>
    };
    let is_dense = outcomes.len() > MOST_COLUMNS;
    let listed = if is_dense && !is_shown { &outcomes[outcomes.len() - 1..] } else { pages.of(&outcomes) };
    let rows = html! {
        <>
            { for listed.iter().map(outcome_row) }
            <tr>
                <th scope="row">{ t!(lang, "Mean HP") }</th>
                <td class={has_figures.then_some("summary")}>{ lang.number(fate.mean_hp) }</td>
            </tr>
            { for extras(fate, lang).into_iter().enumerate().filter_map(extra_row) }
        </>
    };
    // The column of the HP that it starts with usually tells how often it is unscathed.
    let is_a_column = |odds: f64| fate.hp.last().is_some_and(|&(_, highest)| (highest - odds).abs() < 1e-12);
    let others = extras(fate, lang).into_iter().enumerate();
    let others = others.filter(|&(index, (_, odds))| odds > 0.0 && (index > 0 || !is_a_column(odds)));
    let death = (is_dense && fate.dies > 0.0).then(|| (t!(lang, "Dies"), fate.dies));
    let columns =
        Columns { outcomes: &outcomes, rolled: rolled.as_ref(), chosen: *chosen, on_choose: on_choose.as_ref(), lang };
    let caption = t!(lang, "Final HP of {name}", name);
    html! {
        <div class="hp-chart" data-part={Part::Chart.id()}>
            if is_dense { <LatePlot plot={plot(name, &outcomes, rolled.as_ref(), lang)} /> } else { { columns.html() } }
            <div class="note chart-foot">
                <span class="axis">{ t!(lang, "HP after the fight") }</span>
                if *has_figures { <span>{ t!(lang, "hp^Mean") }{ " " }<b>{ lang.number(fate.mean_hp) }</b></span> }
                for (label, odds) in death.into_iter().chain(others.map(|(_, other)| other)) {
                    <span>{ label }{ " " }<b>{ lang.chance(odds) }</b></span>
                }
                if is_long {
                    <button
                        type="button"
                        class="link"
                        aria-expanded={is_shown.to_string()}
                        onclick={move |_| toggle.set(!is_shown)}
                    >
                        { t!(lang, "List all {n} outcome" | "List all {n} outcomes", n = fate.hp.len()) }
                    </button>
                }
            </div>
            <Table class="hp" {caption} {head} is_visible={is_shown}>{ rows }</Table>
            if is_shown { <Pager {pages} noun={t!(lang, "outcomes")} /> }
        </div>
    }
}
