//! A saved game as a board. The game itself lives in `game.js`, which this view asks through a [`desk::Desk`].

mod army;
mod attack;
mod attacks;
mod board;
mod card;
mod colors;
mod desk;
mod files;
mod line;
mod links;
mod luck;
mod map;
mod opening;
mod panel;
mod plan;
mod play;
mod position_link;
mod roll;
mod summary;
mod table;
mod threats;
mod view;
mod viewer;
mod what_if;
mod wishes;

pub use desk::{result_of, services};

crate::lazy::component!(pub GameView = view::GameView, in game);
