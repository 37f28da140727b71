//! The questions that review a played game. Their answers number each moment as a [`crate::Moment`] does.

use crate::{Question, Reply, Review, Session, Topic, TurnAdvice, TurnPlan, TurnReview};
use serde::{Deserialize, Serialize};
use skirmish_advice::review::{review_luck, review_turn};
use skirmish_game::History;

/// The number of the moment that a step of this history stands for.
fn number_of(step: usize, history: &History) -> usize {
    history.steps().get(step).map_or(step, |step| step.whole_moment)
}

/// Asks for a review that has all the luck, and no turn judged yet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReviewOf;

impl Question for ReviewOf {
    type Answer = Review;
    const TOPIC: Topic = Topic::Review;

    fn answer(self, session: &mut Session) -> Reply<Review> {
        let history = session.opened()?.save.history()?;
        let mut luck = review_luck(history)?;
        let of_fights = luck.fights.iter_mut().map(|fight| &mut fight.moment);
        for moment in of_fights.chain(luck.turns.iter_mut().map(|turn| &mut turn.moment)) {
            *moment = number_of(*moment, history);
        }
        Ok(Review { luck, turns: Vec::new() })
    }
}

/// Asks for the judgement of the turn with this index. There is none if its side's view is not known.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TurnReviewOf(pub usize);

impl Question for TurnReviewOf {
    type Answer = Option<TurnReview>;
    const TOPIC: Topic = Topic::TurnReview;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let history = session.opened()?.save.history()?;
        let mut review = review_turn(history, self.0)?;
        for mistake in review.iter_mut().flat_map(|review| &mut review.mistakes) {
            mistake.moment = number_of(mistake.moment, history);
        }
        Ok(review)
    }
}

/// Asks for what the page needs to show a played plan and a better one. It is asked on the board that they start from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ComparisonOf(pub [TurnPlan; 2]);

impl Question for ComparisonOf {
    type Answer = TurnAdvice;
    const TOPIC: Topic = Topic::Comparison;

    fn answer(self, session: &mut Session) -> Reply<TurnAdvice> {
        let played = self.0[0].clone();
        Ok(TurnAdvice::of(self.0.into(), played, Vec::new(), session.board()?))
    }
}
