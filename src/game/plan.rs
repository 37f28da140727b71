//! A plan to kill, in words: ours against the enemies that are picked, or theirs against our unit.

use super::play::{Focus, PlayAction};
use super::table::{Table, use_table};
use super::threats::Planned;
use crate::browser;
use crate::controls::Phrase;
use crate::controls::caveats;
use crate::env::sending;
use crate::format::{chance, count, decimal, number};
use skirmish_combat::Role;
use skirmish_session::{AttackId, Change, Goal, Hex, Plan, Step};
use yew::prelude::*;

/// A search that stopped early gives only a floor.
pub fn odds(found: f64, is_exact: bool) -> String {
    match chance(found) {
        shown if is_exact || found == 1.0 || shown.starts_with('>') => shown,
        shown if shown.starts_with('<') => "more than 0%".to_owned(),
        shown => format!("at least {shown}"),
    }
}

pub fn kill_sentence(plan: &Plan, targets: &[Hex], goal: Goal, table: &Table) -> Phrase {
    let named = |start: &str| {
        targets.iter().enumerate().fold(Phrase::of(start), |phrase, (index, &hex)| {
            let joint = [", ", " and "][usize::from(index + 1 == targets.len())];
            phrase.text(if index == 0 { "" } else { joint }).name(Role::Defender, table.name_at(hex))
        })
    };
    match (plan.steps.is_empty(), targets.len(), goal) {
        (true, ..) if !plan.exact => named("No way to kill ").text(" was found."),
        (true, 2.., Goal::KillAll) => named("No plan kills all of ").text(" this turn."),
        (true, ..) => named("No plan kills ").text(" this turn."),
        (_, 2.., Goal::MostKills) => {
            named("Of ").text(format!(", you kill {} on average.", decimal(plan.expected_kills, 2)))
        }
        _ => named("You kill ").text(format!(" {} of the time.", odds(plan.chance, plan.exact))),
    }
}

pub fn danger_sentence(plan: &Plan, unit: Hex, spot: Option<Hex>, table: &Table) -> Phrase {
    let place =
        spot.map_or_else(|| "If you end the turn now, ".to_owned(), |hex| format!("If it ends the turn on {hex}, "));
    Phrase::of(place).name(Role::Attacker, table.name_at(unit)).text(match plan.chance {
        0.0 if plan.exact => " cannot be killed.".to_owned(),
        0.0 => " is safe from every plan that was tried.".to_owned(),
        dies => format!(" can be killed {} of the time.", odds(dies, plan.exact)),
    })
}

/// What each further attacker adds.
fn gains(plan: &Plan, counts_kills: bool) -> Html {
    let attackers = plan.steps.iter().filter(|step| step.blow.is_some()).count();
    let value = |chance: f64, kills: f64| if counts_kills { kills } else { chance };
    let fewer = plan.fewer.iter().map(|own| (own.attackers, value(own.chance, own.expected_kills), own.exact));
    let mut before = 0.0;
    let row = |(attackers, value, is_exact): (usize, f64, bool)| {
        let gain = value - std::mem::replace(&mut before, value);
        html! {
            <tr>
                <th scope="row">{ count(attackers as u64, "attacker") }</th>
                <td class="figure">{ if counts_kills { format!("{} kills", decimal(value, 2)) } else { odds(value, is_exact) } }</td>
                <td class="muted">{ if counts_kills { format!("+{}", decimal(gain, 2)) } else { format!("+{} points", number(100.0 * gain)) } }</td>
            </tr>
        }
    };
    html! {
        if !plan.fewer.is_empty() {
            <table class="gains">
                <caption class="label">{ "The best with each number of attackers" }</caption>
                <tbody>{ for fewer.chain([(attackers, value(plan.chance, plan.expected_kills), plan.exact)]).map(row) }</tbody>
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
    pub on_change: Callback<Change>,
}

#[component]
pub fn PlanView(Props { planned, focus, goal, play, on_change }: &Props) -> Html {
    let (table, unit) = (use_table(), focus.unit.unwrap_or_default());
    let plan = match &planned.reply {
        None => return html! { <p class="lead muted" role="status">{ "Searching…" }</p> },
        Some(Err(why)) => return html! { <p class="error" role="alert">{ why }</p> },
        Some(Ok(plan)) => plan,
    };
    let targets: Vec<Hex> = [unit].into_iter().chain(focus.other_targets.iter().copied()).collect();
    let step = |(index, &Step { from, via, blow }): (usize, &Step)| {
        let weapon = blow.and_then(|blow| table.position.at(from)?.weapons.get(blow.weapon));
        let is_in = |steps: &[Step]| steps.iter().any(|other| other.from == from);
        let moving = if is_in(&plan.steps[index + 1..]) { "moves first" } else { "only moves" };
        let place = if from == via || is_in(&plan.steps[..index]) {
            format!("stays on {via}")
        } else {
            format!("{from} → {via}")
        };
        let on_try = match blow {
            Some(blow) => {
                let attack = Some(AttackId { from, via, target: blow.target, weapon: blow.weapon });
                let action = PlayAction::Focus(Focus { attack, ..focus.clone() });
                play.reform(move |event: MouseEvent| {
                    browser::focus_soon(&event, ".attack".to_owned());
                    action.clone()
                })
            }
            None => sending(on_change, Change::Move { from, to: via }),
        };
        html! {
            <li>
                <span class="what">
                    <b><bdi>{ table.name_at(from) }</bdi></b>{ " " }{ weapon.map_or(moving, |weapon| &weapon.name) }
                    if let Some(blow) = blow.filter(|_| targets.len() > 1) { { format!(" on {}", table.name_at(blow.target)) } }
                    <small>{ format!("{place}, {}", table.terrain_at(via)) }</small>
                </span>
                if let Some(blow) = blow {
                    <span class="odds"><span>{ "so far " }<b>{ chance(blow.kill_so_far) }</b></span><span>{ "its risk " }<b>{ chance(blow.risk) }</b></span></span>
                }
                if index == 0 && goal.is_some() {
                    <button type="button" class="small" aria-label="Try the first step" onclick={on_try}>{ "Try" }</button>
                }
            </li>
        }
    };
    let sentence = goal.map_or_else(
        || danger_sentence(plan, unit, focus.spot, &table),
        |goal| kill_sentence(plan, &targets, goal, &table),
    );
    let each =
        targets.iter().zip(&plan.chances).map(|(&hex, &dies)| format!("{} {}", table.name_at(hex), chance(dies)));
    html! {
        <div class={classes!("stack", "plan", if goal.is_some() { "attacker" } else { "defender" })}>
            <p class="lead" role="status">{ sentence.html() }</p>
            if targets.len() > 1 && !plan.steps.is_empty() { <p class="note">{ each.collect::<Vec<_>>().join(" · ") }</p> }
            if !plan.steps.is_empty() { <ol class="plan-steps">{ for plan.steps.iter().enumerate().map(step) }</ol> }
            if goal.is_some() { { gains(plan, targets.len() > 1 && *goal == Some(Goal::MostKills)) } }
            if planned.is_searching {
                <p class="note">{ "Still searching for a better plan…" }</p>
            } else if !plan.exact {
                <p class="note">
                    { "The search stopped early, so a better plan may exist. The chance is that of the plan shown. " }
                    if let Some(onclick) = &planned.search_longer { <button type="button" class="link" {onclick}>{ "Search longer" }</button> }
                </p>
            }
            if goal.is_none() {
                <p class="note">{ "Against their best plan, after healing, poison and the change of time. Unseen enemies and new recruits are not counted." }</p>
            }
            { caveats(&plan.notes.iter().map(ToString::to_string).collect::<Vec<_>>()) }
        </div>
    }
}
