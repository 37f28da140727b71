//! The answer that leads each view, and how any result shows that it is behind its input.

use super::{button, error_line, group, text};
use crate::format;
use crate::job::Status;
use crate::page::Page;
use skirmish_engine::Error;
use yew::prelude::*;

#[derive(Default)]
pub struct Answer {
    pub sentence: String,
    /// Shown under the sentence, in the part that stays in sight.
    pub picture: Html,
    pub notes: Vec<String>,
}

/// Works for keys whose field is folded away or hidden too.
fn fault(page: &Page, error: &Error) -> Html {
    // An editor needs the parameter's very name.
    let name = if page.is_widget { error.field.clone() } else { format::title(&error.field).replace(" hp", " HP") };
    let mut line = error_line(page, error, &format!("{name}: "));
    let is_unit = skirmish_notation::flat::Owner::is_unit_key(&error.field);
    if error.suggestion.is_none() && page.get(&error.field).is_some() && !is_unit && !page.is_locked(&error.field) {
        line.push(button("Clear it", "link", page.on_click_put(&error.field, "")));
    }
    group("p", "error", line)
}

fn progress(share: Option<f64>) -> Html {
    share
        .map(|share| html! { <progress aria-label="Working" max="1" value={format::decimal(share, 3)} /> })
        .unwrap_or_default()
}

impl Answer {
    /// `answer` is the last good one. The page's errors mark it as out of date.
    pub fn view(page: &Page, answer: Option<Self>, working: Option<f64>) -> Html {
        let has_errors = !page.errors().is_empty();
        let waiting = if has_errors { "No answer until this is fixed:" } else { "Working…" };
        let is_stale = answer.is_some() && (has_errors || working.is_some());
        let answer = answer.unwrap_or_else(|| Self { sentence: waiting.to_owned(), ..Self::default() });
        let details: Vec<Html> = match has_errors {
            true => page.errors().iter().take(3).map(|error| fault(page, error)).collect(),
            false => answer.notes.iter().filter(|_| page.shows("answer")).map(|note| super::note(note)).collect(),
        };
        html! {
            <>
                if page.shows("answer") {
                    <div class={if is_stale { "card answer stale" } else { "card answer" }}>
                        <p class="sentence" role="status">
                            if is_stale && has_errors { { text("span", "badge", "Out of date") }{ " " } }
                            { answer.sentence }
                        </p>
                        { answer.picture }
                        { progress(working) }
                    </div>
                }
                <div class="answer-notes" aria-live="polite">{ for details }</div>
            </>
        }
    }
}

/// A job's result with its progress, and with the errors that the page does not already show.
pub fn result<T>(page: &Page, status: &Status<T>, draw: &dyn Fn(&T) -> Html) -> Html {
    framed(page, &status.errors, status.progress, status.value.as_deref().map(draw))
}

fn framed(page: &Page, errors: &[Error], working: Option<f64>, content: Option<Html>) -> Html {
    let faults =
        errors.iter().filter(|error| page.error(&error.field).is_none()).take(3).map(|error| fault(page, error));
    let class = if errors.is_empty() && working.is_none() { "result stack" } else { "result stack stale" };
    group("div", class, vec![progress(working), faults.collect(), content.unwrap_or_default()])
}
