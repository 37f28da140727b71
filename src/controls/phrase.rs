use skirmish_combat::Role;
use std::fmt;
use yew::prelude::*;

/// The class that gives something a side's colour.
pub fn side_class(role: Role) -> &'static str {
    ["attacker", "defender"][role]
}

/// A sentence in which each name has its side's colour.
#[derive(Clone, Default, PartialEq)]
pub struct Phrase(Vec<(Option<Role>, String)>);

impl Phrase {
    pub fn of(text: impl Into<String>) -> Self {
        Self::default().text(text)
    }

    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.0.push((None, text.into()));
        self
    }

    pub fn name(mut self, role: Role, name: &str) -> Self {
        self.0.push((Some(role), name.to_owned()));
        self
    }

    pub fn html(&self) -> Html {
        let part = |(role, text): &(Option<Role>, String)| match role {
            Some(role) => html! { <bdi class={side_class(*role)}>{ text }</bdi> },
            None => text.into(),
        };
        self.0.iter().map(part).collect()
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, text)| out.write_str(text))
    }
}
