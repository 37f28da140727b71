use super::add_buttons::AddButtons;
use crate::browser::files::Given;
use crate::components::controls::{Pager, caveats, unfold_button, use_pages};
use crate::components::sprite::{Sprite, UnitArt};
use crate::edits::{Action, Goto};
use crate::env::Env;
use crate::env::{sending, use_env, use_lang};
use crate::library::addons::{self, Listed};
use crate::library::{Change, change_notes};
use crate::library::{eras, use_addons};
use crate::words::names::unit_name;
use skirmish_combat::rules::UnitType;
use skirmish_notation::state::View;
use skirmish_notation::{carried, flat::to_link};
use skirmish_text::Word;
use skirmish_text::t;
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

const NOTES_PER_PAGE: u64 = 15;
/// An add-on with no more types than this has a row for each.
const FEW_TYPES: usize = 4;

/// How many of an add-on's units stand under its name.
const MOST_SPRITES: usize = 12;

/// Opens a view with one of an add-on's types as its unit. `key` is the link's key for that unit.
fn open_in(view: View, key: &str, kind: &UnitType, addon: &Listed) -> Action {
    let layer = carried::extract(std::slice::from_ref(&kind.id), &addon.rules, crate::rules::core());
    let pairs = [("view", view.id().to_owned()), (key, kind.id.to_string()), ("units", carried::pack(&layer))];
    Action::Load(to_link(&pairs.map(|(key, value)| (key.to_owned(), value))).into())
}

/// A row for each type, which leads to the views that try it out.
fn few_types(addon: &Rc<Listed>, env: &Env) -> Html {
    let lang = env.lang;
    let views = [(View::Fight, "attacker", t!(lang, "Fight")), (View::Balance, "unit", t!(lang, "Balance"))];
    let row = |kind: &Arc<UnitType>| {
        let name = unit_name(kind, lang);
        let button = |(view, key, label): (View, &'static str, &str)| {
            let (kind, addon) = (kind.clone(), addon.clone());
            let onclick = env.send.reform(move |_| open_in(view, key, &kind, &addon));
            html! { <button type="button" class="small" {onclick}>{ label }</button> }
        };
        html! {
            <li class="row">
                <Sprite unit={UnitArt::from(&**kind)} />
                <bdi class="what">{ name }</bdi>
                <span class="row" role="group" aria-label={t!(lang, "Open {what} in", what = name)}>
                    { for views.map(button) }
                </span>
            </li>
        }
    };
    html! { <ul class="few-types" aria-label={t!(lang, "Units")}>{ for addon.own.listed_types().map(row) }</ul> }
}

#[derive(PartialEq, Properties)]
struct EntryProps {
    addon: Rc<Listed>,
    /// The name under which Balance knows its main era.
    era: Option<String>,
    on_removed: Callback<Change>,
}

#[component]
fn Entry(EntryProps { addon, era, on_removed }: &EntryProps) -> Html {
    let (env, listing, is_open) = (use_env(), &addon.listing, use_state_eq(|| false));
    let lang = env.lang;
    let notes = use_memo(addon.clone(), |addon| addon.notes());
    let pages = use_pages(addon.clone(), notes.len() as u64, NOTES_PER_PAGE);
    let count = addon.own.listed_types().count();
    let mut facts = vec![t!(lang, "{n} unit type" | "{n} unit types", n = count)];
    facts.extend(
        (!listing.layer.factions.is_empty())
            .then(|| t!(lang, "{n} faction" | "{n} factions", n = listing.layer.factions.len())),
    );
    facts.extend((!listing.version.is_empty()).then(|| t!(lang, "version {version}", version = listing.version)));
    let (removed, on_removed, was_open) = (addon.clone(), on_removed.clone(), *is_open);
    let remove = move |_| {
        let (addon, on_removed) = (removed.clone(), on_removed.clone());
        yew::platform::spawn_local(async move {
            on_removed.emit(match addons::remove(&addon.key).await {
                Ok(undo) => Change { words: t!(lang, "Removed {name}.", name = addon.name), undo: Some(undo) },
                Err(why) => Change { words: why.words(lang), undo: None },
            });
        });
    };
    let to_balance = era.clone().map(|era| sending(&env.send, Action::edit(Goto::Era(era))));
    let label = t!(lang, "Remove {name}", name = addon.name);
    html! {
        <li class="stack">
            <div class="row">
                <div class="what">
                    <h3 class="heading"><bdi>{ &addon.name }</bdi></h3>
                    <small>{ facts.join(" · ") }</small>
                </div>
                if let Some(onclick) = to_balance {
                    <button type="button" class="small" {onclick}>{ t!(lang, "Check its balance") }</button>
                }
                <button
                    type="button"
                    class="small"
                    aria-label={label}
                    onclick={remove}
                >
                    { t!(lang, "Remove") }
                </button>
            </div>
            if count <= FEW_TYPES {
                { few_types(addon, &env) }
            } else {
                <div class="sprites">
                    for kind in addon.own.listed_types().step_by(count.div_ceil(MOST_SPRITES)) {
                        <span title={unit_name(kind, lang).to_owned()}><Sprite unit={UnitArt::from(&**kind)} /></span>
                    }
                </div>
            }
            if !notes.is_empty() {
                { unfold_button(t!(lang, "{n} note on what is not modelled"
                        | "{n} notes on what is not modelled", n = notes.len()), &is_open) }
                if was_open { { caveats(pages.of(&notes), lang) }<div><Pager {pages} noun={t!(lang, "notes")} /></div> }
            }
        </li>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_give: Callback<Vec<Given>>,
}

#[component]
pub fn AddonList(Props { on_give }: &Props) -> Html {
    let (lang, addons) = (use_lang(), use_addons(true).unwrap_or_default());
    let (removals, redraw) = (use_mut_ref(Vec::new), use_force_update());
    let noted = removals.clone();
    let on_removed = use_callback((), move |change, ()| {
        noted.borrow_mut().push(change);
        redraw.force_update();
    });
    let (eras, removals) = (eras::all(&crate::rules::core().eras, &addons), change_notes(&removals.borrow()));
    let main_era = |addon: &Rc<Listed>| {
        // Many add-ons also offer the default era under another name.
        let own_recruits = |era: &&eras::Era| era.faction.recruits.iter().filter_map(|id| addon.own.unit(id)).count();
        eras.iter().filter(|era| era.addon == Some(addon)).max_by_key(own_recruits).map(|era| era.name.clone())
    };
    html! {
        <section class="card stack" aria-label={t!(lang, "Add-ons")}>
            <h2 class="lead">{ t!(lang, "Add-ons") }</h2>
            <p class="note">
                { t!(lang, "An add-on's units and factions join every picker, and saves that were played with it open. \
                    Drop its folder, zip or tar anywhere on the page. The game keeps them in data/add-ons, beside the \
                    folder of saves. Nothing of them leaves your browser.") }
            </p>
            <AddButtons {on_give} />
            { removals }
            <ul class="entries">
                for addon in addons.iter() {
                    <Entry key={addon.key.clone()} {addon} era={main_era(addon)} on_removed={&on_removed} />
                }
            </ul>
        </section>
    }
}
