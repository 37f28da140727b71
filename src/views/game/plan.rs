//! A plan in words: the viewer's against the picked enemies, or the enemies' against the viewer's picked unit.

use super::advice::danger_figure;
use super::art::sprite;
use super::context::{GameContext, use_game_context};
use super::limits::{Limit, Limits, LimitsInForce};
use super::map::Badge;
use super::naming::joined;
use super::play::{Focus, PlayAction};
use super::threats::Planned;
use crate::browser;
use crate::components::controls::{Phrase, caveats, phrase, progress_bar};
use crate::env::sending;
use skirmish_combat::Role;
use skirmish_notation::state::Part;
use skirmish_session::{AttackId, Command, Goal, Hex, Plan, Step};
use skirmish_text::{Locale, Named, Word, t};
use yew::prelude::*;

/// A chance in words. After a search that stopped early, the true one may be higher.
pub fn odds(found: f64, is_exact: bool, lang: Locale) -> String {
    match lang.chance(found) {
        shown if is_exact || found == 1.0 || shown.starts_with('>') => shown,
        shown if shown.starts_with('<') => t!(lang, "more than 0%").to_owned(),
        chance => t!(lang, "at least {chance}", chance),
    }
}

pub fn kill_sentence(plan: &Plan, hexes: &[Hex], goal: Goal, context: &GameContext) -> Phrase {
    let (lang, names) = (context.lang, hexes.iter().map(|&hex| Phrase::name(Role::Defender, context.name_at(hex))));
    let targets = joined(names.collect(), lang).unwrap_or_default();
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

/// A plan's steps, without any at its end that change nothing in the chance as it is shown.
pub fn useful_steps(plan: &Plan, lang: Locale) -> &[Step] {
    let reaches_the_chance =
        |step: &Step| step.attack.is_some_and(|planned| lang.chance(planned.kill_so_far) == lang.chance(plan.chance));
    match plan.steps.iter().position(reaches_the_chance) {
        _ if plan.chances.len() > 1 => &plan.steps,
        _ if plan.chance == 0.0 => &[],
        Some(last) => &plan.steps[..=last],
        None => &plan.steps,
    }
}

/// What the best plans with fewer attackers achieve. One that achieves no more than the one before is left out.
fn with_fewer(plan: &Plan, counts_kills: bool, lang: Locale) -> Html {
    let figure = |chance: f64, kills: f64, is_exact| match counts_kills {
        true => t!(lang, "{mean} kills", mean = lang.rounded(kills, 2)),
        false => odds(chance, is_exact, lang),
    };
    let attackers = useful_steps(plan, lang).iter().filter(|step| step.attack.is_some()).count();
    let mut rows: Vec<_> = (plan.fewer.iter())
        .filter(|own| own.attackers < attackers && if counts_kills { own.expected_kills } else { own.chance } > 0.0)
        .map(|own| (own.attackers, figure(own.chance, own.expected_kills, own.exact)))
        .collect();
    rows.dedup_by(|next, last| next.1 == last.1);
    html! {
        if !rows.is_empty() {
            <table class="gains">
                <caption class="label">{ t!(lang, "The best with fewer attackers") }</caption>
                <tbody>
                    for (attackers, figure) in rows {
                        <tr>
                            <th scope="row">{ t!(lang, "{n} attacker" | "{n} attackers", n = attackers) }</th>
                            <td class="figure">{ figure }</td>
                        </tr>
                    }
                </tbody>
            </table>
        }
    }
}

/// The chances beside one attack of a plan. One that is zero is left out.
fn step_odds(kill: f64, risk: f64, danger: Option<f64>, lang: Locale) -> Html {
    let [kill, risk] = [kill, risk].map(|chance| (chance > 0.0).then(|| Phrase::bold(lang.chance(chance))));
    // Translators: The chance that the target is dead after this attack and those before it.
    let kill = kill.map(|chance| phrase!(lang, "target dead {chance}", chance));
    let risk = risk.map(|chance| phrase!(lang, "attacker dies {chance}", chance));
    html! {
        <span class="odds">
            for figure in kill.iter().chain(&risk) { <span>{ figure.html() }</span> }
            { danger.map(|danger| danger_figure(danger, lang)) }
        </span>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub planned: Planned,
    pub focus: Focus,
    /// Absent for the enemies' plan.
    pub limits: Option<Limits>,
    /// The first target's chance of dying to a plan without limits.
    pub unlimited: Option<Badge>,
    pub play: Callback<PlayAction>,
    pub on_change: Callback<Command>,
}

#[component]
pub fn PlanView(Props { planned, focus, limits, unlimited, play, on_change }: &Props) -> Html {
    let (context, unit) = (use_game_context(), focus.unit.unwrap_or_default());
    let (lang, goal) = (context.lang, limits.as_ref().map(|limits| limits.goal));
    let in_force = limits.as_ref().map(|limits| limits.on_kill(focus)).unwrap_or_default();
    let is_limited = in_force.iter().any(|limit| !matches!(limit, Limit::OtherTarget(_)));
    let unlimited = unlimited.filter(|_| is_limited && focus.other_targets.is_empty());
    let in_force = html! { <LimitsInForce limits={in_force} {play} /> };
    let plan = match &planned.reply {
        None => return html! { <p class="lead muted" role="status">{ t!(lang, "Searching…") }</p> },
        Some(Err(why)) => return html! { <><p class="error" role="alert">{ why.words(lang) }</p>{ in_force }</> },
        Some(Ok(plan)) => plan,
    };
    let targets: Vec<Hex> = [unit].into_iter().chain(focus.other_targets.iter().copied()).collect();
    let steps = useful_steps(plan, lang);
    let step = |(index, &Step { from, via, attack: planned, danger }): (usize, &Step)| {
        let weapon = planned.and_then(|planned| context.position.at(from)?.weapons.get(planned.weapon));
        let is_in = |steps: &[Step]| steps.iter().any(|other| other.from == from);
        let moving = if is_in(&steps[index + 1..]) { t!(lang, "moves first") } else { t!(lang, "only moves") };
        let place = if from == via || is_in(&steps[..index]) {
            t!(lang, "stays on {hex}", hex = via)
        } else {
            format!("{from} → {via}")
        };
        let fighters = context.position.at(from).zip(planned.and_then(|planned| context.position.at(planned.target)));
        let is_advancing = fighters.is_some_and(|(attacker, target)| attacker.advances_by_killing(target));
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
                { context.position.at(from).map(|token| sprite(token, false, &context)) }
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
                    if is_advancing { <small>{ t!(lang, "the kill would advance it") }</small> }
                </span>
                if let Some(planned) = planned { { step_odds(planned.kill_so_far, planned.risk, danger, lang) } }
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
    let class = classes!("stack", "plan", if goal.is_some() { "attacker" } else { "defender" });
    html! {
        <div {class} data-part={Part::Plan.id()}>
            <p class="lead" role="status">{ sentence.html() }</p>
            { in_force }
            if let Some(badge) = unlimited.filter(|own| lang.chance(own.dies) != lang.chance(plan.chance)) {
                <p class="note">
                    { t!(lang, "Without these limits: {chance}.", chance = odds(badge.dies, badge.is_exact, lang)) }
                </p>
            }
            if targets.len() > 1 && !plan.steps.is_empty() {
                <p class="note">{ each.collect::<Vec<_>>().join(" · ") }</p>
            }
            if !steps.is_empty() {
                <ol class="plan-steps">{ for steps.iter().enumerate().map(step) }</ol>
            }
            if goal.is_some() { { with_fewer(plan, targets.len() > 1 && goal == Some(Goal::MostKills), lang) } }
            if planned.progress.is_some() {
                <p class="note">{ t!(lang, "Still searching for a better plan…") }</p>
                { progress_bar(planned.progress, lang) }
            } else if !plan.exact {
                <p class="note">
                    { t!(lang, "The search stopped early, so a better plan may exist. The chance is that of the plan \
                        shown.") }
                    { " " }
                    if let Some(onclick) = &planned.search_longer {
                        <button type="button" class="link" {onclick}>{ t!(lang, "Search longer") }</button>
                    }
                </p>
            }
            if steps.iter().any(|step| step.danger > Some(0.0)) {
                <p class="note">
                    { t!(lang, "A unit's danger is an estimate of its chance to be dead after the enemies' reply.") }
                </p>
            }
            if goal.is_none() {
                <p class="note">
                    { t!(lang, "Against their best plan, after healing, poison and the change of time. Unseen enemies \
                        and new recruits are not counted.") }
                </p>
            }
            { caveats(&context.notes_of(plan), lang) }
        </div>
    }
}
