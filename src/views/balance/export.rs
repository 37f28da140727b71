//! The tuned unit as the game's markup.

use crate::browser;
use crate::components::controls::{CopyButton, Fault, Faults, caveats};
use crate::env::use_env;
use skirmish_combat::FighterSpec;
use skirmish_notation::export::unit_type;
use skirmish_text::t;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub spec: FighterSpec,
}

/// The unit as markup that the game loads.
#[component]
pub fn UnitTypeText(Props { spec }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let export = match unit_type(spec, &env.rules, crate::rules::core()) {
        Ok(export) => export,
        Err(error) => return html! { <Faults faults={vec![Fault::of_job(&error, &env.rules)]} /> },
    };
    let (text, file_name) = (AttrValue::from(export.text), format!("{}.cfg", export.id.replace(' ', "_")));
    let (copied, saved) = (text.clone(), text.clone());
    html! {
        <>
            { caveats(&export.notes, lang) }
            <textarea id="unit-type" rows="14" readonly=true aria-label={t!(lang, "The unit's markup")} value={text} />
            <div class="row">
                <CopyButton label={t!(lang, "Copy")} text={move |()| copied.to_string()} />
                <button type="button" onclick={move |_| browser::download(&file_name, "text/plain", &saved)}>
                    { t!(lang, "Download") }
                </button>
                <p class="note">{ t!(lang, "Put it in your add-on's units folder.") }</p>
            </div>
        </>
    }
}
