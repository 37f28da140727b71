//! The same attack at each time of day.

use crate::components::charts::facing_bar;
use crate::components::controls::Outdated;
use crate::components::fighter::AttackSummary;
use crate::components::icons::Picture;
use crate::components::odds::{Question, TimesTask};
use crate::edits::SettingAction;
use crate::env::{sending, use_env};
use crate::words::names::titled;
use crate::work::{Solved, use_job};
use skirmish_combat::Fighter;
use skirmish_combat::rules::Time;
use skirmish_combat::spec::SettingKey;
use skirmish_notation::flat::FlatKey;
use skirmish_text::{Named, Word};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub question: Option<Question>,
    pub is_sound: bool,
    pub send: Callback<SettingAction>,
}

#[component]
pub fn Times(Props { question, is_sound, send }: &Props) -> Html {
    let timeless = question
        .as_ref()
        .map(Question::of_one_fight)
        .map(|question| Question { setting: question.setting.at(Time::Dawn), ..question });
    let status = use_job(timeless.map(TimesTask), *is_sound);
    let now = question.as_ref().and_then(|question| question.setting.time());
    html! {
        <Outdated is_current={status.is_current} progress={status.progress} error={None}>
            <Tiles times={status.last.filter(|_| status.error.is_none())} {now} {send} />
        </Outdated>
    }
}

#[derive(PartialEq, Properties)]
struct TilesProps {
    times: Option<Rc<Solved<TimesTask>>>,
    now: Option<Time>,
    send: Callback<SettingAction>,
}

#[component]
fn Tiles(TilesProps { times, now, send }: &TilesProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let (summaries, disabled) =
        (times.as_ref().map_or(&[][..], |times| &times.output), env.is_locked(&FlatKey::Setting(SettingKey::Time)));
    let weapon = |summary: &AttackSummary| summary.numbers.map(|blows| blows.weapon);
    let changing = times.as_ref().filter(|_| summaries.iter().any(|one| weapon(one) != weapon(&summaries[0])));
    let attacker =
        changing.and_then(|times| Fighter::new(&times.task.0.fighters[0], &env.rules, &times.task.0.setting).ok());
    let tile = |(index, &time): (usize, &Time)| {
        let summary = summaries.get(index);
        let name = attacker
            .as_ref()
            .zip(summary.and_then(weapon))
            .map(|(unit, index)| titled(Named::Weapon, unit.profile().weapons[index].name(), lang));
        html! {
            <button type="button" class={format!("tile light{}", time.light())} aria-pressed={(*now == Some(time)).to_string()} {disabled} onclick={sending(send, SettingAction::Time(time))}>
                <strong>{ Picture::time(time).html() }{ titled(Named::Time, time.id(), lang) }</strong>{ " " }
                if let Some(summary) = summary {
                    if !summary.is_bloodless() { { facing_bar([summary.dies, summary.kill]) } }
                    { summary.html(lang) }
                }
                if let Some(name) = name { <span class="muted">{ name }</span> }
            </button>
        }
    };
    html! { <div class="times">{ for Time::CYCLE.iter().enumerate().map(tile) }</div> }
}
