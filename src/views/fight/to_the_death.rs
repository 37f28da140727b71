//! The section in which both units keep attacking until one dies.

use super::tasks::ToTheDeathTask;
use crate::components::charts::{Plot, PlotChart, Series, Shape};
use crate::components::controls::{Checkbox, Figures, Outdated, Phrase, phrase};
use crate::components::setting::SettingNumber;
use crate::edits::SettingAction;
use crate::env::use_env;
use crate::words::describe::Name;
use crate::work::Solved;
use skirmish_combat::spec::SettingKey;
use skirmish_combat::{self as combat, DeathChances, Error, Role, Setting};
use skirmish_notation::flat::FlatKey;
use skirmish_notation::state::{Part, SettingForm};
use skirmish_text::{Locale, t};
use std::rc::Rc;
use yew::prelude::*;

fn wins(deaths: &DeathChances, role: Role) -> f64 {
    [deaths.kill, deaths.dies][role]
}

/// Gives the turn by which half of this side's wins have come.
fn usual_turn(duel: &combat::ToTheDeath, role: Role) -> u64 {
    duel.turns
        .iter()
        .position(|deaths| wins(deaths, role) >= wins(&duel.end, role) / 2.0)
        .map_or(0, |index| index as u64 + 1)
}

fn undecided(duel: &combat::ToTheDeath) -> f64 {
    (1.0 - duel.end.kill - duel.end.dies).max(0.0)
}

/// Says who wins, how likely that is, and in how many turns.
pub fn verdict(duel: &combat::ToTheDeath, names: &[Name; 2], lang: Locale) -> Phrase {
    let (turns, winner) =
        (duel.turns.len(), if duel.end.kill >= duel.end.dies { Role::Attacker } else { Role::Defender });
    let (name, usual) = (Phrase::name(winner, &names[winner].object), usual_turn(duel, winner));
    let told = match wins(&duel.end, winner) {
        0.0 => {
            return phrase!(
                lang,
                "Fought to the death, neither can win in {n} turn."
                    | "Fought to the death, neither can win in {n} turns.",
                n = turns
            );
        }
        1.0 => phrase!(
            lang,
            "Fought to the death, {name} always wins, typically in {n} turn."
                | "Fought to the death, {name} always wins, typically in {n} turns.",
            n = usual,
            name,
        ),
        odds => phrase!(
            lang,
            "Fought to the death, {name} wins {chance} of the time, typically in {n} turn."
                | "Fought to the death, {name} wins {chance} of the time, typically in {n} turns.",
            n = usual,
            name,
            chance = lang.chance(odds),
        ),
    };
    if undecided(duel) < 0.005 {
        return told;
    }
    let share = lang.chance(undecided(duel));
    told.then(
        t!(
            lang,
            "After {n} turn, {share} are undecided." | "After {n} turns, {share} are undecided.",
            n = turns,
            share
        ),
        lang,
    )
}

fn plot(duel: &combat::ToTheDeath, names: &[Name; 2], lang: Locale) -> Plot {
    // The chart ends at the turn that settles the duel, since the lines would run flat from there.
    let is_settled = |deaths: &DeathChances| duel.end.kill + duel.end.dies - deaths.kill - deaths.dies < 0.0005;
    let shown = duel.turns.iter().position(is_settled).map_or(duel.turns.len(), |index| index + 2);
    let series = [(Role::Attacker, Shape::Line, "attacker"), (Role::Defender, Shape::Dashes, "defender")].map(
        |(role, shape, class)| {
            let by_turn = duel
                .turns
                .iter()
                .take(shown)
                .zip(1..)
                .map(|(deaths, turn): (_, u32)| (turn.into(), 100.0 * wins(deaths, role)));
            Series {
                name: t!(lang, "{name} has won", name = names[role].plain),
                shape,
                class,
                points: [(0.0, 0.0)].into_iter().chain(by_turn).collect(),
            }
        },
    );
    Plot {
        title: t!(lang, "Each side's chance to have won, by turn").to_owned(),
        x_title: t!(lang, "Turn").to_owned(),
        is_percentage: true,
        series: series.into(),
        marker: None,
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub duel: Option<Rc<Solved<ToTheDeathTask>>>,
    pub is_current: bool,
    pub progress: Option<f64>,
    pub error: Option<Error>,
    pub form: Rc<SettingForm>,
    pub send: Callback<SettingAction>,
}

#[component]
pub fn ToTheDeath(Props { duel, is_current, progress, error, form, send }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let result = use_memo(duel.clone(), |duel| {
        let Some(Solved { task, output: duel, .. }) = duel.as_deref() else {
            return [Html::default(), Html::default()];
        };
        let names = task.0.names(&env.rules);
        let figures = vec![
            (t!(lang, "Attacker wins"), lang.chance(duel.end.kill)),
            (t!(lang, "Defender wins"), lang.chance(duel.end.dies)),
        ];
        let chart = env.shows(Part::Chart).then(|| html! { <PlotChart plot={plot(duel, &names, lang)} /> });
        [
            html! { <><p class="lead">{ verdict(duel, &names, lang).html() }</p><Figures {figures} /></> },
            chart.unwrap_or_default(),
        ]
    });
    let [told, chart] = (*result).clone();
    html! {
        <div class="columns-2">
            <div class="stack">
                <Outdated is_current={*is_current} progress={*progress} error={error.clone()}>{ told }</Outdated>
                <p class="note">
                    { t!(lang, "Each turn the attacker attacks, and then the defender does. Neither moves. Healing, \
                        poison and level-ups count.") }
                </p>
                if env.shows(Part::Form) {
                    <div class="setting">
                        <SettingNumber
                            {form}
                            name={SettingKey::Turns}
                            label={t!(lang, "Turns")}
                            value={form.setting.turns}
                            default={Setting::default().turns() as i32}
                            {send}
                        />
                        <Checkbox
                            id="cycle"
                            label={t!(lang, "The day moves on")}
                            is_on={form.setting.cycle}
                            disabled={env.is_locked(&FlatKey::Setting(SettingKey::Cycle))}
                            on_change={send.reform(SettingAction::Cycle)}
                        />
                    </div>
                }
            </div>
            <div class={classes!((!is_current).then_some("stale"))}>{ chart }</div>
        </div>
    }
}
