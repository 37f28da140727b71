//! "This is what happened": how rare it was, and going on from there.

use super::{EndingsTask, FightTask};
use crate::charts::HpChart;
use crate::controls::{Phrase, phrase};
use crate::env::{sending, use_env};
use crate::jobs::{Solved, use_job};
use crate::labels::switch_label;
use crate::names::unit_name;
use skirmish_combat::spec::Switch;
use skirmish_combat::{Fate, FighterSpec, Role, Ruleset};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

crate::lazy::component!(LazyAftermath = Aftermath, in folds);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub role: Role,
    pub fight: Rc<Solved<FightTask>>,
    pub is_current: bool,
    #[prop_or_default]
    pub pinned: Option<Fate>,
    #[prop_or_default]
    pub rolled: Option<u32>,
    /// Takes both fighters as the fight left them. Without it there is no going on.
    pub on_continue: Option<Callback<[FighterSpec; 2]>>,
    /// Whether the attacker has no further part, so that only this side's state matters.
    #[prop_or_default]
    pub is_alone: bool,
}

/// One side's HP chart, whose bars can be chosen.
#[component]
pub fn OutcomeChart(
    &Props { role, ref fight, is_current, ref pinned, rolled, ref on_continue, is_alone }: &Props,
) -> Html {
    let (env, choice) = (use_env(), use_state(|| None::<(Rc<Solved<FightTask>>, u32)>));
    let chosen = choice.as_ref().filter(|(of, _)| of == fight && is_current).map(|&(_, hp)| hp);
    let of = fight.clone();
    let on_choose = Callback::from(move |hp| choice.set((chosen != Some(hp)).then(|| (of.clone(), hp))));
    let on_continue = on_continue.clone().filter(|_| !env.locks.any());
    html! {
        <>
            <HpChart
                name={fight.task.0.names(&env.rules)[role].plain.clone()}
                fate={fight.output.sides[role].fate.clone()}
                pinned={pinned.clone()}
                {rolled}
                {chosen}
                {on_choose}
                has_figures={!is_alone}
            />
            <div aria-live="polite">
                if let Some(hp) = chosen { <LazyAftermath {role} {fight} {hp} {on_continue} {is_alone} /> }
            </div>
        </>
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct AftermathProps {
    role: Role,
    fight: Rc<Solved<FightTask>>,
    hp: u32,
    on_continue: Option<Callback<[FighterSpec; 2]>>,
    is_alone: bool,
}

fn with_states(start: String, spec: &FighterSpec, before: &FighterSpec, rules: &Ruleset) -> String {
    let lang = rules.lang();
    let became = spec.unit.as_ref().filter(|_| spec.unit != before.unit).and_then(|id| rules.unit(id));
    let became = became.map(|kind| t!(lang, "now a {unit}", unit = unit_name(kind, lang)));
    let ailments = [Switch::Slowed, Switch::Poisoned].into_iter().filter(|&switch| spec.is_on(switch));
    lang.list([start].into_iter().chain(became).chain(ailments.map(|switch| switch_label(switch, lang).to_owned())))
}

#[component]
pub fn Aftermath(&AftermathProps { role, ref fight, hp, ref on_continue, is_alone }: &AftermathProps) -> Html {
    let (env, question, by_hp) = (use_env(), &fight.task.0, &fight.output.sides[role].fate.hp);
    let lang = env.lang;
    let endings = use_job(Some(EndingsTask(question.clone(), role, hp)), true);
    let (names, other) = (question.names(&env.rules), role.other());
    let tail = |is_in: &dyn Fn(u32) -> bool| {
        let sum: f64 = by_hp.iter().filter(|(own, _)| is_in(*own)).map(|(_, chance)| chance).sum();
        if by_hp.iter().all(|(own, _)| is_in(*own)) { 1.0 } else { sum.min(1.0 - f64::EPSILON) }
    };
    let (worse, better) = (tail(&|own| own <= hp), tail(&|own| own >= hp));
    let luck = if worse <= better {
        t!(lang, "This bad or worse: {odds}.", odds = lang.rarity(worse))
    } else {
        t!(lang, "This good or better: {odds}.", odds = lang.rarity(better))
    };
    let name = Phrase::name(role, &names[role].subject);
    let happened = if hp == 0 {
        phrase!(lang, "{name} dies.", name)
    } else {
        phrase!(lang, "{name} ends at {hp} HP.", name, hp = hp.to_string())
    };

    let (mut ways, own_chance) = (Vec::<(String, [FighterSpec; 2], f64)>::new(), tail(&|own| own == hp));
    for (specs, ends, odds) in endings.current().iter().flat_map(|endings| &endings.output) {
        let stand_in = is_alone.then(|| question.fighters[other].clone());
        let (Some(mine), Some(theirs)) = (specs[role].clone(), stand_in.or(specs[other].clone())) else { continue };
        let told = match is_alone {
            true => with_states(t!(lang, "{hp} HP", hp), &mine, &question.fighters[role], &env.rules),
            false => {
                let start = t!(lang, "{name} at {hp} HP", name = names[other].plain, hp = ends[other]);
                with_states(start, &theirs, &question.fighters[other], &env.rules)
            }
        };
        let pair = if role == Role::Attacker { [mine, theirs] } else { [theirs, mine] };
        match ways.iter_mut().find(|(known, ..)| *known == told) {
            Some((.., sum)) => *sum += odds,
            None => ways.push((told, pair, *odds)),
        }
    }
    html! {
        <div class="aftermath">
            <p>{ happened.then(Phrase::bold(luck), lang).html() }</p>
            if let Some(on_continue) = on_continue.as_ref().filter(|_| !ways.is_empty()) {
                <div class="chips" role="group" aria-label={t!(lang, "Continue from here")}>
                    <span class="muted">{ t!(lang, "Continue with") }</span>
                    for (told, pair, odds) in ways {
                        <button type="button" onclick={sending(on_continue, pair)}>{ told }{ " " }<small>{ lang.chance((odds / own_chance).min(1.0)) }</small></button>
                    }
                </div>
            }
        </div>
    }
}
