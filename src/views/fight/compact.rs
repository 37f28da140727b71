//! A fight in little room: the answer, two cards and their charts. The rest is one click away.

use super::FightView;
use super::actions::FightAction;
use super::answer::FightAnswer;
use super::view::{enemy_faults, use_pinned};
use crate::components::charts::HpChart;
use crate::components::controls::{Fault, side_class};
use crate::components::fighter::{Ground, Health, Identity, blows_told, is_basic, specials, use_sheets};
use crate::components::icons::Icon;
use crate::components::odds::{FightTask, Question};
use crate::components::setting;
use crate::components::sprite::UnitArt;
use crate::env::{use_edits, use_env, use_lang, use_relay};
use crate::loading::chunks::use_late_styles;
use crate::words::describe::other_settings;
use crate::words::labels::role_label;
use crate::words::names::titled;
use crate::work::use_job;
use skirmish_combat::spec::Key;
use skirmish_combat::{Profile, Role, Side};
use skirmish_notation::flat::Kind;
use skirmish_notation::state::{FightState, Part};
use skirmish_text::{Locale, Named, Word, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub state: Rc<FightState>,
}

#[component]
pub fn CompactFight(Props { state }: &Props) -> Html {
    let lang = use_lang();
    let (root, is_expanded) = (use_node_ref(), use_state(|| false));
    use_late_styles(include_str!("../../../styles/late/compact.css"), &root);
    let (was_expanded, toggle) = (*is_expanded, is_expanded.setter());
    let onclick = move |event: MouseEvent| {
        toggle.set(!was_expanded);
        crate::browser::focus_soon(&event, ".expand".to_owned());
    };
    html! {
        <div ref={root} class="stack sized">
            if was_expanded { <FightView {state} sharing={None} /> } else { <Summary {state} /> }
            <button type="button" class="link expand" aria-expanded={was_expanded.to_string()} {onclick}>
                { Icon::Down.html() }
                { if was_expanded { t!(lang, "Show less") } else { t!(lang, "Show more") } }
            </button>
        </div>
    }
}

fn blows(side: &Side, profile: &Profile, lang: Locale) -> Html {
    let Some(weapon) = side.weapon.and_then(|index| profile.weapons.get(index)) else {
        return html! { <p class="in-hand muted">{ t!(lang, "Does not strike back") }</p> };
    };
    html! {
        <p class="in-hand" data-part={Part::Weapons.id()}>
            { UnitArt::from(profile).icon(weapon) }
            { " " }
            <strong>{ titled(Named::Weapon, weapon.name(), lang) }</strong>
            { format!(" {} ", blows_told([side.damage, side.strikes, side.to_hit], lang)) }
            <em>{ specials(weapon, lang) }</em>
        </p>
    }
}

#[component]
fn Summary(Props { state }: &Props) -> Html {
    let send = &use_edits::<FightAction>();
    let (env, matchup, setting) = (use_env(), &state.matchup, state.matchup.setting.setting);
    let lang = env.lang;
    let attacker = use_sheets(Kind::Attacker, &matchup.fighters[..1], &setting).remove(0);
    let defender = use_sheets(Kind::Defender, &matchup.fighters[1..], &setting).remove(0);
    let sheets = [attacker, defender];
    let edits =
        [use_relay(send, Role::Attacker, FightAction::Fighter), use_relay(send, Role::Defender, FightAction::Fighter)];
    let mut faults: Vec<Fault> = Role::BOTH.iter().flat_map(|&role| sheets[role].faults(&env, &edits[role])).collect();
    faults.extend(setting::faults(&matchup.setting, &env, &send.reform(FightAction::Setting)));
    let question = Question::new(sheets.each_ref().map(|sheet| &sheet.spec), setting);
    let is_known = sheets.iter().all(|sheet| sheet.is_known());
    let fight = use_job(is_known.then(|| FightTask::new(&question)), faults.is_empty());
    faults.extend(fight.error.iter().map(|error| Fault::of_job(error, &env.rules)));

    // The note under the answer names the traits.
    let is_shown = |key: &Key| match key {
        Key::Traits => env.shows(Part::Answer),
        Key::Weapon => env.shows(Part::Weapons),
        _ => is_basic(key),
    };
    // The enemies and the pinned fight are not shown in this size, but an editor must learn of a mistake in them.
    let other_faults = enemy_faults(&use_sheets(Kind::Enemy, &state.enemies, &setting), &env, send);
    let (_, has_bad_pin) = use_pinned(state);

    let card = |role: Role| {
        let (sheet, send) = (&sheets[role], &edits[role]);
        let own = fight.last.as_ref().filter(|fight| fight.task.0.fighters[role].unit == sheet.spec.unit);
        let side = own.map(|fight| &fight.output.sides[role]);
        html! {
            <section
                class={classes!("card", "fighter", side_class(role))}
                aria-label={role_label(Kind::of(role), lang)}
            >
                <div class="form" data-part={Part::Form.id()}>
                    <Identity {sheet} {send} />
                    <div class="standing"><Ground {sheet} {send} /><Health {sheet} {send} /></div>
                    if let Some(side) = side.filter(|_| env.shows(Part::Weapons)) {
                        { blows(side, sheet.profile(), lang) }
                    }
                    { other_settings(&sheet.spec, &sheet.profile().weapons, is_shown, lang) }
                </div>
                <div class="outcome">
                    if let Some(side) = side { <HpChart name={sheet.name.plain.clone()} fate={side.fate.clone()} /> }
                </div>
            </section>
        }
    };
    html! {
        <div class={classes!("stack", "brief", (!fight.is_current).then_some("behind"))}>
            <FightAnswer
                fight={fight.last.clone()}
                duel={None}
                is_duel_current=true
                pinned={None}
                {has_bad_pin}
                {faults}
                {other_faults}
                progress={fight.progress}
            />
            <div class="versus">{ for Role::BOTH.map(card) }</div>
        </div>
    }
}
