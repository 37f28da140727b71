//! A fighter's weapons, each with what it would do.

use crate::components::controls::{Choice, Fault, Phrase, Select, icon_button, phrase, picking};
use crate::components::icons::{Icon, Picture};
use crate::components::sprite::UnitArt;
use crate::edits::{FighterAction, Sheet};
use crate::env::{sending, use_env};
use crate::words::names::{rule_name, titled};
use serde::{Deserialize, Serialize};
use skirmish_combat::spec::{Change, Key, WeaponChoice};
use skirmish_combat::{Side, Weapon};
use skirmish_notation::state::Part;
use skirmish_text::{Locale, Named, Word, t};
use std::rc::Rc;
use yew::prelude::*;

/// A weapon's final numbers in one fight.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FinalNumbers {
    pub weapon: usize,
    pub damage: u32,
    pub strikes: u32,
    pub to_hit: u32,
}

impl FinalNumbers {
    pub fn of(side: &Side) -> Option<Self> {
        side.weapon.map(|weapon| Self { weapon, damage: side.damage, strikes: side.strikes, to_hit: side.to_hit })
    }
}

/// An attack in brief, from the attacker's side.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AttackSummary {
    pub numbers: Option<FinalNumbers>,
    pub kill: f64,
    pub dies: f64,
    /// The mean HP that the attacker and the defender end up short of.
    pub loss: [f64; 2],
}

impl AttackSummary {
    pub fn of(attacker: &Side, defender: &Side) -> Self {
        let loss = [attacker.net_loss(), defender.net_loss()];
        Self { numbers: FinalNumbers::of(attacker), kill: defender.fate.dies, dies: attacker.fate.dies, loss }
    }

    pub fn is_bloodless(&self) -> bool {
        self.kill == 0.0 && self.dies == 0.0
    }

    /// Draws the chances to kill and to die. Where both are zero, it draws the HP that each side loses.
    pub fn html(&self, lang: Locale) -> Html {
        if !self.is_bloodless() {
            let bold = |odds: f64| (odds > 0.0).then(|| Phrase::bold(lang.chance(odds)));
            let kills = bold(self.kill).map(|chance| phrase!(lang, "kills {chance}", chance));
            let dies = bold(self.dies).map(|chance| phrase!(lang, "dies {chance}", chance));
            return figures([kills, dies].into_iter().flatten());
        }
        let [taken, dealt] = self.loss;
        let dealt = phrase!(lang, "deals {hp}", hp = Phrase::bold(t!(lang, "{hp} HP", hp = lang.number(dealt))));
        let hp = Phrase::bold(lang.number(taken.abs()));
        let taken = if taken < 0.0 { phrase!(lang, "gains {hp}", hp) } else { phrase!(lang, "takes {hp}", hp) };
        figures([dealt, taken])
    }
}

fn figures(figures: impl IntoIterator<Item = Phrase>) -> Html {
    html! { <span class="odds">for figure in figures { <span>{ figure.html() }</span>{ " " } }</span> }
}

pub fn odds_told(kills: String, dies: String, lang: Locale) -> Html {
    let kills = phrase!(lang, "kills {chance}", chance = Phrase::bold(kills));
    let dies = phrase!(lang, "dies {chance}", chance = Phrase::bold(dies));
    figures([kills, dies])
}

pub fn blows_told([damage, strikes, to_hit]: [u32; 3], lang: Locale) -> String {
    t!(lang, "{damage}×{strikes} at {chance}", damage, strikes, chance = lang.percent(to_hit))
}

/// What one fight makes of a fighter's weapons.
#[derive(Clone, Default, PartialEq)]
pub struct WeaponResults {
    pub in_use: Option<FinalNumbers>,
    /// The fighter's chance to hit with that weapon, if the form did not override it.
    pub own_to_hit: Option<u32>,
    /// The attacker has one summary for each weapon. It is missing where the fight is too large to compute.
    pub summaries: Vec<Option<AttackSummary>>,
}

fn choose(index: Option<usize>) -> FighterAction {
    FighterAction::Set(Change::Weapon(index.map(WeaponChoice::Index)))
}

pub fn specials(weapon: &Weapon, lang: Locale) -> String {
    let points = [(t!(lang, "accuracy"), weapon.accuracy), (t!(lang, "parry"), weapon.parry)]
        .into_iter()
        .filter(|&(_, points)| points != 0);
    let names = weapon.specials.iter().map(|rule| rule_name(Named::Special, rule, lang));
    lang.list(names.chain(points.map(|(name, points)| format!("{name} {}", lang.signed(points.into())))))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sheet: Rc<Sheet>,
    pub results: WeaponResults,
    pub send: Callback<FighterAction>,
}

#[component]
pub fn Weapons(Props { sheet, results, send }: &Props) -> Html {
    let (env, profile) = (use_env(), sheet.profile());
    let lang = env.lang;
    let can_choose = profile.weapons.len() > 1 && !sheet.is_locked(&Key::Weapon, &env);
    let row = |(index, weapon): (usize, &Weapon)| {
        let (in_use, summary) =
            (results.in_use.filter(|blows| blows.weapon == index), results.summaries.get(index).copied().flatten());
        let is_chosen = sheet.unit.chosen_weapon == Some(index);
        let numbers = match in_use.or(summary.and_then(|summary| summary.numbers)) {
            Some(blows) => blows_told([blows.damage, blows.strikes, blows.to_hit], lang),
            None => format!("{}×{}", weapon.damage, weapon.strikes),
        };
        let is_changed = !sheet.is_blank() && sheet.form.texts().iter().any(|(key, _)| key.slot() == Some(Some(index)));
        let can_restore = is_changed && !sheet.is_read_only(&env);
        let (name, onclick) = (
            titled(Named::Weapon, weapon.name(), lang),
            can_choose.then(|| sending(send, choose((!is_chosen).then_some(index)))),
        );
        html! {
            <li class={classes!(in_use.map(|_| "in-use"), is_changed.then_some("changed"))}>
                <@{if can_choose { "button" } else { "div" }}
                    class="weapon"
                    type={can_choose.then_some("button")}
                    aria-pressed={can_choose.then(|| is_chosen.to_string())}
                    {onclick}
                >
                    { UnitArt::from(profile).icon(weapon) }
                    <span class="what">
                        <span class="blows"><strong>{ &name }</strong>{ " " }{ numbers }</span>
                        { " " }
                        <small>
                            <span>
                                { Picture::of("range", &weapon.range).html() }
                                {
                                    if weapon.answers_any_range {
                                        t!(lang, "any range")
                                    } else {
                                        lang.name(Named::Range, &weapon.range)
                                    }
                                }
                            </span>
                            { " " }
                            <span>
                                { Picture::of("damage", &weapon.damage_type).html() }
                                { lang.name(Named::DamageType, &weapon.damage_type) }
                            </span>
                            { " " }
                            <em>{ specials(weapon, lang) }</em>
                            if is_chosen && can_choose { { " " }<span class="badge">{ t!(lang, "chosen") }</span> }
                        </small>
                    </span>
                    if let Some(summary) = summary.filter(|_| in_use.is_none()) { { " " }{ summary.html(lang) } }
                </@>
                if can_restore {
                    {
                        icon_button(
                            Icon::Undo,
                            &t!(lang, "Undo the changes to {weapon}", weapon = name),
                            Some(sending(send, FighterAction::RestoreWeapon(index))),
                        )
                    }
                }
            </li>
        }
    };
    html! {
        <div class="weapons" data-part={Part::Weapons.id()}>
            <ul aria-label={t!(lang, "Weapons")}>{ for profile.weapons.iter().enumerate().map(row) }</ul>
            if profile.weapons.is_empty() {
                <p class="note">{ t!(lang, "It has no weapon.") }</p>
            } else if results.in_use.is_none() && results.summaries.is_empty() && results.own_to_hit.is_some() {
                <p class="note">{ t!(lang, "It cannot strike back at this range.") }</p>
            }
            if sheet.unit.chosen_weapon.is_some() && can_choose {
                <button type="button" class="link" onclick={sending(send, choose(None))}>
                    { t!(lang, "Let the game choose") }
                </button>
            }
            { Fault::beside(&sheet.fault(&Key::Weapon, &env, send), &sheet.id(&Key::Weapon), lang) }
        </div>
    }
}

/// The choice of weapon as a menu, for a list of fighters.
#[component]
pub fn WeaponSelect(super::PartProps { sheet, send }: &super::PartProps) -> Html {
    let (env, profile) = (use_env(), sheet.profile());
    let lang = env.lang;
    let label = |weapon: &Weapon| {
        format!(
            "{} {}×{} {}",
            titled(Named::Weapon, weapon.name(), lang),
            weapon.damage,
            weapon.strikes,
            specials(weapon, lang)
        )
    };
    let mut choices: Vec<Choice> = profile
        .weapons
        .iter()
        .zip(1..)
        .map(|(weapon, place): (_, u32)| Choice::new(place.to_string(), label(weapon)))
        .collect();
    let has_choice = choices.len() > 1;
    if choices.len() != 1 {
        choices.insert(
            0,
            Choice::new("", if has_choice { t!(lang, "The game's choice") } else { t!(lang, "weapon^None") }),
        );
    }
    let shown = profile
        .weapons
        .get(sheet.unit.chosen_weapon.unwrap_or(0))
        .filter(|_| !has_choice || sheet.unit.chosen_weapon.is_some());
    html! {
        <Select
            id={sheet.id(&Key::Weapon)}
            label={t!(lang, "Weapon")}
            current={sheet.unit.chosen_weapon.filter(|_| has_choice).map_or(0, |index| index + 1)}
            {choices}
            picture={shown.map_or(Picture::of("range", "melee"), Picture::of_weapon)}
            on_pick={picking(send, [None].into_iter().chain((0..profile.weapons.len()).map(Some)).map(choose))}
            is_changed={!sheet.is_blank() && !sheet.spec.edits.is_empty()}
            disabled={!has_choice || sheet.is_read_only(&env) || sheet.is_locked(&Key::Weapon, &env)}
            fault={sheet.fault(&Key::Weapon, &env, send)}
        />
    }
}
