//! The review of a played game: what the dice gave each side, and what its choices cost it.

mod chart;
mod comparison;
mod export;
mod judging;
mod mistake;
mod moments;
mod summary;
mod totals;
mod view;
mod words;

pub use totals::TotalsView;
pub use view::{ReviewView, Screen};
pub use words::mistake_name;
