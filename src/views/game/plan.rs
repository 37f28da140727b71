//! A plan to kill, in words: ours against the enemies that are picked, or theirs against our unit.

use super::context::{GameContext, use_game_context};
use super::play::{Focus, PlayAction};
use super::threats::Planned;
use crate::browser;
use crate::components::controls::{Phrase, caveats, phrase, progress_bar};
use crate::env::sending;
use skirmish_combat::Role;
use skirmish_session::{AttackId, Command, Goal, Hex, Plan, Step};
use skirmish_text::{Locale, Named, t};
use yew::prelude::*;

/// A search that stopped early gives only a floor.
pub fn odds(found: f64, is_exact: bool, lang: Locale) -> String {
    match lang.chance(found) {
        shown if is_exact || found == 1.0 || shown.starts_with('>') => shown,
        shown if shown.starts_with('<') => t!(lang, "more than 0%").to_owned(),
        chance => t!(lang, "at least {chance}", chance),
    }
}

pub fn kill_sentence(plan: &Plan, hexes: &[Hex], goal: Goal, context: &GameContext) -> Phrase {
    let (lang, names) = (context.lang, hexes.iter().map(|&hex| Phrase::name(Role::Defender, context.name_at(hex))));
    let join = |first: Phrase, (next, place): (Phrase, usize)| match place {
        1 => next,
        _ if place == hexes.len() => phrase!(lang, "list^{first} and {next}", first, next),
        _ => phrase!(lang, "list^{first}, {next}", first, next),
    };
    let targets = names.zip(1..).fold(Phrase::default(), join);
    match (plan.steps.is_empty(), hexes.len(), goal) {
        (true, ..) if !context.is_sure_of(plan) => phrase!(lang, "No way to kill {targets} was found.", targets),
        (true, 2.., Goal::KillAll) => phrase!(lang, "No plan kills all of {targets} this turn.", targets),
        (true, ..) => phrase!(lang, "No plan kills {targets} this turn.", targets),
        (_, 2.., Goal::MostKills) => {
            phrase!(
                lang,
                "Of {targets}, you kill {mean} on average.",
                targets,
                mean = lang.rounded(plan.expected_kills, 2)
            )
        }
        _ => phrase!(
            lang,
            "You kill {targets} {chance} of the time.",
            targets,
            chance = odds(plan.chance, plan.exact, lang)
        ),
    }
}

pub fn danger_sentence(plan: &Plan, unit: Hex, spot: Option<Hex>, context: &GameContext) -> Phrase {
    let (lang, name) = (context.lang, Phrase::name(Role::Attacker, context.name_at(unit)));
    let danger = match plan.chance {
        0.0 if context.is_sure_of(plan) => t!(lang, "cannot be killed"),
        0.0 => t!(lang, "is safe from every plan that was tried"),
        dies => &t!(lang, "can be killed {chance} of the time", chance = odds(dies, plan.exact, lang)),
    };
    match spot {
        // Translators: {danger} is "cannot be killed", "can be killed … of the time" or the like.
        None if !context.is_our_turn() => phrase!(lang, "Before your next turn, {name} {danger}.", name, danger),
        // Translators: {danger} is "cannot be killed", "can be killed … of the time" or the like.
        None => phrase!(lang, "If you end the turn now, {name} {danger}.", name, danger),
        Some(hex) => {
            phrase!(lang, "If it ends the turn on {hex}, {name} {danger}.", hex = hex.to_string(), name, danger)
        }
    }
}

/// What each further attacker adds.
fn gains(plan: &Plan, counts_kills: bool, lang: Locale) -> Html {
    let attackers = plan.steps.iter().filter(|step| step.attack.is_some()).count();
    let value = |chance: f64, kills: f64| if counts_kills { kills } else { chance };
    let fewer = plan.fewer.iter().map(|own| (own.attackers, value(own.chance, own.expected_kills), own.exact));
    let mut before = 0.0;
    let row = |(attackers, value, is_exact): (usize, f64, bool)| {
        let gain = value - std::mem::replace(&mut before, value);
        html! {
            <tr>
                <th scope="row">{ t!(lang, "{n} attacker" | "{n} attackers", n = attackers) }</th>
                <td class="figure">
                    { if counts_kills { t!(lang, "{mean} kills", mean = lang.rounded(value, 2)) } else { odds(value, is_exact, lang) } }
                </td>
                <td class="muted">
                    { if counts_kills { format!("+{}", lang.rounded(gain, 2)) } else { t!(lang, "+{gain} points", gain = lang.number(100.0 * gain)) } }
                </td>
            </tr>
        }
    };
    html! {
        if !plan.fewer.is_empty() {
            <table class="gains">
                <caption class="label">{ t!(lang, "The best with each number of attackers") }</caption>
                <tbody>
                    { for fewer.chain([(attackers, value(plan.chance, plan.expected_kills), plan.exact)]).map(row) }
                </tbody>
            </table>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub planned: Planned,
    pub focus: Focus,
    /// Absent for the enemies' plan.
    pub goal: Option<Goal>,
    pub play: Callback<PlayAction>,
    pub on_change: Callback<Command>,
}

#[component]
pub fn PlanView(Props { planned, focus, goal, play, on_change }: &Props) -> Html {
    let (context, unit) = (use_game_context(), focus.unit.unwrap_or_default());
    let lang = context.lang;
    let plan = match &planned.reply {
        None => return html! { <p class="lead muted" role="status">{ t!(lang, "Searching…") }</p> },
        Some(Err(why)) => return html! { <p class="error" role="alert">{ why.words(lang) }</p> },
        Some(Ok(plan)) => plan,
    };
    let targets: Vec<Hex> = [unit].into_iter().chain(focus.other_targets.iter().copied()).collect();
    let step = |(index, &Step { from, via, attack: planned }): (usize, &Step)| {
        let weapon = planned.and_then(|planned| context.position.at(from)?.weapons.get(planned.weapon));
        let is_in = |steps: &[Step]| steps.iter().any(|other| other.from == from);
        let moving = if is_in(&plan.steps[index + 1..]) { t!(lang, "moves first") } else { t!(lang, "only moves") };
        let place = if from == via || is_in(&plan.steps[..index]) {
            t!(lang, "stays on {hex}", hex = via)
        } else {
            format!("{from} → {via}")
        };
        let on_try = match planned {
            Some(planned) => {
                let attack = Some(AttackId { from, via, target: planned.target, weapon: planned.weapon });
                let action = PlayAction::Focus(Focus { attack, ..focus.clone() });
                play.reform(move |event: MouseEvent| {
                    browser::focus_soon(&event, ".attack".to_owned());
                    action.clone()
                })
            }
            None => sending(on_change, Command::Move { from, to: via }),
        };
        html! {
            <li>
                <span class="what">
                    <b><bdi>{ context.name_at(from) }</bdi></b>
                    { " " }
                    { weapon.map_or(moving, |weapon| lang.name(Named::Weapon, &weapon.name)) }
                    if let Some(planned) = planned.filter(|_| targets.len() > 1) {
                        { " " }
                        { t!(lang, "target^on {name}", name = context.name_at(planned.target)) }
                    }
                    <small>
                        { lang.list([&place[..], context.terrain_at(via)]) }
                    </small>
                </span>
                if let Some(planned) = planned {
                    <span class="odds">
                        <span>
                            { phrase!(lang, "so far {chance}", chance = Phrase::bold(lang.chance(planned.kill_so_far))).html() }
                        </span>
                        <span>
                            { phrase!(lang, "its risk {chance}", chance = Phrase::bold(lang.chance(planned.risk))).html() }
                        </span>
                    </span>
                }
                if index == 0 && goal.is_some() {
                    <button type="button" class="small" aria-label={t!(lang, "Try the first step")} onclick={on_try}>
                        { t!(lang, "Try") }
                    </button>
                }
            </li>
        }
    };
    let sentence = goal.map_or_else(
        || danger_sentence(plan, unit, focus.spot, &context),
        |goal| kill_sentence(plan, &targets, goal, &context),
    );
    let each = targets
        .iter()
        .zip(&plan.chances)
        .map(|(&hex, &dies)| format!("{} {}", context.name_at(hex), lang.chance(dies)));
    html! {
        <div class={classes!("stack", "plan", if goal.is_some() { "attacker" } else { "defender" })}>
            <p class="lead" role="status">{ sentence.html() }</p>
            if targets.len() > 1 && !plan.steps.is_empty() {
                <p class="note">{ each.collect::<Vec<_>>().join(" · ") }</p>
            }
            if !plan.steps.is_empty() {
                <ol class="plan-steps">{ for plan.steps.iter().enumerate().map(step) }</ol>
            }
            if goal.is_some() { { gains(plan, targets.len() > 1 && *goal == Some(Goal::MostKills), lang) } }
            if planned.progress.is_some() {
                <p class="note">{ t!(lang, "Still searching for a better plan…") }</p>
                { progress_bar(planned.progress, lang) }
            } else if !plan.exact {
                <p class="note">
                    { t!(lang, "The search stopped early, so a better plan may exist. The chance is that of the plan shown.") }
                    { " " }
                    if let Some(onclick) = &planned.search_longer {
                        <button type="button" class="link" {onclick}>{ t!(lang, "Search longer") }</button>
                    }
                </p>
            }
            if goal.is_none() {
                <p class="note">
                    { t!(lang, "Against their best plan, after healing, poison and the change of time. Unseen enemies and new recruits are not counted.") }
                </p>
            }
            { caveats(&context.notes_of(plan), lang) }
        </div>
    }
}
