//! A puzzle's board, on which no chance and no advice shows until the reader asks for it.

use super::offers::Offers;
use super::words::{hint, rule};
use crate::env::use_env;
use crate::views::game::advice::{AdviceView, FightPrompt, arrows, use_advice};
use crate::views::game::attacks::use_choices;
use crate::views::game::change::{change_callback, describe};
use crate::views::game::colors::use_side_colors;
use crate::views::game::context::{use_answer, use_game_context};
use crate::views::game::limits::Limits;
use crate::views::game::map::{Arrow, HexMap, Marks};
use crate::views::game::naming::with_links;
use crate::views::game::panel::Panel;
use crate::views::game::panel_focus::use_panel_focus;
use crate::views::game::picking::{Picked, asked_attack, pick};
use crate::views::game::play::{Focus, Play, PlayAction};
use crate::views::game::threats::{use_plan, use_threats};
use crate::views::game::unit_list::UnitList;
use skirmish_notation::state::Part;
use skirmish_session::{Drawing, Hex, ReachOf};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Play,
    pub play: Callback<PlayAction>,
    pub drawing: Option<Rc<Drawing>>,
    pub is_shown: bool,
    pub is_hinted: bool,
    /// Whether the solution is shown.
    pub is_revealed: bool,
    /// The puzzle's buttons, with the verdict.
    pub buttons: Html,
}

#[component]
pub fn Attempt(props: &Props) -> Html {
    let &Props { ref state, ref play, is_shown, is_hinted, is_revealed, .. } = props;
    let (env, context, root, focus) = (use_env(), use_game_context(), use_node_ref(), &state.focus);
    let (lang, is_picked) = (env.lang, focus.unit.or(focus.spot).is_some());
    let token = focus.unit.and_then(|hex| context.position.at(hex));
    let is_enemy = token.is_some_and(|own| context.is_enemy(own));
    let fighter = token.filter(|own| is_enemy || context.is_ours(own)).map(|own| own.hex);
    let (reach, choices) = (use_answer(focus.unit.map(ReachOf)).current().cloned(), use_choices(fighter));
    let listed = choices.clone().and_then(Result::ok).unwrap_or_default();
    let advised = use_advice((is_shown && (is_hinted || is_revealed) && focus.fight.is_none()).then(Vec::new));
    let (no_threats, no_plan) = (use_threats(false), use_plan(None));
    use_side_colors(&root, None);
    use_panel_focus(&root, [focus.unit, focus.fight.as_ref().map(|own| own.attack.target)], state.now, env.is_widget);

    let hinted = advised.advice().filter(|_| is_hinted).map(|advice| hint(advice, &context));
    let (attack, solution) = (asked_attack(focus, &listed), advised.plan().filter(|_| is_revealed && !is_picked));
    let marks = Marks {
        picked: hinted.iter().filter_map(|(_, hex)| *hex).chain(focus.unit).collect(),
        spot: focus.spot,
        reach: reach.as_ref().map(|reach| reach.hexes.clone()).unwrap_or_default(),
        has_figures: !is_enemy,
        is_enemy_reach: is_enemy,
        is_whole_turn: solution.is_some(),
        arrows: match attack.or(focus.fight.as_ref().map(|fight| fight.attack)) {
            Some(own) => vec![Arrow { from: own.from, via: own.via, target: Some(own.target) }],
            None => solution.map(arrows).unwrap_or_default(),
        },
        drawing: props.drawing.clone(),
        ..Marks::default()
    };
    let on_change = change_callback(&context, play);
    let (known, change, tell) = ((focus.clone(), context.clone(), reach.clone()), on_change.clone(), play.clone());
    let on_pick = Callback::from(move |hex: Option<Hex>| {
        let (focus, context, reach) = &known;
        match hex.map_or(Picked::Focus(Focus::default()), |hex| pick(hex, focus, context, reach.as_deref(), &listed)) {
            Picked::Focus(focus) => tell.emit(PlayAction::Focus(focus)),
            Picked::Play(command) => change.emit(command),
        }
    });
    let hint = match (&hinted, &advised.reply) {
        (Some((words, _)), _) => with_links(words, play),
        (_, Some(Err(why))) if is_hinted => why.words(lang).into(),
        _ if is_hinted => t!(lang, "Searching…").into(),
        _ => Html::default(),
    };
    let on_listed = play.reform(|hex| PlayAction::Focus(Focus::on(hex)));
    let steps = state.lines.path_to(state.now).into_iter().filter(|&point| point > 0);
    html! {
        <div ref={root} class="board sided attacker">
            <div class="stack left">
                <HexMap {marks} badges={Rc::new(Vec::new())} {is_shown} {on_pick} />
            </div>
            <div class="stack side" tabindex="-1" role="group" aria-label={t!(lang, "Units and plans")}>
                { props.buttons.clone() }
                <p class="card puzzle-hint" role="status" hidden={!is_hinted}>{ hint }</p>
                <ol class="card puzzle-line" aria-label={t!(lang, "The line being tried")}>
                    for point in steps { <li>{ describe(&state.lines, point, lang) }</li> }
                </ol>
                <div>
                    if let Some(why) = &state.refusal { <p class="notice" role="alert">{ why.words(lang) }</p> }
                </div>
                <div class="stack">
                    if let Some(fight) = &focus.fight {
                        <FightPrompt fight={fight.clone()} {play} />
                    } else if is_picked {
                        <Panel
                            focus={focus.clone()}
                            limits={Limits::default()}
                            {reach}
                            dangers={no_threats}
                            planned={no_plan}
                            unlimited={None}
                            {choices}
                            {attack}
                            {play}
                            on_change={&on_change}
                            send={&env.send}
                        />
                    } else if is_revealed {
                        <AdviceView {advised} limits={Vec::new()} may_end_turn=false {play} />
                    } else {
                        <p class="note hint-pick">
                            { lang.sentences([
                                t!(lang, "Pick a unit of yours, and then a hex or an enemy.").to_owned(),
                                rule(lang),
                            ]) }
                        </p>
                        if env.shows(Part::Units) {
                            <UnitList threats={no_threats} on_pick={on_listed} />
                        }
                    }
                </div>
                <Offers hex={focus.spot.filter(|_| focus.unit.is_none())} {on_change} />
            </div>
        </div>
    }
}
