//! Adding an add-on.

use super::addons;
use crate::browser;
use crate::controls::FileButton;
use crate::env::use_lang;
use crate::format::decimal;
use skirmish_text::{Message, mark, t};
use wasm_bindgen::JsValue;
use yew::prelude::*;

const EXAMPLE: &str = "[unit_type]\n    id=Pike Boy\n    hitpoints=24\n    cost=9\n    [base_unit]\n        id=Spearman\n    [/base_unit]\n[/unit_type]";

#[derive(Clone, Default, PartialEq)]
enum Status {
    #[default]
    Idle,
    /// What is being done, and the share of that.
    Reading(&'static str, Option<f64>),
    Refused(Message),
}

fn reading(stage: &str, done: f64, total: f64) -> Status {
    let doing = match stage {
        "unpacking" => mark!("Unpacking…"),
        "expanding" => mark!("Expanding its macros…"),
        _ => mark!("Listing its units…"),
    };
    Status::Reading(doing, Some(done / total.max(1.0)))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// A zip or a folder that was dropped on the page, with what takes it off the page's hands.
    pub dropped: Option<JsValue>,
    pub on_taken: Callback<()>,
    /// Takes its id.
    pub on_added: Callback<String>,
}

#[component]
pub fn Intake(Props { dropped, on_taken, on_added }: &Props) -> Html {
    let lang = use_lang();
    let (status, pasted) = (use_state_eq(Status::default), use_state_eq(|| None::<String>));
    let tell = status.setter();
    let add = use_callback(on_added.clone(), move |given: JsValue, on_added| {
        let (tell, progress, on_added) = (tell.clone(), tell.clone(), on_added.clone());
        tell.set(Status::Reading(mark!("Reading…"), None));
        yew::platform::spawn_local(async move {
            let added = addons::add(&given, move |stage, done, total| progress.set(reading(&stage, done, total))).await;
            tell.set(added.map(|id| on_added.emit(id)).map_or_else(Status::Refused, |()| Status::Idle));
        });
    });
    let (taking, on_taken) = (add.clone(), on_taken.clone());
    use_effect_with(dropped.clone(), move |dropped| {
        if let Some(dropped) = dropped.clone() {
            taking.emit(dropped);
            on_taken.emit(());
        }
    });
    let (opening, typing, text) = (pasted.setter(), pasted.setter(), (*pasted).clone());
    let is_pasting = text.is_some();
    html! {
        <>
            <div class="row">
                <FileButton id="addon-zip" label={t!(lang, "Add a zip")} accept=".zip,.cfg" on_pick={add.reform(|mut files: Vec<_>| JsValue::from(files.remove(0)))} />
                <FileButton id="addon-folder" label={t!(lang, "Add a folder")} is_folder=true on_pick={add.reform(|files| js_sys::Array::from_iter(files).into())} />
                <button type="button" aria-expanded={is_pasting.to_string()} onclick={move |_| opening.set((!is_pasting).then(String::new))}>{ t!(lang, "Paste a unit") }</button>
            </div>
            if let Some(text) = text {
                <div class="field stack">
                    <label for="addon-text">{ t!(lang, "A [unit_type], with the core's macros if you like") }</label>
                    <textarea id="addon-text" rows="9" spellcheck="false" placeholder={EXAMPLE} value={text.clone()} oninput={move |event: InputEvent| typing.set(Some(browser::value_of(&event)))} />
                    <button type="button" class="primary" disabled={text.trim().is_empty()} onclick={add.reform(move |_| JsValue::from(&text))}>{ t!(lang, "Add it") }</button>
                </div>
            }
            <div class="intake" role="status">
                if let Status::Reading(doing, share) = *status {
                    <p class="note">{ lang.text(doing) }</p>
                    <progress aria-label={t!(lang, "Reading the add-on")} max="1" value={share.map(|share| decimal(share, 2))} />
                }
            </div>
            if let Status::Refused(why) = &*status { <p class="notice" role="alert">{ lang.sentences([t!(lang, "The add-on was not added."), &why.words(lang)]) }</p> }
        </>
    }
}
