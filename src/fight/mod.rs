//! The opening view: one attack.

mod aftermath;
mod answer;
mod card;
mod compact;
mod endings;
mod log;
mod next_turn;
mod paste;
mod tasks;
mod times;
mod to_the_death;
mod view;
mod what_if;
mod working;

pub use aftermath::OutcomeChart;
pub use answer::{how_often_dies, sentence, why_the_game_differs};
pub use endings::EndingsTask;
pub use tasks::{FightTask, NextTurnTask, Question, RollTask, SweepTask, TimesTask, ToTheDeathTask};

pub use view::{FightView, Working};

crate::lazy::component!(pub CompactFight = compact::CompactFight, in compact);
