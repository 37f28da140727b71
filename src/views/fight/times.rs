//! The same attack at each time of day.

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
use skirmish_notation::state::Part;
use skirmish_text::{Named, Word, t};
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
    let light_now = now.map(Time::light);
    // Only the light matters, so the times that share it share a tile.
    let tile = |light: i32| {
        let alike = || Time::CYCLE.iter().enumerate().filter(move |(_, time)| time.light() == light);
        let (index, &time) = alike().next()?;
        let (summary, is_now) = (summaries.get(index), light_now == Some(light));
        let names: Vec<String> = alike().map(|(_, time)| titled(Named::Time, time.id(), lang)).collect();
        let weapon =
            attacker.as_ref().zip(summary.and_then(weapon)).map(|(unit, index)| &unit.profile().weapons[index]);
        Some(html! {
            <button
                type="button"
                class={format!("tile light{light}")}
                aria-pressed={is_now.to_string()}
                {disabled}
                onclick={(!is_now).then(|| sending(send, SettingAction::Time(time)))}
            >
                <strong>{ Picture::time(time).html() }{ lang.list(names) }</strong>
                { " " }
                if is_now {
                    <span class="muted">{ t!(lang, "as above") }</span>
                } else if let Some(summary) = summary {
                    { summary.html(lang) }
                    if let Some(weapon) = weapon {
                        <span class="muted">{ titled(Named::Weapon, weapon.name(), lang) }</span>
                    }
                }
            </button>
        })
    };
    let lights = [Time::Dawn, Time::Morning, Time::FirstWatch].map(Time::light);
    html! {
        <div class="times" data-part={Part::Times.id()}>
            if summaries.windows(2).all(|pair| pair[0] == pair[1]) && !summaries.is_empty() {
                <p class="note">{ t!(lang, "The time of day makes no difference to this fight.") }</p>
            } else {
                { for lights.into_iter().filter_map(tile) }
            }
        </div>
    }
}
