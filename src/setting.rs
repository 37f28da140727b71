//! The controls for what holds for everyone: the time, the XP setting and the dice.

use crate::controls::{Choice, Number, button, card, segmented, select};
use crate::format::{signed, slug, title};
use crate::page::Page;
use skirmish_engine::wesnoth::{Profile, Setting, Time, Word};
use skirmish_notation::flat::{Params, Reader};
use std::rc::Rc;
use yew::prelude::*;

pub fn set_time(params: &mut Params, time: &str) {
    params.remove("light");
    params.put("time", time);
}

/// For a view with too many fighters to name each one's traits.
pub fn any_traits(params: &Params) -> &'static str {
    if params.iter().any(|(key, _)| key.ends_with("-traits")) { "Traits as set" } else { "No traits" }
}

/// What the answer took for granted.
pub fn assumptions(setting: &Setting) -> String {
    let time =
        setting.time().map_or_else(|| format!("Light {}", signed(setting.light().into())), |time| title(time.id()));
    let xp = match setting.xp_modifier() {
        100 => "campaign XP (100%)".to_owned(),
        70 => "multiplayer XP (70%)".to_owned(),
        other => format!("{other}% XP"),
    };
    format!("{time} · {xp} · {} RNG · Wesnoth 1.18", if setting.reduced_rng() { "reduced" } else { "default" })
}

/// `times` goes above the controls. Each time in the list shows what it does to the damage of `fighters`.
pub fn setting_card(page: &Page, times: Html, fighters: &[(&str, &Profile)]) -> Html {
    let controls = page.part("form", &|| page.part("setting", &|| controls(page, fighters)));
    card("stack", "Time of day and rules", vec![times, controls])
}

fn controls(page: &Page, fighters: &[(&str, &Profile)]) -> Html {
    let setting = Reader::new(page.params()).setting;
    let describe = |&time: &Time| {
        let bonuses = fighters.iter().map(|(name, profile)| (name, profile.time_bonus(time.light())));
        let effects: Vec<String> = bonuses
            .filter(|&(_, bonus)| bonus != 0)
            .map(|(name, bonus)| format!("{name} {}%", signed(bonus.into())))
            .collect();
        let label = [title(time.id()), effects.join(", ")];
        Choice::new(&slug(time.id()), &label[..1 + usize::from(!effects.is_empty())].join(": "))
    };
    let times: Vec<Choice> = Time::ALL.iter().map(describe).collect();
    let time = setting.time().map_or_else(|| format!("light {}", setting.light()), |time| slug(time.id()));
    let xp = if setting.xp_modifier() == 100 { String::new() } else { setting.xp_modifier().to_string() };
    let has_own = |key| page.get(key).is_some();
    let is_custom = page.local("custom-setting").is_some()
        || has_own("light")
        || has_own("xp-modifier") && !matches!(&xp[..], "" | "70");
    html! {
        <div class="setting">
            { select(page, "time", "Time of day", &times, &time, Some(Rc::new(set_time))) }
            { segmented(page, "xp-modifier", "Experience", &[("", "Campaign 100%"), ("70", "Multiplayer 70%")], &xp) }
            { segmented(page, "rng", "Dice", &[("", "Default"), ("reduced", "Reduced RNG")], if setting.reduced_rng() { "reduced" } else { "" }) }
            if is_custom || page.error("xp-modifier").is_some() {
                { Number::new("light", "Light %", -100..=100).or(setting.light().into()).after(Rc::new(|params| params.remove("time"))).view(page) }
                { Number::new("xp-modifier", "XP %", 1..=1000).or(100).view(page) }
            } else {
                { button("Other values", "link", page.on_click_toggle("custom-setting")) }
            }
        </div>
    }
}
