//! Several attackers against one defender.

mod best_order;
mod tasks;
mod view;

pub use tasks::{AdviceTask, AssaultTask};

crate::lazy::component!(pub AssaultView = view::AssaultView, in assault);
