//! One unit's card: what a wiki's page about it wants.

mod facts;
mod report;
mod rivals;
mod tables;
mod trial;
mod view;

crate::lazy::component!(pub UnitView = view::UnitView, in unit);
