//! A section that folds away under its heading.

use crate::components::icons::Icon;
use crate::env::{sending, use_env};
use skirmish_notation::state::Part;
use skirmish_text::Word;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub part: Part,
    pub title: AttrValue,
    pub hint: AttrValue,
    /// The content is there only while the section is open, so a closed section does no work.
    pub content: Option<Html>,
    /// Without this the section is always open.
    pub on_toggle: Option<Callback<Part>>,
}

#[component]
pub fn Fold(Props { part, title, hint, content, on_toggle }: &Props) -> Html {
    let is_shown = use_env().shows(*part);
    let heading = html! { <>{ title }{ " " }<span class="hint">{ hint }</span></> };
    html! {
        if is_shown {
            <div class={classes!("card", "fold", part.id())} data-part={part.id()}>
                <h2>
                    if let Some(on_toggle) = on_toggle {
                        <button
                            type="button"
                            aria-expanded={content.is_some().to_string()}
                            onclick={sending(on_toggle, *part)}
                        >
                            { Icon::Down.html() }
                            { heading }
                        </button>
                    } else {
                        <span>{ heading }</span>
                    }
                </h2>
                if let Some(content) = content { <div class="stack">{ content }</div> }
            </div>
        }
    }
}
