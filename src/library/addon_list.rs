use super::addons::{self, Listed};
use super::intake::Intake;
use super::use_addons;
use crate::controls::{Pager, caveats, use_pages};
use crate::env::{sending, use_env, use_lang};
use crate::icons::Icon;
use crate::names::unit_name;
use crate::store::{Action, BalanceAction};
use skirmish_text::t;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use yew::prelude::*;

const NOTES_PER_PAGE: u64 = 15;
/// An add-on with no more types than this has them named.
const FEW_TYPES: usize = 4;

#[derive(PartialEq, Properties)]
struct EntryProps {
    addon: Rc<Listed>,
    is_new: bool,
    on_removed: Callback<()>,
}

#[component]
fn Entry(EntryProps { addon, is_new, on_removed }: &EntryProps) -> Html {
    let (env, listing, is_open) = (use_env(), &addon.listing, use_state_eq(|| false));
    let lang = env.lang;
    let noted: Vec<_> = listing.unit_notes.iter().map(|(id, _)| id.clone()).collect();
    let notes = use_memo(addon.clone(), |addon| [addon.listing.notes.clone(), addon.notes_on(&noted)].concat());
    let pages = use_pages(addon.clone(), notes.len() as u64, NOTES_PER_PAGE);
    let names: Vec<&str> = addon.own.types().map(|kind| unit_name(kind, lang)).collect();
    let mut facts = vec![if (1..=FEW_TYPES).contains(&names.len()) {
        lang.list(&names)
    } else {
        t!(lang, "{n} unit type" | "{n} unit types", n = names.len())
    }];
    facts.extend(
        (!listing.layer.factions.is_empty())
            .then(|| t!(lang, "{n} faction" | "{n} factions", n = listing.layer.factions.len())),
    );
    facts.extend((!listing.version.is_empty()).then(|| t!(lang, "version {version}", version = listing.version)));
    let (id, on_removed, was_open) = (listing.id.clone(), on_removed.clone(), *is_open);
    // Many add-ons also offer the default era under another name.
    let era = listing
        .layer
        .eras
        .iter()
        .max_by_key(|era| era.recruits.iter().filter(|id| addon.own.unit(id).is_some()).count());
    let remove = move |_| {
        let (id, on_removed) = (id.clone(), on_removed.clone());
        yew::platform::spawn_local(async move {
            addons::remove(&id).await;
            on_removed.emit(());
        });
    };
    html! {
        <li class="stack">
            <div class="row">
                <div class="what"><h3 class="heading"><bdi>{ &listing.name }</bdi>if *is_new { { " " }<span class="badge" role="status">{ t!(lang, "Added") }</span> }</h3><small>{ facts.join(" · ") }</small></div>
                if let Some(era) = era {
                    <button type="button" class="small" onclick={sending(&env.send, Action::Balance(BalanceAction::ShowEra(era.name.clone())))}>{ t!(lang, "Check its balance") }</button>
                }
                <button type="button" class="small" aria-label={t!(lang, "Remove {name}", name = listing.name)} onclick={remove}>{ t!(lang, "Remove") }</button>
            </div>
            if !notes.is_empty() {
                <button type="button" class="link" aria-expanded={was_open.to_string()} onclick={move |_| is_open.set(!was_open)}>
                    { Icon::Down.html() }{ t!(lang, "{n} note on what is not modelled" | "{n} notes on what is not modelled", n = notes.len()) }
                </button>
                if was_open { { caveats(pages.of(&notes), lang) }<div><Pager {pages} noun={t!(lang, "notes")} /></div> }
            }
        </li>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dropped: Option<JsValue>,
    pub on_taken: Callback<()>,
}

#[component]
pub fn AddonList(Props { dropped, on_taken }: &Props) -> Html {
    let lang = use_lang();
    let (addons, newest) = (use_addons(true), use_state(|| None::<String>));
    let on_change = use_callback(newest.setter(), |id, newest| newest.set(id));
    let on_added = use_memo(on_change.clone(), |on_change| on_change.reform(Some));
    html! {
        <section class="card stack" aria-label={t!(lang, "Add-ons")}>
            <h2 class="lead">{ t!(lang, "Add-ons") }</h2>
            <p class="note">{ t!(lang, "An add-on's units and factions join every picker, and saves that were played with it open. Drop its folder or its zip anywhere on the page. The game keeps them in data/add-ons, beside the folder of saves. Only their text is read, and it never leaves your browser.") }</p>
            <Intake dropped={dropped.clone()} {on_taken} on_added={Callback::clone(&on_added)} />
            <ul class="entries">
                for addon in addons.iter().flat_map(|all| all.iter()) {
                    <Entry key={addon.listing.id.clone()} {addon} is_new={newest.as_ref() == Some(&addon.listing.id)} on_removed={on_change.reform(|()| None)} />
                }
            </ul>
        </section>
    }
}
