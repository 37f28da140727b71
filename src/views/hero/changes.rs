//! The nearest change in each stat that turns the outcome: of the whole gauntlet, where there is one.

use super::actions::HeroAction;
use super::cards::full_label;
use super::run::Run;
use crate::components::controls::{Outdated, Table};
use crate::env::{sending, use_env};
use crate::words::labels::stat_label;
use crate::work::{Solved, Task, use_job};
use serde::{Deserialize, Serialize};
use skirmish_combat::{Job, Result, Ruleset};
use skirmish_hero::{Battle, Gauntlet, Outcome, Stat, Stats};
use skirmish_notation::flat::FlatKey;
use skirmish_notation::state::PUZZLE_STATS;
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TurningTask {
    /// Each battle's stats, in the order of [`Stat::ALL`].
    battles: Vec<Vec<i64>>,
    /// The index of the monster whose stats may change.
    monster: usize,
}

impl TurningTask {
    fn gauntlet(&self) -> Option<Gauntlet> {
        let battle = |values: &Vec<i64>| -> Result<Battle> {
            let mut stats = Stats::new();
            Stat::ALL.iter().zip(values).try_for_each(|(&stat, &value)| stats.put(stat, value))?;
            Battle::new(&stats)
        };
        Gauntlet::new(self.battles.iter().map(battle).collect::<Result<_>>().ok()?)
    }
}

impl Task for TurningTask {
    type Output = Vec<Option<i64>>;

    fn start(&self, _: &Ruleset) -> Job<Self::Output> {
        let job = self.gauntlet().map(|gauntlet| gauntlet.turning_points(PUZZLE_STATS, self.monster));
        job.unwrap_or_else(|| Job::new(|_| async { Ok(Vec::new()) }))
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub send: Callback<HeroAction>,
}

#[component]
pub fn Changes(Props { run, send }: &Props) -> Html {
    let (env, (battles, monster)) = (use_env(), run.battles_for_advice());
    let lang = env.lang;
    let battles = battles.iter().map(|battle| Stat::ALL.iter().map(|&stat| battle.stat(stat)).collect()).collect();
    let status = use_job(Some(TurningTask { battles, monster }), true);
    let table = |Solved { task, output, .. }: &Solved<TurningTask>| {
        let gauntlet = task.gauntlet()?;
        let is_winning = gauntlet.verdict().outcome == Outcome::Victory;
        let row = |(&stat, change): (&Stat, &Option<i64>)| {
            let value = change.map(|change| gauntlet.stat(stat, task.monster) + change);
            let verdict = value.and_then(|value| gauntlet.verdict_with(&[(stat, value)], task.monster));
            let Some(((change, value), verdict)) = change.zip(value).zip(verdict) else {
                return html! {
                    <tr class="muted">
                        <th scope="row">{ full_label(stat, lang) }</th>
                        <td class="words">
                            { if is_winning { t!(lang, "Wins at any value") } else { t!(lang, "No value wins") } }
                        </td>
                        <td />
                    </tr>
                };
            };
            let amount = lang.signed(change as f64);
            let change_told = match stat {
                Stat::Potions => t!(
                    lang,
                    "{sign}{n} potion" | "{sign}{n} potions",
                    n = change.abs(),
                    sign = if change < 0 { "−" } else { "+" }
                ),
                _ => format!("{amount} {}", stat_label(stat, lang)),
            };
            let result = match verdict.outcome {
                // Translators: {change} is "+3 ATT" or the like.
                Outcome::Victory => t!(
                    lang,
                    "{change} wins in {n} round" | "{change} wins in {n} rounds",
                    n = verdict.rounds,
                    change = change_told
                ),
                Outcome::Defeat => t!(
                    lang,
                    "{change} loses in {n} round" | "{change} loses in {n} rounds",
                    n = verdict.rounds,
                    change = change_told
                ),
                _ => t!(lang, "{change} is a stalemate", change = change_told),
            };
            let spare = match change.abs() - 1 {
                _ if !is_winning => "",
                0 => t!(lang, "None to spare."),
                spare => &t!(lang, "{amount} to spare.", amount = lang.grouped(spare)),
            };
            let onclick = status.is_current.then(|| sending(send, HeroAction::Try(run.against, vec![(stat, value)])));
            html! {
                <tr>
                    <th scope="row">{ full_label(stat, lang) }</th>
                    <td class="words">{ lang.sentences([spare, &result]) }</td>
                    <td>
                        if !env.is_locked(&FlatKey::stat(stat, run.against)) {
                            <button type="button" class="small" {onclick}>
                                { t!(lang, "Try {value}", value = lang.grouped(value)) }
                            </button>
                        }
                    </td>
                </tr>
            }
        };
        let head = html! {
            <>
                <th>{ t!(lang, "Stat") }</th>
                <th class="words">{ t!(lang, "Now: {outcome}", outcome = run.tell(gauntlet.verdict())) }</th>
                <th><span class="sr">{ t!(lang, "Try it") }</span></th>
            </>
        };
        Some(html! {
            <Table class="log" caption={t!(lang, "The nearest change in each stat that turns the outcome")} {head}>
                { for PUZZLE_STATS.iter().zip(output).map(row) }
            </Table>
        })
    };
    html! {
        <Outdated is_current={status.is_current} progress={status.progress} error={None}>
            { status.last.as_deref().and_then(table) }
        </Outdated>
    }
}
