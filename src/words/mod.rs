//! The words that the page uses for things, in the reader's language.

pub mod describe;
pub mod format;
pub mod labels;
pub mod names;
