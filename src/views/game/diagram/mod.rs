//! Diagrams for guides: a position that its author sets up, with arrows, marks, a caption and a crop.

mod boards;
mod editor;
mod edits;
mod entry;
mod integer_field;
mod linked;
mod options;
mod starting;
mod stored;
mod tools;
mod unit_form;
mod workbench;

pub use entry::use_diagram;
pub use linked::use_linked_drawing;
