//! What surrounds the views.

mod focus;
mod footer;
mod header;
mod help;
mod history;
mod language;
mod notices;
mod presets;
mod undo;

pub use focus::{keep_focus, use_scroll_memory};
pub use footer::Footer;
pub use header::Header;
pub use history::use_history;
pub use language::{use_language_memory, use_page_language, usual_language};
pub use notices::Notices;
pub use presets::Presets;
pub use undo::UndoNotice;

crate::lazy::component!(pub Help = help::Help, in help);
