//! How a unit, or a whole era, trades against an era's recruits.

mod conditions;
mod era;
mod export;
mod rating;
mod tasks;
mod view;

pub use tasks::{EraTask, RateTask};

crate::lazy::component!(pub BalanceView = view::BalanceView, in workshop);
