//! A unit's HP outcomes in a fixed height, however many they are.

use super::extras;
use crate::env::use_lang;
use crate::words::format::share;
use skirmish_combat::Fate;
use skirmish_text::t;
use yew::prelude::*;

/// More columns than this leave no room for a figure on each.
const MOST_LABELLED: usize = 7;
const MOST_ON_A_PHONE: usize = 5;
/// Where the columns stand and how high the tallest is, as shares of the chart's height.
const FLOOR: f64 = 0.78;
const TALLEST: f64 = 0.56;
const SHORTEST: f64 = 0.012;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
    pub fate: Fate,
}

#[component]
pub fn HpColumns(Props { name, fate }: &Props) -> Html {
    let lang = use_lang();
    let living: Vec<(u32, f64)> = fate.hp.iter().copied().filter(|&(hp, _)| hp > 0).collect();
    let likeliest = fate.hp.iter().map(|&(_, odds)| odds).fold(0.0, f64::max);
    let is_labelled = living.len() < MOST_LABELLED;
    // Death keeps the room for its figure.
    let first = 1.0 / (living.len() + 1).min(MOST_LABELLED) as f64;
    let step = (1.0 - first) / living.len().max(1) as f64;
    let column = |left: f64, width: f64, (hp, odds): (u32, f64), has_figure: bool, anchor: Option<&'static str>| {
        let height = if odds > 0.0 { (TALLEST * odds / likeliest).max(SHORTEST) } else { 0.0 };
        let (middle, label) = (left + width / 2.0, if hp == 0 { t!(lang, "Dies").to_owned() } else { hp.to_string() });
        let edge = match anchor {
            Some("start") => left,
            Some("end") => left + width,
            _ => middle,
        };
        html! {
            <g class={(hp == 0).then_some("death")}>
                <title>{ lang.labelled(&if hp == 0 { label.clone() } else { t!(lang, "{hp} HP", hp) }, &lang.chance(odds)) }</title>
                <rect x={share(left + 0.1 * width)} y={share(FLOOR - height)} width={share(0.8 * width)} height={share(height)} rx="1.5" />
                if has_figure { <text class="figure" x={share(middle)} y={share(FLOOR - height - 0.05)} text-anchor="middle">{ lang.chance(odds) }</text> }
                if let Some(anchor) = anchor { <text x={share(edge)} y="98%" text-anchor={anchor}>{ label }</text> }
            </g>
        }
    };
    let survivor = |(index, &outcome): (usize, &(u32, f64))| {
        let anchor = match index {
            _ if living.len() < 2 * MOST_LABELLED => Some("middle"),
            0 => Some("start"),
            _ if index + 1 == living.len() => Some("end"),
            _ => (index == living.len() / 2).then_some("middle"),
        };
        column(first + step * index as f64, step, outcome, is_labelled, anchor)
    };
    let others = extras(fate, lang).into_iter().enumerate().filter(|&(index, (_, odds))| index == 0 || odds > 0.0);
    html! {
        <div class="hp-columns">
            <svg class={(living.len() >= MOST_ON_A_PHONE).then_some("crowded")} aria-hidden="true">
                <line x2="100%" y1={share(FLOOR)} y2={share(FLOOR)} />
                { column(0.0, first, (0, fate.dies), true, Some("middle")) }
                { for living.iter().enumerate().map(survivor) }
            </svg>
            <div class="sr">
                <table>
                    <caption>{ t!(lang, "Final HP of {name}", name) }</caption>
                    <tbody>
                        for (hp, odds) in living.iter().rev() { <tr><th scope="row">{ t!(lang, "{hp} HP", hp) }</th><td>{ lang.chance(*odds) }</td></tr> }
                        <tr><th scope="row">{ t!(lang, "Dies") }</th><td>{ lang.chance(fate.dies) }</td></tr>
                    </tbody>
                </table>
            </div>
            <p class="note">
                <span>{ t!(lang, "Mean HP") }{ " " }<b>{ lang.number(fate.mean_hp) }</b></span>
                for (_, (label, odds)) in others { { " " }<span>{ label }{ " " }<b>{ lang.chance(odds) }</b></span> }
            </p>
        </div>
    }
}
