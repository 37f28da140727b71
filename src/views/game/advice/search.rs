//! Asks for the best turn again and again with more effort, and keeps the best answer so far.

use crate::views::game::connection::GameConnection;
use crate::views::game::context::{GameContext, use_game_context};
use crate::work::{Later, Reporter, Work, use_work};
use futures::future::join_all;
use skirmish_session::{AdviceOf, Hex, LeadOf, Reply, TurnAdvice, TurnPlan, TurnRequest};
use skirmish_text::Message;
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

/// The effort of the first answer. It is short enough for the page itself, where no worker can start.
const FIRST_EFFORT: u32 = 40;
/// The efforts with which each searcher then searches.
const LATER_EFFORTS: [u32; 2] = [300, 1500];
/// A plan that gains less gold than this is not worth a change of what the user is reading.
const LEAST_GAIN: f64 = 0.1;

async fn ask(connection: &GameConnection, request: TurnRequest, context: &GameContext) -> Reply<TurnAdvice> {
    connection.ask(&AdviceOf(request), context.moment, &context.line).await
}

/// Asks the first searcher. The game's own connection answers only if there is no searcher, or that one has failed,
/// and then with the least effort.
async fn ask_a_searcher(request: TurnRequest, context: &GameContext) -> Reply<TurnAdvice> {
    if let Some(searcher) = context.connection.searchers().first()
        && let Ok(advice) = ask(searcher, request.clone(), context).await
    {
        return Ok(advice);
    }
    ask(&context.connection, TurnRequest { effort: FIRST_EFFORT, ..request }, context).await
}

/// Whether an answer has a better plan than an earlier one, or as good a plan and more others.
fn is_better(new: &TurnAdvice, old: &TurnAdvice) -> bool {
    let gain = new.best().value - old.best().value;
    gain > LEAST_GAIN || gain > -LEAST_GAIN && new.plans.len() > old.plans.len()
}

#[derive(Clone, PartialEq)]
struct TurnSearch {
    held_back: Vec<Hex>,
}

impl Work for TurnSearch {
    type Context = GameContext;
    type Output = Rc<TurnAdvice>;
    type Error = Message;

    fn run(self, context: GameContext, reporter: Reporter<Self>) -> Later<Reply<Self::Output>> {
        Box::pin(async move {
            let request = |effort, seed| TurnRequest {
                effort,
                seed,
                held_back: self.held_back.clone(),
                wants_alternatives: true,
            };
            let first = Rc::new(ask_a_searcher(request(FIRST_EFFORT, 0), &context).await?);
            reporter.found(first.clone());
            let best = RefCell::new(first);
            let search = async |searcher: &GameConnection, number: u32| {
                for (effort, round) in LATER_EFFORTS.into_iter().zip(1..) {
                    // If a searcher fails, the best plan so far stands.
                    let Ok(found) = ask(searcher, request(effort, 100 * number + round), &context).await else {
                        return;
                    };
                    if is_better(&found, &best.borrow()) {
                        best.replace(Rc::new(found));
                        reporter.found(best.borrow().clone());
                    }
                }
            };
            let searchers = context.connection.searchers().iter().zip(0..);
            join_all(searchers.map(|(searcher, number)| search(searcher, number))).await;
            Ok(best.into_inner())
        })
    }
}

/// The advice for the board in view, as far as it has been found.
#[derive(Clone, PartialEq)]
pub struct Advised {
    pub reply: Option<Reply<Rc<TurnAdvice>>>,
    /// The index of the plan that is shown.
    pub shown: usize,
    pub on_show: Callback<usize>,
    pub is_searching: bool,
}

impl Advised {
    pub fn advice(&self) -> Option<&TurnAdvice> {
        self.reply.as_ref()?.as_deref().ok()
    }

    pub fn plan(&self) -> Option<&TurnPlan> {
        self.advice().map(|advice| advice.plan(self.shown))
    }
}

/// Searches for the turn of the side to move, if `held_back` is given.
#[hook]
pub fn use_advice(held_back: Option<Vec<Hex>>) -> Advised {
    let (context, other_plan) = (use_game_context(), use_state(|| None));
    // The units that the viewer holds back are no part of another side's turn.
    let search =
        held_back.map(|hexes| TurnSearch { held_back: if context.is_our_turn() { hexes } else { Vec::new() } });
    let status = use_work(search.clone(), context.clone(), true);
    let latest = status.last.filter(|last| search.iter().any(|own| last.answers(own, &context)));
    let asked = (search, context);
    // While the user reads another plan than the best, a later answer does not take it away.
    let (advice, shown) = match &*other_plan {
        Some((of, advice, index)) if *of == asked => (Some(Rc::clone(advice)), *index),
        _ => (latest.map(|last| last.output.clone()), 0),
    };
    let kept = advice.clone();
    Advised {
        reply: status.error.map(Err).or(advice.map(Ok)),
        shown,
        on_show: Callback::from(move |index| {
            other_plan.set(kept.clone().filter(|_| index > 0).map(|advice| (asked.clone(), advice, index)))
        }),
        is_searching: status.progress.is_some(),
    }
}

/// The gold that the viewer has won since `start`, once the side to move has played the best plan found and had its
/// reply.
pub async fn value_of(start: &GameContext, context: &GameContext) -> Reply<f64> {
    let gain =
        ask_a_searcher(TurnRequest { effort: LATER_EFFORTS[0], ..TurnRequest::default() }, context).await?.best().value;
    let won = context.ask(&LeadOf).await? - start.ask(&LeadOf).await?;
    Ok(if context.is_enemy_side(context.position.playing) { won - gain } else { won + gain })
}
