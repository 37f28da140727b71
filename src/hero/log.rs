//! The rounds of one battle or of a gauntlet, as a paged table and as a chart. Neither reads more rounds than it shows.

use super::explore::monster_choice;
use super::run::Run;
use crate::charts::{Plot, Series};
use crate::controls::{Pages, cell, group, note, row, table, text};
use crate::format::number;
use crate::page::Page;
use crate::share;
use skirmish_engine::hero::{Battle, Round};
use skirmish_notation::export::{Cell, Table};
use yew::prelude::*;

const ROUNDS_PER_PAGE: u64 = 25;
const ROUNDS_EXPORTED: u64 = 1000;
/// About one for every few pixels.
const MOST_POINTS: u64 = 300;

fn actions(round: &Round) -> [String; 2] {
    let hero = if round.drank { "Potion".to_owned() } else { format!("Hits {}", number(round.dealt)) };
    let monster = match round.drank {
        _ if round.monster_hp <= 0.0 => "Falls".to_owned(),
        true => format!("Hits {} (halved)", number(round.taken)),
        false => format!("Hits {}", number(round.taken)),
    };
    [hero, monster]
}

pub fn view(page: &Page, run: &Run) -> Html {
    let battles = run.shown(page);
    let total = battles.iter().map(|(_, battle)| battle.rounds()).sum();
    if total == 0 {
        return note("No round is fought.");
    }
    let pages = Pages::new(page, "rounds", total, ROUNDS_PER_PAGE);
    let (mut rows, mut before) = (Vec::new(), 0);
    for (name, battle) in &battles {
        for place in pages.shown.start.max(before)..pages.shown.end.min(before + battle.rounds()) {
            let round = battle.round(place - before + 1);
            let heading =
                [if battles.len() > 1 { format!("{name}, ") } else { String::new() }, number(round.number as f64)]
                    .concat();
            let mut cells: Vec<Html> = actions(&round).map(|action| text("td", "words", &action)).into();
            cells.extend([round.hero_hp, round.monster_hp, round.potions.into()].map(|figure| cell(&number(figure))));
            rows.push(row(
                if round.hero_hp <= 0.0 {
                    "death"
                } else if round.drank {
                    "potion"
                } else {
                    ""
                },
                &heading,
                cells,
            ));
        }
        before += battle.rounds();
    }
    let headings =
        [("", "Round"), ("words", "Hero"), ("words", "Monster"), ("", "Hero HP"), ("", "Monster HP"), ("", "Potions")];
    let parts = vec![
        if run.is_gauntlet() { Html::default() } else { monster_choice(page, "log") },
        table("log", "Rounds", headings.map(|(class, heading)| text("th", class, heading)).into(), rows),
        pages.controls(page, "rounds"),
    ];
    group("div", "stack outcome", parts)
}

pub fn plot(battles: &[(&str, &Battle)], run: &Run) -> Plot {
    let monster = if let [(name, _)] = battles { name } else { "Monsters" };
    let [mut hero, mut monsters, mut potions] =
        [(&run.hero[..], "line attacker"), (monster, "line dashed defender"), ("Potion", "dots potion")].map(
            |(name, class)| Series {
                name: if class.starts_with("line") { format!("{name} HP") } else { name.to_owned() },
                class,
                points: Vec::new(),
            },
        );
    let stride = battles.iter().map(|(_, battle)| battle.rounds()).sum::<u64>().div_ceil(MOST_POINTS).max(1);
    let mut before = 0.0;
    for (_, battle) in battles {
        let mut in_hand = battle.round(0).potions;
        for step in 0..=battle.rounds().div_ceil(stride) {
            let round = battle.round(step * stride);
            let x = before + round.number as f64;
            hero.points.push((x, round.hero_hp));
            monsters.points.push((x, round.monster_hp));
            if std::mem::replace(&mut in_hand, round.potions) > round.potions {
                potions.points.push((x, round.hero_hp));
            }
        }
        before += battle.rounds() as f64;
    }
    let series = [hero, monsters, potions].into_iter().filter(|series| !series.points.is_empty()).collect();
    Plot { title: "Both HP after each round".to_owned(), x_title: "Round".to_owned(), y_unit: "", series, marker: None }
}

pub fn export(run: &Run, caption: &str) -> Table {
    let battle = &run.fresh[0];
    let mut rows = vec![share::headings(&["Round", &run.hero, &run.monsters[0], "Hero HP", "Monster HP", "Potions"])];
    for round in (1..=battle.rounds().min(ROUNDS_EXPORTED)).map(|number| battle.round(number)) {
        let figures = [round.hero_hp, round.monster_hp, round.potions.into()].map(share::figure);
        rows.push(
            [share::figure(round.number as f64)]
                .into_iter()
                .chain(actions(&round).map(Cell::Text))
                .chain(figures)
                .collect(),
        );
    }
    let cut = if battle.rounds() > ROUNDS_EXPORTED { " The first 1,000 rounds." } else { "" };
    Table { caption: format!("{caption}{cut}"), rows }
}
