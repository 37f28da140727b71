//! A played game in gold: what the dice gave each side, and what its choices cost it.
//!
//! [`review_luck`] is quick, and [`review_turn`] takes a search for each decision of one turn. [`Review`] puts their
//! answers together, however many turns have been judged so far.

mod decision;
mod lead;
mod luck;
mod summary;
mod turn;

pub use decision::{Judgement, Mistake};
pub use lead::DECISIVE;
pub use luck::{FightLuck, Luck, SideLuck, TurnLuck, review_luck};
pub use summary::{Highlight, HighlightKind, Review};
pub use turn::{Decisions, JudgedDecision, MISTAKE, TurnReview, review_line, review_turn};
