//! A turn's save: the map, and beside it whatever is picked.

use super::colors::use_side_colors;
use super::context::{GameContext, use_answer, use_game_context};
use super::diagram::use_linked_drawing;
use super::line::{Line, change_callback};
use super::map::{Arrow, HexMap, Marks};
use super::panel::Panel;
use super::panel_focus::use_panel_focus;
use super::plan::useful_steps;
use super::plan_request::plan_request;
use super::play::{Focus, Play, PlayAction};
use super::position_link::PositionLink;
use super::summary::{best_kill, headline, situation};
use super::threats::{badge_of, use_dangers_in_reach, use_plan, use_threats};
use super::unit_list::UnitList;
use crate::components::controls::caveats;
use crate::components::share::Sharing;
use crate::edits::Action;
use crate::env::{use_env, use_lang};
use crate::words::format::decimal;
use skirmish_notation::state::{BoardLink, Part};
use skirmish_session::{AttackId, AttacksOf, Choice, Command, Effort, Hex, PlanOf, PlanRequest, Reach, ReachOf};
use skirmish_text::{Word, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// The unit to pick at first, as a link spells its hex.
    pub hex: Option<String>,
    #[prop_or_default]
    pub link: BoardLink,
    pub is_shown: bool,
    pub send: Callback<Action>,
    pub sharing: Option<Sharing>,
}

/// It holds the line being tried, so it needs a key that changes with the game.
#[component]
pub fn Board(props: &Props) -> Html {
    let start = use_game_context();
    let picked =
        start.position.tokens.iter().map(|token| token.hex).find(|hex| props.hex.as_ref() == Some(&hex.to_string()));
    let state = use_reducer(|| Play::new(start, picked));
    let play = use_callback(state.dispatcher(), |action, state| state.dispatch(action));
    html! {
        <ContextProvider<GameContext> context={state.context().clone()}>
            <Turn board={props.clone()} state={Play::clone(&state)} {play} />
        </ContextProvider<GameContext>>
    }
}

/// The attack that the user has asked for, either from a list or by picking a unit and then its target.
fn asked_attack(focus: &Focus, choices: &[Choice]) -> Option<AttackId> {
    let best = choices.iter().find(|choice| Some(choice.from) == focus.attacker);
    focus.attack.or_else(|| Some(best?.by(best?.vias.first()?.0)))
}

enum Picked {
    Focus(Focus),
    Play(Command),
}

/// What picking a hex means, given what is picked already.
fn pick(hex: Hex, focus: &Focus, context: &GameContext, reach: Option<&Reach>, choices: &[Choice]) -> Picked {
    let (fresh, token) = (Focus::default(), context.position.at(hex));
    let ours = focus.unit.filter(|&own| context.position.at(own).is_some_and(|own| context.is_ours(own)));
    let moved = asked_attack(focus, choices).map(|attack| AttackId { via: hex, ..attack });
    let is_in_reach = reach.is_some_and(|reach| reach.hexes.iter().any(|(own, _)| *own == hex));
    Picked::Focus(match (token, ours) {
        (Some(_), _) if focus.unit == Some(hex) => Focus { unit: focus.spot.map(|_| hex), ..fresh },
        (Some(token), _) if context.is_enemy(token) => {
            let from_spot =
                |choice: &Choice| Some(choice.by(focus.spot?)).filter(|&own| own.target == hex && choice.has(own));
            Focus { unit: Some(hex), attacker: ours, attack: choices.iter().find_map(from_spot), ..fresh }
        }
        (Some(_), _) => Focus { unit: Some(hex), ..fresh },
        _ if moved.is_some_and(|attack| choices.iter().any(|choice| choice.has(attack))) => {
            Focus { attack: moved, ..focus.clone() }
        }
        (None, Some(from)) if is_in_reach && focus.spot == Some(hex) => {
            return Picked::Play(Command::Move { from, to: hex });
        }
        (None, Some(from)) if is_in_reach => Focus { unit: Some(from), spot: Some(hex), ..fresh },
        (None, _) => Focus { spot: Some(hex).filter(|_| *focus == fresh), ..fresh },
    })
}

#[derive(PartialEq, Properties)]
struct TurnProps {
    board: Props,
    state: Play,
    play: Callback<PlayAction>,
}

#[component]
fn Turn(TurnProps { board, state, play }: &TurnProps) -> Html {
    let lang = use_lang();
    let (Props { title, is_shown, send, sharing, .. }, Play { focus, limits, .. }) = (board, state);
    let (env, context) = (use_env(), &use_game_context());
    let token = focus.unit.and_then(|hex| context.position.at(hex));
    let (ours, enemy) = (
        token.filter(|own| context.is_ours(own)).map(|own| own.hex),
        token.filter(|own| context.is_enemy(own)).map(|own| own.hex),
    );
    let (reach, choices) = (use_answer(focus.unit.map(ReachOf)), use_answer(ours.or(enemy).map(AttacksOf)));
    let (reach, listed) = (reach.current().cloned(), choices.current().cloned());

    let has_plans = env.shows(Part::Plan);
    let danger = ours.map(|unit| PlanOf::Danger { unit, standing_on: focus.spot, effort: Effort::PLAN });
    let kill = enemy.filter(|_| context.is_our_turn()).map(|target| plan_request(target, focus, limits));
    let planned = use_plan(kill.clone().map(PlanOf::Kill).or(danger).filter(|_| has_plans));
    let hexes = reach.as_ref().filter(|_| has_plans).map(|reach| reach.hexes.iter().map(|(hex, _)| *hex).collect());
    let (dangers, mut threats) = (use_dangers_in_reach(ours.zip(hexes)), use_threats(has_plans));
    // A longer search for the picked unit may have found more than the quick one did.
    let is_plain = focus.spot.is_none()
        && kill
            .zip(enemy)
            .is_none_or(|(own, hex)| own == PlanRequest { goal: own.goal, ..PlanRequest::against(hex, Effort::PLAN) });
    if let Some((hex, plan)) =
        focus.unit.zip(planned.plan()).filter(|(hex, _)| is_plain && threats.at(*hex).is_some_and(|own| !own.is_exact))
    {
        Rc::make_mut(&mut threats.badges)
            .iter_mut()
            .filter(|(own, old)| *own == hex && old.dies <= plan.chance)
            .for_each(|own| own.1 = badge_of(plan, context));
    }

    let (drawing, caption) = use_linked_drawing(&board.link);
    // A drawing is about the position that it came with.
    let drawing = drawing.filter(|_| state.now == 0);
    let attack = asked_attack(focus, listed.as_deref().map_or(&[], |all| all));
    let of_plan = planned
        .plan()
        .into_iter()
        .flat_map(|plan| useful_steps(plan, lang))
        .map(|step| Arrow { from: step.from, via: step.via, target: step.attack.map(|attack| attack.target) })
        .collect();
    let arrows: Vec<Arrow> =
        attack.map_or(of_plan, |own| vec![Arrow { from: own.from, via: own.via, target: Some(own.target) }]);
    let marks = Marks {
        drawing,
        picked: focus.other_targets.iter().copied().chain(focus.unit).collect(),
        spot: focus.spot,
        reach: reach.as_ref().map(|reach| reach.hexes.clone()).unwrap_or_default(),
        // A plan is easier to follow without the enemy's defense all around it.
        has_figures: enemy.is_none() || arrows.is_empty(),
        dangers: dangers.badges.to_vec(),
        is_enemy_reach: enemy.is_some(),
        is_enemy_plan: ours.is_some() && attack.is_none(),
        arrows,
        ..Marks::default()
    };

    // While arrows are drawn, only the picked units keep their badges, so that the map stays readable.
    let mut badges = threats.badges.clone();
    if !marks.arrows.is_empty() {
        Rc::make_mut(&mut badges).retain(|(hex, _)| marks.picked.contains(hex) && focus.spot.is_none());
    }
    let root = use_node_ref();
    let foe = enemy.or(attack.map(|own| own.target)).or(planned.plan().and_then(|plan| Some(plan.steps.first()?.from)));
    use_side_colors(&root, foe.or_else(|| best_kill(context, &threats)));

    let on_change = use_memo((context.clone(), play.clone()), |(context, play)| change_callback(context, play));
    let (known, change, tell) = (
        (focus.clone(), context.clone(), reach.clone(), listed.clone().unwrap_or_default()),
        Callback::clone(&on_change),
        play.clone(),
    );
    let on_pick = Callback::from(move |hex: Option<Hex>| {
        let (focus, context, reach, choices) = &known;
        match hex.map_or(Picked::Focus(Focus::default()), |hex| pick(hex, focus, context, reach.as_deref(), choices)) {
            Picked::Focus(focus) => tell.emit(PlayAction::Focus(focus)),
            Picked::Play(own) => change.emit(own),
        }
    });
    let on_listed =
        crate::env::use_relay(play, (), |(), hex| PlayAction::Focus(Focus { unit: Some(hex), ..Focus::default() }));
    let now = state.now;
    let onkeydown = crate::env::sending_some(play, move |event: KeyboardEvent| {
        let is_typing = event.target_dyn_into::<web_sys::HtmlInputElement>().is_some();
        let key =
            Some(event.key().to_ascii_lowercase()).filter(|_| (event.ctrl_key() || event.meta_key()) && !is_typing)?;
        let point = if key == "y" || key == "z" && event.shift_key() {
            now + 1
        } else {
            (key == "z").then_some(now.checked_sub(1)?)?
        };
        event.prevent_default();
        Some(PlayAction::GoTo(point))
    });
    let progress = [&dangers, &threats]
        .into_iter()
        .find(|own| !own.is_done && own.count[1] > 0)
        .map(|own| own.count[0] as f64 / own.count[1] as f64);
    use_panel_focus(&root, focus.unit, now, env.is_widget);
    html! {
        <div ref={root} class="stack sided attacker" {onkeydown}>
            <PositionLink
                picked={focus.unit}
                threats={threats.clone()}
                marks={marks.clone()}
                badges={&badges}
                is_shown={*is_shown}
                sharing={sharing.clone()}
                {send}
            />
            { caption }
            <div class="card turn" aria-busy={(!threats.is_done).to_string()}>
                <h2 class="sr">{ t!(lang, "The board") }</h2>
                if has_plans && env.shows(Part::Answer) {
                    <p class="sentence" data-part={Part::Answer.id()}>{ headline(context, &threats).html() }</p>
                }
                <p class="note">
                    if !env.is_widget { <bdi>{ title }</bdi>{ " · " } }
                    { situation(context) }
                </p>
                if let Some(share) = progress {
                    <progress aria-label={t!(lang, "Searching")} max="1" value={decimal(share, 2)} />
                }
            </div>
            { caveats(&context.overview.notes, lang) }
            <div class="board">
                <div class="stack left">
                    <HexMap {marks} {badges} is_shown={*is_shown} {on_pick} />
                    <Line steps={state.descriptions(lang)} {now} {play} />
                </div>
                <div class="stack side" tabindex="-1" role="group" aria-label={t!(lang, "Units and plans")}>
                    if let Some(why) = &state.refusal { <p class="notice" role="alert">{ why.words(lang) }</p> }
                    if focus.unit.or(focus.spot).is_some() {
                        <Panel
                            focus={focus.clone()}
                            limits={limits.clone()}
                            {reach}
                            {dangers}
                            {planned}
                            choices={listed.map(Ok).or(choices.error.map(Err))}
                            {attack}
                            {play}
                            on_change={Callback::clone(&on_change)}
                            {send}
                        />
                    } else {
                        <p class="note hint-pick">
                            if has_plans && context.is_our_turn() {
                                { t!(lang, "Pick an enemy to see how to kill it, or a unit of yours to see where it is \
                                    safe.") }
                            } else {
                                { t!(lang, "Pick a unit to see its reach and its attacks.") }
                            }
                        </p>
                        if env.shows(Part::Units) { <UnitList {threats} on_pick={on_listed} /> }
                    }
                </div>
            </div>
        </div>
    }
}
