//! What other stats would do: the nearest change that turns the outcome, and a map over two stats.

use super::STATS;
use super::run::{Run, chosen, monster_name, verdict};
use crate::charts::{Grid, GridCell};
use crate::controls::{Choice, button, group, labelled, note, result, row, select, table, text};
use crate::format::{count, number, signed};
use crate::job::use_job;
use crate::page::{Page, PageProps};
use skirmish_engine::Job;
use skirmish_engine::hero::{Battle, Outcome, Stat, TurningPoint};
use skirmish_notation::flat::{Checked, Owner, Params, Reader, stat_key};
use yew::prelude::*;

const MAP_SIZE: i64 = 13;

/// Chooses the monster, where there are several. `part` keeps the ids of its copies apart.
pub fn monster_choice(page: &Page, part: &str) -> Html {
    let (params, id) = (page.params(), format!("{part}-against"));
    let choices: Vec<Choice> = (0..params.count(Owner::MONSTER))
        .map(|index| Choice::new(&(index + 1).to_string(), &monster_name(params, index)))
        .collect();
    if choices.len() < 2 {
        return Html::default();
    }
    let choosing = page.clone();
    let on_pick =
        Callback::from(move |value: String| choosing.edit("against", move |params| params.set("against", &value)));
    let list = Choice::list_box(&id, &choices, &choices[chosen(params)].value, page.is_locked("against"), on_pick);
    group("div", "setting", vec![labelled(page, "against", &id, "From full strength, against", "wide", vec![list])])
}

fn start(params: &Params) -> Checked<Job<(Battle, Vec<TurningPoint>)>> {
    let battle = Reader::battles(params)?.swap_remove(chosen(params));
    let job = battle.turning_points(&STATS.map(|(stat, _)| stat));
    Ok(Job::new(|pace| async move { Ok((battle, pace.run(job).await?)) }))
}

fn change_row(page: &Page, battle: &Battle, point: &TurningPoint, label: &str) -> Html {
    let is_winning = battle.outcome() == Outcome::Victory;
    let Some((change, turned)) = &point.change else {
        return row(
            "muted",
            label,
            vec![
                text("td", "words", if is_winning { "Wins at any value" } else { "No value wins" }),
                text("td", "", ""),
            ],
        );
    };
    let stat = label.split(' ').next_back().unwrap_or_default();
    let stat = if change.abs() == 1 { stat.trim_end_matches('s') } else { stat };
    let result = match turned.outcome() {
        Outcome::Victory => format!("wins in {}", count(turned.rounds(), "round")),
        Outcome::Defeat => format!("loses in {}", count(turned.rounds(), "round")),
        _ => "is a stalemate".to_owned(),
    };
    let spare = match change.abs() - 1 {
        _ if !is_winning => String::new(),
        0 => "None to spare. ".to_owned(),
        spare => format!("{} to spare. ", number(spare as f64)),
    };
    let (key, value) = (stat_key(point.stat, chosen(page.params()) + 1), turned.stat(point.stat));
    let apply = (!page.is_locked(&key)).then(|| {
        button(&format!("Try {}", number(value as f64)), "small", page.on_click_put(&key, &value.to_string()))
    });
    let words = format!("{spare}{} {stat} {result}", signed(*change as f64));
    row("", label, vec![text("td", "words", &words), group("td", "", apply.into_iter().collect())])
}

#[component]
pub fn Changes(PageProps { page }: &PageProps) -> Html {
    let status = use_job(page.request(&["against"]), start);
    let changes = result(page, &status, &|(battle, points)| {
        let headings = vec![
            text("th", "", "Stat"),
            text("th", "words", &format!("Now: {}", verdict(battle))),
            group("th", "", vec![text("span", "sr", "Try it")]),
        ];
        let rows = points.iter().zip(STATS).map(|(point, (_, label))| change_row(page, battle, point, label)).collect();
        table("log", "The nearest change in each stat that turns the outcome", headings, rows)
    });
    group("div", "stack", vec![monster_choice(page, "changes"), changes])
}

/// Values around the current one, in steps of about a tenth of it.
fn axis(battle: &Battle, stat: Stat) -> Vec<i64> {
    let (now, range) = (battle.stat(stat), stat.range());
    let step = (now / 10).max(1);
    let below = (MAP_SIZE / 2).max(MAP_SIZE - 1 - (range.end() - now) / step).min((now - range.start()) / step);
    (0..MAP_SIZE).map(|place| now + (place - below) * step).collect()
}

fn grid(battle: &Battle, axes: &[(Stat, &str); 2], [xs, ys]: &[Vec<i64>; 2]) -> Grid {
    let [(x_stat, x_name), (y_stat, y_name)] = *axes;
    let places = || ys.iter().flat_map(|&y| xs.iter().map(move |&x| (x, y)));
    let battles: Vec<Battle> = places()
        .map(|(x, y)| battle.with(x_stat, x).and_then(|other| other.with(y_stat, y)).unwrap_or(battle.clone()))
        .collect();
    let cell = |((x, y), other): ((i64, i64), &Battle)| {
        // By rank among like outcomes, so that a few very long battles do not wash out the rest.
        let alike = battles.iter().filter(|one| one.outcome() == other.outcome());
        let strength =
            4 - (4 * alike.clone().filter(|one| one.rounds() < other.rounds()).count() / alike.count()) as i32;
        let rounds =
            if other.rounds() < 10_000 { other.rounds().to_string() } else { format!("{}k", other.rounds() / 1000) };
        let (shade, text) = match other.outcome() {
            Outcome::Victory => (strength, rounds),
            Outcome::Defeat => (-strength, format!("×{rounds}")),
            _ => (0, "=".to_owned()),
        };
        let description = format!("{x_name} {x}, {y_name} {y}: {}", verdict(other));
        GridCell { text, shade, description, is_current: other == battle }
    };
    let [columns, rows] = [xs, ys].map(|values| values.iter().map(|&value| number(value as f64)).collect());
    Grid {
        title: format!("Outcomes by {x_name} and {y_name}"),
        corner: "↑→".to_owned(),
        columns,
        rows,
        cells: places().zip(&battles).map(cell).collect(),
    }
}

pub fn map(page: &Page, run: &Run) -> Html {
    let monster = chosen(page.params()).min(run.fresh.len() - 1);
    let battle = &run.fresh[monster];
    let named = |key| STATS.into_iter().find(|(stat, _)| page.get(key) == Some(&stat_key(*stat, 1)));
    let x = named("map-x").unwrap_or(STATS[1]);
    let y = named("map-y").filter(|y| *y != x).unwrap_or(if x == STATS[2] { STATS[1] } else { STATS[2] });
    let mut values = [x, y].map(|(stat, _)| axis(battle, stat));
    values[1].reverse();
    let picker = |key, label, (current, _): (Stat, &str), taken: Option<Stat>| {
        let free = STATS.iter().filter(|(stat, _)| Some(*stat) != taken);
        select(
            page,
            key,
            label,
            &free.map(|(stat, name)| Choice::new(&stat_key(*stat, 1), name)).collect::<Vec<_>>(),
            &stat_key(current, 1),
            None,
        )
    };
    let (loading, loaded) = (page.clone(), values.clone());
    let load = Callback::from(move |(row, column): (usize, usize)| {
        let picks = [(x.0, loaded[0][column]), (y.0, loaded[1][row])];
        loading.edit("", move |params| {
            picks.iter().for_each(|&(stat, value)| params.set(&stat_key(stat, monster + 1), &value.to_string()))
        });
    });
    let parts = vec![
        monster_choice(page, "map"),
        group("div", "setting", vec![picker("map-x", "Across", x, None), picker("map-y", "Up", y, Some(x.0))]),
        grid(battle, &[x, y], &values).view("map", Some(load)),
        Grid::legend("Quick defeat", "Quick victory"),
        note("Each cell gives the rounds; × marks a defeat and = a stalemate. Choose a cell to load it."),
    ];
    group("div", "stack outcome", parts)
}
