//! What the page hands to other programs. Whatever a user typed stays text in each.

mod effect;
mod embed;
mod filter;
mod forum;
mod markup;
mod rule;
mod table;
mod unit_type;

pub use embed::{div, iframe, template_call};
pub use table::{Cell, Table};
pub use unit_type::{UnitTypeExport, unit_type};

fn escape(text: &str, is_safe: &dyn Fn(char) -> bool) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            // XML cannot hold these at all.
            '\0'..='\u{1f}' | '\u{7f}' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ if !c.is_ascii() || is_safe(c) => escaped.push(c),
            _ => escaped.push_str(&format!("&#{};", u32::from(c))),
        }
    }
    escaped
}

/// Escapes text, or a quoted attribute, for HTML or SVG.
pub fn escape_xml(text: &str) -> String {
    escape(text, &|c| !"<>&\"'".contains(c))
}

/// Escapes text for wikitext, a template's parameter, or an attribute that may be pasted into a wiki.
pub fn escape_wiki(text: &str) -> String {
    let escaped = escape(text, &|c| c.is_ascii_alphanumeric() || " ,.%()+-/?".contains(c));
    // A wiki turns these words into links when a number follows.
    ["ISBN", "RFC", "PMID"]
        .iter()
        .fold(escaped, |text, word| text.replace(&format!("{word} "), &format!("{word}&#32;")))
}
