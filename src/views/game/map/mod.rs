//! The hex map. Its terrain is drawn as simple shapes, and its units wear their sprites.

mod camera;
mod drawing;
mod geometry;
mod marks;
mod markup;
mod picture;
mod terrain;
mod tokens;
mod trails;
mod view;

pub use marks::{Arrow, Marks};
pub use picture::MapPicture;
pub use terrain::swatch;
pub use tokens::Badge;
pub use trails::Trail;
pub use view::{Dragging, HexMap, middle_of_fighting};
