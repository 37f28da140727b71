//! What is downloaded on first use: parts of the page's code, and translations.

pub mod chunks;
pub mod language;
