//! A box for pasted fighters or monsters.

use super::{Choice, Select};
use crate::browser;
use crate::env::{sending, use_lang};
use skirmish_notation::paste::{Layout, Meaning};
use skirmish_text::{capitalized, mark, shorten, t};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct AreaProps {
    pub id: AttrValue,
    pub label: AttrValue,
    pub example: AttrValue,
    pub value: AttrValue,
    pub on_input: Callback<String>,
    #[prop_or_default]
    pub is_invalid: bool,
    #[prop_or_default]
    pub described_by: Option<AttrValue>,
    pub children: Html,
}

/// A labelled box for pasted text, tall enough for its example. Its children go under it.
#[component]
pub fn PasteArea(props: &AreaProps) -> Html {
    let AreaProps { id, label, example, value, on_input, is_invalid, described_by, children } = props;
    html! {
        <div class="field stack">
            <label for={id}>{ label }</label>
            <textarea
                {id}
                rows={(example.lines().count() + 1).max(4).to_string()}
                spellcheck="false"
                placeholder={example}
                {value}
                aria-invalid={is_invalid.then_some("true")}
                aria-describedby={described_by}
                oninput={on_input.reform(|event: InputEvent| browser::value_of(&event))}
            />
            { children.clone() }
        </div>
    }
}

/// What a view made of a paste.
#[derive(Clone, Default, PartialEq)]
pub struct Pasted {
    /// A sentence on what was read, or why nothing was.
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
    let lang = use_lang();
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
        let names = [mark!("not used"), mark!("name")].iter().chain(labels);
        let choices: Vec<Choice> = names.map(|&name| Choice::new(name, capitalized(lang.text(name)))).collect();
        let (text, chosen, all) = (text.clone(), chosen.clone(), meanings.clone());
        let on_pick = read.reform(move |index: usize| {
            // A meaning is used once, so the column that had it takes this column's old meaning.
            let swap =
                |&other: &Meaning| if other == all[index] && other != Meaning::Unused { chosen[place] } else { other };
            let mut swapped: Vec<Meaning> = chosen.iter().map(swap).collect();
            swapped[place] = all[index];
            (text.clone(), swapped)
        });
        let label = t!(lang, "Column {number}", number = place + 1);
        let label = if heading.is_empty() { label } else { lang.labelled(&label, &shorten(heading, 14)) };
        let current = meanings.iter().position(|other| other == meaning).unwrap_or(0);
        html! { <Select id={format!("paste-column{}", place + 1)} {label} {choices} {current} {on_pick} /> }
    };
    let read_again = sending(&read, (text.clone(), chosen.clone()));
    let skipped: Vec<String> = layout.skipped.iter().take(12).map(usize::to_string).collect();
    let skipped_note = t!(
        lang,
        "{n} line taken for a title or a note: {lines}." | "{n} lines taken for a title or a note: {lines}.",
        n = layout.skipped.len(),
        lines = lang.list(&skipped),
    );
    html! {
        <PasteArea
            id="paste"
            {label}
            {example}
            value={text.clone()}
            is_invalid={matches!(outcome, Some(Err(_)))}
            described_by="paste-message"
            on_input={read.reform(|text| (text, Vec::new()))}
        >
            <div id="paste-message" aria-live="polite">
                { match outcome {
                        None => Html::default(),
                        Some(Err(problem)) => html! { <p class="error">{ problem }</p> },
                        Some(Ok(what)) if *is_held => html! { <p class="note">{ what }</p> },
                        Some(Ok(_)) => html! {
                            <p class="note">
                                { t!(lang, "The form has changed since.") }{ " " }
                                <button type="button" class="link" onclick={read_again}>
                                    { t!(lang, "Read it again") }
                                </button>
                            </p>
                        },
                    } }
                if !skipped.is_empty() { <p class="note">{ skipped_note }</p> }
            </div>
            <div class="setting">{ for layout.columns.iter().enumerate().take(40).map(column) }</div>
        </PasteArea>
    }
}
