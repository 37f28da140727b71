//! Beside the map while nothing is picked: the plan for the whole turn.

use super::following::{actions, follow};
use super::search::Advised;
use super::steps::StepList;
use super::words::{aims, gold, won_and_lost};
use crate::browser;
use crate::components::controls::{caveats, labelled_list};
use crate::env::sending;
use crate::views::game::change::try_change;
use crate::views::game::context::{GameContext, use_game_context};
use crate::views::game::limits::{Limit, LimitsInForce};
use crate::views::game::play::{Focus, PlayAction};
use crate::views::game::steady::use_steady_height;
use skirmish_notation::state::Part;
use skirmish_session::{Command, TurnAdvice, TurnPlan};
use skirmish_text::{Word, capitalized, t};
use yew::prelude::*;

/// How many targets the heading of another plan names.
const MOST_NAMED: usize = 4;

/// A plan's aims as a heading.
fn title(plan: &TurnPlan, advice: &TurnAdvice, context: &GameContext) -> String {
    let aims = aims(plan, advice, MOST_NAMED, context).map(|aims| capitalized(&aims.to_string()));
    aims.unwrap_or_else(|| t!(context.lang, "End the turn").to_owned())
}

/// What a plan wins and loses, and how it compares with doing nothing.
fn balance(plan: &TurnPlan, advice: &TurnAdvice, context: &GameContext) -> Html {
    let lang = context.lang;
    let [won, lost] = won_and_lost(&plan.terms, lang);
    let passing = actions(plan).next().map(|_| gold(advice.if_passing.value, lang));
    let [kills, deaths] = [plan.kills, plan.deaths].map(|mean| lang.number(mean));
    let units = (plan.kills + plan.deaths >= 0.05).then(|| t!(lang, "{kills} killed, {deaths} lost", kills, deaths));
    let rows = [
        (t!(lang, "On average"), units.unwrap_or_default()),
        (t!(lang, "gold^Won"), won),
        (t!(lang, "gold^Lost"), lost),
        (t!(lang, "Doing nothing"), passing.unwrap_or_default()),
    ];
    labelled_list(rows)
}

fn other_plans(advised: &Advised, advice: &TurnAdvice, context: &GameContext) -> Html {
    let label = t!(context.lang, "Other plans");
    let others = advice.plans.iter().enumerate().filter(|(index, _)| *index != advised.shown);
    let show = |index: usize| {
        sending(&advised.on_show, index)
            .reform(|event: MouseEvent| browser::focus_soon(&event, ".advice h3".to_owned()))
    };
    html! {
        <div class="other-plans" role="group" aria-label={label} hidden={advice.plans.len() < 2}>
            <p class="label">{ label }</p>
            for (index, plan) in others {
                <button type="button" class="line-end" onclick={show(index)}>
                    <span class="what">{ title(plan, advice, context) }</span>
                    { " " }
                    <span class="figure">{ gold(plan.value, context.lang) }</span>
                </button>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub advised: Advised,
    pub limits: Vec<Limit>,
    /// A puzzle is about one turn, and so offers no other.
    #[prop_or(true)]
    pub may_end_turn: bool,
    pub play: Callback<PlayAction>,
}

#[component]
pub fn AdviceView(Props { advised, limits, may_end_turn, play }: &Props) -> Html {
    let context = use_game_context();
    let (lang, plan) = (context.lang, advised.plan());
    let root = use_steady_height(advised.reply.clone(), plan.is_none());
    let heading = match (advised.advice().zip(plan), advised.shown) {
        (Some((advice, plan)), 1..) => title(plan, advice, &context),
        _ if context.is_our_turn() => t!(lang, "The best plan found").to_owned(),
        _ => t!(lang, "The best plan found for {side}", side = context.side_name(context.position.playing)),
    };
    let on_follow = plan.filter(|plan| actions(plan).next().is_some()).cloned().map(|plan| {
        let (context, play) = (context.clone(), play.clone());
        Callback::from(move |_| follow(&plan, &context, &play))
    });
    let (ended, tell) = (context.clone(), play.clone());
    let on_end = move |_| try_change(&ended, vec![Command::EndTurn], Some(Focus::default()), &tell);
    let is_done = plan.is_some() && on_follow.is_none();
    let body = match advised.reply.as_ref().zip(plan) {
        Some((Ok(advice), plan)) => html! {
            <>
                <StepList advice={advice.clone()} shown={advised.shown} {play} />
                { balance(plan, advice, &context) }
                { other_plans(advised, advice, &context) }
                <p class="note">
                    { t!(lang, "This is the best found, not a proof. Gold and dangers are estimates, through the reply \
                        of the enemies in sight.") }
                    if !context.is_our_turn() {
                        { " " }
                        { t!(lang, "Only units that you see take part, fog stays as it is, and no event runs.") }
                    }
                </p>
                { caveats(&context.without_general(advice.notes.clone()), lang) }
            </>
        },
        _ => match &advised.reply {
            Some(Err(why)) => html! { <p class="error" role="alert">{ why.words(lang) }</p> },
            _ => html! { <p class="muted">{ t!(lang, "Searching…") }</p> },
        },
    };
    let side = if context.is_enemy_side(context.position.playing) { "defender" } else { "attacker" };
    html! {
        <section
            ref={root}
            aria-busy={advised.reply.is_none().to_string()}
            class={classes!("card", "stack", "advice", side)}
            data-part={Part::Plan.id()}
            aria-label={t!(lang, "The plan for the turn")}
        >
            <div class="row spread">
                <h3 class="heading" tabindex="-1">{ heading }</h3>
                <span class="figure">{ plan.map(|plan| gold(plan.value, lang)) }</span>
            </div>
            <LimitsInForce limits={if context.is_our_turn() { limits.clone() } else { Vec::new() }} {play} />
            <div class="row">
                <button type="button" class="primary" hidden={is_done} disabled={plan.is_none()} onclick={on_follow}>
                    { t!(lang, "Follow it") }
                </button>
                <button
                    type="button"
                    class={is_done.then_some("primary")}
                    hidden={!may_end_turn || !context.position.can_end_turn}
                    onclick={on_end}
                >
                    { t!(lang, "End the turn") }
                </button>
                <span class="note" role="status">
                    { (advised.is_searching && plan.is_some()).then(|| t!(lang, "Still improving…")) }
                </span>
            </div>
            <div class="stack">{ body }</div>
        </section>
    }
}
