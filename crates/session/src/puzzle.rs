//! The verdict on a line that a reader tries in a puzzle, and the units that the reader can bring in.

use crate::position::token;
use crate::{Command, Hex, Judgement, Mistake, Question, Reply, Session, Token, Topic, TurnPlan};
use serde::{Deserialize, Serialize};
use skirmish_advice::review::{MISTAKE, review_line};
use skirmish_game::View;
use skirmish_text::message;

/// A decision is near the best if it loses less gold than this. A whole line must also lose less than a mistake does.
pub const NEAR_THE_BEST: f64 = MISTAKE / 2.0;

/// The part of a loss that comes from recruits and from where units stand for later turns. Tactics leave it out.
fn lost_outside_tactics(Judgement { played, better, .. }: &Judgement) -> f64 {
    let part = |plan: &TurnPlan| plan.terms.position + plan.terms.healing + plan.terms.recruits;
    (part(better) - part(played)).max(0.0)
}

/// Whether a puzzle that is made of this mistake must count the whole turn, since tactics alone might accept it.
pub fn needs_whole_turn(judgement: &Judgement) -> bool {
    judgement.lost - lost_outside_tactics(judgement) < f64::midpoint(NEAR_THE_BEST, MISTAKE)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Solved,
    /// Nothing is spoilt yet, but ending the turn here would lose this much gold.
    Unfinished(f64),
    /// The line loses this much gold however it goes on. The main way in which it does so is named if that counts.
    Failed(f64, Option<Mistake>),
}

/// Asks for the verdict on some commands, which start from the board that is asked about.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct VerdictOf {
    pub line: Vec<Command>,
    /// Whether recruits and the units' places for later turns count too.
    pub is_whole_turn: bool,
}

/// What one decision loses of the gold that counts, and the main way in which it does.
type Loss = (f64, Option<Mistake>);

impl VerdictOf {
    fn loss(&self, board: &View, decision: &[Command]) -> Reply<Loss> {
        let review = review_line(board, decision)?;
        if review.unjudged > 0 {
            return Err(message!("This line cannot be judged. Try its steps in another order."));
        }
        let Some(worst) = review.worst.map(|worst| worst.judgement) else { return Ok((0.0, None)) };
        let is_counted = self.is_whole_turn || !matches!(worst.mistake, Mistake::Position | Mistake::UnspentGold);
        let left_out = if self.is_whole_turn { 0.0 } else { lost_outside_tactics(&worst) };
        Ok(((review.lost - left_out).max(0.0), is_counted.then_some(worst.mistake)))
    }
}

/// The gold that some decisions lose and the worst one's mistake, unless they are near the best.
fn shortfall(losses: &[Loss]) -> Option<Loss> {
    let &(most, mistake) = losses.iter().max_by(|one, other| one.0.total_cmp(&other.0))?;
    let total: f64 = losses.iter().map(|(lost, _)| lost).sum();
    (most >= NEAR_THE_BEST || total >= MISTAKE).then_some((total, mistake))
}

impl Question for VerdictOf {
    type Answer = Verdict;
    const TOPIC: Topic = Topic::Verdict;

    fn answer(self, session: &mut Session) -> Reply<Verdict> {
        let (mut board, mut losses, mut decision) = (session.board()?.without_cache(), Vec::new(), Vec::new());
        for command in self.line.iter().take_while(|command| **command != Command::EndTurn) {
            decision.push(command.clone());
            if matches!(command, Command::Attack { .. } | Command::AttackWithDice { .. }) {
                losses.push(self.loss(&board, &decision)?);
                board = decision.drain(..).try_fold(board, |board, command| board.after(&command))?;
            }
        }
        let going_on = self.loss(&board, &decision)?;
        decision.push(Command::EndTurn);
        let ending = self.loss(&board, &decision)?;
        let [going_on, ending] = [going_on, ending].map(|last| shortfall(&[&losses[..], &[last]].concat()));
        Ok(match (going_on, ending) {
            (_, None) => Verdict::Solved,
            (None, Some((lost, _))) => Verdict::Unfinished(lost),
            (Some((lost, mistake)), Some(_)) => Verdict::Failed(lost, mistake),
        })
    }
}

/// A unit that can be recruited or recalled.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub token: Token,
    pub cost: i32,
    pub command: Command,
}

/// Asks which units the side to move can recruit or recall on a hex.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OffersOn(pub Hex);

impl Question for OffersOn {
    type Answer = Vec<Offer>;
    const TOPIC: Topic = Topic::Offers;

    fn answer(self, session: &mut Session) -> Reply<Vec<Offer>> {
        let (board, hex) = (session.board()?, self.0);
        let Some(economy) = board.side_to_move().economy.as_ref() else { return Ok(Vec::new()) };
        let recruits =
            economy.recruits.iter().map(|kind| Command::Recruit { kind: kind.clone(), traits: Vec::new(), hex });
        let recalls = (0..economy.recall_list.len()).map(|index| Command::Recall { index, hex });
        let offer = |command: Command| {
            let after = board.after(&command).ok()?;
            let cost = economy.gold.saturating_sub(after.side_to_move().economy.as_ref()?.gold);
            Some(Offer { token: token(after.unit_on(hex)?, &after), cost, command })
        };
        Ok(recruits.chain(recalls).filter_map(offer).collect())
    }
}
