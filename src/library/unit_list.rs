use super::mine;
use super::shelves::own_offer;
use crate::browser;
use crate::controls::FileButton;
use crate::env::{sending, use_env};
use crate::fighter::unit_summary;
use crate::store::Action;
use skirmish_combat::{Error, Result};
use skirmish_notation::kept::{self, Kept};
use skirmish_text::{Locale, mark, t};
use web_sys::File;
use yew::prelude::*;

const MOST_FILE_BYTES: f64 = 8e6;

/// What the last change did, with the unit that it removed.
type Outcome = Result<(String, Option<Kept>)>;

async fn import(file: File, lang: Locale) -> Outcome {
    if file.size() > MOST_FILE_BYTES {
        return Err(Error::new("file", mark!("Is larger than 8 MB.")));
    }
    let text = wasm_bindgen_futures::JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let added = kept::read(&text.unwrap_or_default(), crate::rules::core())?;
    let told = t!(lang, "Imported {n} unit." | "Imported {n} units.", n = added.len());
    mine::change(|units| kept::merge(units, added)).map(|()| (told, None))
}

#[component]
pub fn UnitList() -> Html {
    let (env, outcome, units) = (use_env(), use_state(|| None::<Outcome>), mine::all());
    let lang = env.lang;
    let tell = outcome.setter();
    let on_import = Callback::from(move |mut files: Vec<File>| {
        let tell = tell.clone();
        yew::platform::spawn_local(async move { tell.set(Some(import(files.remove(0), lang).await)) });
    });
    let entry = |kept: &Kept| {
        let (removed, tell) = (kept.clone(), outcome.setter());
        let remove = move |_| {
            let result = mine::change(|units| {
                units.retain(|own| own.name != removed.name);
                Ok(())
            });
            tell.set(Some(result.map(|()| (t!(lang, "Removed {name}.", name = removed.name), Some(removed.clone())))));
        };
        html! {
            <li class="row attacker">
                <button type="button" class="unit-option what" title={t!(lang, "Open it in Fight")} onclick={sending(&env.send, Action::Load(kept.link().to_owned().into()))}>
                    { own_offer(kept, lang).map(|offer| unit_summary(&offer.kind, lang)) }
                </button>
                <button type="button" class="small" aria-label={t!(lang, "Remove {name}", name = kept.name)} onclick={remove}>{ t!(lang, "Remove") }</button>
            </li>
        }
    };
    let undo = |removed: &Kept| {
        let (removed, tell) = (removed.clone(), outcome.setter());
        let onclick = move |_| tell.set(mine::change(|units| kept::merge(units, vec![removed.clone()])).err().map(Err));
        html! { <button type="button" class="link" {onclick}>{ t!(lang, "Undo") }</button> }
    };
    let listed = units.clone().unwrap_or_default();
    let (is_empty, exported) = (listed.is_empty(), listed.clone());
    let error = units.err().or(outcome.as_ref().and_then(|own| own.as_ref().err().cloned()));
    html! {
        <section class="card stack" aria-label={t!(lang, "My units")}>
            <h2 class="lead">{ t!(lang, "My units") }</h2>
            <p class="note">{ t!(lang, "Keep any fighter under “More” on its card: one that you typed in, or one opened from a save. Every picker then finds it by its name. A link to its fight carries all that it needs.") }</p>
            <div class="row">
                <FileButton id="units-file" label={t!(lang, "Import")} accept=".json" on_pick={on_import} />
                <button type="button" disabled={is_empty} onclick={move |_| browser::download("skirmish-units.json", "application/json", &kept::write(&exported))}>{ t!(lang, "Export") }</button>
            </div>
            if let Some(error) = error { <p class="notice" role="alert">{ error.words(lang) }</p> }
            <p class="note" role="status">
                if let Some(Ok((told, removed))) = &*outcome { { told }{ " " }{ removed.as_ref().map(undo) } }
            </p>
            <ul class="entries">{ for listed.iter().map(entry) }</ul>
        </section>
    }
}
