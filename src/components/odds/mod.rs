//! The odds of an attack, as several views ask for them and show them.

mod aftermath;
mod endings;
mod sentence;
mod table;
mod tasks;
mod working;

pub use aftermath::OutcomeChart;
pub use endings::EndingsTask;
pub use sentence::{how_often_dies, sentence, why_the_game_differs};
pub use table::{Cell, Fights, Lineup, TableTask};
pub use tasks::{FightTask, Odds, Question, TimesTask};

crate::loading::chunks::component!(pub Working = working::Working, in folds);
