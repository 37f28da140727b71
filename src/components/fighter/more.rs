//! The rarer fields, one click away.

use super::PartProps;
use super::field::StatField;
use super::keep::KeepUnit;
use super::states::{Traits, is_on_card, switch_chip, toggled};
use super::weapon_fields::WeaponNumbers;
use crate::components::controls::{Chip, Chips, Choice, Segmented, Select, TextField, picking};
use crate::components::icons::Picture;
use crate::edits::FighterAction;
use crate::edits::Sheet;
use crate::env::{Env, sending, use_env};
use crate::words::labels::HEALER_LABELS;
use crate::words::names::{rule_name, titled, unit_name};
use skirmish_combat::rules::{Alignment, Id, Rule};
use skirmish_combat::spec::{Change, Healer, Key, MAX_WEAPONS, Stat, Switch, WeaponStat};
use skirmish_notation::flat::slug;
use skirmish_text::{Named, Word, t};
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

/// Makes the controls of one fighter's keys.
struct Controls<'a> {
    sheet: &'a Rc<Sheet>,
    send: &'a Callback<FighterAction>,
    env: &'a Env,
}

impl Controls<'_> {
    fn is_overridden(&self, key: &Key) -> bool {
        !self.sheet.is_blank() && self.sheet.form.spec.get(key) != Change::clearing(key)
    }

    fn number(&self, stat: Stat, label: impl Into<AttrValue>) -> Html {
        html! { <StatField sheet={self.sheet} {stat} label={label.into()} send={self.send} /> }
    }

    fn text(&self, key: Key, label: &'static str, placeholder: &str) -> Html {
        let value =
            self.sheet.form.typo(&key).map_or_else(|| self.sheet.form.spec.get(&key).text(), |typo| typo.text.clone());
        let (id, disabled, fault) =
            (self.sheet.id(&key), self.sheet.is_locked(&key, self.env), self.sheet.fault(&key, self.env, self.send));
        let on_input = self.send.reform(move |text| FighterAction::Type(key.clone(), text));
        html! { <TextField {id} {label} {value} placeholder={placeholder.to_owned()} {disabled} {fault} {on_input} /> }
    }

    /// `options` are changes of one key, each with its name.
    fn select(&self, label: &'static str, options: Vec<(Change, String)>, current: &Change) -> Html {
        let key = current.key();
        html! {
            <Select
                id={self.sheet.id(&key)}
                {label}
                current={options.iter().position(|(change, _)| change == current).unwrap_or(0)}
                choices={
                    options.iter().map(|(change, name)| Choice::new(slug(&change.text()), name)).collect::<Vec<_>>()
                }
                on_pick={picking(self.send, options.into_iter().map(|(change, _)| FighterAction::Set(change)))}
                is_changed={self.is_overridden(&key)}
                disabled={self.sheet.is_locked(&key, self.env)}
                fault={self.sheet.fault(&key, self.env, self.send)}
            />
        }
    }

    fn rules(
        &self,
        label: &'static str,
        offered: &[&Arc<Rule>],
        own: &[Arc<Rule>],
        change: impl Fn(Option<Vec<Id>>) -> Change,
    ) -> Html {
        let (key, names) = (change(None).key(), own.iter().map(|rule| rule.name.clone()).collect::<Vec<_>>());
        let what = if key == Key::Abilities { Named::Ability } else { Named::Special };
        // The ant queens' plagues differ only in what they raise, which no odds here depend on.
        let is_twin = |rule: &Rule| rule.raises.is_some() && &*rule.name != "plague" && !names.contains(&rule.name);
        let offered: Vec<_> = offered.iter().filter(|rule| !is_twin(rule)).collect();
        html! {
            <Chips
                {label}
                chips={
                    offered
                        .iter()
                        .map(|rule| Chip::new(rule_name(what, rule, self.env.lang), names.contains(&rule.name)))
                        .collect::<Vec<_>>()
                }
                on_toggle={
                    picking(
                        self.send,
                        offered.iter().map(|rule| FighterAction::Set(change(Some(toggled(&names, &rule.name))))),
                    )
                }
                on_undo={self.is_overridden(&key).then(|| sending(self.send, FighterAction::Set(change(None))))}
                disabled={self.sheet.is_locked(&key, self.env)}
                fault={self.sheet.fault(&key, self.env, self.send)}
            />
        }
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub sheet: Rc<Sheet>,
    /// The index of the weapon that is being edited.
    pub weapon: Option<usize>,
    pub on_weapon: Callback<usize>,
    pub is_compact: bool,
    #[prop_or(true)]
    pub has_situation: bool,
    pub send: Callback<FighterAction>,
}

#[component]
pub fn More(props: &Props) -> Html {
    let (env, Props { sheet, send, is_compact, .. }) = (use_env(), props);
    let lang = env.lang;
    let controls = Controls { sheet, send, env: &env };
    let section = |heading: &'static str, fields: Html| {
        html! { <div><p class="heading">{ heading }</p><div class="fields">{ fields }</div></div> }
    };
    let resistances = env
        .rules
        .damage_types
        .iter()
        .map(|kind| controls.number(Stat::Resistance(kind.clone()), titled(Named::DamageType, kind, lang)));
    let namesake =
        sheet.spec.name.as_deref().and_then(|name| env.rules.unit_named(name)).or(env.rules.unit_named("Spearman"));
    let switch = match namesake.filter(|_| sheet.is_blank()) {
        Some(kind) => (t!(lang, "Pick a game unit"), FighterAction::Pick(kind.id.clone())),
        None => (t!(lang, "Make it a custom fighter"), FighterAction::MakeCustom),
    };
    html! {
        <>
            if props.has_situation { { section(t!(lang, "Situation"), situation(&controls, *is_compact)) } }
            { section(t!(lang, "Unit"), html! { <UnitFields {sheet} {send} /> }) }
            if props.weapon.is_some() { { section(t!(lang, "Weapon"), html! { <WeaponFields ..props.clone() /> }) } }
            { section(t!(lang, "Resistance %"), resistances.collect()) }
            if !env.locks.touches(sheet.owner) {
                <button type="button" class="small" onclick={sending(send, switch.1)}>{ switch.0 }</button>
            }
            if env.can_start_over() {
                <KeepUnit {sheet} />
            }
        </>
    }
}

fn situation(controls: &Controls, is_compact: bool) -> Html {
    let &Controls { sheet, send, env } = controls;
    let lang = env.lang;
    let others = Switch::ALL.iter().filter(|&&switch| !is_on_card(sheet, switch));
    let (chips, actions): (Vec<_>, Vec<_>) = others.map(|&switch| switch_chip(sheet, switch, env)).unzip();
    let healers = Healer::ALL.iter().zip(HEALER_LABELS.map(|label| lang.text(label)));
    let (terrains, ground) = (&env.rules.terrains, &sheet.spec.terrain);
    let ground = if ground.is_empty() { std::slice::from_ref(&terrains[0].id) } else { ground };
    let terrain_chip = |id: &Id| Chip {
        picture: Some(Picture::of("terrain", id)),
        ..Chip::new(titled(Named::Terrain, id, lang), ground.contains(id))
    };
    let mix = |id: &Id| {
        let mixed = toggled(ground, id);
        FighterAction::Set(Change::Terrain(
            terrains.iter().map(|terrain| terrain.id.clone()).filter(|id| mixed.contains(id)).collect(),
        ))
    };
    html! {
        <>
            if !is_compact {
                {
                    controls.number(
                        Stat::Xp,
                        sheet
                            .profile()
                            .max_xp
                            .map_or(t!(lang, "XP").to_owned(), |xp| t!(lang, "XP (max {max})", max = xp)),
                    )
                }
                { controls.number(Stat::LeaderLevel, t!(lang, "Leader's level")) }
            }
            { controls.number(Stat::Leadership, t!(lang, "Leadership %")) }
            { controls.number(Stat::Defense, t!(lang, "Defense %")) }
            if is_compact {
                { controls.number(Stat::ToHit, t!(lang, "Unit's hit %")) }
            }
            {
                controls.select(
                    t!(lang, "Healer beside it"),
                    healers.map(|(&healer, name)| (Change::Healer(healer), name.to_owned())).collect(),
                    &Change::Healer(sheet.spec.healer),
                )
            }
            <Chips label={t!(lang, "Other states")} {chips} on_toggle={picking(send, actions)} />
            <Chips
                label={t!(lang, "Mixed ground")}
                chips={terrains.iter().map(|terrain| terrain_chip(&terrain.id)).collect::<Vec<_>>()}
                on_toggle={picking(send, terrains.iter().map(|terrain| mix(&terrain.id)))}
                disabled={sheet.is_locked(&Key::Terrain, env)}
            />
        </>
    }
}

#[component]
fn UnitFields(PartProps { sheet, send }: &PartProps) -> Html {
    let (env, profile, spec) = (use_env(), sheet.profile(), &sheet.spec);
    let lang = env.lang;
    let (controls, rules) = (Controls { sheet, send, env: &env }, &env.rules);
    let alignments =
        Alignment::ALL.iter().map(|&one| (Change::Alignment(Some(one)), titled(Named::Alignment, one.id(), lang)));
    let abilities: Vec<_> = rules.abilities.iter().filter(|rule| rule.bears_on_own_fights()).collect();
    let of_type = profile.kind.as_ref().map(|kind| {
        let variation = |id: Option<&Id>| Change::Variation(id.map(|id| id.to_string()));
        let variations = rules.variations(&kind.id).iter().filter_map(|other| other.variation.as_ref());
        let variations: Vec<_> = [(variation(None), t!(lang, "Usual").to_owned())]
            .into_iter()
            .chain(variations.map(|id| (variation(Some(id)), titled(Named::Variation, id, lang))))
            .collect();
        let advance = |id: Option<&Id>| Change::AdvanceTo(id.map(|id| id.to_string()));
        let chosen = spec.advance_to.as_deref().and_then(|typed| rules.unit_named(typed)).map(|next| &next.id);
        let advancements: Vec<_> = kind
            .advances_to
            .iter()
            .map(|id| {
                (
                    advance(Some(id)),
                    rules.unit(id).and_then(|next| lang.translated(Named::Unit, next.name())).unwrap_or(id).to_owned(),
                )
            })
            .collect();
        html! {
            <>
                { controls.text(Key::Name, t!(lang, "Name"), unit_name(kind, lang)) }
                if variations.len() > 1 {
                    { controls.select(t!(lang, "Variation"), variations, &variation(kind.variation.as_ref())) }
                }
                if advancements.len() > 1 {
                    { controls.select(t!(lang, "Advances to"), advancements, &advance(chosen)) }
                }
            </>
        }
    });
    html! {
        <>
            { controls.number(Stat::MaxHp, t!(lang, "Max HP")) }
            { controls.number(Stat::MaxXp, t!(lang, "XP to advance")) }
            { controls.number(Stat::Level, t!(lang, "Level")) }
            { controls.number(Stat::Cost, t!(lang, "Cost")) }
            {
                controls.select(
                    t!(lang, "Alignment"),
                    alignments.collect(),
                    &Change::Alignment(Some(profile.alignment)),
                )
            }
            if let Some(fields) = of_type {
                { fields }
            } else {
                { controls.text(Key::AdvanceTo, t!(lang, "Advances to"), t!(lang, "a unit, amla or none")) }
                if spec.variation.is_some() { { controls.text(Key::Variation, t!(lang, "Variation"), "") } }
            }
            if sheet.is_blank() || spec.movetype.is_some() {
                { controls.text(Key::Movetype, t!(lang, "Defends like"), t!(lang, "a unit or a movetype")) }
            }
            { controls.rules(t!(lang, "Abilities"), &abilities, &profile.abilities, Change::Abilities) }
            <Traits {sheet} {send} is_complete=true />
        </>
    }
}

#[component]
fn WeaponFields(Props { sheet, weapon, on_weapon, is_compact, send, .. }: &Props) -> Html {
    let (env, weapons, index) = (use_env(), &sheet.profile().weapons, weapon.unwrap_or(0));
    let lang = env.lang;
    let (controls, rules, slot, own) = (Controls { sheet, send, env: &env }, &env.rules, Some(index), &weapons[index]);
    let any = (sheet.is_blank() && weapons.len() == 1)
        .then(|| (Change::Range(slot, None), t!(lang, "Melee; answers any").to_owned()));
    let ranges = rules
        .ranges
        .iter()
        .map(|id| (Change::Range(slot, Some(id.clone())), titled(Named::Range, id, lang)))
        .chain(any);
    let types = rules
        .damage_types
        .iter()
        .map(|id| (Change::DamageType(slot, Some(id.clone())), titled(Named::DamageType, id, lang)));
    let can_rearm = sheet.is_blank() && !env.locks.touches(sheet.owner);
    html! {
        <>
            if weapons.len() > 1 {
                <Segmented
                    label={t!(lang, "Weapon to edit")}
                    options={
                        weapons.iter().map(|weapon| titled(Named::Weapon, weapon.name(), lang)).collect::<Vec<_>>()
                    }
                    current={index}
                    on_pick={on_weapon}
                />
            }
            if *is_compact {
                <WeaponNumbers {sheet} weapon={index} {send} />
            }
            { controls.number(Stat::Weapon(slot, WeaponStat::Accuracy), t!(lang, "Accuracy")) }
            { controls.number(Stat::Weapon(slot, WeaponStat::Parry), t!(lang, "Parry")) }
            {
                controls.select(
                    t!(lang, "Range"),
                    ranges.collect(),
                    &Change::Range(slot, (!own.answers_any_range).then(|| own.range.clone())),
                )
            }
            {
                controls.select(
                    t!(lang, "Damage type"),
                    types.collect(),
                    &Change::DamageType(slot, Some(own.damage_type.clone())),
                )
            }
            { controls.text(Key::WeaponName(slot), t!(lang, "Weapon's name"), lang.name(Named::Weapon, &own.id)) }
            {
                controls.rules(
                    t!(lang, "Specials"),
                    &rules.specials.iter().collect::<Vec<_>>(),
                    &own.specials,
                    |names| Change::Specials(slot, names),
                )
            }
            if can_rearm {
                <div class="row full">
                    if weapons.len() < MAX_WEAPONS {
                        <button type="button" class="small" onclick={sending(send, FighterAction::AddWeapon)}>
                            { t!(lang, "Add a weapon") }
                        </button>
                    }
                    if weapons.len() > 1 {
                        <button
                            type="button"
                            class="small"
                            onclick={sending(send, FighterAction::RemoveWeapon(index))}
                        >
                            { t!(lang, "Remove this weapon") }
                        </button>
                    }
                </div>
            }
        </>
    }
}
