//! Cuts a played turn into decisions, and adds up what they lost.

use super::decision::{Decision, Ending, Judgement};
use serde::{Deserialize, Serialize};
use skirmish_game::{Action, Command, Hex, History, Interruption, Problem, View};

/// A decision that loses at least this much gold is a mistake. `docs/review.md` compares it with the search's noise.
pub const MISTAKE: f64 = 10.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TurnReview {
    /// The gold by which the turn as played falls short of the best one found, before any dice.
    pub lost: f64,
    /// The number of decisions that could not be judged, and count as having lost nothing.
    pub unjudged: usize,
    /// The decision that lost most.
    pub worst: Option<Worst>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worst {
    /// The board on which it was made: a moment of the history, or the number of a line's commands before it.
    pub moment: usize,
    pub judgement: Judgement,
}

impl TurnReview {
    pub fn mistake(&self) -> Option<&Worst> {
        self.worst.as_ref().filter(|worst| worst.judgement.lost >= MISTAKE)
    }
}

/// Something that a side has done in its turn.
#[derive(Clone, Copy)]
enum Deed {
    Move([Hex; 2]),
    Recruit,
    /// It ends a decision.
    Ends(Ending),
    /// The side did not choose what happened: an ambush cut a move short, or a script changed the board.
    Surprise,
}

/// A turn that is being judged, deed by deed.
struct Reviewer {
    review: TurnReview,
    /// Where the present decision starts, and the side's view there.
    start: (usize, View),
    moves: Vec<[Hex; 2]>,
    has_begun: bool,
}

impl Reviewer {
    fn new(moment: usize, view: View) -> Self {
        Self { review: TurnReview::default(), start: (moment, view), moves: Vec::new(), has_begun: false }
    }

    /// Takes a deed with the side's views before and after it. It has led to this moment.
    fn add(&mut self, deed: Deed, [before, after]: [&View; 2], moment: usize) {
        let (ending, view) = match deed {
            Deed::Move(_) | Deed::Recruit => {
                self.moves.extend(if let Deed::Move(hexes) = deed { Some(hexes) } else { None });
                self.has_begun = true;
                let side = after.side_to_move();
                let mut enemies = after.units().iter().filter(|unit| side.is_enemy_of(unit.side));
                if enemies.all(|unit| self.start.1.index_at(unit.hex).is_some()) {
                    return;
                }
                (Ending::News, after)
            }
            Deed::Ends(ending) => (ending, before),
            Deed::Surprise => (Ending::News, before),
        };
        if self.has_begun || ending != Ending::News {
            match (Decision { views: [&self.start.1, view], moves: &self.moves, ending }).judge() {
                Some(judgement) => {
                    self.review.lost += judgement.lost;
                    if self.review.worst.as_ref().is_none_or(|worst| judgement.lost > worst.judgement.lost) {
                        self.review.worst = Some(Worst { moment: self.start.0, judgement });
                    }
                }
                None => self.review.unjudged += 1,
            }
        }
        (self.start, self.moves, self.has_begun) = ((moment, after.without_cache()), Vec::new(), false);
    }
}

/// Judges the turn with this index among the history's, on what its side could see. Gives `None` if the history
/// does not hold that side's view.
pub fn review_turn(history: &History, index: usize) -> Result<Option<TurnReview>, Problem> {
    let start = history.turn_starts().nth(index).ok_or(Problem::NoSuchMoment)?;
    let side = history.steps()[start].side();
    if history.viewer().map_or(!history.has_all_views(), |viewer| viewer != side) {
        return Ok(None);
    }
    let view_at = |moment| history.view_of(&history.game_at(moment).ok_or(Problem::NoSuchMoment)?, Some(side));
    let mut before = view_at(start)?;
    let mut reviewer = Reviewer::new(start, before.without_cache());
    for (moment, step) in history.steps().iter().enumerate().skip(start + 1) {
        let deed = match &step.action {
            Action::TurnBegins => {
                reviewer.add(Deed::Ends(Ending::EndOfTurn), [&before; 2], moment);
                break;
            }
            // The record may end before the turn does, so what was left undone is not judged.
            Action::End { .. } | Action::Surrender(_) => break,
            Action::Move { path, interruption } if *interruption != Some(Interruption::Ambush) && !path.is_empty() => {
                Deed::Move([path[0], path[path.len() - 1]])
            }
            Action::Recruit(_) | Action::Recall(_) => Deed::Recruit,
            Action::Fight(fight) => {
                Deed::Ends(Ending::Attack { via: fight.hexes[0], target: fight.hexes[1], weapon: fight.weapon })
            }
            // A script may run after the side has ended its turn, and before the next one begins.
            _ if step.side() != side => continue,
            _ => Deed::Surprise,
        };
        let after = view_at(moment)?;
        reviewer.add(deed, [&before, &after], moment);
        before = after;
    }
    Ok(Some(reviewer.review))
}

/// Judges a line of commands that the side to move tries from a view, as far as the end of its turn. If the line
/// does not end the turn, it is taken to go on as well as it can.
pub fn review_line(view: &View, line: &[Command]) -> Result<TurnReview, Problem> {
    let (mut before, mut reviewer) = (view.without_cache(), Reviewer::new(0, view.without_cache()));
    for (done, command) in (1..).zip(line) {
        let deed = match *command {
            Command::EndTurn => {
                reviewer.add(Deed::Ends(Ending::EndOfTurn), [&before; 2], done);
                return Ok(reviewer.review);
            }
            Command::Move { from, to } if before.find_ours(from).is_ok() => Deed::Move([from, to]),
            Command::Recruit { .. } | Command::Recall { .. } => Deed::Recruit,
            Command::Attack { from, via, target, weapon, .. }
            | Command::AttackWithDice { from, via, target, weapon, .. } => {
                let (moved, after) = (before.after(&Command::Move { from, to: via })?, before.after(command)?);
                reviewer.add(Deed::Move([from, via]), [&before, &moved], done);
                reviewer.add(Deed::Ends(Ending::Attack { via, target, weapon }), [&moved, &after], done);
                before = after;
                continue;
            }
            _ => Deed::Surprise,
        };
        let after = before.after(command)?;
        reviewer.add(deed, [&before, &after], done);
        before = after;
    }
    reviewer.add(Deed::Surprise, [&before; 2], line.len());
    Ok(reviewer.review)
}
