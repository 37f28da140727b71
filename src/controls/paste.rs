use super::{group, text};
use crate::browser;
use crate::page::Page;
use crate::state::{Action, Edit};
use skirmish_engine::Result;
use yew::prelude::*;

/// A box whose text fills the form as soon as `read` accepts it.
pub fn paste_box(page: &Page, label: &str, example: &'static str, read: fn(&str) -> Result<Edit>) -> Html {
    let id = format!("paste-{}", page.params().view().id());
    let (pasting, key) = (page.clone(), id.clone());
    let oninput = move |event: InputEvent| {
        let pasted = browser::value_of(&event);
        pasting.set_local(&key, &pasted);
        if let Ok(edit) = read(&pasted) {
            pasting.dispatch(Action::Edit { topic: key.clone(), edit });
        }
    };
    let outcome = page.local(&id).map(read);
    let message = match &outcome {
        None => Html::default(),
        Some(Ok(_)) => text("p", "note", "Read: the form above holds it."),
        Some(Err(error)) if error.field == "text" => text("p", "error", &error.problem),
        Some(Err(error)) => text("p", "error", &error.to_string()),
    };
    let area = html! {
        <>
            <label for={id.clone()}>{ label.to_owned() }</label>
            <textarea
                id={id.clone()}
                rows="4"
                spellcheck="false"
                placeholder={example}
                value={page.typed_local(&id)}
                aria-invalid={matches!(outcome, Some(Err(_))).then_some("true")}
                aria-describedby={format!("{id}-message")}
                {oninput}
            />
            <div id={format!("{id}-message")} aria-live="polite">{ message }</div>
        </>
    };
    group("div", "field", vec![area])
}
