use crate::browser;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

const SHOWN_MS: u32 = 2000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub text: AttrValue,
}

#[component]
pub fn CopyButton(Props { label, text }: &Props) -> Html {
    let outcome = use_state(|| None);
    let (text, setter) = (text.clone(), outcome.setter());
    let onclick = move |_| {
        let (text, setter) = (text.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(Some(if browser::copy(&text).await { "Copied" } else { "Blocked: copy it by hand from Share" }));
            Timeout::new(SHOWN_MS, move || setter.set(None)).forget();
        });
    };
    html! { <button type="button" class="copy" aria-live="polite" {onclick}>{ outcome.unwrap_or(label) }</button> }
}
