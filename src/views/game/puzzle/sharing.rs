//! The choice in the Share panel that makes a puzzle of a position.

use super::words::refusal;
use crate::components::controls::{Segmented, picking};
use crate::views::game::context::{GameContext, use_game_context};
use crate::work::{Later, Reporter, Work, use_work};
use skirmish_notation::state::Puzzle;
use skirmish_session::{Moment, OverviewNow, PositionNow, Reply};
use skirmish_text::{Message, t};
use yew::prelude::*;

/// The work of getting the board as the side to move sees it.
#[derive(Clone, PartialEq)]
struct MoversView;

impl Work for MoversView {
    type Context = GameContext;
    type Output = GameContext;
    type Error = Message;

    fn run(self, mut context: GameContext, _: Reporter<Self>) -> Later<Reply<GameContext>> {
        Box::pin(async move {
            // A replay may show everything, and a puzzle must hold nothing that its side could not see.
            if let Some(moment @ Moment { viewer: None, .. }) = context.moment {
                context.moment = Some(Moment { viewer: Some(context.position.playing), ..moment });
                context.overview = context.ask(&OverviewNow).await?.into();
                context.position = context.ask(&PositionNow).await?.into();
            }
            refusal(&context).map_or(Ok(context), Err)
        })
    }
}

pub struct SharedPuzzle {
    /// The goal, and the board as the puzzle's side sees it. It is absent while an ordinary position is shared.
    pub puzzle: Option<(Puzzle, GameContext)>,
    /// Whether a puzzle is wanted, and its board has yet to come.
    pub is_waiting: bool,
    pub controls: Html,
}

/// `usual` is the goal that the board has already. The user's own choice holds while the panel `is_open`.
#[hook]
pub fn use_shared_puzzle(usual: Option<Puzzle>, is_open: bool) -> SharedPuzzle {
    let (context, chosen) = (use_game_context(), use_state_eq(|| usual));
    let (lang, goal) = (context.lang, if is_open { *chosen } else { usual });
    let status = use_work(goal.map(|_| MoversView), context, true);
    let goals = [None, Some(Puzzle::Tactics), Some(Puzzle::WholeTurn)];
    let names = [t!(lang, "puzzle^No"), t!(lang, "Tactics"), t!(lang, "The whole turn")];
    let on_goal = Callback::from(move |goal| chosen.set(goal));
    let controls = html! {
        <div class="stack">
            <Segmented
                label={t!(lang, "Make it a puzzle")}
                options={names.map(str::to_owned).to_vec()}
                current={goals.iter().position(|&own| own == goal)}
                on_pick={picking(&on_goal, goals)}
            />
            if let Some(why) = &status.error {
                <p class="error" role="alert">{ why.words(lang) }</p>
            } else if goal.is_some() {
                <p class="note">
                    { t!(lang, "Readers play their own line and get a verdict. The link holds only what the side to \
                        move sees, and no gold.") }
                </p>
            }
        </div>
    };
    let puzzle = goal.zip(status.current().map(|solved| solved.output.clone()));
    SharedPuzzle { is_waiting: status.progress.is_some(), puzzle, controls }
}
