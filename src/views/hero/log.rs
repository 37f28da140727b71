//! The rounds of one battle or of a gauntlet, as a paged table and as a chart. Neither reads more rounds than it shows.

use super::run::Run;
use crate::components::battle_log::{BattleLog, Playback, Standing};
use crate::components::charts::{Plot, Series, Shape};
use crate::components::controls::{Pager, Table, use_pages};
use crate::components::icons::Picture;
use crate::components::share;
use crate::env::use_lang;
use skirmish_hero::{Round, Stat};
use skirmish_notation::export;
use skirmish_text::{Locale, t};
use std::rc::Rc;
use yew::prelude::*;

const ROUNDS_PER_PAGE: u64 = 25;
const ROUNDS_EXPORTED: u64 = 1000;
/// The chart has at most this many points, which is about one for every few pixels.
const MOST_POINTS: u64 = 300;
/// More potions than this are shown as one flask and a number.
const MOST_POTIONS_DRAWN: u32 = 5;

fn actions(round: &Round, lang: Locale) -> [String; 2] {
    let hero = if round.drank {
        t!(lang, "Potion").to_owned()
    } else {
        t!(lang, "Hits {damage}", damage = lang.number(round.dealt))
    };
    let monster = match round.drank {
        _ if round.monster_hp <= 0.0 => t!(lang, "Falls").to_owned(),
        true => t!(lang, "Hits {damage} (halved)", damage = lang.number(round.taken)),
        false => t!(lang, "Hits {damage}", damage = lang.number(round.taken)),
    };
    [hero, monster]
}

fn row(round: &Round, monster: Option<&str>, class: Option<&'static str>, lang: Locale) -> Html {
    let ([hero_did, monster_did], has_won, has_lost) =
        (actions(round, lang), round.monster_hp <= 0.0, round.hero_hp <= 0.0);
    let hp = |class: &'static str, hp: f64| html! { <td class={classes!("hp-left", class)}>{ lang.number(hp) }</td> };
    let sign = |kind, id| Picture::of(kind, id).html();
    let ending = has_won.then_some("victory").or(has_lost.then_some("death"));
    let flasks = if round.potions <= MOST_POTIONS_DRAWN { round.potions } else { 1 };
    html! {
        <tr class={classes!(round.drank.then_some("potion"), ending, class)}>
            <th scope="row">{ monster.map(|name| format!("{name}, ")) }{ lang.number(round.number as f64) }</th>
            <td class="words attacker">
                { if round.drank { sign("sign", "potion") } else { sign("weapon", "sword") } }
                { hero_did }
            </td>
            <td class="words defender">
                { if has_won { sign("sign", "death") } else { sign("weapon", "claws") } }
                { monster_did }
            </td>
            { hp("attacker", round.hero_hp) }
            { hp("defender", round.monster_hp) }
            <td class="flasks">
                { for (0..flasks).map(|_| sign("sign", "potion")) }
                { lang.number(round.potions.into()) }
            </td>
        </tr>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub playback: Playback,
    pub is_current: bool,
}

#[component]
pub fn HeroLog(Props { run, playback, is_current }: &Props) -> Html {
    let lang = use_lang();
    let (battles, total) = (run.shown(), run.rounds());
    let pages = use_pages(run.clone(), total, ROUNDS_PER_PAGE).following(playback.latest());
    let round_row = |number: u64| {
        let (name, _, round) = run.round(number);
        row(&round, (battles.len() > 1).then_some(name), playback.class_of(number), lang)
    };
    let rows = (pages.shown.start + 1..=pages.shown.end).map(round_row);
    let (name, battle, now) = run.round(playback.played.unwrap_or(total));
    let sides = [
        Standing { name: run.hero.clone(), hp: now.hero_hp, max_hp: battles[0].1.stat(Stat::HeroHp) as f64 },
        Standing { name: name.to_owned(), hp: now.monster_hp, max_hp: battle.stat(Stat::MonsterHp) as f64 },
    ];
    let monster = if let [(name, _)] = battles[..] { name } else { t!(lang, "Monster") };
    let head = html! {
        <>
            <th>{ t!(lang, "Round") }</th>
            <th class="words">{ &run.hero }</th>
            <th class="words">{ monster }</th>
            <th>{ t!(lang, "{name} HP", name = run.hero) }</th>
            <th>{ t!(lang, "{name} HP", name = monster) }</th>
            <th>{ t!(lang, "Potions") }</th>
        </>
    };
    let (name, last) = battles[battles.len() - 1];
    let end = last.round(last.rounds());
    let fells = |winner: &str, loser: &str, damage| {
        t!(
            lang,
            "The last blow: {winner} fells {loser} with a blow of {damage}.",
            winner,
            loser,
            damage = lang.number(damage)
        )
    };
    let last_blow = match (end.monster_hp <= 0.0, end.hero_hp <= 0.0) {
        (true, _) => Some(("victory", fells(&run.hero, name, end.dealt))),
        (_, true) => Some(("death", fells(name, &run.hero, end.taken))),
        _ => None,
    };
    let ending = html! {
        if let Some((class, told)) = last_blow {
            <p class={classes!("last-blow", class)}>{ Picture::of("sign", "death").html() }{ told }</p>
        }
    };
    let onclick = playback.play.reform(|_| ());
    let buttons =
        html! { <button type="button" class="primary" disabled={total == 0} {onclick}>{ t!(lang, "Fight!") }</button> };
    html! {
        <BattleLog {buttons} sides={Some(sides)} playback={playback.clone()} {ending} is_current={*is_current}>
            if total == 0 {
                <p class="note">{ t!(lang, "No round is fought.") }</p>
            } else {
                <Table class="log rounds" caption={t!(lang, "Rounds")} {head}>{ for rows }</Table>
                <Pager pages={pages.clone()} noun={t!(lang, "rounds")} />
            }
        </BattleLog>
    }
}

pub fn plot(run: &Run) -> Plot {
    let (lang, battles) = (run.lang, run.shown());
    let monster = if let [(name, _)] = battles[..] { name } else { t!(lang, "Monsters") };
    let series = |name: String, shape, class| Series { name, shape, class, points: Vec::new() };
    let mut hero = series(t!(lang, "{name} HP", name = run.hero), Shape::Line, "attacker");
    let mut monsters = series(t!(lang, "{name} HP", name = monster), Shape::Dashes, "defender");
    let mut potions = series(t!(lang, "Potion").to_owned(), Shape::Dots, "potion");
    let stride = battles.iter().map(|(_, battle)| battle.rounds()).sum::<u64>().div_ceil(MOST_POINTS).max(1);
    let mut before = 0.0;
    for (_, battle) in battles {
        let mut in_hand = battle.round(0).potions;
        for step in 0..=battle.rounds().div_ceil(stride) {
            let round = battle.round(step * stride);
            let x = before + round.number as f64;
            hero.points.push((x, round.hero_hp.max(0.0)));
            monsters.points.push((x, round.monster_hp.max(0.0)));
            if std::mem::replace(&mut in_hand, round.potions) > round.potions {
                potions.points.push((x, round.hero_hp.max(0.0)));
            }
        }
        before += battle.rounds() as f64;
    }
    let series = [hero, monsters, potions].into_iter().filter(|series| !series.points.is_empty()).collect();
    Plot {
        title: t!(lang, "Both HP after each round").to_owned(),
        x_title: t!(lang, "Round").to_owned(),
        is_percentage: false,
        series,
        marker: None,
    }
}

pub fn export(run: &Run) -> export::Table {
    let (lang, battle) = (run.lang, &run.fresh[0]);
    let mut rows = vec![share::texts([
        t!(lang, "Round"),
        &run.hero,
        &run.monsters[0],
        t!(lang, "Hero HP"),
        t!(lang, "Monster HP"),
        t!(lang, "Potions"),
    ])];
    for round in (1..=battle.rounds().min(ROUNDS_EXPORTED)).map(|number| battle.round(number)) {
        let figures = [round.hero_hp, round.monster_hp, round.potions.into()].map(share::figure);
        rows.push(
            [vec![share::figure(round.number as f64)], share::texts(actions(&round, lang)), figures.into()].concat(),
        );
    }
    let cut = if battle.rounds() > ROUNDS_EXPORTED { t!(lang, "The first 1,000 rounds.") } else { "" };
    export::Table { caption: lang.sentences([&run.caption()[..], cut]), rows }
}
