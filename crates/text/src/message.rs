//! Messages whose reader's language is not known yet, such as those that a worker sends or a link stores.

use crate::{Locale, Named, fill, inline, shorten};
use serde::{Deserialize, Serialize};
use std::fmt;

const BETWEEN_PARTS: char = '\u{1e}';
const BETWEEN_FIELDS: char = '\u{1f}';
const MOST_SHOWN: usize = 1000;

/// A [`Message`], written as for [`t!`](crate::t) but without plurals.
#[macro_export]
macro_rules! message {
    ($text:literal $(,)?) => {
        $crate::Message::from($text)
    };
    ($text:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::Message::new($text, $crate::slots!($text, $($name),+), &[$(&$crate::value!($name $(= $value)?)),+])
    };
}

/// English templates with their values. It displays in English.
///
/// It is stored as one string: each part's template, its values' names, and the values. So a plain sentence is a
/// message too, and one whose template a later release has reworded still reads well, in English.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Message(String);

impl From<&str> for Message {
    fn from(stored: &str) -> Self {
        Self(stored.to_owned())
    }
}

impl Message {
    pub fn new(template: &str, names: &str, values: &[&dyn fmt::Display]) -> Self {
        let start = format!("{template}{BETWEEN_FIELDS}{names}");
        Self(
            values
                .iter()
                .fold(start, |stored, value| format!("{stored}{BETWEEN_FIELDS}{}", inline(&value.to_string()))),
        )
    }

    /// This message with a subject before it, such as a file's line or a unit's name.
    #[must_use]
    pub fn about(&self, subject: &str) -> Self {
        self.after(&Self::new("{subject}", "subject", &[&subject]))
    }

    /// This message after a heading and a colon.
    #[must_use]
    pub fn after(&self, heading: &Self) -> Self {
        Self(format!("{}{BETWEEN_PARTS}{}", heading.0, self.0))
    }

    pub fn as_stored(&self) -> &str {
        &self.0
    }

    /// This message cut to a safe length. Use it on one from an untrusted source, where a long template could repeat a
    /// long value many times.
    #[must_use]
    pub fn limited(&self) -> Self {
        if self.0.len() > 2 * MOST_SHOWN { Self(shorten(&self.0, 300)) } else { self.clone() }
    }

    pub fn words(&self, lang: Locale) -> String {
        let part = |stored: &str| {
            let mut fields = stored.split(BETWEEN_FIELDS);
            let (template, names) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
            let values: Vec<&str> = fields.collect();
            fill(lang.text(template), names, &values.iter().map(|value| value as _).collect::<Vec<_>>())
        };
        let join = |rest: String, subject: String| lang.labelled(&lang.name(Named::Unit, &subject), &rest);
        let told = self.0.rsplit(BETWEEN_PARTS).map(part).reduce(join);
        shorten(&told.unwrap_or_default(), MOST_SHOWN)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.words(Locale::ENGLISH))
    }
}
