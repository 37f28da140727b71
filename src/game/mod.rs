//! A saved game as a board.

mod offered;
mod view;

pub use offered::use_offered_file;

crate::lazy::component!(pub GameView = view::GameView, in game);
