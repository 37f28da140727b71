//! The chips for a fighter's traits and states.

use super::PartProps;
use crate::components::controls::{Chip, Chips, picking};
use crate::components::icons::Picture;
use crate::edits::FighterAction;
use crate::edits::Sheet;
use crate::env::use_env;
use crate::words::labels::switch_label;
use crate::words::names::worded;
use skirmish_combat::rules::{
    self, Amount, Effect, Filter, Id, Modification, PlaceTest, Stat, Status, TableKind, UnitTest,
};
use skirmish_combat::rules::{WeaponEffect, WeaponStat, WeaponTest};
use skirmish_combat::spec::{Change, Key, Switch};
use skirmish_text::{Locale, Named, Word, t};
use std::rc::Rc;
use yew::prelude::*;

/// Gives the list without this item if it has it, and else with the item at its end.
pub fn toggled(list: &[Id], item: &Id) -> Vec<Id> {
    let others = list.iter().filter(|own| *own != item);
    others.chain((!list.contains(item)).then_some(item)).cloned().collect()
}

/// Says in words what a trait does, from its effects.
fn effects(one: &Modification, level: u32, lang: Locale) -> String {
    use rules::Change::Add;
    fn added_hp(effects: &[Effect], level: u32) -> f64 {
        let points = |effect: &Effect| match effect {
            Effect::Stat(Stat::MaxHp, Add(Amount::Points(points))) => f64::from(*points),
            Effect::PerLevel(effects) => f64::from(level) * added_hp(effects, level),
            _ => 0.0,
        };
        effects.iter().map(points).sum()
    }
    let amount = |amount: &Amount| match *amount {
        Amount::Percent(percent) => lang.percent(lang.signed(percent.into())),
        Amount::Points(points) => lang.signed(points.into()),
    };
    let hp =
        Some(added_hp(&one.effects, level)).filter(|&hp| hp != 0.0).map(|hp| t!(lang, "{hp} HP", hp = lang.signed(hp)));
    let other = |effect: &Effect| match effect {
        Effect::Stat(Stat::MaxHp, Add(by @ Amount::Percent(_))) => Some(t!(lang, "{hp} HP", hp = amount(by))),
        Effect::Stat(Stat::MaxXp, Add(by)) => Some(t!(lang, "{xp} XP", xp = amount(by))),
        Effect::ChangeWeapons(Filter::All(tests), changes) => match (&tests[..], &changes[..]) {
            ([Filter::Is(WeaponTest::Range(ranges))], [WeaponEffect::Stat(WeaponStat::Damage, Add(by))]) => {
                Some(format!("{} {}", amount(by), lang.name(Named::Range, ranges.first()?)))
            }
            _ => None,
        },
        Effect::SetTable(TableKind::Exposure, table) => {
            let defense = |(terrain, to): (&Id, &i32)| {
                format!("{} {}", worded(Named::Terrain, terrain, lang), lang.percent(100 - to.abs()))
            };
            Some(lang.list(table.iter().map(defense)))
        }
        Effect::AddStatus(Status::Fearless) => Some(t!(lang, "no time penalty").to_owned()),
        Effect::AddStatus(Status::Unpoisonable) => Some(t!(lang, "no poison").to_owned()),
        Effect::AddStatus(Status::Undrainable) => Some(t!(lang, "no drain").to_owned()),
        _ => None,
    };
    lang.list(hp.into_iter().chain(one.effects.iter().filter_map(other)))
}

#[derive(PartialEq, Properties)]
pub struct TraitsProps {
    pub sheet: Rc<Sheet>,
    pub send: Callback<FighterAction>,
    /// Whether to offer every trait with what it does, and not only those that the type can draw.
    #[prop_or_default]
    pub is_complete: bool,
}

#[component]
pub fn Traits(TraitsProps { sheet, send, is_complete }: &TraitsProps) -> Html {
    let (env, kind, own) = (use_env(), sheet.base.kind.as_ref(), &sheet.spec.traits);
    let lang = env.lang;
    let is_read_only = sheet.is_read_only(&env);
    let can_draw = |name| !is_read_only && kind.is_some_and(|kind| kind.optional_traits.contains(name));
    let is_offered = |name| {
        own.contains(name) || can_draw(name) || *is_complete && kind.is_none_or(|kind| !kind.traits.contains(name))
    };
    let offered: Vec<_> = env.rules.traits.iter().filter(|one| is_offered(&one.name)).collect();
    let chip = |one: &Modification| {
        // The order matters, since each trait rounds on its own.
        let place = own
            .iter()
            .position(|name| *name == one.name)
            .filter(|_| own.len() > 1)
            .map(|place| (place + 1).to_string());
        let detail = if *is_complete { effects(one, sheet.profile().level, lang) } else { place.unwrap_or_default() };
        Chip { detail, ..Chip::new(lang.name(Named::Trait, one.game_id()), own.contains(&one.name)) }
    };
    let fault = sheet.fault(&Key::Traits, &env, send).filter(|_| !is_complete);
    html! {
        if !offered.is_empty() || fault.is_some() {
            <Chips
                label={if *is_complete { t!(lang, "Any trait, in the order gained") } else { t!(lang, "Traits") }}
                chips={offered.iter().map(|one| chip(one)).collect::<Vec<_>>()}
                on_toggle={
                    picking(send, offered.iter().map(|one| FighterAction::Set(Change::Traits(toggled(own, &one.name)))))
                }
                disabled={is_read_only || sheet.is_locked(&Key::Traits, &env)}
                {fault}
            />
        }
    }
}

pub fn switch_chip(sheet: &Sheet, switch: Switch, env: &crate::env::Env) -> (Chip, FighterAction) {
    let (key, is_on) = (Key::Switch(switch), sheet.spec.is_on(switch));

    let chip = Chip {
        id: Some(sheet.id(&key)),
        picture: matches!(switch, Switch::Slowed | Switch::Poisoned | Switch::Flanking)
            .then(|| Picture::of("sign", switch.id())),
        disabled: sheet.is_read_only(env) || sheet.is_locked(&key, env),
        ..Chip::new(switch_label(switch, env.lang), is_on)
    };
    (chip, FighterAction::Set(Change::Switch(switch, !is_on)))
}

/// Whether a state's chip is on the card. The others are under "More".
pub fn is_on_card(sheet: &Sheet, switch: Switch) -> bool {
    let mut specials = sheet.profile().weapons.iter().flat_map(|weapon| &weapon.specials);
    match switch {
        Switch::Slowed | Switch::Poisoned => true,
        Switch::Flanking => {
            let is_flanked = |test: &UnitTest| *test == UnitTest::Place(PlaceTest::Flanked);
            specials.any(|rule| rule.fighters.iter().any(|(_, filter)| filter.has_test(is_flanked)))
        }
        _ => false,
    }
}

#[component]
pub fn States(PartProps { sheet, send }: &PartProps) -> Html {
    let env = use_env();
    let is_shown = |switch: &&Switch| {
        if sheet.is_read_only(&env) { sheet.spec.is_on(**switch) } else { is_on_card(sheet, **switch) }
    };
    let (chips, actions): (Vec<_>, Vec<_>) =
        Switch::ALL.iter().filter(is_shown).map(|&switch| switch_chip(sheet, switch, &env)).unzip();
    let on_toggle = picking(send, actions);
    html! { if !chips.is_empty() { <Chips label={t!(env.lang, "States")} {chips} {on_toggle} /> } }
}
