//! Many attackers against many defenders.

mod form;
mod heat_map;
mod ranking;
mod scores;
mod task;
mod view;

pub use task::{Fights, Lineup, TableTask};

crate::lazy::component!(pub MatchupsView = view::MatchupsView, in matchups);
