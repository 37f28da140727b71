//! What a review comes to: each side's totals, the turn that decided the game, and the moments that mattered most.

use super::lead::DECISIVE;
use super::{JudgedDecision, Luck, Mistake, TurnReview};
use serde::{Deserialize, Serialize};

/// Gold that changes hands once a game is decided matters only this much.
const LEAST_WEIGHT: f64 = 0.05;
/// A rare roll matters if one as good or as bad has no more than this chance, and it moves this much gold.
const RARE_ROLL_CHANCE: f64 = 0.15;
const RARE_ROLL_GOLD: f64 = 5.0;
/// A roll that moves this much gold matters, however likely it was.
const LARGE_GOLD: f64 = 25.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub luck: Luck,
    /// The first turns, as far as they have been judged. One whose side's view is not known has `None`.
    pub turns: Vec<Option<TurnReview>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HighlightKind {
    Mistake(Mistake),
    /// The fight with this index in [`Luck::fights`] went far better or worse than could be expected.
    Roll(usize),
}

/// A moment that mattered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Highlight {
    pub kind: HighlightKind,
    /// The index of its turn in [`Luck::turns`].
    pub turn: usize,
    /// The moment of the history at which the decision starts, or the fight is fought.
    pub moment: usize,
    /// The side that made the mistake or the attack.
    pub side: usize,
    /// What it was worth to that side. A loss is negative.
    pub gold: f64,
}

impl Review {
    pub fn is_complete(&self) -> bool {
        self.turns.len() >= self.luck.turns.len()
    }

    /// The turns of a side that have been judged.
    pub fn turns_of(&self, side: usize) -> impl Iterator<Item = &TurnReview> {
        let turns = self.luck.turns.iter().zip(&self.turns);
        turns.filter(move |(own, _)| own.side == side).filter_map(|(_, review)| review.as_ref())
    }

    /// The decision of a highlight that is a mistake.
    pub fn mistake(&self, highlight: &Highlight) -> Option<&JudgedDecision> {
        self.turns.get(highlight.turn)?.as_ref()?.mistakes.iter().find(|own| own.moment == highlight.moment)
    }

    /// What a side's choices have cost it, or `None` if none of its turns has been judged.
    pub fn lost_by(&self, side: usize) -> Option<f64> {
        self.turns_of(side).map(|turn| turn.lost).reduce(|sum, lost| sum + lost)
    }

    /// The number of the turn in which a side's lead moved furthest towards how the game ended. A lead counts only
    /// up to the point at which it is decisive. A game that is still even or unfinished has no such turn.
    pub fn deciding_turn(&self, side: usize) -> Option<i32> {
        let own = self.luck.sides.iter().find(|own| own.side == side)?;
        let last = own.has_won.map_or(own.last_lead, |has_won| if has_won { DECISIVE } else { -DECISIVE });
        (last.abs() >= DECISIVE / 2.0 && !self.luck.is_unfinished).then_some(())?;
        let firsts = self.luck.turns.chunk_by(|one, other| one.turn == other.turn).map(|turns| &turns[0]);
        let leads: Vec<_> = firsts.map(|turn| Some((turn.turn, *turn.leads.get(side - 1)?))).collect::<Option<_>>()?;
        let ends = leads.iter().skip(1).map(|&(_, lead)| lead).chain([last]);
        let counted = |lead: f64| last.signum() * lead.clamp(-DECISIVE, DECISIVE);
        // The same swing counts for more while the game is still even.
        let swings = leads
            .iter()
            .zip(ends)
            .map(|(&(turn, start), end)| (turn, (counted(end) - counted(start)) * weight_at_lead(start)));
        swings.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(turn, _)| turn)
    }

    /// All mistakes, and all rare or large rolls, so far. Those that mattered most come first.
    pub fn highlights(&self) -> Vec<Highlight> {
        let mistakes = self.turns.iter().zip(&self.luck.turns).enumerate().flat_map(|(turn, (review, own))| {
            let mistakes = review.iter().flat_map(|review| &review.mistakes);
            mistakes.map(move |JudgedDecision { moment, judgement }| Highlight {
                kind: HighlightKind::Mistake(judgement.mistake),
                turn,
                moment: *moment,
                side: own.side,
                gold: -judgement.lost,
            })
        });
        let fights = self.luck.fights.iter().enumerate();
        let rolls = fights
            .filter(|(_, fight)| {
                fight.luck.abs() >= if fight.rarity <= RARE_ROLL_CHANCE { RARE_ROLL_GOLD } else { LARGE_GOLD }
            })
            .map(|(index, fight)| Highlight {
                kind: HighlightKind::Roll(index),
                turn: fight.turn,
                moment: fight.moment,
                side: fight.sides[0],
                gold: fight.luck,
            });
        let weight = |own: &Highlight| {
            let lead =
                self.luck.turns.get(own.turn).and_then(|turn| turn.leads.get(own.side - 1)).map_or(0.0, |&lead| lead);
            // No lead is safe from the loss of the leader.
            let risks_all = own.kind == HighlightKind::Mistake(Mistake::ExposedLeader) && lead > 0.0;
            own.gold.abs() * if risks_all { 1.0 } else { weight_at_lead(lead) }
        };
        let mut highlights: Vec<_> = mistakes.chain(rolls).collect();
        highlights.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
        highlights
    }
}

/// How much a gold piece still matters at this lead: 1 in an even game, and next to nothing in a decided one.
fn weight_at_lead(lead: f64) -> f64 {
    (1.0 - lead.abs() / DECISIVE).max(LEAST_WEIGHT)
}
