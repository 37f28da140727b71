//! Picks a unit by typing a few letters.

use crate::browser;
use crate::components::controls::Fault;
use crate::components::icons::{Icon, Picture};
use crate::components::sprite::UnitArt;
use crate::edits::FighterAction;
use crate::env::{sending_some, use_env};
use crate::library::{Offer, use_elsewhere};
use crate::library::{guess, matches, recent, remember};
use crate::words::names::{both_names, unit_name};
use skirmish_combat::Role;
use skirmish_combat::rules::{Id, UnitType};
use skirmish_combat::spec::Key;
use skirmish_text::{Locale, Named, fold, t};
use wasm_bindgen::JsCast;
use web_sys::Node;
use yew::prelude::*;

crate::loading::chunks::component!(Browse = super::browse::Browse, in fields);

const MOST_OFFERS: usize = 10;

/// Draws a unit type as one of several to choose from.
pub fn unit_summary(kind: &UnitType, role: Role, lang: Locale) -> Html {
    html! {
        <>
            { UnitArt::from(kind).sprite(role) }
            <span>
                <strong>{ unit_name(kind, lang) }</strong>
                { " " }
                <small>
                    if unit_name(kind, lang) != kind.name() { <span lang="en">{ kind.name() }{ " " }</span> }
                    { t!(lang, "level {level}", level = kind.level) }
                    for weapon in &kind.weapons {
                        { " " }
                        <span title={lang.name(Named::Weapon, weapon.name()).to_owned()}>
                            { Picture::weapon(weapon.name(), &weapon.damage_type).html() }
                            { format!("{}×{}", weapon.damage, weapon.strikes) }
                        </span>
                    }
                </small>
            </span>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    pub label: AttrValue,
    pub role: Role,
    pub unit: Option<Id>,
    pub typo: Option<AttrValue>,
    pub fault: Option<Fault>,
    pub disabled: bool,
    pub send: Callback<FighterAction>,
}

/// The view's own matches and the library's. Only without either are other campaigns offered, and then the nearest
/// name.
#[hook]
fn use_offers(search: Option<&Search>) -> Vec<Offer> {
    let (env, query) = (use_env(), search.map(|search| search.query.as_deref().unwrap_or_default()));
    let mut own = query.map(|query| matches(query, &recent(!env.is_widget), &env.rules)).unwrap_or_default();
    let typed = query.filter(|query| !query.trim().is_empty());
    let elsewhere = use_elsewhere(typed, own.is_empty());
    // A library unit that the link also carries is offered once, in the version that the library has now.
    own.retain(|kind| {
        elsewhere
            .iter()
            .all(|other| (&other.kind.id, &other.kind.source) != (&kind.id, &kind.source) || kind.source.is_none())
    });
    own.extend(typed.filter(|_| own.is_empty() && elsewhere.is_empty()).and_then(|query| guess(query, &env.rules)));
    let is_named = |offer: &Offer| typed.map(fold) == Some(fold(offer.kind.name()));
    let (named, others): (Vec<_>, Vec<_>) = elsewhere.into_iter().partition(is_named);
    let (own_named, own): (Vec<_>, Vec<_>) = own.into_iter().map(Offer::from).partition(is_named);
    [own_named, named, own, others].concat().into_iter().take(MOST_OFFERS).collect()
}

/// The state of the list of offers while it is open.
#[derive(Clone, Default, PartialEq)]
struct Search {
    /// What has been typed since the last pick. Without it, the list holds the recent picks.
    query: Option<String>,
    active: usize,
}

#[component]
pub fn UnitPicker(Props { id, label, role, unit, typo, fault, disabled, send }: &Props) -> Html {
    let (env, search, is_browsing) = (use_env(), use_state_eq(|| None::<Search>), use_state_eq(|| false));
    let lang = env.lang;
    let Search { query, active } = (*search).clone().unwrap_or_default();
    let found = use_offers(search.as_ref());
    let (closing, of_view, edit) = (search.setter(), env.clone(), send.clone());
    let take = Callback::from(move |offer: Offer| {
        closing.set(None);
        remember(&offer.kind.id, !of_view.is_widget);
        offer.take(&of_view, &edit);
    });

    let (keyed, choices, picked, typed) = (search.clone(), found.clone(), take.clone(), query.clone());

    let onkeydown = move |event: KeyboardEvent| {
        let highlight = |offset: usize| {
            keyed.set(Some(Search { active: (active + offset) % choices.len().max(1), query: typed.clone() }))
        };
        let is_begun = |kind: &UnitType| {
            typed.as_deref().map(fold).is_some_and(|typed| {
                !typed.is_empty() && both_names(kind, lang).iter().any(|name| fold(name).contains(&typed))
            })
        };
        match (event.key().as_str(), choices.get(active)) {
            ("Tab", Some(offer)) if is_begun(&offer.kind) => return picked.emit(offer.clone()),
            ("Enter", Some(offer)) => picked.emit(offer.clone()),
            ("ArrowDown", _) => highlight(usize::from(keyed.is_some())),
            ("ArrowUp", Some(_)) => highlight(choices.len() - 1),
            ("Escape", _) if keyed.is_some() => keyed.set(None),
            _ => return,
        }
        event.prevent_default();
    };
    let (typing, opening, is_closed) = (search.setter(), search.setter(), search.is_none());
    let oninput =
        move |event: InputEvent| typing.set(Some(Search { query: Some(browser::value_of(&event)), active: 0 }));
    let (leaving, picked, send_typo, typed) = (search.setter(), take.clone(), send.clone(), query.clone());
    let own = typed.as_ref().and_then(|typed| env.rules.unit_named(typed)).map(|kind| Offer::from(kind.clone()));
    let named = own.or_else(|| {
        found
            .iter()
            .find(|offer| {
                offer.origin.is_some()
                    && typed
                        .as_ref()
                        .is_some_and(|typed| both_names(&offer.kind, lang).map(fold).contains(&fold(typed)))
            })
            .cloned()
    });
    let onblur = move |_| {
        leaving.set(None);
        let Some(typed) = typed.as_ref().filter(|typed| !typed.trim().is_empty()) else { return };
        match &named {
            Some(offer) => picked.emit(offer.clone()),
            // The text is kept as typed, so that its error can be shown.
            None => send_typo.emit(FighterAction::Type(Key::Unit, typed.clone())),
        }
    };
    let option = |(index, offer): (usize, &Offer)| {
        let chosen = offer.clone();
        // The pick is made on the press, since the release would come after the field has lost the focus.
        let onmousedown = take.reform(move |event: MouseEvent| {
            event.prevent_default();
            chosen.clone()
        });
        html! {
            <li
                id={format!("{id}-option{index}")}
                class="unit-option"
                role="option"
                aria-selected={(index == active).to_string()}
                {onmousedown}
            >
                { unit_summary(&offer.kind, *role, lang) }
                if let Some(origin) = &offer.origin {
                    <small class="origin">{ lang.name(Named::Campaign, origin) }</small>
                }
            </li>
        }
    };

    let (browsing, button) = (is_browsing.setter(), format!("#{id}-browse"));
    let close = Callback::from(move |event: Event| {
        browsing.set(false);
        browser::focus_soon(&event, button.clone());
    });
    let on_escape = sending_some(&close, |event: KeyboardEvent| {
        // The key is marked as handled, so that it does not also close a dialog of a widget's host.
        (event.key() == "Escape").then(|| event.into()).inspect(Event::prevent_default)
    });
    let field = use_node_ref();
    let (within, browsing) = (field.clone(), is_browsing.setter());
    let onfocusout = move |event: FocusEvent| {
        let next = event.related_target().and_then(|next| next.dyn_into::<Node>().ok());
        if next.zip(within.get()).is_some_and(|(next, field)| !field.contains(Some(&next))) {
            browsing.set(false);
        }
    };
    let (picked, closed) = (take.clone(), close.clone());
    let on_browsed = Callback::from(move |(offer, event)| {
        picked.emit(offer);
        closed.emit(event);
    });
    let (kind, is_open, was_browsing) =
        (unit.as_ref().and_then(|id| env.rules.unit(id)), !found.is_empty(), *is_browsing);
    let shown = query.as_deref().or(typo.as_deref()).or(kind.map(|kind| unit_name(kind, lang))).unwrap_or_default();
    html! {
        // Safari gives a clicked button no focus, so this element takes it.
        <div
            ref={field}
            class="field unit"
            tabindex={was_browsing.then_some("-1")}
            {onfocusout}
            onkeydown={was_browsing.then_some(on_escape)}
        >
            <div class="picker">
                <div class="wrapped" data-text={shown.to_owned()}>
                    <input
                        {id}
                        type="text"
                        role="combobox"
                        autocomplete="off"
                        spellcheck="false"
                        placeholder={t!(lang, "Type a unit's name")}
                        value={shown.to_owned()}
                        disabled={*disabled}
                        aria-label={label}
                        aria-autocomplete="list"
                        aria-expanded={is_open.to_string()}
                        aria-controls={is_open.then(|| format!("{id}-options"))}
                        aria-activedescendant={is_open.then(|| format!("{id}-option{active}"))}
                        aria-invalid={fault.as_ref().map(|_| "true")}
                        aria-describedby={fault.as_ref().map(|_| format!("{id}-error"))}
                        onfocus={|event: FocusEvent| browser::select_text(&event)}
                        onclick={move |_| if is_closed { opening.set(Some(Search::default())) }}
                        {oninput}
                        {onkeydown}
                        {onblur}
                    />
                </div>
                if !disabled {
                    <button
                        id={format!("{id}-browse")}
                        type="button"
                        class="icon-only"
                        aria-label={t!(lang, "Browse")}
                        title={t!(lang, "Browse")}
                        aria-expanded={was_browsing.to_string()}
                        onclick={move |_| is_browsing.set(!was_browsing)}
                    >
                        { Icon::Browse.html() }
                    </button>
                }
                if is_open {
                    <ul
                        id={format!("{id}-options")}
                        class="popup"
                        role="listbox"
                        aria-label={t!(lang, "Units")}
                        onmousedown={|event: MouseEvent| event.prevent_default()}
                    >
                        { for found.iter().enumerate().map(option) }
                    </ul>
                }
                if was_browsing {
                    <div class="popup browse">
                        <Browse role={*role} {id} race={kind.map(|kind| kind.race.clone())} on_pick={on_browsed} />
                    </div>
                }
            </div>
            { Fault::beside(fault, id, lang) }
        </div>
    }
}
