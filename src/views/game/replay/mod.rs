//! A game's history, watched step by step.

mod asking;
mod charts;
mod chat;
mod controls;
mod fight;
mod happening;
mod history_steps;
mod lives;
mod places;
mod players;
mod sharing;
mod stage;
mod view;

pub use asking::use_answer_at;
pub use view::{Replay, why_it_stops};
