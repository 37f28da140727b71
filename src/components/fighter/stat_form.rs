//! The fields that are always in view.

use super::WeaponResults;
use super::field::StatField;
use super::ground::Ground;
use super::identity::{Health, Identity};
use super::states::{States, Traits, is_on_card};
use super::weapon_fields::WeaponNumbers;
use super::weapons::{WeaponSelect, Weapons};
use crate::components::icons::Icon;
use crate::edits::FighterAction;
use crate::edits::Sheet;
use crate::env::use_env;
use crate::words::describe::other_settings;
use skirmish_combat::spec::{Change, Key, Stat, WeaponChoice, WeaponStat};
use skirmish_notation::state::Part;
use skirmish_text::{Word, t};
use std::rc::Rc;
use yew::prelude::*;

crate::loading::chunks::component!(pub More = super::more::More, in fields);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sheet: Rc<Sheet>,
    pub send: Callback<FighterAction>,
    /// They are given where there is a single fight. Without them the form is compact, for a list.
    #[prop_or_default]
    pub results: Option<WeaponResults>,
}

/// Whether a key's control is under "More".
fn is_folded(sheet: &Sheet, key: &Key, is_compact: bool) -> bool {
    match key {
        Key::Unit | Key::Traits | Key::Terrain | Key::Weapon | Key::Number(Stat::Hp) => false,
        Key::Name => !sheet.is_blank(),
        Key::Switch(switch) => !is_on_card(sheet, *switch),
        Key::Number(Stat::Xp | Stat::LeaderLevel) => !is_compact,
        Key::Number(Stat::ToHit | Stat::Weapon(_, WeaponStat::Damage | WeaponStat::Strikes)) => is_compact,
        _ => true,
    }
}

#[component]
pub fn StatForm(Props { sheet, send, results }: &Props) -> Html {
    let (env, is_unfolded, is_compact) = (use_env(), use_state_eq(|| false), results.is_none());
    let lang = env.lang;
    // The fields stay on the weapon being edited, even if an edit turns the game's choice to another.
    let (held, redraw) =
        (use_memo(sheet.spec.unit.clone(), |_| std::cell::Cell::new(None::<usize>)), use_force_update());
    let holding = held.clone();
    let send = use_callback(
        (send.clone(), sheet.spec.unit.clone(), sheet.profile().weapons.len()),
        move |action: FighterAction, (send, _, count)| {
            match &action {
                FighterAction::Set(Change::Weapon(choice)) => {
                    holding.set(choice.as_ref().and_then(WeaponChoice::index))
                }
                FighterAction::Set(change) => holding.set(change.key().slot().flatten().or(holding.get())),
                FighterAction::Type(key, _) => holding.set(key.slot().flatten().or(holding.get())),
                FighterAction::AddWeapon => holding.set(Some(*count)),
                _ => {}
            }
            send.emit(action);
        },
    );
    let in_use = results.as_ref().and_then(|results| results.in_use).map(|blows| blows.weapon);
    let at_fault = sheet.errors.iter().find_map(|(key, _)| key.slot().flatten());
    let count = sheet.profile().weapons.len();
    let weapon = [at_fault, held.get(), in_use, sheet.unit.chosen_weapon, Some(0)]
        .into_iter()
        .flatten()
        .find(|&index| index < count);
    let own_to_hit = results.as_ref().filter(|_| in_use.is_some()).and_then(|results| results.own_to_hit);
    let on_weapon = Callback::from(move |index| {
        held.set(Some(index));
        redraw.force_update();
    });

    let is_read_only = sheet.is_read_only(&env);
    let is_open = *is_unfolded || sheet.errors.iter().any(|(key, _)| is_folded(sheet, key, is_compact));
    let set = sheet.form.texts().iter().filter(|(key, _)| is_folded(sheet, key, is_compact)).count();
    let has_weapons = results.is_some() && env.shows(Part::Weapons);
    let is_shown =
        |key: &Key| is_basic(key) || matches!(key, Key::Traits | Key::Switch(_)) || *key == Key::Weapon && has_weapons;
    let send = &send;
    html! {
        <div class="stat-form" data-part={Part::Form.id()}>
            <div class="form head"><Identity {sheet} {send} /><Health {sheet} {send} /></div>
            <div class={classes!("form", "rest", is_compact.then_some("compact"))}>
                if !is_compact { <p class="whose" aria-hidden="true">{ &sheet.name.plain }</p> }
                if let Some(results) = results.as_ref().filter(|_| env.shows(Part::Weapons)) {
                    <Weapons {sheet} results={results.clone()} {send} />
                }
                if !is_read_only {
                    <div class="fields">
                        if is_compact {
                            <WeaponSelect {sheet} {send} />
                        } else if let Some(weapon) = weapon {
                            <WeaponNumbers {sheet} {weapon} {send} />
                        }
                        <Ground
                            {sheet}
                            {send}
                        />
                        if is_compact {
                            <StatField {sheet} stat={Stat::Xp} label={t!(lang, "XP")} {send} />
                            <StatField {sheet} stat={Stat::LeaderLevel} label={t!(lang, "Leader's level")} {send} />
                        } else {
                            <StatField
                                {sheet}
                                stat={Stat::ToHit}
                                label={t!(lang, "Unit's hit %")}
                                default={own_to_hit}
                                {send}
                            />
                        }
                    </div>
                }
                <div class="states">
                    if is_read_only { <Ground {sheet} {send} /> }
                    <Traits {sheet} {send} />
                    <States {sheet} {send} />
                    if !is_read_only {
                        <button
                            type="button"
                            class="link more"
                            aria-expanded={is_open.to_string()}
                            onclick={move |_| is_unfolded.set(!is_open)}
                        >
                            { Icon::Down.html() }
                            { if set == 0 { t!(lang, "More").to_owned() } else { t!(lang, "More ({set} set)", set) } }
                        </button>
                    }
                </div>
                if is_read_only {
                    { other_settings(&sheet.spec, &sheet.profile().weapons, is_shown, lang) }
                } else if is_open {
                    <div class="more-fields"><More {sheet} {weapon} {on_weapon} {is_compact} {send} /></div>
                }
            </div>
        </div>
    }
}

/// Whether a key shows on any card, through its `Identity`, `Health` and `Ground`.
pub fn is_basic(key: &Key) -> bool {
    matches!(key, Key::Unit | Key::Name | Key::Terrain | Key::Number(Stat::Hp | Stat::Defense))
}
