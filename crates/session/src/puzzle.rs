//! The verdict on a line that a reader tries in a puzzle.

use crate::{Command, Judgement, Mistake, Question, Reply, Session, Topic, TurnPlan};
use serde::{Deserialize, Serialize};
use skirmish_advice::review::{Decisions, MISTAKE, review_line};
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
    /// The line loses this much gold however it goes on. The kind of mistake is absent if the goal ignores that kind.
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
    fn loss(&self, judgement: &Judgement) -> Loss {
        let is_counted = self.is_whole_turn || !matches!(judgement.mistake, Mistake::Position | Mistake::UnspentGold);
        let left_out = if self.is_whole_turn { 0.0 } else { lost_outside_tactics(judgement) };
        ((judgement.lost - left_out).max(0.0), is_counted.then_some(judgement.mistake))
    }

    /// The gold that the parts of a line lose and their worst decision's mistake, unless they are near the best.
    fn shortfall(&self, parts: [&Decisions; 2]) -> Reply<Option<Loss>> {
        if parts.iter().any(|part| part.unjudged > 0) {
            return Err(message!("This line cannot be judged. Try its steps in another order."));
        }
        let losses = parts.iter().flat_map(|part| &part.judged).map(|own| self.loss(&own.judgement));
        let total: f64 = losses.clone().map(|(lost, _)| lost).sum();
        let worst = losses.max_by(|one, other| one.0.total_cmp(&other.0));
        Ok(worst.filter(|&(most, _)| most >= NEAR_THE_BEST || total >= MISTAKE).map(|(_, mistake)| (total, mistake)))
    }
}

impl Question for VerdictOf {
    type Answer = Verdict;
    const TOPIC: Topic = Topic::Verdict;

    /// What follows the line's last attack is judged twice: as if the turn went on, and as if it ended there.
    fn answer(self, session: &mut Session) -> Reply<Verdict> {
        let line = self.line.split(|command| *command == Command::EndTurn).next().unwrap_or_default();
        let is_attack = |command: &Command| matches!(command, Command::Attack { .. } | Command::AttackWithDice { .. });
        let (fought, rest) = line.split_at(line.iter().rposition(is_attack).map_or(0, |last| last + 1));
        let start = session.board()?.without_cache();
        let settled = review_line(&start, fought)?;
        let board = fought.iter().try_fold(start, |board, command| board.after(command))?;
        let with = |rest: &[Command]| match settled.has_ended_game {
            true => self.shortfall([&settled, &Decisions::default()]),
            false => self.shortfall([&settled, &review_line(&board, rest)?]),
        };
        Ok(match (with(rest)?, with(&[rest, &[Command::EndTurn]].concat())?) {
            (_, None) => Verdict::Solved,
            (None, Some((lost, _))) => Verdict::Unfinished(lost),
            (Some((lost, mistake)), Some(_)) => Verdict::Failed(lost, mistake),
        })
    }
}
