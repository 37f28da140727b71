//! Opens the board on which a mistake was made, as its side saw it.

use super::comparison::Comparison;
use super::words::{mistake_name, whole_gold};
use crate::components::share::Sharing;
use crate::views::game::context::{GameContext, use_game_context};
use crate::views::game::puzzle::PuzzleView;
use crate::views::game::replay::use_answer_at;
use skirmish_notation::state::{BoardLink, Puzzle};
use skirmish_session::{JudgedDecision, Moment, SceneNow, needs_whole_turn};
use skirmish_text::t;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub decision: JudgedDecision,
    pub side: usize,
    /// The turn and its player, in words.
    pub when: String,
    pub is_puzzle: bool,
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
}

#[component]
pub fn MistakeView(&Props { ref decision, side, ref when, is_puzzle, is_shown, ref sharing }: &Props) -> Html {
    let (file, judgement) = (use_game_context(), &decision.judgement);
    let (lang, answer) =
        (file.lang, use_answer_at(Some(SceneNow), Moment { viewer: Some(side), number: decision.moment }));
    // The reader's line stays while they look at what was better.
    let was_tried = use_mut_ref(|| false);
    *was_tried.borrow_mut() |= is_puzzle;
    let Some(scene) = answer.current() else {
        return match &answer.error {
            Some(why) => html! { <p class="notice" role="alert">{ why.words(lang) }</p> },
            None => html! { <p class="chunk-loading" role="status">{ t!(lang, "Opening…") }</p> },
        };
    };
    let (overview, position) = (scene.overview.clone(), scene.position.clone());
    let context = GameContext { overview, position, moment: Some(scene.moment), ..file };
    let what = lang.aside(mistake_name(judgement.mistake, lang), &whole_gold(-judgement.lost, lang));
    let goal = if needs_whole_turn(judgement) { Puzzle::WholeTurn } else { Puzzle::Tactics };
    html! {
        <ContextProvider<GameContext> {context}>
            <div hidden={!is_puzzle}>
                if *was_tried.borrow() {
                    <PuzzleView
                        {goal}
                        link={BoardLink::default()}
                        story={lang.labelled(&t!(lang, "In the game"), &what)}
                        is_shown={is_shown && is_puzzle}
                        sharing={sharing.clone().filter(|_| is_puzzle)}
                    />
                }
            </div>
            if !is_puzzle {
                <Comparison
                    judgement={judgement.clone()}
                    title={what}
                    when={when.clone()}
                    {is_shown}
                    sharing={sharing.clone()}
                />
            }
        </ContextProvider<GameContext>>
    }
}
