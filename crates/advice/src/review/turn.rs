//! Cuts a played turn into decisions, and adds up what they lost.

use super::decision::{Decision, Ending, Judgement};
use serde::{Deserialize, Serialize};
use skirmish_game::{Action, Command, Hex, History, Interruption, MapUnit, Problem, Step, View};

/// A decision that loses at least this much gold is a mistake. `docs/performance.md` has the search's noise.
pub const MISTAKE: f64 = 10.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedDecision {
    /// The board on which it was made: a moment of the history, or the number of a line's commands before it.
    pub moment: usize,
    pub judgement: Judgement,
}

/// The decisions of one turn, in their order.
#[derive(Clone, Debug, Default)]
pub struct Decisions {
    pub judged: Vec<JudgedDecision>,
    /// The number of decisions that could not be judged, and count as having lost nothing.
    pub unjudged: usize,
    /// Whether a line's last fight has won or lost the game.
    pub has_ended_game: bool,
}

impl Decisions {
    /// The gold by which they fall short of the best ones found, before any dice.
    pub fn lost(&self) -> f64 {
        self.judged.iter().fold(0.0, |sum, own| sum + own.judgement.lost)
    }
}

/// What a review keeps of a turn's [`Decisions`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TurnReview {
    pub lost: f64,
    pub unjudged: usize,
    pub mistakes: Vec<JudgedDecision>,
}

impl From<Decisions> for TurnReview {
    fn from(decisions: Decisions) -> Self {
        let (lost, unjudged) = (decisions.lost(), decisions.unjudged);
        let mistakes = decisions.judged.into_iter().filter(|own| own.judgement.lost >= MISTAKE).collect();
        Self { lost, unjudged, mistakes }
    }
}

/// Something that happens in a side's turn.
#[derive(Clone, Copy)]
enum TurnEvent {
    Move([Hex; 2]),
    Recruit,
    /// It ends a decision.
    Ends(Ending),
    /// The board has changed in a way that no plan holds, as by an ambush or a script.
    Unplanned,
}

/// A turn that is being judged, event by event.
struct Reviewer<'a> {
    /// The steps of the history that the turn belongs to. A line has none.
    steps: &'a [Step],
    decisions: Decisions,
    /// Where the present decision starts, and the side's view there.
    start: (usize, View),
    moves: Vec<[Hex; 2]>,
    has_begun: bool,
}

impl<'a> Reviewer<'a> {
    fn new(steps: &'a [Step], moment: usize, view: View) -> Self {
        Self { steps, decisions: Decisions::default(), start: (moment, view), moves: Vec::new(), has_begun: false }
    }

    /// Takes an event with the side's views before and after it. It has led to this moment.
    fn add(&mut self, event: TurnEvent, [before, after]: [&View; 2], moment: usize) {
        let (ending, view) = match event {
            TurnEvent::Move(_) | TurnEvent::Recruit => {
                self.moves.extend(if let TurnEvent::Move(hexes) = event { Some(hexes) } else { None });
                self.has_begun = true;
                let side = after.side_to_move();
                let mut enemies = after.units().iter().filter(|unit| side.is_enemy_of(unit.side));
                if enemies.all(|unit| self.start.1.index_at(unit.hex).is_some()) {
                    return;
                }
                (Ending::NewInformation, after)
            }
            TurnEvent::Ends(ending) => (ending, before),
            TurnEvent::Unplanned => (Ending::NewInformation, before),
        };
        if self.has_begun || ending != Ending::NewInformation {
            let earlier = self.steps.get(..=self.start.0).unwrap_or_default();
            match (Decision { views: [&self.start.1, view], moves: &self.moves, ending, earlier }).judge() {
                Some(judgement) => self.decisions.judged.push(JudgedDecision { moment: self.start.0, judgement }),
                None => self.decisions.unjudged += 1,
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
    let mut reviewer = Reviewer::new(history.steps(), start, before.without_cache());
    for (moment, step) in history.steps().iter().enumerate().skip(start + 1) {
        let event = match &step.action {
            Action::TurnBegins => {
                reviewer.add(TurnEvent::Ends(Ending::EndOfTurn), [&before; 2], moment);
                break;
            }
            // The record may end before the turn does, so what was left undone is not judged.
            Action::End { .. } => break,
            &Action::Surrender(loser) if loser == side => break,
            Action::Move { path, interruption } if *interruption != Some(Interruption::Ambush) && !path.is_empty() => {
                TurnEvent::Move([path[0], path[path.len() - 1]])
            }
            Action::Recruit(_) | Action::Recall(_) => TurnEvent::Recruit,
            Action::Fight(fight) => {
                TurnEvent::Ends(Ending::Attack { via: fight.hexes[0], target: fight.hexes[1], weapon: fight.weapon })
            }
            // A script may run after the side has ended its turn, and before the next one begins.
            _ if step.side() != side => continue,
            _ => TurnEvent::Unplanned,
        };
        let after = view_at(moment)?;
        reviewer.add(event, [&before, &after], moment);
        before = after;
    }
    Ok(Some(reviewer.decisions.into()))
}

/// Whether a fight has killed a unit of the side to move that must survive, or the last such enemy in sight.
fn ends_game(views: [&View; 2]) -> bool {
    let side = views[0].side_to_move();
    let count = |fits: &dyn Fn(&MapUnit) -> bool| {
        views.map(|view| view.units().iter().filter(|unit| fits(unit) && view.must_survive(unit)).count())
    };
    let (ours, enemies) = (count(&|unit| unit.side == side.number), count(&|unit| side.is_enemy_of(unit.side)));
    ours[1] < ours[0] || enemies[0] > 0 && enemies[1] == 0
}

/// Judges a line of commands that the side to move tries from a view, as far as the end of its turn or of the game.
/// If the line ends neither, it is taken to go on as well as it can.
pub fn review_line(view: &View, line: &[Command]) -> Result<Decisions, Problem> {
    let (mut before, mut reviewer) = (view.without_cache(), Reviewer::new(&[], 0, view.without_cache()));
    for (done, command) in (1..).zip(line) {
        if *command == Command::EndTurn {
            reviewer.add(TurnEvent::Ends(Ending::EndOfTurn), [&before; 2], done);
            return Ok(reviewer.decisions);
        }
        let after = before.after(command)?;
        let views = [&before, &after];
        match *command {
            Command::Move { from, to } if before.find_ours(from).is_ok() => {
                reviewer.add(TurnEvent::Move([from, to]), views, done)
            }
            Command::Recruit { .. } | Command::Recall { .. } => reviewer.add(TurnEvent::Recruit, views, done),
            Command::Attack { from, via, target, weapon, .. }
            | Command::AttackWithDice { from, via, target, weapon, .. } => {
                let moved = before.after(&Command::Move { from, to: via })?;
                reviewer.add(TurnEvent::Move([from, via]), [&before, &moved], done);
                reviewer.add(TurnEvent::Ends(Ending::Attack { via, target, weapon }), [&moved, &after], done);
                if ends_game(views) {
                    return Ok(Decisions { has_ended_game: true, ..reviewer.decisions });
                }
            }
            // The choice of a later advancement is not judged.
            Command::Advance { .. } => {}
            _ => reviewer.add(TurnEvent::Unplanned, views, done),
        }
        before = after;
    }
    reviewer.add(TurnEvent::Unplanned, [&before; 2], line.len());
    Ok(reviewer.decisions)
}
