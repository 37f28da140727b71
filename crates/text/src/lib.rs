//! Names and numbers as people type them, and the error for those that cannot be read.
//!
//! `skirmish-engine` re-exports [`Error`] and [`Result`]. The other items are not stable.

mod error;
mod names;
mod numbers;

pub use error::{Error, Result};
pub use names::*;
pub use numbers::*;

/// Spaces, and the invisible marks that editors and chat programs leave behind.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// Plain ASCII for the dashes of word processors and the wide forms of East Asian keyboards.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    }
}

/// The text without spaces or invisible marks around it.
pub fn trim(text: &str) -> &str {
    let is_trim = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
    if is_trim(text.as_bytes().first()) && is_trim(text.as_bytes().last()) { text } else { text.trim_matches(is_blank) }
}

/// The user's text in quotation marks, cut short enough for a message.
pub fn quote(typed: &str) -> String {
    let typed = trim(typed);
    match typed.char_indices().nth(40) {
        Some((end, _)) => format!("“{}…”", &typed[..end]),
        None => format!("“{typed}”"),
    }
}
