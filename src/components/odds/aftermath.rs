//! "This is what happened": how rare it was, and going on from there.

use super::endings::Endings;
use super::{EndingsTask, FightTask};
use crate::components::charts::{HpChart, Rolled};
use crate::components::controls::{Phrase, phrase};
use crate::env::{sending, use_env};
use crate::work::{Solved, use_job};
use skirmish_combat::{Fate, FighterSpec, Role, Ruleset};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

crate::loading::chunks::component!(LazyAftermath = Aftermath, in folds);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub role: Role,
    pub fight: Rc<Solved<FightTask>>,
    pub is_current: bool,
    #[prop_or_default]
    pub pinned: Option<Fate>,
    #[prop_or_default]
    pub rolled: Option<Rolled>,
    /// It takes both fighters as the fight left them. Without it the user cannot go on from an ending.
    pub on_continue: Option<Callback<[FighterSpec; 2]>>,
    /// Whether the attacker has no further part, so that only this side's state matters.
    #[prop_or_default]
    pub is_alone: bool,
}

/// One side's HP chart, whose bars can be chosen.
#[component]
pub fn OutcomeChart(
    &Props { role, ref fight, is_current, ref pinned, ref rolled, ref on_continue, is_alone }: &Props,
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
                rolled={rolled.clone()}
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

#[component]
pub fn Aftermath(&AftermathProps { role, ref fight, hp, ref on_continue, is_alone }: &AftermathProps) -> Html {
    let (env, question, by_hp) = (use_env(), &fight.task.0, &fight.output.sides[role].fate.hp);
    let lang = env.lang;
    let endings = use_job(Some(EndingsTask { question: question.clone(), role, hp, is_alone }), true);
    let names = question.names(&env.rules);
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

    let choices = endings.current().zip(on_continue.as_ref()).filter(|(endings, _)| !endings.output.ways.is_empty());
    html! {
        <div class="aftermath">
            <p>{ happened.then(Phrase::bold(luck), lang).html() }</p>
            { choices.map(|(endings, on_continue)| ways_on(endings, on_continue, &env.rules)) }
        </div>
    }
}

fn ways_on(endings: &Solved<EndingsTask>, on_continue: &Callback<[FighterSpec; 2]>, rules: &Ruleset) -> Html {
    let (lang, Endings { ways, over, unlisted }) = (rules.lang(), &endings.output);
    html! {
        <div class="chips" role="group" aria-label={t!(lang, "Continue from here")}>
            <span class="muted">{ t!(lang, "Continue with") }</span>
            for way in ways {
                <button type="button" onclick={sending(on_continue, way.fighters.clone())}>
                    { endings.task.label(way, ways, rules) }
                    { " " }
                    <small>{ lang.chance(way.chance) }</small>
                </button>
            }
            if *unlisted > 0.0 {
                <span class="muted">{ t!(lang, "Rarer endings: {chance}", chance = lang.chance(*unlisted)) }</span>
            }
            if *over > 0.0 {
                <span class="muted">{ t!(lang, "The fight is over: {chance}", chance = lang.chance(*over)) }</span>
            }
        </div>
    }
}
