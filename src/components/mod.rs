//! What several views are built from.

pub mod battle_log;
pub mod charts;
pub mod controls;
pub mod fighter;
pub mod icons;
pub mod odds;
pub mod setting;
pub mod share;
pub mod sprite;
pub mod strikes;
