//! A field for a whole number.

use super::{Fault, icon_button};
use crate::browser;
use crate::components::icons::Icon;
use crate::edits::Entry;
use crate::env::{sending, sending_some, use_lang};
use skirmish_text::{self as text, t};
use std::ops::RangeInclusive;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    pub label: AttrValue,
    pub range: RangeInclusive<i64>,
    pub value: Option<i64>,
    pub on_entry: Callback<Entry>,
    /// What the field shows while it has no value.
    #[prop_or_default]
    pub default: Option<i64>,
    /// Whether a value departs from the default, and can be undone.
    #[prop_or_default]
    pub is_override: bool,
    #[prop_or(1)]
    pub step: i64,
    /// What was typed, if it is not a valid number.
    #[prop_or_default]
    pub typo: Option<AttrValue>,
    #[prop_or_default]
    pub fault: Option<Fault>,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    #[prop_or_default]
    pub disabled: bool,
}

fn read(typed: &str) -> Option<i64> {
    text::percent(text::trim(typed), i64::MIN..=i64::MAX).ok()
}

/// A whole number that steps by arrow key and by touch. While it is being typed in, it holds exactly what was typed.
#[component]
pub fn NumberField(props: &Props) -> Html {
    let lang = use_lang();
    let &Props { ref id, ref label, value, ref on_entry, default, is_override, step, disabled, .. } = props;
    let (draft, (low, high)) = (use_state_eq(|| None::<String>), props.range.clone().into_inner());
    let now = value.or(default);
    let means_the_same = |draft: &&String| read(draft) == now || text::trim(draft).is_empty() && value.is_none();
    let typed = props.typo.as_deref().or(draft.as_ref().filter(means_the_same).map(String::as_str));
    let shown = typed.map(str::to_owned).or(now.map(|now| now.to_string())).unwrap_or_default();

    let (on_step, drafting) = (on_entry.clone(), draft.setter());
    let nudge = Callback::from(move |steps: i64| {
        drafting.set(None);
        let next = now.map_or(low.max(0), |now| (now + steps * step).clamp(low, high));
        on_step.emit(Entry::Number(Some(next).filter(|&next| !is_override || Some(next) != default)));
    });
    let onkeydown = sending_some(&nudge, |event: KeyboardEvent| {
        let steps = match event.key().as_str() {
            "ArrowUp" => 1,
            "ArrowDown" => -1,
            "PageUp" => 10,
            "PageDown" => -10,
            _ => return None,
        };
        event.prevent_default();
        Some(if event.shift_key() { 10 * steps } else { steps })
    });
    let drafting = draft.setter();
    let oninput = on_entry.reform(move |event: InputEvent| {
        let typed = browser::value_of(&event);
        drafting.set(Some(typed.clone()));
        if is_override && default.is_some() && read(&typed) == default {
            Entry::Number(None)
        } else {
            Entry::Text(typed)
        }
    });
    // The arrow keys do the same, so these stay out of the tab order.
    let stepper = |steps: i64, sign: &'static str, action: String| {
        html! {
            <button type="button" tabindex="-1" aria-label={action} {disabled} onclick={sending(&nudge, steps)}>
                { sign }
            </button>
        }
    };
    let undo = match default {
        Some(value) => t!(lang, "Undo {label}, back to {value}", label, value),
        None => t!(lang, "Undo {label}", label),
    };
    let (is_changed, is_bad) = (is_override && value.is_some(), props.fault.is_some());
    html! {
        <div class={classes!("field", is_changed.then_some("changed"))}>
            <label for={id}>{ label }</label>
            <div class="stepper">
                { stepper(-1, "−", t!(lang, "Lower {label}", label)) }
                <input
                    {id}
                    type="text"
                    role="spinbutton"
                    inputmode={(low >= 0).then_some("numeric")}
                    autocomplete="off"
                    value={shown}
                    placeholder={default.map(|default| default.to_string().into()).or(props.placeholder.clone())}
                    {disabled}
                    aria-valuenow={now.filter(|_| props.typo.is_none()).map(|now| now.to_string())}
                    aria-valuemin={low.to_string()}
                    aria-valuemax={high.to_string()}
                    aria-invalid={is_bad.then_some("true")}
                    aria-describedby={is_bad.then(|| format!("{id}-error"))}
                    onfocus={|event: FocusEvent| browser::select_text(&event)}
                    onblur={move |_| draft.set(None)}
                    {oninput}
                    {onkeydown}
                />
                { stepper(1, "+", t!(lang, "Raise {label}", label)) }
            </div>
            if is_changed && !disabled {
                { icon_button(Icon::Undo, &undo, Some(sending(on_entry, Entry::Number(None)))) }
            }
            { Fault::beside(&props.fault, id, lang) }
        </div>
    }
}
