//! The buttons that add an add-on.

use crate::browser::files::Given;
use crate::components::controls::{FileButton, PasteArea};
use crate::env::{sending, use_lang};
use skirmish_text::t;
use yew::prelude::*;

const EXAMPLE: &str = "[unit_type]\n    id=Pike Boy\n    hitpoints=24\n    cost=9\n    \
    [base_unit]\n        id=Spearman\n    [/base_unit]\n[/unit_type]";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_give: Callback<Vec<Given>>,
}

#[component]
pub fn AddButtons(Props { on_give }: &Props) -> Html {
    let (lang, pasted) = (use_lang(), use_state_eq(|| None::<String>));
    let (opening, typing, text) = (pasted.setter(), pasted.setter(), (*pasted).clone());
    let is_pasting = text.is_some();
    let toggle = move |_| opening.set((!is_pasting).then(String::new));
    let on_folder = on_give.reform(|files| vec![Given::PickedFolder(files)]);
    html! {
        <>
            <div class="row">
                <FileButton id="addon-zip" label={t!(lang, "Add a file")} on_pick={on_give.reform(Given::files)} />
                <FileButton id="addon-folder" label={t!(lang, "Add a folder")} is_folder=true on_pick={on_folder} />
                <button type="button" aria-expanded={is_pasting.to_string()} onclick={toggle}>
                    { t!(lang, "Paste a unit") }
                </button>
            </div>
            if let Some(text) = text {
                <PasteArea
                    id="addon-text"
                    label={t!(lang, "A [unit_type]. It can use the core's macros, and the types and movetypes of your \
                        add-ons")}
                    example={EXAMPLE}
                    value={text.clone()}
                    on_input={move |text| typing.set(Some(text))}
                >
                    <button
                        type="button"
                        class="primary"
                        disabled={text.trim().is_empty()}
                        onclick={sending(on_give, vec![Given::Text(text.clone())])}
                    >
                        { t!(lang, "Add it") }
                    </button>
                </PasteArea>
            }
        </>
    }
}
