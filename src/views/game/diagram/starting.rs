//! Starts a blank board, or opens one of the diagrams that the browser has kept.

use super::boards::{Change, USUAL_SIZE};
use super::integer_field::{IntegerField, Typed};
use super::stored::{MOST_KEPT, StoredDiagram};
use crate::components::controls::icon_button;
use crate::components::icons::Icon;
use crate::env::{sending, use_lang};
use skirmish_session::MAX_BLANK_SIDE;
use skirmish_text::{Locale, shorten, t};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// Its caption, and when it was begun.
fn name(diagram: &StoredDiagram, lang: Locale) -> String {
    let date = js_sys::Date::new(&(diagram.begun as f64).into()).to_locale_string(lang.tag(), &JsValue::UNDEFINED);
    let caption = diagram.caption.as_deref().unwrap_or(t!(lang, "No caption"));
    format!("{} · {}", shorten(caption, 60), String::from(date))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// When the diagram that is open was begun.
    pub open: Option<u64>,
    pub on_start: Callback<Change>,
}

#[component]
pub fn Starting(Props { open, on_start }: &Props) -> Html {
    let (lang, size, removed) = (use_lang(), use_state_eq(|| USUAL_SIZE.map(Ok)), use_state(|| None::<StoredDiagram>));
    let field = |index: usize, id: &'static str, label: &'static str| {
        let (size, value) = (size.clone(), size[index].clone());
        let on_change = move |typed: Typed| {
            let mut next = (*size).clone();
            next[index] = typed;
            size.set(next);
        };
        html! { <IntegerField {id} {label} most={MAX_BLANK_SIDE} {value} {on_change} /> }
    };
    let start = if let [Ok(columns), Ok(rows)] = *size { Some(Change::Blank([columns, rows])) } else { None };
    let row = |diagram: StoredDiagram| {
        let (name, gone, removed) = (name(&diagram, lang), diagram.clone(), removed.setter());
        let remove = Callback::from(move |_| {
            gone.forget();
            removed.set(Some(gone.clone()));
        });
        html! {
            <li key={diagram.begun}>
                <button type="button" class="link" onclick={sending(on_start, Change::Open(Rc::new(diagram.clone())))}>
                    <bdi>{ &name }</bdi>
                </button>
                { icon_button(Icon::Remove, &t!(lang, "Remove {name}", name), Some(remove)) }
            </li>
        }
    };
    let earlier: Vec<_> = StoredDiagram::all().into_iter().filter(|own| Some(own.begun) != *open).map(row).collect();
    let put_back = |diagram: StoredDiagram| {
        let removed = removed.setter();
        move |_| {
            diagram.keep();
            removed.set(None);
        }
    };
    html! {
        <div class="card stack starting">
            <div class="row" role="group" aria-label={t!(lang, "Blank board")}>
                { field(0, "board-width", t!(lang, "Width")) }
                { field(1, "board-height", t!(lang, "Height")) }
                <button
                    type="button"
                    class="small"
                    disabled={start.is_none()}
                    onclick={start.map(|own| sending(on_start, own))}
                >
                    { t!(lang, "Start a blank board") }
                </button>
            </div>
            <ul aria-label={t!(lang, "Earlier diagrams")} hidden={earlier.is_empty()}>{ for earlier }</ul>
            <p class="note" role="status">
                if let Some(diagram) = &*removed {
                    { t!(lang, "Removed the diagram.") }
                    { " " }
                    <button type="button" class="link" onclick={put_back(diagram.clone())}>{ t!(lang, "Undo") }</button>
                } else {
                    { t!(lang, "This browser keeps the last {most} diagrams that you have edited.", most = MOST_KEPT) }
                }
            </p>
        </div>
    }
}
