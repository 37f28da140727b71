//! The hex map. Its terrain is drawn as simple shapes, and its units wear their sprites.

mod camera;
mod geometry;
mod marks;
mod terrain;
mod tokens;
mod trails;
mod view;

pub use marks::{Arrow, Marks};
pub use tokens::Badge;
pub use trails::Trail;
pub use view::{HexMap, middle_of_fighting};
