//! The reader's language. Each message is written in English where it is used, and that text is its key.

use crate::catalogue::Catalogue;
use crate::{Language, Named};
use std::fmt::{Display, Write};

/// A message in a [`Locale`]. `scripts/update-messages` collects each for the translators.
///
/// ```
/// # use skirmish_text::{Locale, t};
/// let (lang, name) = (Locale::ENGLISH, "Konrad");
/// assert_eq!(t!(lang, "Undo"), "Undo");
/// assert_eq!(t!(lang, "healer^None"), "None"); // What precedes a `^` tells apart two uses of a text.
/// assert_eq!(t!(lang, "{name} has {hp} HP", name, hp = 32), "Konrad has 32 HP");
/// assert_eq!(t!(lang, "{n} round" | "{n} rounds", n = 1200), "1,200 rounds");
/// ```
#[macro_export]
macro_rules! t {
    ($lang:expr, $text:literal $(,)?) => {
        $lang.text($text)
    };
    ($lang:expr, $text:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::fill($lang.text($text), $crate::slots!($text, $($name),+), &[$(&$crate::value!($name $(= $value)?)),+])
    };
    ($lang:expr, $one:literal | $many:literal, n = $count:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let (template, n) = $lang.plural([$one, $many], $count as u64);
        $crate::fill(template, $crate::slots!($many, n $(, $name)*), &[&n $(, &$crate::value!($name $(= $value)?))*])
    }};
}

/// Offers a text for translation, which [`Locale::text`] looks up later.
#[macro_export]
macro_rules! mark {
    ($text:literal) => {
        $text
    };
}

/// The names of a template's values, separated by spaces. It compiles only if they match the template's `{slots}`.
#[doc(hidden)]
#[macro_export]
macro_rules! slots {
    ($text:literal, $($name:ident),+) => {{
        let _ = || drop(format!(concat!($text), $($name = ""),+));
        concat!($(stringify!($name), " "),+)
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! value {
    ($name:ident) => {
        $name
    };
    ($name:ident = $value:expr) => {
        $value
    };
}

/// Splits a template into its runs of text, each with the index in `names` of the slot that follows it.
pub fn pieces<'a>(template: &'a str, names: &'a str) -> impl Iterator<Item = (&'a str, Option<usize>)> {
    template.split_inclusive('}').map(|piece| {
        let slot = piece.strip_suffix('}').and_then(|open| open.rsplit_once('{'));
        let known = slot.and_then(|(text, name)| Some((text, Some(names.split(' ').position(|own| own == name)?))));
        known.unwrap_or((piece, None))
    })
}

/// Puts values into a template's slots. A value is never read as a template, so users' text may hold braces.
pub fn fill(template: &str, names: &str, values: &[&dyn Display]) -> String {
    let mut filled = String::new();
    for (text, slot) in pieces(template, names) {
        let _ = write!(filled, "{text}{}", slot.and_then(|place| values.get(place).copied()).unwrap_or(&""));
    }
    filled
}

fn without_context(english: &str) -> &str {
    let is_context = |context: &str| !context.is_empty() && context.bytes().all(|own| own.is_ascii_lowercase());
    english.split_once('^').filter(|(context, _)| is_context(context)).map_or(english, |(_, text)| text)
}

/// The language in which text is shown. Whatever it has no translation for is shown in English.
#[derive(Clone, Copy, Debug, Default)]
pub struct Locale(Option<&'static Language>);

impl PartialEq for Locale {
    fn eq(&self, other: &Self) -> bool {
        self.code() == other.code()
    }
}

impl From<&'static Language> for Locale {
    fn from(language: &'static Language) -> Self {
        Self(Some(language))
    }
}

impl Locale {
    pub const ENGLISH: Self = Self(None);

    pub(crate) fn catalogue(self) -> Option<&'static Catalogue> {
        self.0?.catalogue.as_ref()
    }

    /// The language's code, as [`Language::all`] lists it.
    pub fn code(self) -> &'static str {
        self.0.map_or(Language::ENGLISH, |language| language.code)
    }

    /// The language of the messages, for a `lang` attribute.
    pub fn tag(self) -> &'static str {
        self.catalogue().map_or(Language::ENGLISH, |catalogue| &catalogue.tag)
    }

    /// Whether Skirmish's own words are translated, and not only the game's names.
    pub fn has_messages(self) -> bool {
        self.catalogue().is_some()
    }

    /// The path of the file with the messages that are still to come, if any are.
    pub fn missing_file(self) -> Option<String> {
        self.catalogue().filter(|catalogue| !catalogue.is_whole()).map(|_| format!("messages/{}.txt", self.code()))
    }

    /// Adds the remaining messages, given the text of the file at [`Locale::missing_file`].
    pub fn complete(self, file: &str) {
        self.catalogue().into_iter().for_each(|catalogue| catalogue.complete(file));
    }

    pub fn text(self, english: &str) -> &str {
        self.catalogue().and_then(|catalogue| catalogue.form(english, 1)).unwrap_or_else(|| without_context(english))
    }

    /// The template that fits this count, and the count as the reader writes it.
    pub fn plural(self, [one, many]: [&'static str; 2], count: u64) -> (&'static str, String) {
        let translated = self.catalogue().and_then(|catalogue| catalogue.form(one, count));
        (translated.unwrap_or(if count == 1 { without_context(one) } else { many }), self.grouped(count as i64))
    }

    /// What the game calls one of its things, if it has a word for it.
    pub fn translated(self, what: Named, english: &str) -> Option<&'static str> {
        // Skirmish names a few itself: a custom fighter's weapons, and a save's army.
        let own = || self.catalogue().filter(|_| matches!(what, Named::Weapon | Named::Faction))?.form(english, 1);
        self.0?.shown(what, english).or_else(own)
    }

    pub fn name(self, what: Named, english: &str) -> &str {
        self.translated(what, english).unwrap_or(english)
    }

    fn joined<T: Display>(self, template: &str, items: impl IntoIterator<Item = T>) -> String {
        let join = |first: String, next: String| fill(template, "first next", &[&first, &next]);
        items.into_iter().map(|item| item.to_string()).reduce(join).unwrap_or_default()
    }

    pub fn list<T: Display>(self, items: impl IntoIterator<Item = T>) -> String {
        self.joined(t!(self, "list^{first}, {next}"), items)
    }

    pub fn all_of<T: Display>(self, items: impl IntoIterator<Item = T>) -> String {
        self.joined(t!(self, "list^{first} and {next}"), items)
    }

    pub fn any_of<T: Display>(self, items: impl IntoIterator<Item = T>) -> String {
        self.joined(t!(self, "list^{first} or {next}"), items)
    }

    /// Joins sentences, and leaves out the empty ones.
    pub fn sentences<T: AsRef<str> + Display>(self, items: impl IntoIterator<Item = T>) -> String {
        self.joined(t!(self, "sentences^{first} {next}"), items.into_iter().filter(|item| !item.as_ref().is_empty()))
    }

    pub fn labelled(self, label: &dyn Display, value: &dyn Display) -> String {
        t!(self, "{label}: {value}", label, value)
    }

    pub fn aside(self, text: &str, detail: &str) -> String {
        t!(self, "{text} ({detail})", text, detail)
    }

    /// A user's text, cut to at most `most` characters.
    pub fn quoted(self, typed: &str, most: usize) -> String {
        t!(self, "“{text}”", text = crate::shorten(typed, most))
    }
}
