//! Questions about a moment of the history, whatever board is in view.

use crate::views::game::connection::GameConnection;
use crate::views::game::context::{Answered, use_game_context};
use crate::work::{Later, Reporter, Work, use_work};
use skirmish_session::{Moment, Question, Reply};
use skirmish_text::Message;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone)]
struct OpenGame(Rc<GameConnection>);

impl PartialEq for OpenGame {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, PartialEq)]
struct AskedAt<Q>(Q, Moment);

impl<Q: Question + Clone + PartialEq + 'static> Work for AskedAt<Q> {
    type Context = OpenGame;
    type Output = Rc<Q::Answer>;
    type Error = Message;

    fn run(self, game: OpenGame, _: Reporter<Self>) -> Later<Reply<Self::Output>> {
        Box::pin(async move { game.0.ask(&self.0, Some(self.1), &[]).await.map(Rc::new) })
    }
}

#[hook]
pub fn use_answer_at<Q>(question: Option<Q>, moment: Moment) -> Answered<Q::Answer>
where
    Q: Question + Clone + PartialEq + 'static,
{
    let game = OpenGame(use_game_context().connection);
    Answered::of(use_work(question.map(|question| AskedAt(question, moment)), game, true))
}

/// Asks about the whole history as a side saw it, or with nothing hidden.
#[hook]
pub fn use_answer_for<Q>(question: Option<Q>, viewer: Option<usize>) -> Answered<Q::Answer>
where
    Q: Question + Clone + PartialEq + 'static,
{
    use_answer_at(question, Moment { viewer, number: 0 })
}
