//! Sweeps one stat, and pins a result to compare with.

use super::actions::FightAction;
use super::tasks::SweepTask;
use crate::components::charts::{Plot, PlotChart, Series, Shape};
use crate::components::controls::{Choice, Outdated, Pager, Select, Table, picking, side_class, use_pages};
use crate::components::odds::Question;
use crate::env::{sending, use_env};
use crate::words::labels::{key_label, role_label};
use crate::work::{Solved, use_job};
use skirmish_combat::spec::{Key, Stat, WeaponStat};
use skirmish_combat::{Fighter, Point, Role};
use skirmish_notation::flat::{FlatKey, Kind, Opt, Owner};
use skirmish_notation::state::sweepable;
use skirmish_text::{Named, t};
use std::rc::Rc;
use yew::prelude::*;

const ROWS_PER_PAGE: u64 = 30;
/// The odds follow a chance smoothly, with no breakpoint, so its table has only every so many values.
const SMOOTH_STEP: i32 = 5;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub question: Option<Question>,
    pub is_sound: bool,
    pub sweep: Option<(Role, Stat)>,
    pub is_pinned: bool,
    pub send: Callback<FightAction>,
}

#[component]
pub fn WhatIf(Props { question, is_sound, sweep, is_pinned, send }: &Props) -> Html {
    let (env, (role, stat)) =
        (use_env(), sweep.clone().unwrap_or((Role::Attacker, Stat::Weapon(None, WeaponStat::Damage))));
    let lang = env.lang;
    let status =
        use_job(question.as_ref().map(|question| SweepTask(question.of_one_fight(), role, stat.clone())), *is_sound);
    let all: Vec<(Role, Stat)> =
        Role::BOTH.iter().flat_map(|&role| sweepable(&env.rules).into_iter().map(move |stat| (role, stat))).collect();
    let choice = |(role, stat): &(Role, Stat)| {
        let key = Key::Number(stat.clone());
        Choice::new(
            Owner::from(Kind::of(*role)).key(key.clone()).to_string(),
            t!(lang, "{name}'s {stat}", name = role_label(Kind::of(*role), lang), stat = key_label(&key, lang)),
        )
    };
    html! {
        <>
            if !env.is_locked(&FlatKey::Option(Opt::Pin)) {
                <div class="row">
                    <button type="button" disabled={!is_sound} onclick={sending(send, FightAction::Pin)}>
                        { if *is_pinned { t!(lang, "Pin this one instead") } else { t!(lang, "Pin this result") } }
                    </button>
                    if *is_pinned {
                        <button type="button" onclick={sending(send, FightAction::Unpin)}>{ t!(lang, "Unpin") }</button>
                    }
                    <p
                        class="note"
                    >
                        {
                            if *is_pinned {
                                t!(lang, "The charts above show the pinned result as outlines.")
                            } else {
                                t!(lang, "Then change anything, and the charts above overlay the two.")
                            }
                        }
                    </p>
                </div>
            }
            <div
                class="setting"
            >
                <Select
                    id="sweep"
                    label={t!(lang, "Stat to sweep")}
                    choices={all.iter().map(choice).collect::<Vec<_>>()}
                    current={all.iter().position(|other| *other == (role, stat.clone())).unwrap_or(0)}
                    on_pick={picking(send, all.iter().map(|(role, stat)| FightAction::Sweep(*role, stat.clone())))}
                    disabled={env.is_locked(&FlatKey::Option(Opt::Sweep))}
                />
            </div>
            <Outdated is_current={status.is_current} progress={status.progress} error={status.error}>
                if let Some(sweep) = status.last { <Breakpoints {sweep} /> }
            </Outdated>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct BreakpointsProps {
    sweep: Rc<Solved<SweepTask>>,
}

/// One row for each run of values with the same odds, so that the breakpoints stand out.
#[component]
fn Breakpoints(BreakpointsProps { sweep }: &BreakpointsProps) -> Html {
    let (env, SweepTask(question, role, stat), points, now) =
        (use_env(), &sweep.task, &sweep.output.points, sweep.output.now);
    let lang = env.lang;
    let (names, is_bloodless) = (question.names(&env.rules), points.iter().all(|point| point.dies == [0.0; 2]));
    let label =
        t!(lang, "{name}'s {stat}", name = names[*role].plain, stat = key_label(&Key::Number(stat.clone()), lang));
    let heading = |role: Role| {
        let name = &names[role].plain;
        if is_bloodless { t!(lang, "{name} loses", name) } else { t!(lang, "{name} dies", name) }
    };
    let value = |point: &Point, role: Role| if is_bloodless { point.net_loss[role] } else { 100.0 * point.dies[role] };
    let figure = |point: &Point, role: Role| {
        if is_bloodless {
            t!(lang, "{hp} HP", hp = lang.number(point.net_loss[role]))
        } else {
            lang.chance(point.dies[role])
        }
    };
    let series = [(Role::Defender, Shape::Dashes), (Role::Attacker, Shape::Line)].map(|(role, shape)| Series {
        name: heading(role),
        shape,
        class: side_class(role),
        points: points.iter().map(|point| (point.value.into(), value(point, role))).collect(),
    });
    let plot = Plot {
        title: match is_bloodless {
            true => t!(lang, "Both sides' mean loss, by {stat}", stat = label),
            false => t!(lang, "Both sides' chance to die, by {stat}", stat = label),
        },
        x_title: label.clone(),
        is_percentage: !is_bloodless,
        series: series.into(),
        marker: Some((now.into(), t!(lang, "now"))),
    };

    let units = question.fighters.each_ref().map(|spec| Fighter::new(spec, &env.rules, &question.setting).ok());
    let weapon = |point: &Point, role: Role| {
        units[role].as_ref().zip(point.weapons[role]).map_or(t!(lang, "weapon^none"), |(unit, index)| {
            lang.name(Named::Weapon, unit.profile().weapons[index].name())
        })
    };
    let weapons = |point: &Point| {
        t!(lang, "{one} against {other}", one = weapon(point, Role::Attacker), other = weapon(point, Role::Defender))
    };
    let has_switch = points.iter().any(|point| point.weapons != points[0].weapons);
    let is_listed = |point: &&Point| {
        !matches!(stat, Stat::ToHit | Stat::Defense) || point.value % SMOOTH_STEP == 0 || point.value == now
    };
    let listed: Vec<&Point> = points.iter().filter(is_listed).collect();
    let is_alike = |one: &Point, next: &Point| {
        one.weapons == next.weapons
            && Role::BOTH
                .iter()
                .all(|&role| value(one, role) == value(next, role) || figure(one, role) == figure(next, role))
    };
    let runs: Vec<&[&Point]> = listed.chunk_by(|one, next| is_alike(one, next)).collect();
    let pages = use_pages((*role, stat.clone()), runs.len() as u64, ROWS_PER_PAGE);
    let row = |run: &&[&Point]| {
        let (first, last) = (run[0].value, run[run.len() - 1].value);
        let (is_now, span) = (
            (first..=last).contains(&now),
            if first == last { first.to_string() } else { t!(lang, "{first} to {last}", first, last) },
        );
        html! {
            <tr class={classes!(is_now.then_some("now"))}>
                <th scope="row">{ if is_now { t!(lang, "{value} (now)", value = span) } else { span } }</th>
                <td>{ figure(run[0], Role::Defender) }</td>
                <td>{ figure(run[0], Role::Attacker) }</td>
                if has_switch { <td class="words muted">{ weapons(run[0]) }</td> }
            </tr>
        }
    };
    let head = html! {
        <>
            <th>{ &label }</th>
            <th>{ heading(Role::Defender) }</th>
            <th>{ heading(Role::Attacker) }</th>
            if has_switch { <th class="words">{ t!(lang, "Weapons") }</th> }
        </>
    };
    html! {
        <div class="columns-2 sweep">
            <div class="stack">
                <PlotChart {plot} />
                if has_switch {
                    <p class="note">
                        { t!(lang, "The game chooses other weapons along the way, as the table shows.") }
                    </p>
                } else if let Some(point) = points.first() {
                    <p class="note">{ t!(lang, "With {weapons} throughout.", weapons = weapons(point)) }</p>
                }
            </div>
            <div class="stack">
                <Table class="breakpoints" caption={t!(lang, "Breakpoints")} {head}>
                    { for pages.of(&runs).iter().map(row) }
                </Table>
                <Pager pages={pages.clone()} noun={t!(lang, "rows")} />
            </div>
        </div>
    }
}
