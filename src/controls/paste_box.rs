use super::{Choice, Select};
use crate::browser;
use crate::format::count;
use skirmish_notation::paste::{Layout, Meaning};
use skirmish_text::{capitalized, shorten};
use yew::prelude::*;

/// What a view made of a paste.
#[derive(Clone, Default, PartialEq)]
pub struct Pasted {
    /// What was read, or why nothing was.
    pub outcome: Option<Result<String, String>>,
    pub layout: Layout,
    /// The names of the columns of numbers.
    pub labels: Vec<&'static str>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub example: AttrValue,
    /// Reads the text, with the meanings that the user gave its columns, and fills the form if it can.
    pub on_paste: Callback<(String, Vec<Meaning>), Pasted>,
    /// Whether the form still holds what was pasted.
    pub is_held: bool,
}

/// A box whose text fills the form as soon as it can be read.
#[component]
pub fn PasteBox(Props { label, example, on_paste, is_held }: &Props) -> Html {
    let state = use_state(<(String, Pasted)>::default);
    let (text, Pasted { outcome, layout, labels }) = &*state;
    let (on_paste, keep) = (on_paste.clone(), state.setter());
    let read = Callback::from(move |(text, chosen): (String, Vec<Meaning>)| {
        let pasted = if text.trim().is_empty() { Pasted::default() } else { on_paste.emit((text.clone(), chosen)) };
        keep.set((text, pasted));
    });
    let chosen: Vec<Meaning> = layout.columns.iter().map(|&(_, meaning)| meaning).collect();
    let meanings: Vec<Meaning> =
        [Meaning::Unused, Meaning::Name].into_iter().chain((0..labels.len()).map(Meaning::Number)).collect();
    let column = |(place, (heading, meaning)): (usize, &(String, Meaning))| {
        let names = ["not used", "name"].iter().chain(labels);
        let choices: Vec<Choice> = names.map(|&name| Choice::new(name, capitalized(name))).collect();
        let (text, chosen, all) = (text.clone(), chosen.clone(), meanings.clone());
        let on_pick = read.reform(move |index: usize| {
            // The column that had this meaning takes the one given up.
            let swap =
                |&other: &Meaning| if other == all[index] && other != Meaning::Unused { chosen[place] } else { other };
            let mut swapped: Vec<Meaning> = chosen.iter().map(swap).collect();
            swapped[place] = all[index];
            (text.clone(), swapped)
        });
        let label = format!(
            "Column {}{}",
            place + 1,
            if heading.is_empty() { String::new() } else { format!(": {}", shorten(heading, 14)) }
        );
        let current = meanings.iter().position(|other| other == meaning).unwrap_or(0);
        html! { <Select id={format!("paste-column{}", place + 1)} {label} {choices} {current} {on_pick} /> }
    };
    let again = (text.clone(), chosen.clone());
    let skipped: Vec<String> = layout.skipped.iter().take(12).map(usize::to_string).collect();
    html! {
        <div class="field stack">
            <label for="paste">{ label }</label>
            <textarea
                id="paste"
                rows="4"
                spellcheck="false"
                placeholder={example}
                value={text.clone()}
                aria-invalid={matches!(outcome, Some(Err(_))).then_some("true")}
                aria-describedby="paste-message"
                oninput={read.reform(|event: InputEvent| (browser::value_of(&event), Vec::new()))}
            />
            <div id="paste-message" aria-live="polite">
                {
                    match outcome {
                        None => Html::default(),
                        Some(Err(problem)) => html! { <p class="error">{ problem }</p> },
                        Some(Ok(what)) if *is_held => html! { <p class="note">{ format!("Read {what}: the form above holds it.") }</p> },
                        Some(Ok(_)) => html! {
                            <p class="note">
                                { "The form has changed since. " }
                                <button type="button" class="link" onclick={read.reform(move |_| again.clone())}>{ "Read it again" }</button>
                            </p>
                        },
                    }
                }
                if !skipped.is_empty() {
                    <p class="note">{ format!("{} taken for a title or a note: {}.", count(layout.skipped.len() as u64, "line"), skipped.join(", ")) }</p>
                }
            </div>
            <div class="setting">{ for layout.columns.iter().enumerate().take(40).map(column) }</div>
        </div>
    }
}
