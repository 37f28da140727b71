//! An era against itself.

use super::rating::{gold, named_unit};
use super::tasks::EraTask;
use crate::components::charts::{Grid, GridCell, HeatMap, shade_legend};
use crate::components::controls::{Outdated, Segmented, Table};
use crate::edits::Sheet;
use crate::env::use_env;
use crate::words::describe::describe;
use crate::words::names::group_name;
use crate::work::use_job;
use skirmish_combat::balance::{Conditions, EraBalance, Pairing, Standing};
use skirmish_combat::rules::Faction;
use skirmish_combat::{FighterSpec, Role};
use skirmish_text::{Locale, t};
use std::rc::Rc;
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
        ..Grid::default()
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub era: Faction,
    /// The unit that is being tuned.
    pub sheet: Rc<Sheet>,
    pub conditions: Conditions,
}

#[component]
pub fn EraView(Props { era, sheet, conditions }: &Props) -> Html {
    let (env, has_best_answers) = (use_env(), use_state_eq(|| false));
    let lang = env.lang;
    let factions = if era.factions.is_empty() { vec![era.clone()] } else { era.factions.clone() };
    let (spec, is_recruited) = (sheet.unit.fresh(), |id: &_| factions.iter().any(|own| own.recruits.contains(id)));
    let recruit = spec.unit.clone().filter(is_recruited);
    let tuned = recruit.clone().is_some_and(|id| spec != FighterSpec::of(id)).then_some(spec);
    let note = match (&recruit, &tuned) {
        (None, _) => Some(t!(lang, "Left out, since it is no recruit of this era: {name}.", name = sheet.name.plain)),
        (_, Some(spec)) => {
            Some(t!(lang, "Counted as you set it: {unit}.", unit = describe(spec, sheet.owner, &env.rules)))
        }
        (_, None) => None,
    };
    let is_sound = recruit.is_none() || sheet.errors.is_empty();
    let status = use_job(Some(EraTask { factions, tuned, conditions: conditions.clone() }), is_sound);
    let is_own = |standing: &Standing| recruit.as_ref() == Some(&standing.unit);
    // The unit on the form gets a row on its own side even where it is not among the extremes.
    let standings = |caption: &'static str, is_above: bool, units: &mut dyn Iterator<Item = &Standing>| {
        let is_listed =
            |&(place, own): &(usize, &Standing)| place < EXTREMES || is_own(own) && (own.value() >= 1.0) == is_above;
        let listed = units.enumerate().filter(is_listed).map(|(_, own)| own);
        let row = |own: &Standing| {
            html! {
                <tr class={is_own(own).then_some("now")}>
                    <th scope="row">{ named_unit(&own.unit, Role::Attacker, &env.rules) }</th>
                    <td>{ own.level }</td>
                    <td>{ own.cost }</td>
                    <td>
                        {
                            own.mean
                                .overall()
                                .worth()
                                .map_or_else(|| t!(lang, "cost^any").to_owned(), |worth| lang.number(worth))
                        }
                    </td>
                    <td class="figure">
                        if own.value().is_finite() {
                            { lang.percent(lang.signed((100.0 * (own.value() - 1.0)).round())) }
                        }
                    </td>
                </tr>
            }
        };
        let head = html! {
            for name in [caption, t!(lang, "Level"), t!(lang, "Cost"), t!(lang, "Worth"), t!(lang, "Gap")] {
                <th>{ name }</th>
            }
        };
        html! { <Table class="builds" {caption} {head}>{ for listed.map(row) }</Table> }
    };
    let (current, choose) = (usize::from(*has_best_answers), has_best_answers.setter());
    html! {
        <Outdated is_current={status.is_current} progress={status.progress} error={status.error.clone()}>
            if let Some(solved) = &status.last {
                if let Some(note) = note { <p class="note">{ note }</p> }
                <Segmented
                    label={t!(lang, "Each enemy recruit meets")}
                    options={vec![t!(lang, "Every recruit").to_owned(), t!(lang, "The best answer").to_owned()]}
                    {current}
                    on_pick={move |index| choose.set(index == 1)}
                />
                <HeatMap
                    grid={grid(&solved.task.factions, &solved.output, *has_best_answers, lang)}
                    class="factions"
                    on_pick={None::<Callback<(usize, usize)>>}
                />
                { shade_legend(t!(lang, "The row loses gold"), t!(lang, "The row gains gold")) }
                <div class="columns-2">
                    { standings(t!(lang, "Above their cost"), true, &mut solved.output.units.iter()) }
                    { standings(t!(lang, "Below their cost"), false, &mut solved.output.units.iter().rev()) }
                </div>
                <p class="note">
                    { t!(lang, "Worth is the cost at which a recruit would trade evenly with the others of its level, \
                        or with all where those are few.") }
                </p>
            }
        </Outdated>
    }
}
