//! What surrounds the views.

mod focus;
mod header;
mod help;
mod history;
mod notices;
mod presets;

pub use focus::{keep_focus, use_scroll_memory};
pub use header::{Footer, Header};
pub use history::use_history;
pub use notices::Notices;
pub use presets::Presets;

crate::lazy::component!(pub Help = help::Help, in help);
