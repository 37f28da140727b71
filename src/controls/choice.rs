//! Controls that choose among fixed values.

use super::{error_line, group, labelled, text};
use crate::browser;
use crate::page::Page;
use skirmish_notation::flat::Params;
use std::rc::Rc;
use yew::prelude::*;

/// How a choice changes the keys, where setting its own key is not enough.
pub type Apply = Rc<dyn Fn(&mut Params, &str)>;

pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Choice {
    pub fn new(value: &str, label: &str) -> Self {
        Self { value: value.to_owned(), label: label.to_owned() }
    }

    pub fn list(choices: &[(&str, &str)]) -> Vec<Self> {
        choices.iter().map(|(value, label)| Self::new(value, label)).collect()
    }

    /// A native list. A `current` value that is not among the choices is shown as it is.
    pub fn list_box(id: &str, choices: &[Self], current: &str, disabled: bool, on_pick: Callback<String>) -> Html {
        let other = choices.iter().all(|choice| choice.value != current).then(|| Self::new(current, current));
        let option = |choice: &Self| {
            let selected = choice.value == current;
            // An option that the user has touched ignores its attribute, so the key has it made anew.
            html! { <option key={format!("{selected}{}", choice.value)} value={choice.value.clone()} {selected}>{ &choice.label }</option> }
        };
        html! {
            <select id={id.to_owned()} {disabled} onchange={move |event: Event| on_pick.emit(browser::value_of(&event))}>
                { for choices.iter().chain(&other).map(option) }
            </select>
        }
    }
}

pub fn select(page: &Page, key: &str, label: &str, choices: &[Choice], current: &str, apply: Option<Apply>) -> Html {
    let (editing, edited) = (page.clone(), key.to_owned());
    let on_pick = Callback::from(move |value: String| {
        let (key, apply) = (edited.clone(), apply.clone());
        editing.edit(&edited, move |params| match &apply {
            Some(apply) => apply(params, &value),
            None => params.put(&key, &value),
        });
    });
    let current = page.error(key).and(page.get(key)).unwrap_or(current);
    labelled(page, key, key, label, "wide", vec![Choice::list_box(key, choices, current, page.is_locked(key), on_pick)])
}

pub fn toggle(label: Html, is_on: bool, disabled: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" aria-pressed={is_on.to_string()} {disabled} {onclick}>{ label }</button> }
}

fn toggles(page: &Page, key: &str, label: &str, class: &str, buttons: Vec<Html>) -> Html {
    html! {
        <div class={format!("field {class}-field")} role="group" aria-label={label.to_owned()}>
            { text("span", "label", label) }
            { group("div", class, buttons) }
            if let Some(error) = page.error(key) {
                { group("p", "error", error_line(page, error, "")) }
            }
        </div>
    }
}

/// A few values side by side, one of them on.
pub fn segmented(page: &Page, key: &str, label: &str, choices: &[(&str, &str)], current: &str) -> Html {
    let one = |&(value, name): &(&str, &str)| {
        toggle(name.to_owned().into(), value == current, page.is_locked(key), page.on_click_put(key, value))
    };
    toggles(page, key, label, "segmented", choices.iter().map(one).collect())
}

/// Values that go on and off, and keep the order in which they went on. A label may add a detail after `: `.
pub fn chips(page: &Page, key: &str, label: &str, choices: &[Choice], on: &[&str], apply: &Apply) -> Html {
    let one = |choice: &Choice| {
        let is_on = on.contains(&&choice.value[..]);
        let mut next: Vec<&str> = on.iter().copied().filter(|value| *value != choice.value).collect();
        next.extend((!is_on).then_some(&choice.value[..]));
        let (apply, list) = (apply.clone(), next.join(","));
        let (name, detail) = choice.label.split_once(": ").unwrap_or((&choice.label, ""));
        let label = html! { <>{ name }if !detail.is_empty() { { " " }{ text("small", "", detail) } }</> };
        toggle(label, is_on, page.is_locked(key), page.on_click_edit(key, Rc::new(move |params| apply(params, &list))))
    };
    toggles(page, key, label, "chips", choices.iter().map(one).collect())
}

pub fn checkbox(page: &Page, key: &str, label: &str) -> Html {
    let is_on = page.params().is_on(key);
    html! {
        <div class="check">
            <label>
                <input
                    id={key.to_owned()}
                    type="checkbox"
                    checked={is_on}
                    disabled={page.is_locked(key)}
                    onclick={page.on_click_put(key, if is_on { "" } else { "true" })}
                />
                { label.to_owned() }
            </label>
            if let Some(error) = page.error(key) {
                { group("p", "error", error_line(page, error, "")) }
            }
        </div>
    }
}
