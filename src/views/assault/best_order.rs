//! The advice on the best order of the attackers and their weapons.

use super::actions::AssaultAction;
use super::tasks::{AdviceTask, AssaultTask};
use crate::components::controls::{Checkbox, Figures, Outdated};
use crate::env::{sending, use_env};
use crate::work::{Solved, use_job};
use skirmish_combat::spec::Key;
use skirmish_combat::{Fighter, MAX_PLAN, Ruleset, Step};
use skirmish_notation::flat::{FlatKey, Kind, Opt, Owner};
use skirmish_notation::state::Part;
use skirmish_text::{Named, Problem, Word, t};
use yew::prelude::*;

/// A smaller gain than this comes from rounding.
const NO_GAIN: f64 = 1e-9;

fn tell(step: Step, task: &AssaultTask, rules: &Ruleset) -> String {
    let lang = rules.lang();
    let unit = Fighter::new(&task.attackers[step.attacker], rules, &task.setting).ok();
    let weapon = unit.as_ref().zip(step.weapon).map_or(t!(lang, "the game's choice"), |(unit, index)| {
        lang.name(Named::Weapon, unit.profile().weapons[index].name())
    });
    let name = task.attacker_name(step.attacker, rules).plain;
    t!(lang, "{name} (no. {number}), {weapon}", name, number = step.attacker + 1, weapon)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub task: Option<AssaultTask>,
    pub is_sound: bool,
    pub keeps_weapons: bool,
    pub own_kill: Option<f64>,
    pub send: Callback<AssaultAction>,
}

#[component]
pub fn BestOrder(Props { task, is_sound, keeps_weapons, own_kill, send }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let attackers = task.as_ref().map_or(&[][..], |task| &task.attackers);
    let (has_choices, is_too_many) = (attackers.iter().any(|spec| spec.weapon.is_some()), attackers.len() > MAX_PLAN);
    let mut freed = task.clone().filter(|_| !is_too_many);
    for (index, spec) in freed.iter_mut().flat_map(|task| &mut task.attackers).enumerate() {
        if !keeps_weapons && !env.is_locked(&Owner::at(Kind::Attacker, index).key(Key::Weapon)) {
            spec.weapon = None;
        }
    }
    let status = use_job(freed.map(AdviceTask), *is_sound);
    let can_follow = env.shows(Part::Form) && env.locks.lets_move(Kind::Attacker, 0, attackers.len());

    let advice = |Solved { task: AdviceTask(task), output: advice, .. }: &Solved<AdviceTask>| {
        let own_kill = own_kill.filter(|_| status.is_current);
        let verdict = own_kill.map(|own| match advice.kill - own {
            gain if gain > NO_GAIN => t!(lang, "This order kills more often than yours.").to_owned(),
            _ => t!(lang, "No order kills more often than yours.").to_owned(),
        });
        let figures = vec![
            (t!(lang, "Your order"), own_kill.map_or("…".to_owned(), |odds| lang.chance(odds))),
            (t!(lang, "Best order"), lang.chance(advice.kill)),
            (t!(lang, "Choosing as you go"), lang.chance(advice.plan.adaptive_kill)),
        ];
        let opening = Step { attacker: advice.plan.opening.attacker, weapon: Some(advice.plan.opening.weapon) };
        let opening = t!(lang, "To choose as you go, open with {attack}.", attack = tell(opening, task, &env.rules));
        html! {
            <div class="columns-2">
                <div class="stack">
                    <Figures {figures} />
                    <p class="note">{ lang.sentences(verdict.into_iter().chain([opening])) }</p>
                </div>
                <div class="row spread">
                    <ol class="order">for &step in &advice.steps { <li>{ tell(step, task, &env.rules) }</li> }</ol>
                    if can_follow {
                        // The button stays enabled while the new order is checked, or it would lose the focus.
                        <button
                            type="button"
                            class="primary"
                            aria-disabled={(!status.is_current).to_string()}
                            onclick={
                                status.is_current.then(|| sending(send, AssaultAction::Follow(advice.steps.clone())))
                            }
                        >
                            { t!(lang, "Use this order") }
                        </button>
                    }
                </div>
            </div>
        }
    };
    html! {
        <section class="card stack best-order" data-part={Part::Plan.id()} aria-label={t!(lang, "Best order")}>
            <div class="row spread">
                <h2 class="heading">{ t!(lang, "Best order") }</h2>
                if has_choices && env.shows(Part::Form) {
                    <Checkbox
                        id="keep-weapons"
                        label={t!(lang, "Keep the weapons I chose")}
                        is_on={*keeps_weapons}
                        disabled={env.is_locked(&FlatKey::Option(Opt::KeepWeapons))}
                        on_change={send.reform(AssaultAction::KeepWeapons)}
                    />
                }
            </div>
            if is_too_many {
                <p class="note">{ Problem::TooManyToOrder { most: MAX_PLAN }.words(lang) }</p>
            } else {
                <Outdated is_current={status.is_current} progress={status.progress} error={status.error.clone()}>
                    { status.last.as_deref().map(advice) }
                </Outdated>
            }
        </section>
    }
}
