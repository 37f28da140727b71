//! The plan for a whole turn: the search for it, how it is shown, and following it.

mod fight;
mod following;
mod search;
mod steps;
mod view;
mod words;

pub use fight::{FightPrompt, next_fight, rolled};
pub use following::arrows;
pub use search::{Advised, use_advice, value_of};
pub use steps::{StepList, danger_figure};
pub use view::AdviceView;
pub use words::{aims, gold, rough};
