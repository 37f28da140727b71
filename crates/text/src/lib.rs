//! Names and numbers as people type them, and what Skirmish has to say: [`Problem`]s and the [`Reason`]s of its
//! working are data, which are put into words in the reader's [`Locale`].

mod catalogue;
mod error;
mod figures;
mod language;
mod lists;
mod locale;
mod message;
mod names;
mod numbers;
mod problem;
mod reason;
mod width;
mod word;
mod wording;

pub use error::{Error, Result};
pub use figures::decimal;
pub use language::{Language, Named};
pub use lists::read_list;
pub use locale::{Locale, fill, pieces};
pub use message::Message;
pub use names::*;
pub use numbers::*;
pub use problem::{Excess, LinkProblem, PasteProblem, Problem, WeaponProblem};
pub use reason::{Effect, Reason};
pub use width::{fixed_width, is_wide_letter};
pub use word::Word;

/// Whether a character changes the direction of the text after it. In a name, it could reverse the sentence around it.
fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a character is a space, or one of the invisible marks that editors and chat programs leave behind.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || is_direction_mark(c)
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

/// Replaces the dashes of word processors and the wide forms of East Asian keyboards by plain ASCII.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    }
}

/// The text without spaces or invisible marks around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// A user's text without control characters and direction marks, so that it can stand inside a sentence.
pub fn inline(typed: &str) -> String {
    trim(typed).chars().filter(|&c| !is_direction_mark(c)).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// A user's text as [`inline`] gives it, cut to at most `most` characters.
pub fn shorten(typed: &str, most: usize) -> String {
    let text = inline(typed);
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
