//! Writes WML as an author would, for the game's preprocessor to read.

#[derive(Default)]
pub(super) struct Markup {
    pub text: String,
    /// The notes on what could not be written.
    pub notes: Vec<skirmish_text::Message>,
    /// Whether something in the present rule could not be written.
    pub has_gap: bool,
    depth: usize,
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Quotes a value so that nothing in it is read as a macro, a comment or the end of a quotation.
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

    pub fn key_if(&mut self, key: &str, given: Option<impl ToString>) {
        given.into_iter().for_each(|given| self.key(key, given));
    }

    pub fn flag(&mut self, key: &str, is_on: bool) {
        self.key(key, if is_on { "yes" } else { "no" });
    }

    /// Writes a key with a list, unless the list is empty.
    pub fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl ToString>) {
        let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
        self.key_if(key, (!items.is_empty()).then(|| items.join(",")));
    }

    /// A tag that is written even if it is empty.
    pub fn block(&mut self, tag: &str, fill: impl FnOnce(&mut Self)) {
        self.line(&format!("[{tag}]"));
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        self.line(&format!("[/{tag}]"));
    }

    /// A tag that is left out if it is empty.
    pub fn tag(&mut self, tag: &str, fill: impl FnOnce(&mut Self)) {
        let before = self.text.len();
        self.block(tag, fill);
        if self.text[before..].lines().count() == 2 {
            self.text.truncate(before);
        }
    }
}
