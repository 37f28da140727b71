//! The outcome over two stats: of the whole gauntlet, where there is one.

use super::actions::HeroAction;
use super::cards::full_label;
use super::run::Run;
use crate::components::charts::{Grid, GridCell, HeatMap, shade_legend};
use crate::components::controls::{Choice, Select, picking};
use crate::env::use_env;
use skirmish_hero::{Gauntlet, Outcome, Stat, Verdict};
use skirmish_notation::flat::{FlatKey, Opt};
use skirmish_notation::state::PUZZLE_STATS;
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

const SIZE: i64 = 13;

/// Gives values around the current one, in steps of about a tenth of it.
fn axis(now: i64, stat: Stat) -> Vec<i64> {
    let (range, step) = (stat.range(), (now / 10).max(1));
    let below = (SIZE / 2).max(SIZE - 1 - (range.end() - now) / step).min((now - range.start()) / step);
    (0..SIZE).map(|place| now + (place - below) * step).collect()
}

fn cell(verdict: &Verdict, all: &[Verdict]) -> GridCell {
    // The shade goes by rank among like outcomes, so that a few very long battles do not wash out the rest.
    let alike = all.iter().filter(|other| other.outcome == verdict.outcome);
    let strength = 4 - (4 * alike.clone().filter(|other| other.rounds < verdict.rounds).count() / alike.count()) as i32;
    let rounds =
        if verdict.rounds < 10_000 { verdict.rounds.to_string() } else { format!("{}k", verdict.rounds / 1000) };
    let (shade, text) = match verdict.outcome {
        Outcome::Victory => (strength, rounds),
        Outcome::Defeat => (-strength, format!("×{rounds}")),
        _ => (0, "=".to_owned()),
    };
    GridCell { text, shade, ..GridCell::default() }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    /// The stats of the horizontal axis and of the vertical one.
    pub axes: [Option<Stat>; 2],
    pub send: Callback<HeroAction>,
}

#[component]
pub fn Map(Props { run, axes, send }: &Props) -> Html {
    let (env, (battles, monster), against) = (use_env(), run.battles_for_advice(), run.against);
    let lang = env.lang;
    let Some(gauntlet) = Gauntlet::new(battles.to_vec()) else { return Html::default() };
    let x = axes[0].unwrap_or(Stat::HeroAttack);
    let y = axes[1].filter(|&y| y != x).unwrap_or(if x == Stat::HeroDefense {
        Stat::HeroAttack
    } else {
        Stat::HeroDefense
    });
    let now = [x, y].map(|stat| (stat, gauntlet.stat(stat, monster)));
    let [xs, mut ys] = now.map(|(stat, value)| axis(value, stat));
    ys.reverse();
    let places: Vec<[(Stat, i64); 2]> =
        ys.iter().flat_map(|&up| xs.iter().map(move |&across| [(x, across), (y, up)])).collect();
    let verdicts: Vec<Verdict> =
        places.iter().map(|place| gauntlet.verdict_with(place, monster).unwrap_or(gauntlet.verdict())).collect();
    let described = |(place, verdict): (&[(Stat, i64); 2], &Verdict)| {
        let stats = lang.list(place.map(|(stat, value)| format!("{} {value}", full_label(stat, lang))));
        let description = lang.labelled(&stats, &run.tell(*verdict));
        GridCell { description, is_current: *place == now, ..cell(verdict, &verdicts) }
    };
    let [columns, rows] = [&xs, &ys].map(|values| values.iter().map(|&value| lang.number(value as f64)).collect());
    let title = t!(lang, "Outcomes by {x} and {y}", x = full_label(x, lang), y = full_label(y, lang));
    let grid = Grid {
        title,
        corner: "↑→".to_owned(),
        columns,
        rows,
        cells: places.iter().zip(&verdicts).map(described).collect(),
        ..Grid::default()
    };
    let can_load = [x, y].iter().all(|&stat| !env.is_locked(&FlatKey::stat(stat, against)));
    let on_pick = can_load.then(|| {
        send.reform(move |(row, column): (usize, usize)| {
            HeroAction::Try(against, places[row * SIZE as usize + column].to_vec())
        })
    });
    let picker = |axis: usize, id: &'static str, label: &'static str, current: Stat| {
        let stats: Vec<Stat> = PUZZLE_STATS.iter().copied().filter(|&stat| axis == 0 || stat != x).collect();
        html! {
            <Select
                {id}
                {label}
                choices={
                    stats
                        .iter()
                        .map(|&stat| Choice::new(FlatKey::stat(stat, 0).to_string(), full_label(stat, lang)))
                        .collect::<Vec<_>>()
                }
                current={stats.iter().position(|&stat| stat == current).unwrap_or(0)}
                on_pick={picking(send, stats.iter().map(|&stat| HeroAction::MapAxis(axis, stat)))}
                disabled={env.is_locked(&FlatKey::Option([Opt::MapX, Opt::MapY][axis]))}
            />
        }
    };
    html! {
        <div class="stack outcome">
            <div class="setting">
                { picker(0, "map-x", t!(lang, "axis^Across"), x) }
                { picker(1, "map-y", t!(lang, "axis^Up"), y) }
            </div>
            <HeatMap {grid} class="map" {on_pick} />
            { shade_legend(t!(lang, "Quick defeat"), t!(lang, "Quick victory")) }
            <p class="note">
                { t!(lang, "Each cell gives the rounds; × marks a defeat and = a stalemate.") }
                { " " }
                { can_load.then_some(t!(lang, "Choose a cell to load it.")) }
            </p>
        </div>
    }
}
