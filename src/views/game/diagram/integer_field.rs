//! A field for a whole number from 1 up, which reads what is typed itself since it has no key in a link.

use crate::components::controls::{Fault, NumberField};
use crate::edits::Entry;
use skirmish_text as text;
use yew::prelude::*;

/// A number within its range, or else the text that was typed.
pub type Typed = Result<i32, String>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    pub label: AttrValue,
    pub most: i32,
    pub value: Typed,
    pub on_change: Callback<Typed>,
}

#[component]
pub fn IntegerField(&Props { ref id, ref label, most, ref value, ref on_change }: &Props) -> Html {
    let read = move |typed: &str| text::whole(text::trim(typed), 1..=most.into());
    let on_entry = on_change.reform(move |entry| match entry {
        Entry::Number(number) => number.map(|number| number as i32).ok_or_else(String::new),
        Entry::Text(typed) => read(&typed).map(|number| number as i32).map_err(|_| typed),
    });
    let typo = value.clone().err();
    let fault = typo.as_ref().and_then(|typed| read(typed).err()).map(|error| Fault { error, retype: None });
    html! {
        <NumberField
            {id}
            {label}
            range={1..=i64::from(most)}
            value={value.clone().ok().map(i64::from)}
            typo={typo.map(AttrValue::from)}
            {fault}
            {on_entry}
        />
    }
}
