//! A saved game as a board. The game itself lives in `game.js`, which this view asks through a [`connection::GameConnection`].

mod army;
mod attack;
mod attacks;
mod board;
mod card;
mod colors;
mod connection;
mod context;
mod files;
mod line;
mod links;
mod luck;
mod map;
mod opening;
mod panel;
mod plan;
mod plan_request;
mod play;
mod position_link;
mod roll;
mod summary;
mod threats;
mod view;
mod viewer;
mod what_if;

pub use connection::{result_of, services};

crate::lazy::component!(pub GameView = view::GameView, in game);
