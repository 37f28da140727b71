//! Writes WML as an author would, for the game's preprocessor to read.

#[derive(Default)]
pub(super) struct Markup {
    pub text: String,
    /// What it leaves out.
    pub notes: Vec<skirmish_text::Message>,
    depth: usize,
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A value in which nothing is a macro, a comment or a quotation's end.
fn value(text: &str) -> String {
    if is_word(text) || text.parse::<f64>().is_ok() && !text.contains('+') {
        return text.to_owned();
    }
    let text = text.replace(char::is_control, " ").replace('"', "\"\"").replace('{', "{LEFT_BRACE}");
    // The preprocessor sees these even inside quotes.
    format!("\"{}\"", text.replace('<', "<\"+\"").replace('#', "#\"+\""))
}

impl Markup {
    pub fn line(&mut self, line: &str) {
        self.text.extend(["    ".repeat(self.depth).as_str(), line, "\n"]);
    }

    pub fn key(&mut self, key: &str, given: impl ToString) {
        self.line(&format!("{key}={}", value(&given.to_string())));
    }

    /// One that would be empty is left out.
    pub fn tag(&mut self, tag: &str, fill: impl FnOnce(&mut Self)) {
        let before = self.text.len();
        self.line(&format!("[{tag}]"));
        let opened = self.text.len();
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        if self.text.len() == opened { self.text.truncate(before) } else { self.line(&format!("[/{tag}]")) }
    }
}
