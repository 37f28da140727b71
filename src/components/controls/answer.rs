//! The answer that leads each view, and how any result shows that it is behind its input.

use super::{Fault, Faults, Phrase};
use crate::env::use_env;
use crate::words::format::decimal;
use skirmish_combat::Error;
use skirmish_notation::state::Part;
use skirmish_text::{Locale, Word, t};
use yew::prelude::*;

/// Draws a job's progress. A job that has not begun shows no bar, so that a short one does not flash it.
pub fn progress_bar(progress: Option<f64>, lang: Locale) -> Html {
    html! {
        if let Some(share) = progress.filter(|&share| share > 0.0) {
            <progress aria-label={t!(lang, "Calculating…")} max="1" value={decimal(share, 3)} />
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct AnswerProps {
    /// The last good answer stays while the form has an error.
    pub sentence: Option<Phrase>,
    #[prop_or_default]
    pub notes: Vec<String>,
    /// These errors make the answer out of date.
    pub faults: Vec<Fault>,
    /// These errors belong to a part that may be folded away, and leave the answer standing.
    #[prop_or_default]
    pub other_faults: Vec<Fault>,
    #[prop_or_default]
    pub progress: Option<f64>,
    /// They are shown under the sentence, in the part that stays in sight.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Answer(AnswerProps { sentence, notes, faults, other_faults, progress, children }: &AnswerProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let is_shown = env.shows(Part::Answer);
    let is_stale = sentence.is_some() && (!faults.is_empty() || progress.is_some());
    let waiting =
        if faults.is_empty() { t!(lang, "Calculating…") } else { t!(lang, "No answer until this is fixed:") };
    html! {
        <>
            if is_shown {
                <div class={classes!("card", "answer", is_stale.then_some("stale"))} data-part={Part::Answer.id()}>
                    <p class="sentence" role="status">
                        if is_stale && !faults.is_empty() {
                            <span class="badge">{ t!(lang, "Out of date") }</span>
                            { " " }
                        }
                        { sentence.as_ref().map_or_else(|| waiting.into(), Phrase::html) }
                    </p>
                    { children.clone() }
                    { progress_bar(*progress, lang) }
                </div>
            }
            <div
                class="answer-notes"
                aria-live="polite"
            >
                for note in notes.iter().filter(|_| is_shown && faults.is_empty()) {
                    <p class="note">{ note }</p>
                }
                <Faults
                    faults={[&faults[..], other_faults].concat()}
                />
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct OutdatedProps {
    pub is_current: bool,
    pub progress: Option<f64>,
    /// Why its job was refused.
    pub error: Option<Error>,
    pub children: Html,
}

/// Dims a job's result while it is not for what is on the page.
#[component]
pub fn Outdated(OutdatedProps { is_current, progress, error, children }: &OutdatedProps) -> Html {
    let env = use_env();
    html! {
        <div class={classes!("result", "stack", (!is_current).then_some("stale"))}>
            { progress_bar(*progress, env.lang) }
            if let Some(error) = error {
                <Faults faults={vec![Fault::of_job(error, &env.rules)]} />
            } else {
                { children.clone() }
            }
        </div>
    }
}
