//! A turn's save: the map, and beside it the plan for the turn or whatever is picked.

use super::advice::{AdviceView, FightPrompt, arrows, next_fight, use_advice};
use super::army::ArmyList;
use super::attacks::use_choices;
use super::change::change_callback;
use super::colors::use_side_colors;
use super::context::{GameContext, use_answer, use_game_context};
use super::diagram::use_linked_drawing;
use super::headline::{Headline, headline};
use super::limits::Limits;
use super::line::Line;
use super::map::{Arrow, HexMap, Marks};
use super::panel::Panel;
use super::panel_focus::use_panel_focus;
use super::picking::{Picked, asked_attack, pick};
use super::plan::useful_steps;
use super::plan_request::plan_request;
use super::play::{Focus, Play, PlayAction};
use super::position_link::PositionLink;
use super::stored_lines::StoredLines;
use super::summary::{best_kill, purse, situation, warning};
use super::threats::{badge_of, use_dangers_in_reach, use_plan, use_threats};
use super::undo_keys::undo_keys;
use super::unit_list::UnitList;
use crate::components::controls::{Fold, caveats};
use crate::components::share::Sharing;
use crate::edits::Action;
use crate::env::use_env;
use crate::words::format::decimal;
use crate::work::Running;
use skirmish_notation::state::{BoardLink, Part};
use skirmish_session::{Effort, Hex, PlanOf, ReachOf};
use skirmish_text::{message, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// The unit to pick at first, and the limits to start with.
    pub link: BoardLink,
    /// Whether the game comes from a link, and not from a file.
    pub is_link: bool,
    pub is_shown: bool,
    pub send: Callback<Action>,
    pub sharing: Option<Sharing>,
}

/// It holds the lines being tried, so it needs a key that changes with the game.
#[component]
pub fn Board(props: &Props) -> Html {
    let (env, start) = (use_env(), use_game_context());
    let stored = use_memo((), |()| (!env.is_widget).then(|| StoredLines::find(&start)).flatten());
    let state = use_reducer(|| {
        let (focus, limits) = Limits::of_link(&props.link, &start);
        Play::new(start.clone(), focus, limits, stored.is_some())
    });
    let play = use_callback(state.dispatcher(), |action, state| state.dispatch(action));
    let (tell, has_drawing) = (play.clone(), props.link.drawing.is_some());
    use_effect_with((), move |()| {
        let restoring = Running::start(Box::pin(async move {
            let Some(stored) = &*stored else { return };
            // A diagram opens on the position that is drawn on.
            tell.emit(stored.restore(start, has_drawing).await);
        }));
        move || drop(restoring)
    });
    html! {
        <ContextProvider<GameContext> context={state.context().clone()}>
            if state.is_restoring {
                <p class="chunk-loading" role="status">{ t!(env.lang, "Opening…") }</p>
            } else {
                <Turn board={props.clone()} state={Play::clone(&state)} {play} />
            }
        </ContextProvider<GameContext>>
    }
}

#[derive(PartialEq, Properties)]
struct TurnProps {
    board: Props,
    state: Play,
    play: Callback<PlayAction>,
}

#[component]
fn Turn(TurnProps { board, state, play }: &TurnProps) -> Html {
    let (Props { title, is_shown, send, sharing, .. }, Play { focus, limits, .. }) = (board, state);
    let (env, context, shows_army) = (use_env(), &use_game_context(), use_state_eq(|| false));
    let (lang, start) = (env.lang, &state.lines[0].context);
    let token = focus.unit.and_then(|hex| context.position.at(hex));
    let (ours, enemy) = (
        token.filter(|own| context.is_ours(own)).map(|own| own.hex),
        token.filter(|own| context.is_enemy(own)).map(|own| own.hex),
    );
    let (reach, choices) = (use_answer(focus.unit.map(ReachOf)), use_choices(ours.or(enemy)));
    let (reach, listed) = (reach.current().cloned(), choices.clone().and_then(Result::ok));

    let (has_plans, is_picked) = (env.shows(Part::Plan), focus.unit.or(focus.spot).is_some());
    let has_advice = has_plans && !context.overview.is_over;
    let advised = use_advice((has_advice && *is_shown && focus.fight.is_none()).then(|| limits.held_back.clone()));
    let danger = ours.map(|unit| PlanOf::Danger { unit, standing_on: focus.spot, effort: Effort::PLAN });
    let kill = enemy.filter(|_| context.is_our_turn()).map(|target| plan_request(target, focus, limits));
    let planned = use_plan(kill.map(PlanOf::Kill).or(danger).filter(|_| has_plans));
    let hexes = reach.as_ref().filter(|_| has_plans).map(|reach| reach.hexes.iter().map(|(hex, _)| *hex).collect());
    let (dangers, mut threats) = (use_dangers_in_reach(ours.zip(hexes)), use_threats(has_plans));
    // A longer search for the picked unit may have found more than the quick one did.
    let is_plain = focus.spot.is_none() && (enemy.is_none() || limits.on_kill(focus).is_empty());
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
    let is_drawn_on = drawing.as_ref().is_some_and(|drawing| !drawing.shapes.is_empty());
    let attack = asked_attack(focus, listed.as_deref().map_or(&[], |all| all));
    let turn_plan = advised.plan().filter(|_| !is_picked && !is_drawn_on);
    let arrows = match (attack.or(focus.fight.as_ref().map(|fight| fight.attack)), turn_plan) {
        (Some(own), _) => vec![Arrow { from: own.from, via: own.via, target: Some(own.target) }],
        (None, Some(plan)) => arrows(plan),
        (None, None) => {
            let steps = planned.plan().into_iter().flat_map(|plan| useful_steps(plan, lang));
            Arrow::in_order(steps.map(|step| (Some(step.from), step.via, step.attack.map(|attack| attack.target))))
        }
    };
    let marks = Marks {
        drawing,
        picked: focus.other_targets.iter().copied().chain(focus.unit).collect(),
        spot: focus.spot,
        reach: reach.as_ref().map(|reach| reach.hexes.clone()).unwrap_or_default(),
        // A plan is easier to follow without the enemy's defense all around it.
        has_figures: enemy.is_none() || arrows.is_empty(),
        dangers: dangers.badges.to_vec(),
        is_enemy_reach: enemy.is_some(),
        is_enemy_plan: match is_picked {
            true => ours.is_some() && attack.is_none(),
            false => context.is_enemy_side(context.position.playing),
        },
        is_whole_turn: turn_plan.is_some(),
        arrows,
        ..Marks::default()
    };

    // While one unit's arrows are drawn, only the picked units keep their badges, so that the map stays readable.
    let mut badges = threats.badges.clone();
    if !marks.arrows.is_empty() && !marks.is_whole_turn {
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
    let on_listed = crate::env::use_relay(play, (), |(), hex| PlayAction::Focus(Focus::on(hex)));
    let progress = [&dangers, &threats]
        .into_iter()
        .find(|own| !own.is_done && own.count[1] > 0)
        .map(|own| own.count[0] as f64 / own.count[1] as f64);
    use_panel_focus(&root, [focus.unit, focus.fight.as_ref().map(|own| own.attack.target)], state.now, env.is_widget);
    let sentence = match &focus.fight {
        Some(fight) => next_fight(fight.attack, context),
        None => headline([start, context], &threats, &advised, limits.held_back.len()),
    };
    let mut notes = context.overview.notes.clone();
    if board.is_link && context.position.turn > start.position.turn {
        notes.push(message!("A link holds only two times of day, so those after this turn may be wrong."));
    }
    let is_army_shown = *shows_army;
    html! {
        <div ref={root} class="stack sided attacker" onkeydown={undo_keys(play, [PlayAction::Undo, PlayAction::Redo])}>
            <PositionLink
                picked={focus.unit}
                limits={limits.to_link(focus)}
                threats={threats.clone()}
                marks={marks.clone()}
                badges={&badges}
                is_shown={*is_shown}
                sharing={sharing.clone()}
                {send}
            />
            { caption }
            <div
                class={classes!("card", "turn", warning(context, &threats).map(|_| "warned"))}
                aria-busy={(!threats.is_done).to_string()}
            >
                <h2 class="sr">{ t!(lang, "The board") }</h2>
                if has_plans && env.shows(Part::Answer) { <Headline {sentence} {play} /> }
                <p class="note">
                    if !env.is_widget { <bdi>{ title }</bdi>{ " · " } }
                    { situation(context) }
                    if let Some(purse) = purse(context) { { " · " }{ purse } }
                </p>
                if let Some(share) = progress {
                    <progress aria-label={t!(lang, "Searching")} max="1" value={decimal(share, 2)} />
                }
            </div>
            { caveats(&notes, lang) }
            <div class="board">
                <div class="stack left">
                    <HexMap {marks} {badges} is_shown={*is_shown} {on_pick} />
                    <Line state={state.clone()} {play} />
                </div>
                <div class="stack side" tabindex="-1" role="group" aria-label={t!(lang, "Units and plans")}>
                    if let Some(why) = &state.refusal { <p class="notice" role="alert">{ why.words(lang) }</p> }
                    if let Some(fight) = &focus.fight {
                        <FightPrompt fight={fight.clone()} {play} />
                    } else if is_picked {
                        <Panel
                            focus={focus.clone()}
                            limits={limits.clone()}
                            {reach}
                            {dangers}
                            {planned}
                            unlimited={enemy.and_then(|hex| threats.at(hex))}
                            {choices}
                            {attack}
                            {play}
                            on_change={Callback::clone(&on_change)}
                            {send}
                        />
                    } else {
                        if has_advice { <AdviceView {advised} limits={limits.on_turn()} {play} /> }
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
            <div hidden={!context.position.has_reserves || env.is_widget}>
                <Fold
                    part={Part::Army}
                    title={t!(lang, "Recruits and recalls")}
                    hint={t!(lang, "ranked against the enemies in sight")}
                    content={is_army_shown.then(|| html! { <ArmyList /> })}
                    on_toggle={Callback::from(move |_| shows_army.set(!is_army_shown))}
                />
            </div>
        </div>
    }
}
