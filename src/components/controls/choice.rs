//! Controls that choose among fixed values, by index.

use super::{Fault, icon_button};
use crate::components::icons::{Icon, Picture};
use crate::env::{sending_some, use_lang};
use skirmish_text::t;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

/// Turns the index that a control sends into the action at that index.
pub fn picking<A: Clone + 'static>(send: &Callback<A>, actions: impl IntoIterator<Item = A>) -> Callback<usize> {
    let actions: Vec<A> = actions.into_iter().collect();
    sending_some(send, move |index: usize| actions.get(index).cloned())
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into() }
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub id: AttrValue,
    pub label: AttrValue,
    pub choices: Vec<Choice>,
    pub current: usize,
    pub on_pick: Callback<usize>,
    #[prop_or_default]
    pub picture: Option<Picture>,
    #[prop_or_default]
    pub disabled: bool,
    #[prop_or_default]
    pub is_changed: bool,
    #[prop_or_default]
    pub fault: Option<Fault>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let lang = use_lang();
    let SelectProps { id, label, choices, current, on_pick, picture, disabled, is_changed, fault } = props;
    let list = use_node_ref();
    let (shown, index) = (list.clone(), *current as i32);
    // The choice is set here, because an option that the user has touched ignores its `selected` attribute.
    use_effect(move || {
        shown
            .cast::<HtmlSelectElement>()
            .filter(|list| list.selected_index() != index)
            .iter()
            .for_each(|list| list.set_selected_index(index))
    });
    let onchange =
        on_pick.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    html! {
        <div class={classes!("field", "wide", is_changed.then_some("changed"))}>
            <label for={id}>{ label }</label>
            <div class="select" data-text={choices.get(*current).map(|choice| choice.label.clone())}>
                { picture.map(Picture::html) }
                <select ref={list} {id} disabled={*disabled} {onchange}>
                    for choice in choices { <option value={choice.value.clone()}>{ &choice.label }</option> }
                </select>
            </div>
            { Fault::beside(fault, id, lang) }
        </div>
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Chip {
    pub id: Option<String>,
    pub label: String,
    pub detail: String,
    pub picture: Option<Picture>,
    pub is_on: bool,
    pub disabled: bool,
}

impl Chip {
    pub fn new(label: impl Into<String>, is_on: bool) -> Self {
        Self { label: label.into(), is_on, ..Self::default() }
    }
}

#[derive(PartialEq, Properties)]
pub struct ChipsProps {
    pub label: AttrValue,
    pub chips: Vec<Chip>,
    pub on_toggle: Callback<usize>,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub disabled: bool,
    #[prop_or_default]
    pub fault: Option<Fault>,
    /// With this, the value is marked as an override, and gets a button that takes it away.
    #[prop_or_default]
    pub on_undo: Option<Callback<MouseEvent>>,
}

/// A row of buttons, each of which turns one value on and off.
#[component]
pub fn Chips(ChipsProps { label, chips, on_toggle, class, disabled, fault, on_undo }: &ChipsProps) -> Html {
    let lang = use_lang();
    html! {
        <div
            class={classes!("field", "full", class.clone(), on_undo.as_ref().map(|_| "changed"))}
            role="group"
            aria-label={label}
        >
            <span class="label">{ label }</span>
            <div class="chips">
                for (index, chip) in chips.iter().enumerate() {
                    <button
                        type="button"
                        id={chip.id.clone()}
                        aria-pressed={chip.is_on.to_string()}
                        disabled={*disabled || chip.disabled}
                        onclick={on_toggle.reform(move |_| index)}
                    >
                        { chip.picture.map(Picture::html) }
                        { &chip.label }
                        if !chip.detail.is_empty() { { " " }<small>{ &chip.detail }</small> }
                    </button>
                }
            </div>
            if on_undo.is_some() && !disabled {
                { icon_button(Icon::Undo, &t!(lang, "Undo {label}", label), on_undo.clone()) }
            }
            { Fault::beside(fault, &label.replace(' ', "-"), lang) }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SegmentedProps {
    pub label: AttrValue,
    pub options: Vec<String>,
    pub current: Option<usize>,
    pub on_pick: Callback<usize>,
    #[prop_or_default]
    pub disabled: bool,
}

/// A few values side by side, of which exactly one is on.
#[component]
pub fn Segmented(SegmentedProps { label, options, current, on_pick, disabled }: &SegmentedProps) -> Html {
    let chips: Vec<Chip> =
        options.iter().enumerate().map(|(index, option)| Chip::new(option, *current == Some(index))).collect();
    html! { <Chips {label} {chips} on_toggle={on_pick} class="segmented" disabled={*disabled} /> }
}

#[derive(PartialEq, Properties)]
pub struct CheckboxProps {
    pub id: AttrValue,
    pub label: AttrValue,
    pub is_on: bool,
    pub on_change: Callback<bool>,
    #[prop_or_default]
    pub disabled: bool,
}

#[component]
pub fn Checkbox(&CheckboxProps { ref id, ref label, is_on, ref on_change, disabled }: &CheckboxProps) -> Html {
    html! {
        <label class="check">
            <input {id} type="checkbox" checked={is_on} {disabled} onclick={on_change.reform(move |_| !is_on)} />
            { label }
        </label>
    }
}
