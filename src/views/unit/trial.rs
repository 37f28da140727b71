//! "Try it against…": an attack each way, by day, at twilight and by night.

use crate::components::controls::{Outdated, Phrase, Table, phrase};
use crate::components::fighter::{Ground, Identity, is_basic};
use crate::components::icons::Picture;
use crate::components::odds::{Question, TimesTask};
use crate::edits::FighterAction;
use crate::edits::Sheet;
use crate::env::{sending, use_env};
use crate::words::describe::other_settings;
use crate::words::names::titled;
use crate::work::use_job;
use skirmish_combat::rules::Time;
use skirmish_combat::spec::{Key, Stat};
use skirmish_combat::{Role, Setting};
use skirmish_text::{Named, Word, t};
use std::rc::Rc;
use yew::prelude::*;

const TIMES: [Time; 3] = [Time::Morning, Time::Dusk, Time::FirstWatch];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sheets: [Rc<Sheet>; 2],
    /// It takes the edits of the opponent.
    pub send: Callback<FighterAction>,
    /// Opens the fight in which the card's unit has this role.
    pub on_open: Option<Callback<(Role, Time)>>,
}

#[component]
pub fn Trial(Props { sheets, send, on_open }: &Props) -> Html {
    let (env, is_sound) = (use_env(), sheets.iter().all(|sheet| sheet.errors.is_empty()));
    let lang = env.lang;
    let task = |first: Role| {
        let can_fight = sheets.iter().all(|sheet| sheet.is_known()) && !sheets[first].profile().weapons.is_empty();
        can_fight
            .then(|| TimesTask(Question::new([&sheets[first].spec, &sheets[first.other()].spec], Setting::default())))
    };
    let attacks = [use_job(task(Role::Attacker), is_sound), use_job(task(Role::Defender), is_sound)];
    let row = |first: Role| {
        let cell = |time: Time| {
            let index = Time::CYCLE.iter().position(|&own| own == time)?;
            let odds = attacks[first].last.as_ref()?.output[index].html(lang);
            Some(match on_open {
                Some(on_open) => html! {
                    <button
                        type="button"
                        class={format!("tile light{}", time.light())}
                        title={t!(lang, "Open this fight")}
                        onclick={sending(on_open, (first, time))}
                    >
                        { odds }
                    </button>
                },
                None => html! { <span class={format!("tile light{}", time.light())}>{ odds }</span> },
            })
        };
        html! {
            <tr>
                <th scope="row">
                    { phrase!(lang, "{name} attacks", name = Phrase::name(first, &sheets[first].name.plain)).html() }
                </th>
                if sheets[first].profile().weapons.is_empty() {
                    <td colspan="3" class="words muted">{ t!(lang, "It has no weapon.") }</td>
                } else {
                    for time in TIMES { <td>{ cell(time) }</td> }
                }
            </tr>
        }
    };
    let head = html! {
        <>
            <td />
            for time in TIMES {
                <th scope="col">{ Picture::time(time).html() }{ " " }{ titled(Named::Time, time.id(), lang) }</th>
            }
        </>
    };
    let (sheet, error) = (&sheets[Role::Defender], attacks.iter().find_map(|status| status.error.clone()));
    let is_current = Role::BOTH.iter().all(|&role| attacks[role].is_current || task(role).is_none() && is_sound);
    let is_shown = |key: &Key| is_basic(key) && *key != Key::Number(Stat::Hp);
    html! {
        <div class="trial">
            <div class="defender opponent">
                <Identity {sheet} {send} />
                <Ground {sheet} {send} />
                { other_settings(&sheet.spec, &sheet.profile().weapons, is_shown, lang) }
            </div>
            <Outdated {is_current} progress={attacks[0].progress.or(attacks[1].progress)} {error}>
                <Table class="trials" caption={t!(lang, "One attack")} {head}>{ for Role::BOTH.map(row) }</Table>
            </Outdated>
        </div>
    }
}
