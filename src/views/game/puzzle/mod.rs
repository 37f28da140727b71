//! A position as a puzzle: a goal, the reader's own line, and on request a verdict, a hint and the solution.

mod attempt;
mod offers;
mod sharing;
mod view;
mod words;

pub use sharing::{SharedPuzzle, use_shared_puzzle};
pub use view::PuzzleView;
pub use words::goal_sentence;
