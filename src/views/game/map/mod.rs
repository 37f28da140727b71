//! The hex map, in our own drawing.

mod camera;
mod geometry;
mod marks;
mod terrain;
mod tokens;
mod view;

pub use marks::{Marks, Stride};
pub use tokens::Badge;
pub use view::{HexMap, the_fighting};
