//! A field for a name or another short text.

use super::Fault;
use crate::browser;
use crate::env::use_lang;
use skirmish_text as text;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    pub label: AttrValue,
    pub value: AttrValue,
    pub on_input: Callback<String>,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub disabled: bool,
    #[prop_or_default]
    pub fault: Option<Fault>,
}

#[component]
pub fn TextField(Props { id, label, value, on_input, placeholder, class, disabled, fault }: &Props) -> Html {
    let lang = use_lang();
    // The value comes back trimmed, so showing it would take away each space as it is typed. The draft keeps them.
    let draft = use_state_eq(String::new);
    let shown = if text::inline(&draft) == **value { AttrValue::from((*draft).clone()) } else { value.clone() };
    let oninput = on_input.reform(move |event: InputEvent| {
        draft.set(browser::value_of(&event));
        browser::value_of(&event)
    });
    html! {
        <div class={classes!("field", "wide", class.clone())}>
            <label for={id}>{ label }</label>
            <div class="wrapped" data-text={Some(shown.clone()).filter(|text| !text.is_empty())}>
                <input
                    {id}
                    type="text"
                    autocomplete="off"
                    value={&shown}
                    {placeholder}
                    disabled={*disabled}
                    aria-invalid={fault.as_ref().map(|_| "true")}
                    aria-describedby={fault.as_ref().map(|_| format!("{id}-error"))}
                    {oninput}
                />
            </div>
            { Fault::beside(fault, id, lang) }
        </div>
    }
}
