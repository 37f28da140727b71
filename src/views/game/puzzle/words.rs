//! A puzzle's goal, verdict and hint, in words.

use crate::components::controls::{Phrase, phrase};
use crate::views::game::context::GameContext;
use crate::views::game::naming::unit_name;
use crate::views::game::review::mistake_name;
use skirmish_notation::state::Puzzle;
use skirmish_session::{Hex, NEAR_THE_BEST, Order, Reason, TurnAdvice, TurnStep, Verdict};
use skirmish_text::{Locale, Message, message, t};

/// The hint names the leader first if the best plan lowers the chance to lose the game by this much.
const SAVES_THE_LEADER: f64 = 0.05;

/// Why a board cannot be a puzzle, if it cannot.
pub fn refusal(context: &GameContext) -> Option<Message> {
    if !context.position.tokens.iter().any(|token| context.is_ours(token)) {
        return Some(message!("A puzzle needs a unit of the side to move."));
    }
    (!context.is_our_turn() || context.overview.is_over)
        .then(|| message!("A puzzle needs a game that goes on, as the side to move sees it."))
}

pub fn goal_sentence(goal: Puzzle, context: &GameContext) -> String {
    let (lang, side) = (context.lang, context.side_name(context.position.playing));
    match goal {
        Puzzle::Tactics => t!(lang, "Play for {side}: find the best attacks, villages and safe hexes.", side),
        Puzzle::WholeTurn => t!(lang, "Play for {side}: find the best turn, with all its moves and recruits.", side),
    }
}

pub fn rule(lang: Locale) -> String {
    t!(
        lang,
        "A line solves the puzzle if it comes within about {amount} gold of the best found. The dice do not count.",
        amount = lang.number(NEAR_THE_BEST)
    )
}

/// The verdict, and the class that gives it its colour.
pub fn verdict_text(verdict: Verdict, has_begun: bool, lang: Locale) -> (String, &'static str) {
    match verdict {
        Verdict::Solved => {
            (t!(lang, "Solved! Your line is as good as the best found, or nearly.").to_owned(), "solved")
        }
        Verdict::Unfinished(lost) => {
            let start = has_begun.then(|| t!(lang, "Good so far.").to_owned());
            let rest =
                t!(lang, "Ending the turn here would lose {amount} gold. Go on.", amount = lang.rounded(lost, 0));
            (lang.sentences(start.into_iter().chain([rest])), "unfinished")
        }
        Verdict::Failed(lost, mistake) => {
            let amount = lang.rounded(lost, 0);
            let start = t!(lang, "That is not it: your line loses {amount} gold against the best found.", amount);
            let kind = mistake.map(|mistake| t!(lang, "{sentence}.", sentence = mistake_name(mistake, lang)));
            (lang.sentences([start].into_iter().chain(kind)), "failed")
        }
    }
}

/// Names the unit that matters most in the best plan, and not what it does. Its hex comes along.
pub fn hint(advice: &TurnAdvice, context: &GameContext) -> (Phrase, Option<Hex>) {
    let (lang, plan, passing) = (context.lang, advice.best(), &advice.if_passing);
    let urgency = |step: &&TurnStep| match (&step.order, step.reason) {
        (Order::Attack { .. }, _) => 0,
        (_, Reason::Retreat | Reason::Screen) => 1,
        (_, Reason::TakeVillage | Reason::HoldVillage) => 2,
        _ => 3,
    };
    let step = plan.steps.iter().filter(|step| step.order != Order::Stay).min_by_key(urgency);
    let leader = passing.endangered.filter(|_| passing.defeat - plan.defeat > SAVES_THE_LEADER);
    match (leader, step.map(|step| (step.from, step.via))) {
        (Some(hex), _) => (phrase!(lang, "Think of the danger to {name}.", name = unit_name(hex, context)), leader),
        (_, Some((Some(hex), _))) => {
            (phrase!(lang, "Look at what {name} can do.", name = unit_name(hex, context)), Some(hex))
        }
        (_, Some((None, hex))) => (t!(lang, "Pick {hex} to bring in a unit.", hex).into(), Some(hex)),
        (_, None) => (t!(lang, "Nothing better was found than to end the turn.").into(), None),
    }
}
