//! A plan's steps as a list, each with its reason, its numbers and the unit's danger afterwards.

use super::following::actions;
use super::words::{reason, rough};
use crate::components::controls::{Phrase, phrase};
use crate::views::game::art::sprite;
use crate::views::game::attacks::exchange;
use crate::views::game::context::{GameContext, use_game_context};
use crate::views::game::naming::{leading_to, with_links};
use crate::views::game::play::PlayAction;
use skirmish_session::{Order, TurnAdvice, TurnStep};
use skirmish_text::{Locale, Named, t};
use std::rc::Rc;
use yew::prelude::*;

/// How many steps are listed before the user asks for all.
const SHOWN_AT_FIRST: usize = 4;
/// A danger from this chance on stands out.
const GRAVE: f64 = 0.3;

/// The estimated chance that a unit is dead after the enemies' reply. One that is zero is left out.
pub fn danger_figure(danger: f64, lang: Locale) -> Html {
    // Translators: The chance that this unit is dead after the enemies' reply.
    let words = phrase!(lang, "danger {chance}", chance = Phrase::bold(rough(danger, lang)));
    html! {
        if danger > 0.0 { <span class={(danger >= GRAVE).then_some("grave")}>{ words.html() }</span> }
    }
}

/// The lines under a step's heading, each with the figure at its end.
fn details(step: &TurnStep, context: &GameContext) -> Vec<(String, Html)> {
    let (lang, via, danger) = (context.lang, step.via, danger_figure(step.danger, context.lang));
    let place = match step.from {
        Some(from) if from != via => format!("{from}\u{a0}→\u{a0}{via}"),
        Some(_) => t!(lang, "stays on {hex}", hex = via),
        None => via.to_string(),
    };
    let Order::Attack { weapon, sides, kill, ref advances_to, .. } = step.order else {
        return vec![(lang.list([&place[..], context.terrain_at(via)]), danger)];
    };
    let weapon = step.from.map_or("", |from| context.weapon_name(from, weapon));
    let dead = phrase!(lang, "target dead {chance}", chance = Phrase::bold(lang.chance(kill)));
    let advancing = advances_to
        .iter()
        .map(|kind| (t!(lang, "may advance to {unit}", unit = lang.name(Named::Unit, kind)), Html::default()));
    let lines = [
        (format!("{} · {place}", reason(step.reason, lang)), html! { if kill > 0.0 { <span>{ dead.html() }</span> } }),
        (format!("{weapon} {}", exchange(sides, lang)), danger),
    ];
    lines.into_iter().chain(advancing).collect()
}

fn row(step: &TurnStep, Props { advice, shown, compared_with, play }: &Props, context: &GameContext) -> Html {
    let lang = context.lang;
    let token = step.from.map_or_else(|| advice.newcomer(*shown, step.via), |from| context.position.at(from));
    let own_name = token.map_or("", |token| context.name_of(token));
    let name = step.from.map_or_else(|| Phrase::bold(own_name.to_owned()), |from| leading_to(from, own_name, context));
    let heading = match step.order {
        Order::Attack { target, .. } => {
            phrase!(
                lang,
                "{name} attacks {target}",
                name,
                target = leading_to(target, context.name_at(target), context)
            )
        }
        Order::Recruit(_) => phrase!(lang, "Recruit {name}", name),
        Order::Recall(_) => phrase!(lang, "Recall {name}", name),
        // Translators: {reason} is "takes a village", "gets healed" or the like.
        _ => phrase!(lang, "step^{name} {reason}", name, reason = reason(step.reason, lang)),
    };
    let differs = compared_with.is_some_and(|other| !advice.plan(other).has_step_like(step));
    html! {
        <li class={classes!((step.order == Order::Stay).then_some("staying"), differs.then_some("differing"))}>
            { token.map(|token| sprite(token, false, context)) }
            <span class="what">
                { with_links(&heading, play) }
                for (words, figure) in details(step, context) {
                    { " " }
                    <small>
                        <span>{ words }</span>
                        { " " }
                        <span class="odds">{ figure }</span>
                    </small>
                }
            </span>
        </li>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub advice: Rc<TurnAdvice>,
    /// The index of the plan.
    pub shown: usize,
    /// The index of a plan to compare it with. All steps are then listed, and those that differ stand out.
    #[prop_or_default]
    pub compared_with: Option<usize>,
    pub play: Callback<PlayAction>,
}

#[component]
pub fn StepList(props: &Props) -> Html {
    let (context, is_whole) = (use_game_context(), use_state_eq(|| false));
    let (lang, was_whole, plan) = (context.lang, *is_whole, props.advice.plan(props.shown));
    let steps: Vec<&TurnStep> = actions(plan).chain(plan.steps.iter().filter(|own| own.order == Order::Stay)).collect();
    // A button for one more step would take as much room as that step.
    let is_long = steps.len() > SHOWN_AT_FIRST + 1 && props.compared_with.is_none();
    let shown = steps.iter().take(if is_long && !was_whole { SHOWN_AT_FIRST } else { steps.len() });
    html! {
        <div class="stack">
            <ol class="plan-steps turn-steps">{ for shown.map(|step| row(step, props, &context)) }</ol>
            if is_long {
                <button type="button" class="link" onclick={move |_| is_whole.set(!was_whole)}>
                    if was_whole {
                        { t!(lang, "Show only the first steps") }
                    } else {
                        { t!(lang, "Show all {n} step" | "Show all {n} steps", n = steps.len()) }
                    }
                </button>
            }
        </div>
    }
}
