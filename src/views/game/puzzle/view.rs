//! A puzzle's goal, the reader's line, and what the reader has asked for: a verdict, a hint or the solution.

use super::attempt::Attempt;
use super::words::{goal_sentence, refusal, verdict_text};
use crate::components::controls::{caveats, icon_button};
use crate::components::icons::Icon;
use crate::components::share::Sharing;
use crate::env::{Env, sending, use_env};
use crate::views::game::context::{Answered, GameContext, use_answer, use_game_context};
use crate::views::game::diagram::use_linked_drawing;
use crate::views::game::limits::Limits;
use crate::views::game::map::Marks;
use crate::views::game::play::{Focus, Play, PlayAction};
use crate::views::game::position_link::PositionLink;
use crate::views::game::summary::{purse, situation};
use crate::views::game::threats::use_threats;
use skirmish_notation::state::{BoardLink, Lock, Locks, Part, Puzzle};
use skirmish_session::{Verdict, VerdictOf};
use skirmish_text::{Locale, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub goal: Puzzle,
    /// The link that the puzzle came in, which may bring a caption and a drawing.
    pub link: BoardLink,
    /// What happened here in the game that the puzzle is taken from.
    #[prop_or_default]
    pub story: String,
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
}

fn verdict_line(answer: &Answered<Verdict>, is_asked: bool, has_begun: bool, lang: Locale) -> Html {
    let (words, class) = match (answer.current(), &answer.error) {
        _ if !is_asked => (String::new(), ""),
        (Some(verdict), _) => verdict_text(**verdict, has_begun, lang),
        (_, Some(why)) => (why.words(lang), "failed"),
        _ => (t!(lang, "Checking…").to_owned(), "unfinished"),
    };
    html! { <div role="status"><p class={classes!("puzzle-verdict", class)}>{ words }</p></div> }
}

/// It holds the reader's line, so it needs a key that changes with the position.
#[component]
pub fn PuzzleView(&Props { goal, ref link, ref story, is_shown, ref sharing }: &Props) -> Html {
    let (env, start, threats) = (use_env(), use_game_context(), use_threats(false));
    let state = use_reducer(|| Play::new(start.clone(), Focus::default(), Limits::default(), false));
    let play = use_callback(state.dispatcher(), |action, state| state.dispatch(action));
    // The board's parts leave out their chances, plans and what-ifs where an embed hides those.
    let own_env = use_memo(env.clone(), |env| Env {
        hidden: [&env.hidden[..], &[Part::Plan, Part::WhatIf]].concat(),
        locks: Rc::new(Locks(vec![Lock::All])),
        ..Env::clone(env)
    });
    // A verdict and a hint are each for one point of the line.
    let (checked, hinted, is_revealed) = (use_state_eq(|| None), use_state_eq(|| None), use_state_eq(|| false));
    let (lang, now, (drawing, caption)) = (env.lang, state.now, use_linked_drawing(link));
    let is_checked = *checked == Some(now);
    let question = VerdictOf { line: state.context().line.to_vec(), is_whole_turn: goal == Puzzle::WholeTurn };
    let verdict = use_answer(is_checked.then_some(question));
    if let Some(why) = refusal(&start) {
        return html! { <p class="notice" role="alert">{ why.words(lang) }</p> };
    }
    let (is_hinted, was_revealed) = (*hinted == Some(now), *is_revealed);
    let on_restart = play.reform(|()| PlayAction::GoTo(0));
    let (restart, tell) = (on_restart.clone(), play.clone());
    let on_reveal = move |_| {
        is_revealed.set(!was_revealed);
        if !was_revealed {
            restart.emit(());
            tell.emit(PlayAction::Focus(Focus::default()));
        }
    };
    let facts = [Some(situation(&start)), purse(&state.context().speaking(lang)), Some(story.clone())];
    let facts = Vec::from_iter(facts.into_iter().flatten().filter(|own| !own.is_empty()));
    let buttons = html! {
        <div class="card puzzle-actions">
            <div class="row">
                <button type="button" class="primary" onclick={move |_| checked.set(Some(now))}>
                    { t!(lang, "Check my line") }
                </button>
                { icon_button(Icon::Undo, t!(lang, "Undo"), (now > 0).then(|| sending(&play, PlayAction::Undo))) }
                <button type="button" class="link" disabled={now == 0} onclick={sending(&on_restart, ())}>
                    { t!(lang, "Start again") }
                </button>
                if env.shows(Part::Answer) {
                    <button type="button" class="link" onclick={move |_| hinted.set(Some(now))}>
                        { t!(lang, "Hint") }
                    </button>
                    <button type="button" class="link" onclick={on_reveal}>
                        { if was_revealed { t!(lang, "Hide the solution") } else { t!(lang, "Solution") } }
                    </button>
                }
            </div>
            { verdict_line(&verdict, is_checked, now > 0, lang) }
        </div>
    };
    html! {
        <div class="stack puzzle">
            <PositionLink
                puzzle={goal}
                {threats}
                marks={Marks { drawing: drawing.clone(), ..Marks::default() }}
                {is_shown}
                sharing={sharing.clone()}
                send={&env.send}
            />
            { caption }
            <div class="card turn">
                <h2 class="sr">{ t!(lang, "The board") }</h2>
                <p class="sentence">{ goal_sentence(goal, &start) }</p>
                <p class="note">{ facts.join(" · ") }</p>
            </div>
            <div>{ caveats(&start.overview.notes, lang) }</div>
            <ContextProvider<Rc<Env>> context={own_env}>
                <ContextProvider<GameContext> context={state.context().clone()}>
                    <Attempt
                        state={Play::clone(&state)}
                        {play}
                        drawing={drawing.filter(|_| now == 0)}
                        {is_shown}
                        {is_hinted}
                        is_revealed={was_revealed}
                        {buttons}
                    />
                </ContextProvider<GameContext>>
            </ContextProvider<Rc<Env>>>
        </div>
    }
}
