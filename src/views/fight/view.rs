//! The Fight view in its full size.

use super::actions::FightAction;
use super::answer::FightAnswer;
use super::card::FighterCard;
use super::log::{FightLog, use_rolls};
use super::tasks::ToTheDeathTask;
use super::times::Times;
use crate::browser;
use crate::components::controls::{Fault, Fold, icon_button};
use crate::components::fighter::use_sheets;
use crate::components::icons::Icon;
use crate::components::odds::{FightTask, Question, Working};
use crate::components::setting::{self, SettingControls};
use crate::components::share::{SharePanel, Sharing};
use crate::edits::ListAction;
use crate::edits::Sheet;
use crate::env::{Env, sending, use_edits, use_env, use_relay};
use crate::loading::chunks::component;
use crate::work::{Solved, use_job};
use skirmish_combat::Role;
use skirmish_notation::flat::{Kind, Owner};
use skirmish_notation::state::{FightState, Part};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

component!(ToTheDeath = super::to_the_death::ToTheDeath, in plots);
component!(NextTurn = super::next_turn::NextTurn, in folds);
component!(WhatIf = super::what_if::WhatIf, in folds);
component!(Paste = super::paste::Paste, in paste);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Rc<FightState>,
    pub sharing: Option<Sharing>,
}

/// Gives the errors in the next turn's enemies, for where their own forms are not shown.
pub fn enemy_faults(enemies: &[Rc<Sheet>], env: &Env, send: &Callback<FightAction>) -> Vec<Fault> {
    let edit = |index| send.reform(move |action| FightAction::Enemies(ListAction::Edit(index, action)));
    enemies.iter().enumerate().flat_map(|(index, sheet)| sheet.faults(env, &edit(index))).collect()
}

/// Gives the odds of the pinned fight, and whether a fight is pinned that cannot be read.
#[hook]
pub fn use_pinned(state: &FightState) -> (Option<Rc<Solved<FightTask>>>, bool) {
    let pin = state.pin.as_ref().filter(|pin| pin.fighters.iter().all(|form| form.typos.is_empty()));
    let pinned = use_job(pin.map(|pin| FightTask::new(&Question::of(pin))), true);
    (pinned.current().cloned(), state.pin.is_some() && (pin.is_none() || pinned.error.is_some()))
}

#[component]
pub fn FightView(Props { state, sharing }: &Props) -> Html {
    let send = &use_edits::<FightAction>();
    let (env, matchup, setting) = (use_env(), &state.matchup, state.matchup.setting.setting);
    let lang = env.lang;
    let attacker = use_sheets(Kind::Attacker, &matchup.fighters[..1], &setting).remove(0);
    let defender = use_sheets(Kind::Defender, &matchup.fighters[1..], &setting).remove(0);
    let (sheets, enemies) = ([attacker, defender], use_sheets(Kind::Enemy, &state.enemies, &setting));
    let edits =
        [use_relay(send, Role::Attacker, FightAction::Fighter), use_relay(send, Role::Defender, FightAction::Fighter)];
    let to_setting = use_relay(send, (), |(), action| FightAction::Setting(action));
    let on_toggle = use_relay(send, (), |(), part| FightAction::Toggle(part));
    let on_continue = use_relay(send, (), |(), specs| FightAction::Continue(Box::new(specs)));

    let mut faults: Vec<Fault> = Role::BOTH.iter().flat_map(|&role| sheets[role].faults(&env, &edits[role])).collect();
    faults.extend(setting::faults(&matchup.setting, &env, &to_setting));
    let is_sound = faults.is_empty();
    let question = sheets
        .iter()
        .all(|sheet| sheet.is_known())
        .then(|| Question::new(sheets.each_ref().map(|sheet| &sheet.spec), setting));
    let fight = use_job(question.as_ref().map(FightTask::new), is_sound);
    faults.extend(fight.error.iter().map(|error| Fault::of_job(error, &env.rules)));
    let (pinned, has_bad_pin) = use_pinned(state);

    let is_open = |part| state.open.contains(&part) && env.shows(part);
    let is_bloodless = fight.last.as_ref().is_some_and(|fight| fight.output.is_bloodless());
    let wants_duel = is_open(Part::ToTheDeath) || is_bloodless && env.shows(Part::ToTheDeath);
    let duel = use_job(question.clone().filter(|_| wants_duel).map(ToTheDeathTask), is_sound);
    let logged = question.as_ref().filter(|_| env.shows(Part::Log)).map(Question::of_one_fight);
    let rolls = use_rolls(logged, state.seed.unwrap_or(1), is_sound, send);
    // The puzzle's two fighters have no use for a time of day or for XP, so those controls wait to be asked for.
    let (wants_setting, is_plain) = (use_state_eq(|| false), question.as_ref().is_some_and(Question::is_plain));
    let has_setting = *wants_setting || !is_plain || !matchup.setting.typos.is_empty();

    let other_faults = if is_open(Part::NextTurn) { Vec::new() } else { enemy_faults(&enemies, &env, send) };
    let fold = |part, title: &'static str, hint: &'static str, content: Html| {
        let content = is_open(part).then_some(content);
        html! { <Fold {part} {title} {hint} {content} on_toggle={on_toggle.clone()} /> }
    };
    let card = |role: Role| {
        html! {
            <FighterCard
                {role}
                sheet={&sheets[role]}
                fight={fight.last.clone()}
                is_current={fight.is_current}
                pinned={pinned.clone()}
                rolled={rolls.of(role)}
                send={&edits[role]}
                on_continue={&on_continue}
            />
        }
    };
    let on_grow = send.reform(|event: MouseEvent| {
        browser::focus_once_loaded(&event, format!("#{}", Owner::at(Kind::Attacker, 1)));
        FightAction::GrowIntoAssault
    });
    let (last, duel_shown) = (&fight.last, duel.last.clone().filter(|_| wants_duel && duel.error.is_none()));
    let to_the_death = html! {
        <ToTheDeath
            duel={duel_shown.clone()}
            is_current={duel.is_current}
            progress={duel.progress}
            error={duel.error.clone()}
            form={&matchup.setting}
            send={&to_setting}
        />
    };
    let working = html! { <Working fight={last.clone()} /> };
    let next_turn = html! {
        <NextTurn
            question={question.clone()}
            {is_sound}
            defender={&sheets[1]}
            {enemies}
            form={&matchup.setting}
            {send}
        />
    };
    let what_if = html! {
        <WhatIf
            question={question.clone()}
            {is_sound}
            sweep={state.sweep.clone()}
            is_pinned={state.pin.is_some()}
            {send}
        />
    };
    let paste = html! { <Paste fighters={matchup.fighters.clone()} {send} /> };
    html! {
        <div class={classes!("stack", (!fight.is_current).then_some("behind"))}>
            if let Some(sharing) = sharing {
                <SharePanel
                    sharing={sharing.clone()}
                    report={fight.current().map(|fight| super::answer::report(fight, duel.current(), &env.rules))}
                />
            }
            <FightAnswer
                fight={last.clone()}
                duel={duel_shown.clone()}
                is_duel_current={duel.is_current}
                pinned={pinned.clone()}
                {has_bad_pin}
                {faults}
                {other_faults}
                progress={fight.progress}
            />
            <div class={classes!("versus", env.shows(Part::Log).then_some("logged"))}>
                { card(Role::Attacker) }
                if !env.locks.any() && env.shows(Part::Form) {
                    <div class="swap">
                        { icon_button(Icon::Swap, t!(lang, "Swap sides"), Some(sending(send, FightAction::SwapSides))) }
                    </div>
                }
                { card(Role::Defender) }
                if env.shows(Part::Log) {
                    <FightLog rolls={rolls.clone()} />
                }
            </div>
            <div class="card stack" role="group" aria-label={t!(lang, "Time of day and rules")}>
                if has_setting {
                    if env.shows(Part::Times) { <Times question={question.clone()} {is_sound} send={&to_setting} /> }
                    <SettingControls form={&matchup.setting} send={&to_setting} />
                } else if env.shows(Part::Form) && env.shows(Part::Setting) {
                    <button type="button" class="link" onclick={move |_| wants_setting.set(true)}>
                        { t!(lang, "Time of day and rules") }
                    </button>
                }
            </div>
            if env.can_start_over() {
                <button type="button" class="add" onclick={on_grow}>{ t!(lang, "Add another attacker") }</button>
            }
            <Fold
                part={Part::ToTheDeath}
                title={t!(lang, "Fight to the death")}
                hint={t!(lang, "if both keep attacking")}
                content={wants_duel.then_some(to_the_death)}
                on_toggle={(!is_bloodless).then(|| on_toggle.clone())}
            />
            { fold(Part::Working, t!(lang, "How it adds up"), t!(lang, "where each number comes from"), working) }
            { fold(Part::NextTurn, t!(lang, "Next turn"), t!(lang, "do I survive their reply?"), next_turn) }
            { fold(Part::WhatIf, t!(lang, "What if"), t!(lang, "sweep a stat, or pin and compare"), what_if) }
            if env.can_start_over() {
                { fold(Part::Paste, t!(lang, "Paste two fighters"), t!(lang, "as in the death-odds puzzle"), paste) }
            }
        </div>
    }
}
