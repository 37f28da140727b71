//! Sentences in which names have their side's colour.

use skirmish_combat::Role;
use skirmish_text::{Locale, pieces, t};
use std::fmt;
use yew::prelude::*;

/// The class that gives something a side's colour.
pub fn side_class(role: Role) -> &'static str {
    ["attacker", "defender"][role]
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Plain,
    Side(Role),
    /// The name of the unit on a board's hex with this column and row.
    Unit(Role, [i32; 2]),
    Bold,
    Link(&'static str),
}

/// A sentence with parts that stand out, such as each name in its side's colour.
#[derive(Clone, Default, PartialEq)]
pub struct Phrase(Vec<(Look, String)>);

/// Works like `t!`, but its values may be phrases as well as text.
macro_rules! phrase {
    ($lang:expr, $text:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::components::controls::Phrase::fill(
            $lang.text($text),
            skirmish_text::slots!($text, $($name),+),
            &[$(skirmish_text::value!($name $(= $value)?).into()),+],
        )
    };
    ($lang:expr, $one:literal | $many:literal, n = $count:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let (template, n) = $lang.plural([$one, $many], $count as u64);
        $crate::components::controls::Phrase::fill(
            template,
            skirmish_text::slots!($many, n $(, $name)*),
            &[n.into() $(, skirmish_text::value!($name $(= $value)?).into())*],
        )
    }};
}
pub(crate) use phrase;

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(vec![(Look::Plain, text)])
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Phrase {
    pub fn name(role: Role, name: &str) -> Self {
        Self(vec![(Look::Side(role), name.to_owned())])
    }

    pub fn unit(role: Role, name: &str, hex: [i32; 2]) -> Self {
        Self(vec![(Look::Unit(role, hex), name.to_owned())])
    }

    pub fn bold(text: String) -> Self {
        Self(vec![(Look::Bold, text)])
    }

    pub fn link(text: &str, address: &'static str) -> Self {
        Self(vec![(Look::Link(address), text.to_owned())])
    }

    pub fn fill(template: &str, names: &str, values: &[Self]) -> Self {
        let mut parts: Vec<(Look, String)> = Vec::new();
        let mut add = |look, text: &str| match parts.last_mut() {
            Some((Look::Plain, last)) if look == Look::Plain => last.push_str(text),
            _ => parts.push((look, text.to_owned())),
        };
        for (text, slot) in pieces(template, names) {
            add(Look::Plain, text);
            slot.iter().flat_map(|&place| &values[place].0).for_each(|(look, text)| add(*look, text));
        }
        Self(parts)
    }

    /// Adds another sentence after this one.
    pub fn then(self, next: impl Into<Self>, lang: Locale) -> Self {
        Self::fill(t!(lang, "sentences^{first} {next}"), "first next", &[self, next.into()])
    }

    pub fn html(&self) -> Html {
        self.html_with(&|_, name| name)
    }

    /// Draws it, and lets `wrap` put something around the name of each unit on a board.
    pub fn html_with(&self, wrap: &dyn Fn([i32; 2], Html) -> Html) -> Html {
        let name = |role, text: &String| html! { <bdi class={side_class(role)}>{ text }</bdi> };
        let part = |(look, text): &(Look, String)| match *look {
            Look::Plain => text.into(),
            Look::Side(role) => name(role, text),
            Look::Unit(role, hex) => wrap(hex, name(role, text)),
            Look::Bold => html! { <b>{ text }</b> },
            Look::Link(href) => html! { <a {href}>{ text }</a> },
        };
        self.0.iter().filter(|(_, text)| !text.is_empty()).map(part).collect()
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, text)| out.write_str(text))
    }
}
