//! One attack on the board, with the Fight view's own charts and working.

use super::change::ending;
use super::context::{use_answer, use_game_context};
use super::links::{OpenIn, Subject};
use super::rolled_attack::RolledAttack;
use crate::components::charts::HpChart;
use crate::components::controls::{Chip, Chips, Outdated, caveats, picking, side_class, unfold_button};
use crate::components::odds::{FightTask, Question, Working, sentence};
use crate::edits::Action;
use crate::env::{Env, sending, use_env};
use crate::work::use_job;
use skirmish_combat::{FighterSpec, Role};
use skirmish_notation::state::Part;
use skirmish_session::{AttackId, Command, FightOf, Hex, Outcome, OutcomesOf};
use skirmish_text::{Word, t};
use std::rc::Rc;
use yew::prelude::*;

/// How many of the outcomes that fit the chosen bars are offered. The likeliest come first.
const MOST_OUTCOMES: usize = 6;

#[derive(PartialEq, Properties)]
struct ChartsProps {
    attack: AttackId,
    question: Question,
    is_current: bool,
    on_change: Callback<Command>,
}

#[component]
fn Charts(&ChartsProps { attack, ref question, is_current, ref on_change }: &ChartsProps) -> Html {
    let (env, context, shows_working) = (use_env(), use_game_context(), use_state_eq(|| false));
    let lang = env.lang;
    let fight = use_job(Some(FightTask::new(question)), true);
    let outcomes = use_answer(Some(OutcomesOf { attack, advances_to: None }));
    let (bars, redraw) =
        (use_memo((attack, context.clone()), |_| std::cell::Cell::new([None::<u32>; 2])), use_force_update());
    let (chosen, AttackId { from, via, target, weapon }) = (bars.get(), attack);
    let is_current = is_current && fight.is_current;
    let fits =
        |outcome: &&Outcome| Role::BOTH.iter().all(|&role| chosen[role].is_none_or(|hp| hp == outcome.ends[role].hp));
    let outcome_button = |outcome: &Outcome| {
        let words = format!(
            "{} · {}",
            ending(context.name_at(from), outcome.ends[0], lang),
            ending(context.name_at(target), outcome.ends[1], lang)
        );
        let onclick = sending(on_change, Command::Attack { from, via, target, weapon, outcome: outcome.ends });
        let chance = lang.chance(outcome.chance);
        html! { <button type="button" {onclick}>{ words }{ " " }<small>{ chance }</small></button> }
    };
    let all = outcomes.current().map_or(&[][..], |all| all);
    let offered: Vec<&Outcome> =
        all.iter().filter(fits).take(if chosen == [None; 2] { 2 } else { MOST_OUTCOMES }).collect();
    let invitation = if chosen == [None; 2] {
        t!(lang, "To play this attack on the board, pick how it ends: one of these, or any bar above.")
    } else {
        t!(lang, "To play this attack on the board, pick how it ends:")
    };
    let content = fight.last.as_ref().map(|solved| {
        let names = solved.task.0.names(&env.rules);
        let chart = |role: Role| {
            let (bars, redraw, all) = (bars.clone(), redraw.clone(), outcomes.last.clone().unwrap_or_default());
            let on_choose = Callback::from(move |hp| {
                let mut next = chosen;
                next[role] = Some(hp).filter(|_| chosen[role] != Some(hp));
                // The other side's bar gives way where the two cannot both happen.
                let is_possible =
                    |other: &u32| all.iter().any(|own| (own.ends[role].hp, own.ends[role.other()].hp) == (hp, *other));
                next[role.other()] = next[role.other()].filter(is_possible);
                bars.set(next);
                redraw.force_update();
            });
            html! {
                <div class={classes!("outcome", side_class(role))}>
                    <h4 class="role"><bdi>{ &names[role].plain }</bdi></h4>
                    <HpChart
                        name={names[role].plain.clone()}
                        fate={solved.output.sides[role].fate.clone()}
                        chosen={chosen[role]}
                        {on_choose}
                        has_figures=false
                    />
                </div>
            }
        };
        html! {
            <>
                <p class="heading verdict">{ sentence(&solved.output, &names, lang).html() }</p>
                <div class="pair">{ for Role::BOTH.map(chart) }</div>
                <div class="aftermath" role="group" aria-label={t!(lang, "Play an outcome")}>
                    <p class="note">
                        { outcomes.error.as_ref().map_or_else(|| invitation.to_owned(), |why| why.words(lang)) }
                    </p>
                    <div class="chips">{ for offered.iter().copied().map(outcome_button) }</div>
                </div>
                if env.shows(Part::Working) {
                    { unfold_button(t!(lang, "Where the numbers come from"), &shows_working) }
                    if *shows_working { <div data-part={Part::Working.id()}><Working fight={solved.clone()} /></div> }
                }
            </>
        }
    });
    html! { <Outdated {is_current} progress={fight.progress} error={fight.error.clone()}>{ content }</Outdated> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub attack: AttackId,
    /// The hexes that give the same odds, each with the attacker's defense.
    pub vias: Vec<(Hex, u32)>,
    pub on_choose: Callback<AttackId>,
    pub on_change: Callback<Command>,
    pub send: Callback<Action>,
}

#[component]
pub fn AttackDetail(&Props { attack, ref vias, ref on_choose, ref on_change, ref send }: &Props) -> Html {
    let (env, context, lineup) = (use_env(), use_game_context(), use_answer(Some(FightOf(attack))));
    let lang = env.lang;
    let own_env = use_memo((lineup.last.as_ref().map(Rc::as_ptr), env.clone()), |(_, env)| {
        let layer = lineup.last.as_ref().map(|lineup| &lineup.layer).filter(|layer| !layer.units.is_empty());
        let core = crate::rules::core().with_languages(env.rules.languages().to_vec());
        // The memo is keyed by the answer's address, so it holds the answer to keep that address from being reused.
        (
            Rc::new(Env {
                rules: layer.map_or_else(|| core.clone(), |layer| core.with(layer.clone())),
                ..Env::clone(env)
            }),
            lineup.last.clone(),
        )
    });
    let named = |spec: &FighterSpec, hex| {
        let name = context.position.at(hex).filter(|token| token.goes_by_name).map(|token| token.name.clone());
        FighterSpec { name, ..spec.clone() }
    };
    let chip = |&(via, defense): &(Hex, u32)| Chip {
        detail: lang.list([context.terrain_at(via), &lang.percent(defense)]),
        ..Chip::new(via.to_string(), via == attack.via)
    };
    html! {
        <div class="stack attack" tabindex="-1" role="group" aria-label={t!(lang, "The attack")}>
            if vias.len() > 1 {
                <Chips
                    label={t!(lang, "Attack from")}
                    chips={vias.iter().map(chip).collect::<Vec<_>>()}
                    on_toggle={picking(on_choose, vias.iter().map(|&(via, _)| AttackId { via, ..attack }))}
                />
            }
            if let Some(why) = &lineup.error {
                <p class="error" role="alert">{ why.words(lang) }</p>
            }
            if let Some((own, [attacker, defender])) = lineup.last.as_ref().map(|own| (own, &own.specs[..])) {
                { caveats(&context.without_general(own.notes()), lang) }
                if env.shows(Part::Plan) {
                    <ContextProvider<Rc<Env>> context={own_env.0.clone()}>
                        <Charts
                            {attack}
                            question={Question {
                                fighters: [named(attacker, attack.from), named(defender, attack.target)],
                                setting: own.setting,
                            }}
                            is_current={lineup.is_current}
                            {on_change}
                        />
                    </ContextProvider<Rc<Env>>>
                } else {
                    <RolledAttack {attack} {on_change} />
                }
                <OpenIn subject={Subject::Attack(attack)} name={t!(lang, "this attack")} {send} />
            }
        </div>
    }
}
