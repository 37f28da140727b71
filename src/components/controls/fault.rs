//! Errors in what the user typed, and notes on what could not be modelled.

use crate::env::use_env;
use crate::words::labels::field_label;
use skirmish_combat::Error;
use skirmish_notation::flat::FlatKey;
use skirmish_text::{self as text, Locale, Message, t};
use yew::prelude::*;

/// An error, with the means to correct it.
#[derive(Clone, PartialEq)]
pub struct Fault {
    /// The error's field is a link key, where it has one.
    pub error: Error,
    /// The text that was typed, and a callback that replaces it. It is absent where the key is locked or has no text.
    pub retype: Option<(String, Callback<String>)>,
}

impl Fault {
    /// Wraps an error of the engine, which has no field of its own on the page.
    pub fn of_job(error: &Error, rules: &skirmish_combat::Ruleset) -> Self {
        let field = FlatKey::of_field(&error.field, rules).map_or_else(|| error.field.clone(), |key| key.to_string());
        Self { error: error.clone().at(&field), retype: None }
    }

    /// Draws the problem, and a button that takes its suggestion.
    pub fn html(&self, lang: Locale) -> Html {
        let correction = match (&self.error.suggestion, &self.retype) {
            (Some(name), Some((typed, retype))) => {
                let items: Vec<&str> = typed.split([',', '+']).collect();
                let corrected = typed.replacen(text::nearest(name, &items).unwrap_or(typed), name, 1);
                html! {
                    <button type="button" class="link" onclick={retype.reform(move |_| corrected.clone())}>
                        { t!(lang, "Use “{name}”", name) }
                    </button>
                }
            }
            _ => self.error.hint(lang).unwrap_or_default().into(),
        };
        html! { <>{ self.error.kind.words(lang) }{ " " }{ correction }</> }
    }

    /// Draws the error, if there is one, for its place under the control with this id.
    pub fn beside(fault: &Option<Self>, id: &str, lang: Locale) -> Html {
        html! { if let Some(fault) = fault { <p class="error" id={format!("{id}-error")}>{ fault.html(lang) }</p> } }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub faults: Vec<Fault>,
}

/// Lists errors with the names of their fields, since a field may be folded away or hidden.
#[component]
pub fn Faults(Props { faults }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let line = |fault: &Fault| {
        let field = &fault.error.field;
        // A wiki's editor needs the exact name of the parameter.
        let name = if env.is_widget { field.clone() } else { field_label(field, &env.rules) };
        let is_a_part =
            field.contains('-') || FlatKey::parse(field, &env.rules).is_some_and(|key| key.owner().is_none());
        let clear = fault
            .retype
            .as_ref()
            .filter(|(typed, _)| is_a_part && !typed.is_empty() && fault.error.suggestion.is_none());
        html! {
            <p class="error">
                { lang.labelled(&name, &"") }
                { fault.html(lang) }
                if let Some((_, retype)) = clear {
                    <button type="button" class="link" onclick={retype.reform(|_| String::new())}>
                        { t!(lang, "Clear it") }
                    </button>
                }
            </p>
        }
    };
    faults.iter().take(3).map(line).collect()
}

/// Lists what could not be modelled. The list belongs beside the figures that it touches.
pub fn caveats(notes: &[Message], lang: Locale) -> Html {
    html! {
        if !notes.is_empty() {
            <ul class="caveats" aria-label={t!(lang, "Not modelled")}>
                for note in notes { <li>{ note.words(lang) }</li> }
            </ul>
        }
    }
}
