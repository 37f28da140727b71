//! The controls for what holds for everyone: the time, the XP setting and the dice.

use crate::components::controls::{Choice, Fault, NumberField, Segmented, Select, picking};
use crate::components::icons::Picture;
use crate::edits::{Entry, SettingAction};
use crate::env::{Env, use_env};
use crate::words::names::titled;
use skirmish_combat::Setting;
use skirmish_combat::rules::Time;
use skirmish_combat::spec::SettingKey;
use skirmish_notation::flat::{FlatKey, slug};
use skirmish_notation::state::{Part, SettingForm};
use skirmish_text::{Locale, Named, Word, t};
use std::rc::Rc;
use yew::prelude::*;

const MULTIPLAYER_XP: u32 = 70;

pub fn time_name(setting: &Setting, lang: Locale) -> String {
    let bonus = lang.percent(lang.signed(setting.light().into()));
    let light = || match setting.light() {
        0 => t!(lang, "Neither day nor night").to_owned(),
        1.. => t!(lang, "Day, lawful units {bonus}", bonus),
        _ => t!(lang, "Night, lawful units {bonus}", bonus),
    };
    setting.time().map_or_else(light, |time| titled(Named::Time, time.id(), lang))
}

/// Names the settings that the answer assumes, besides the time of day.
pub fn rules_in_force(setting: &Setting, lang: Locale) -> String {
    let xp = match setting.xp_modifier() {
        100 => t!(lang, "campaign XP (100%)"),
        MULTIPLAYER_XP => t!(lang, "multiplayer XP (70%)"),
        percent => &t!(lang, "{percent}% XP", percent),
    };
    let dice = if setting.reduced_rng { t!(lang, "reduced RNG") } else { t!(lang, "default RNG") };
    format!("{xp} · {dice} · Wesnoth 1.18")
}

pub fn assumptions(setting: &Setting, lang: Locale) -> String {
    format!("{} · {}", time_name(setting, lang), rules_in_force(setting, lang))
}

fn fault(form: &SettingForm, key: SettingKey, env: &Env, send: &Callback<SettingAction>) -> Option<Fault> {
    let (typo, flat) = (form.typo(key)?, FlatKey::Setting(key));
    let retype = (!env.is_locked(&flat))
        .then(|| (typo.text.clone(), send.reform(move |text| SettingAction::Enter(key, Entry::Text(text)))));
    Some(Fault { error: typo.error.clone().at(&flat.to_string()), retype })
}

pub fn faults(form: &SettingForm, env: &Env, send: &Callback<SettingAction>) -> Vec<Fault> {
    form.typos.iter().filter_map(|typo| fault(form, typo.key, env, send)).collect()
}

#[derive(PartialEq, Properties)]
pub struct NumberProps {
    pub form: Rc<SettingForm>,
    pub name: SettingKey,
    pub label: AttrValue,
    pub value: Option<i32>,
    pub default: i32,
    pub send: Callback<SettingAction>,
}

#[component]
pub fn SettingNumber(&NumberProps { ref form, name, ref label, value, default, ref send }: &NumberProps) -> Html {
    let (env, key, (low, high)) = (use_env(), FlatKey::Setting(name), name.range().into_inner());
    html! {
        <NumberField
            id={key.to_string()}
            {label}
            range={i64::from(low)..=high.into()}
            value={value.map(i64::from)}
            default={i64::from(default)}
            is_override=true
            typo={form.typo(name).map(|typo| typo.text.clone())}
            fault={fault(form, name, &env, send)}
            disabled={env.is_locked(&key)}
            on_entry={send.reform(move |entry| SettingAction::Enter(name, entry))}
        />
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Rc<SettingForm>,
    pub send: Callback<SettingAction>,
    /// Whether the view asks about every time at once.
    #[prop_or_default]
    pub is_timeless: bool,
}

#[component]
pub fn SettingControls(Props { form, send, is_timeless }: &Props) -> Html {
    let (env, wants_numbers, setting) = (use_env(), use_state(|| false), form.setting);
    let lang = env.lang;
    if !env.shows(Part::Form) || !env.shows(Part::Setting) {
        return Html::default();
    }
    let is_locked = |key| env.is_locked(&FlatKey::Setting(key));
    let mut times: Vec<Choice> =
        Time::ALL.iter().map(|time| Choice::new(slug(time.id()), titled(Named::Time, time.id(), lang))).collect();
    times.extend(setting.time().is_none().then(|| Choice::new("light", time_name(&setting, lang))));
    let xp = [100, MULTIPLAYER_XP].iter().position(|&percent| percent == setting.xp_modifier());
    let xp_actions = [None, Some(MULTIPLAYER_XP.into())]
        .map(|percent| SettingAction::Enter(SettingKey::XpModifier, Entry::Number(percent)));
    let has_numbers = setting.light.is_some()
        || xp.is_none()
        || [SettingKey::Light, SettingKey::XpModifier].iter().any(|&key| form.typo(key).is_some());
    let show_numbers = wants_numbers.setter();
    // Once the number fields are in view they stay, or undoing the last unusual value would take its field away.
    if has_numbers && !*wants_numbers {
        show_numbers.set(true);
    }
    html! {
        <div class="setting" data-part={Part::Setting.id()}>
            <Select
                id="time"
                label={t!(lang, "Time of day")}
                current={setting.time().map_or(Time::ALL.len(), Word::index)}
                choices={times}
                picture={Picture::time(setting.time().unwrap_or(Time::Indoors))}
                on_pick={picking(send, Time::ALL.iter().map(|&time| SettingAction::Time(time)))}
                disabled={is_locked(SettingKey::Time) || *is_timeless}
                fault={fault(form, SettingKey::Time, &env, send)}
            />
            <Segmented
                label={t!(lang, "Experience")}
                options={vec![t!(lang, "Campaign 100%").to_owned(), t!(lang, "Multiplayer 70%").to_owned()]}
                current={xp}
                on_pick={picking(send, xp_actions)}
                disabled={is_locked(SettingKey::XpModifier)}
            />
            <Segmented
                label={t!(lang, "Dice")}
                options={vec![t!(lang, "Default").to_owned(), t!(lang, "Reduced RNG").to_owned()]}
                current={usize::from(setting.reduced_rng)}
                on_pick={picking(send, [false, true].map(SettingAction::ReducedRng))}
                disabled={is_locked(SettingKey::Rng)}
            />
            if *wants_numbers {
                <SettingNumber
                    {form}
                    name={SettingKey::Light}
                    label={t!(lang, "Lawful bonus %")}
                    value={setting.light}
                    default={setting.time.map_or(0, Time::light)}
                    {send}
                />
                <SettingNumber
                    {form}
                    name={SettingKey::XpModifier}
                    label={t!(lang, "XP %")}
                    value={setting.xp_modifier}
                    default=100
                    {send}
                />
            } else {
                <button type="button" class="link" onclick={move |_| show_numbers.set(true)}>
                    { t!(lang, "Other values") }
                </button>
            }
        </div>
    }
}
