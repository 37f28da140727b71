//! What the player asks of a plan.

use super::context::{GameContext, use_game_context};
use super::limits::{Limits, is_free};
use super::play::{Focus, PlayAction};
use crate::components::controls::{Chip, Chips, Choice, Segmented, Select, picking};
use crate::components::icons::Icon;
use crate::env::use_env;
use skirmish_notation::flat::Opt;
use skirmish_notation::state::{LinkedLimits, MOST_ATTACKERS};
use skirmish_session::{Effort, Goal, Hex, MAX_TARGETS, PlanRequest, Token};
use skirmish_text::t;
use yew::prelude::*;

const RISKS: [Option<u32>; 7] = [None, Some(0), Some(1), Some(5), Some(10), Some(25), Some(50)];
/// How many units are offered, starting with those nearest the target.
const MOST_OFFERED: usize = 14;

pub fn plan_request(target: Hex, focus: &Focus, limits: &Limits) -> PlanRequest {
    PlanRequest {
        targets: [target].into_iter().chain(focus.other_targets.iter().copied()).collect(),
        goal: limits.goal,
        held_back: limits.held_back.clone(),
        leader_risk: limits.leader_risk.map(|percent| f64::from(percent) / 100.0),
        finisher: focus.finisher,
        most_attackers: limits.most_attackers,
        effort: Effort::PLAN,
    }
}

/// The nearest units that fit, and any that are chosen already.
fn offered<'a>(context: &'a GameContext, near: Hex, chosen: &[Hex], fits: impl Fn(&Token) -> bool) -> Vec<&'a Token> {
    let mut tokens: Vec<&Token> =
        context.position.tokens.iter().filter(|token| token.hex != near && fits(token)).collect();
    tokens.sort_by_key(|token| token.hex.distance(near));
    tokens
        .into_iter()
        .enumerate()
        .filter(|(place, own)| *place < MOST_OFFERED || chosen.contains(&own.hex))
        .map(|(_, own)| own)
        .collect()
}

fn chip(token: &Token, chosen: &[Hex], context: &GameContext) -> Chip {
    Chip { detail: token.hex.to_string(), ..Chip::new(context.name_of(token), chosen.contains(&token.hex)) }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub focus: Focus,
    pub limits: Limits,
    pub play: Callback<PlayAction>,
}

#[component]
pub fn LimitsForm(Props { focus, limits, play }: &Props) -> Html {
    let (context, is_unfolded, target) = (use_game_context(), use_state_eq(|| false), focus.unit.unwrap_or_default());
    let (lang, env) = (context.lang, use_env());
    let is_locked = |key| !is_free(key, &env);
    let named: Vec<Hex> = limits.held_back.iter().copied().chain(focus.finisher).collect();
    let ours =
        offered(&context, target, &named, |token| context.is_ours(token) && (token.can_attack || token.moves[0] > 0));
    let enemies = offered(&context, target, &focus.other_targets, |token| context.is_enemy(token));
    let is_full = focus.other_targets.len() + 1 == MAX_TARGETS;
    let target_chip = |token: &&Token| Chip {
        disabled: is_full && !focus.other_targets.contains(&token.hex),
        ..chip(token, &focus.other_targets, &context)
    };
    let holding = ours.iter().map(|token| PlayAction::ToggleHeldBack(token.hex));
    let finishers: Vec<Option<Hex>> = [None].into_iter().chain(ours.iter().map(|token| Some(token.hex))).collect();
    let finisher_name = |hex: &Option<Hex>| {
        hex.map_or_else(
            || t!(lang, "Anyone").to_owned(),
            |hex| t!(lang, "{name} on {hex}", name = context.name_at(hex), hex),
        )
    };
    let counts: Vec<Option<usize>> = [None].into_iter().chain((1..=MOST_ATTACKERS).map(Some)).collect();
    // A link may ask for a risk that is not among the usual ones.
    let mut risks = RISKS.to_vec();
    risks.extend((!RISKS.contains(&limits.leader_risk)).then_some(limits.leader_risk));
    let choices =
        |names: &mut dyn Iterator<Item = String>| names.map(|name| Choice::new(&name, &name)).collect::<Vec<_>>();
    let is_open = *is_unfolded;
    let risk_name = |risk: &Option<u32>| match risk {
        None => t!(lang, "risk^Any").to_owned(),
        Some(0) => t!(lang, "risk^None").to_owned(),
        Some(most) => t!(lang, "At most {most}%", most),
    };
    let count_name = |most: &Option<usize>| match most {
        None => t!(lang, "Any number").to_owned(),
        Some(most) => t!(lang, "{n} attacker" | "{n} attackers", n = *most),
    };
    let set_goal = |goal| PlayAction::Limits(Limits { goal, ..limits.clone() });
    let set_risk = |leader_risk| PlayAction::Limits(Limits { leader_risk, ..limits.clone() });
    let set_count = |most_attackers| PlayAction::Limits(Limits { most_attackers, ..limits.clone() });
    let set_finisher = |finisher| PlayAction::Focus(Focus { finisher, attack: None, attacker: None, ..focus.clone() });
    html! {
        <>
            <button
                type="button"
                class="link"
                hidden={LinkedLimits::KEYS.into_iter().all(is_locked)}
                aria-expanded={is_open.to_string()}
                onclick={move |_| is_unfolded.set(!is_open)}
            >
                { Icon::Down.html() }
                { t!(lang, "More targets and limits") }
            </button>
            if is_open {
                <div class="fields halves limits">
                    if !enemies.is_empty() {
                        <Chips
                            label={t!(lang, "Also kill")}
                            class="defender"
                            disabled={is_locked(Opt::AlsoKill)}
                            chips={enemies.iter().map(target_chip).collect::<Vec<_>>()}
                            on_toggle={picking(play, enemies.iter().map(|token| PlayAction::ToggleTarget(token.hex)))}
                        />
                    }
                    if !focus.other_targets.is_empty() {
                        <Segmented
                            label={t!(lang, "Aim for")}
                            disabled={is_locked(Opt::Aim)}
                            options={vec![t!(lang, "Killing all").to_owned(), t!(lang, "The most kills").to_owned()]}
                            current={usize::from(limits.goal == Goal::MostKills)}
                            on_pick={picking(play, [Goal::KillAll, Goal::MostKills].map(set_goal))}
                        />
                    }
                    <Chips
                        label={t!(lang, "Hold back")}
                        disabled={is_locked(Opt::HoldBack)}
                        chips={ours.iter().map(|token| chip(token, &limits.held_back, &context)).collect::<Vec<_>>()}
                        on_toggle={picking(play, holding)}
                    />
                    <Select
                        id="plan-finisher"
                        disabled={is_locked(Opt::Finisher)}
                        label={t!(lang, "Who gets the kill")}
                        choices={choices(&mut finishers.iter().map(finisher_name))}
                        current={finishers.iter().position(|own| *own == focus.finisher).unwrap_or(0)}
                        on_pick={picking(play, finishers.iter().copied().map(set_finisher))}
                    />
                    <Select
                        id="plan-risk"
                        disabled={is_locked(Opt::LeaderRisk)}
                        label={t!(lang, "Leader's risk")}
                        choices={choices(&mut risks.iter().map(risk_name))}
                        current={risks.iter().position(|own| *own == limits.leader_risk).unwrap_or(0)}
                        on_pick={picking(play, risks.iter().copied().map(set_risk))}
                    />
                    <Select
                        id="plan-attackers"
                        disabled={is_locked(Opt::MostAttackers)}
                        label={t!(lang, "Use at most")}
                        choices={choices(&mut counts.iter().map(count_name))}
                        current={limits.most_attackers.unwrap_or(0)}
                        on_pick={picking(play, counts.iter().copied().map(set_count))}
                    />
                </div>
            }
        </>
    }
}
