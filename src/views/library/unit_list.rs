use crate::browser;
use crate::browser::files::Given;
use crate::components::controls::FileButton;
use crate::components::fighter::unit_summary;
use crate::edits::Action;
use crate::env::{sending, use_env};
use crate::library::{Change, change_notes, mine, own_offer, use_changes};
use skirmish_combat::Role;
use skirmish_notation::kept::{self, Kept};
use skirmish_text::t;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_give: Callback<Vec<Given>>,
}

#[component]
pub fn UnitList(Props { on_give }: &Props) -> Html {
    let (env, removals, _) = (use_env(), use_state(Vec::<Change>::new), use_changes());
    let (lang, units) = (env.lang, mine::all());
    let entry = |kept: &Kept| {
        let (name, removals) = (kept.name.clone(), removals.clone());
        let remove = move |_| {
            let change = match mine::remove(&name) {
                Ok(undo) => Change { words: t!(lang, "Removed {name}.", name), undo: Some(undo) },
                Err(error) => Change { words: error.words(lang), undo: None },
            };
            removals.set([&removals[..], &[change]].concat());
        };
        let (open, label) = (Action::Load(kept.link().to_owned().into()), t!(lang, "Remove {name}", name = kept.name));
        html! {
            <li class="row attacker">
                <button
                    type="button"
                    class="unit-option what"
                    title={t!(lang, "Open it in Fight")}
                    onclick={sending(&env.send, open)}
                >
                    { own_offer(kept, lang).map(|offer| unit_summary(&offer.kind, Role::Attacker, lang)) }
                </button>
                <button type="button" class="small" aria-label={label} onclick={remove}>{ t!(lang, "Remove") }</button>
            </li>
        }
    };
    let listed = units.clone().unwrap_or_default();
    let exported = listed.clone();
    let export = move |_| browser::download("skirmish-units.json", "application/json", &kept::write(&exported));
    html! {
        <section class="card stack" aria-label={t!(lang, "My units")}>
            <h2 class="lead">{ t!(lang, "My units") }</h2>
            <p class="note">
                { t!(lang, "Keep any fighter under “More” on its card: one that you typed in, or one opened from a \
                    save. Every picker then finds it by its name. A link to its fight carries all that it needs.") }
            </p>
            <div class="row">
                <FileButton id="units-file" label={t!(lang, "Import")} on_pick={on_give.reform(Given::files)} />
                <button type="button" disabled={listed.is_empty()} onclick={export}>{ t!(lang, "Export") }</button>
            </div>
            if let Err(error) = units { <p class="notice" role="alert">{ error.words(lang) }</p> }
            { change_notes(&removals) }
            <ul class="entries">{ for listed.iter().map(entry) }</ul>
        </section>
    }
}
