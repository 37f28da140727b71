//! What was played beside what was better, each on a map of its own.

use crate::components::controls::phrase;
use crate::components::share::Sharing;
use crate::env::{sending_some, use_env};
use crate::views::game::advice::{StepList, arrows, rough};
use crate::views::game::colors::use_side_colors;
use crate::views::game::context::{GameContext, use_answer, use_game_context};
use crate::views::game::map::{HexMap, Marks};
use crate::views::game::naming::unit_name;
use crate::views::game::play::PlayAction;
use crate::views::game::position_link::PositionLink;
use crate::views::game::summary::situation;
use crate::views::game::threats::use_threats;
use skirmish_session::{ComparisonOf, Hex, Judgement, Mistake, Order, Reason, TurnPlan, TurnStep};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

/// The map starts with this many hexes around what it has to show.
const MARGIN: i32 = 2;

/// The steps of each plan that the other lacks, with those of the better plan first.
fn differing([played, better]: [&TurnPlan; 2]) -> impl Iterator<Item = &TurnStep> {
    let pairs = [(better, played), (played, better)].into_iter();
    pairs.flat_map(|(plan, other)| plan.steps.iter().filter(|step| !other.has_step_like(step)))
}

/// The unit that the mistake is most about: the endangered leader, or one that the two plans use differently.
fn main_unit(Judgement { played, better, mistake, .. }: &Judgement) -> Option<Hex> {
    let is_telling = |step: &TurnStep| match mistake {
        Mistake::Villages => matches!(step.reason, Reason::TakeVillage | Reason::HoldVillage),
        Mistake::ExposedUnits => step.reason == Reason::Retreat,
        _ => matches!(step.order, Order::Attack { .. }),
    };
    let first =
        differing([played, better]).min_by_key(|step| !is_telling(step)).map(|step| step.from.unwrap_or(step.via));
    played.endangered.filter(|_| *mistake == Mistake::ExposedLeader).or(first)
}

/// The corners of the part of the map that holds a unit, and where each of the plans sends it. If both do the same
/// with it, the part holds where their other steps differ.
fn corners_around(unit: Hex, plans: [&TurnPlan; 2]) -> [Hex; 2] {
    let is_own = |step: &TurnStep| step.from == Some(unit);
    let is_used_alike = !differing(plans).any(is_own);
    let own = plans.into_iter().flat_map(|plan| &plan.steps).filter(|step| is_own(step));
    let steps = own.chain(differing(plans).filter(|_| is_used_alike));
    let [first, last] = steps.fold([unit; 2], |[first, last], TurnStep { via, .. }| {
        [Hex { x: first.x.min(via.x), y: first.y.min(via.y) }, Hex { x: last.x.max(via.x), y: last.y.max(via.y) }]
    });
    [Hex { x: first.x - MARGIN, y: first.y - MARGIN / 2 }, Hex { x: last.x + MARGIN, y: last.y + MARGIN / 2 }]
}

/// What a plan can be expected to come to.
fn prospects(plan: &TurnPlan, context: &GameContext) -> String {
    let lang = context.lang;
    let [kills, deaths] = [plan.kills, plan.deaths].map(|mean| lang.number(mean));
    let units = lang.labelled(&t!(lang, "On average"), &t!(lang, "{kills} killed, {deaths} lost", kills, deaths));
    let defeat = plan.endangered.filter(|_| plan.defeat > 0.0).map(|hex| {
        let (name, chance) = (unit_name(hex, context), rough(plan.defeat, lang));
        phrase!(lang, "The plan risks the game: {name} dies about {chance} of the time.", name, chance).to_string()
    });
    let chance = lang.chance(plan.victory);
    let victory = (plan.victory > 0.0).then(|| t!(lang, "It kills an enemy leader {chance} of the time.", chance));
    lang.sentences([Some(t!(lang, "{sentence}.", sentence = units)), defeat, victory].into_iter().flatten())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub judgement: Judgement,
    pub title: String,
    /// The turn and the player, for the caption of its picture.
    pub when: AttrValue,
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
}

#[component]
pub fn Comparison(&Props { ref judgement, ref title, ref when, is_shown, ref sharing }: &Props) -> Html {
    let (env, context, root, picked) =
        (use_env(), use_game_context(), use_node_ref(), use_state_eq(|| main_unit(judgement)));
    let (lang, plans, threats) = (env.lang, [&judgement.played, &judgement.better], use_threats(false));
    let answer = use_answer(Some(ComparisonOf(plans.map(TurnPlan::clone))));
    use_side_colors(&root, None);
    let marks = |plan: &TurnPlan| Marks {
        picked: Vec::from_iter(*picked),
        arrows: arrows(plan),
        is_whole_turn: true,
        ..Marks::default()
    };
    let on_pick = use_callback(picked.setter(), |hex: Option<Hex>, picked| picked.set(hex));
    let play = sending_some(&on_pick, |action| if let PlayAction::Focus(own) = action { Some(own.unit) } else { None });
    let headings = [
        (t!(lang, "What was played"), t!(lang, "As played up to the next roll, and then the best way found to go on.")),
        (t!(lang, "What was better"), t!(lang, "The best plan found, on what this side could see.")),
    ];
    let corners = main_unit(judgement).map(|unit| corners_around(unit, plans));
    let column = |(shown, (heading, meaning)): (usize, (&'static str, &'static str))| {
        html! {
            <section class="card stack attacker" aria-label={heading}>
                <div>
                    <h3 class="heading">{ heading }</h3>
                    <p class="note">{ meaning }</p>
                </div>
                <HexMap
                    marks={marks(plans[shown])}
                    badges={Rc::new(Vec::new())}
                    {is_shown}
                    starts_between={corners}
                    on_pick={&on_pick}
                />
                <p>{ prospects(plans[shown], &context) }</p>
                <div>
                    if let Some(advice) = answer.current() {
                        <StepList advice={advice.clone()} {shown} compared_with={1 - shown} play={&play} />
                    }
                </div>
            </section>
        }
    };
    html! {
        <div ref={root} class="stack sided comparison">
            <PositionLink
                {threats}
                marks={marks(&judgement.better)}
                caption={lang.labelled(&t!(lang, "What was better"), &format!("{title} · {when}"))}
                {is_shown}
                sharing={sharing.clone()}
                send={&env.send}
            />
            <div class="card">
                <p class="sentence"><bdi>{ title }</bdi></p>
                <p class="note">{ situation(&context) }</p>
                <p class="error">{ answer.error.as_ref().map(|why| why.words(lang)) }</p>
            </div>
            <div class="compared">{ for headings.into_iter().enumerate().map(column) }</div>
            <p class="note">
                { t!(lang, "Shaded steps are not in the other plan. A unit's danger supposes that all the enemies go \
                    for it, and the average that they choose as suits them.") }
            </p>
        </div>
    }
}
