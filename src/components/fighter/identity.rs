//! Who a fighter is, and how hurt.

use super::field::StatField;
use super::picker::UnitPicker;
use super::{HpBar, PartProps};
use crate::components::controls::{Phrase, TextField, phrase};
use crate::components::sprite::UnitArt;
use crate::edits::{Action, FighterAction, Goto};
use crate::env::{sending, use_env};
use crate::words::labels::{numbered, owner_label};
use crate::words::names::basic_facts;
use skirmish_combat::spec::{Change, Key, Stat};
use skirmish_notation::flat::Kind;
use skirmish_text::{Locale, t};
use yew::prelude::*;

/// A blank fighter has no maximum HP, so its bar ends at the next multiple of this.
const BLANK_BAR_STEP: u32 = 50;

#[component]
pub fn Identity(PartProps { sheet, send }: &PartProps) -> Html {
    let (env, profile, owner) = (use_env(), sheet.profile(), sheet.owner);
    let lang = env.lang;
    let role = if owner.kind == Kind::Enemy { numbered(owner, lang) } else { owner_label(owner, lang) };
    let mut facts = basic_facts(profile, profile.kind.iter().flat_map(|kind| &kind.traits), lang);
    // The field shows the unit's type, so its own name goes among the facts.
    facts.splice(..0, sheet.spec.name.clone().filter(|_| !sheet.is_blank() && !sheet.is_read_only(&env)));
    let typed_name = sheet.form.typo(&Key::Name).map(|typo| typo.text.clone()).or(sheet.spec.name.clone());
    let sprite = UnitArt::from(profile).sprite(sheet.role());
    html! {
        <div class="identity">
            if env.can_start_over() && !sheet.is_blank() && owner.kind != Kind::Unit {
                <button
                    type="button"
                    class="portrait"
                    title={t!(lang, "Unit card")}
                    aria-label={t!(lang, "Unit card of {name}", name = sheet.name.plain)}
                    onclick={sending(&env.send, Action::edit(Goto::UnitCard(sheet.form.spec.clone())))}
                >
                    { sprite }
                </button>
            } else {
                <span class="portrait">{ sprite }</span>
            }
            <div class="who">
                <p class="facts"><span class="role">{ &role }</span>{ " " }{ facts.join(" · ") }</p>
                if sheet.is_read_only(&env) {
                    <p class="name">{ &sheet.name.plain }</p>
                } else if sheet.is_blank() && sheet.error(&Key::Unit).is_none() {
                    <TextField
                        id={sheet.id(&Key::Name)}
                        label={t!(lang, "{role}'s name", role)}
                        class="unit"
                        value={typed_name.unwrap_or_default()}
                        placeholder={sheet.name.plain.clone()}
                        disabled={sheet.is_locked(&Key::Name, &env)}
                        fault={sheet.fault(&Key::Name, &env, send)}
                        on_input={send.reform(|text| FighterAction::Type(Key::Name, text))}
                    />
                } else {
                    <UnitPicker
                        id={sheet.id(&Key::Unit)}
                        label={t!(lang, "{role}'s unit", role)}
                        role={sheet.role()}
                        unit={sheet.spec.unit.clone()}
                        disabled={sheet.is_locked(&Key::Unit, &env)}
                        typo={sheet.form.typo(&Key::Unit).map(|typo| typo.text.clone())}
                        fault={sheet.fault(&Key::Unit, &env, send)}
                        {send}
                    />
                }
            </div>
        </div>
    }
}

pub fn hp_told(hp: i64, max: Option<i32>, lang: Locale) -> Html {
    let hp = Phrase::bold(hp.to_string());
    match max {
        Some(max) => phrase!(lang, "{hp} of {max} HP", hp, max = max.to_string()).html(),
        None => phrase!(lang, "{hp} HP", hp).html(),
    }
}

#[component]
pub fn Health(PartProps { sheet, send }: &PartProps) -> Html {
    let (env, hp, max_hp) = (use_env(), sheet.unit.start().hp, sheet.own(&Stat::Hp));
    let lang = env.lang;
    // The bar's end only grows, or the bar would shrink under the handle.
    let blank_end = use_mut_ref(|| 0);
    blank_end.replace_with(|end| hp.next_multiple_of(BLANK_BAR_STEP).max(*end));
    let end = max_hp.map_or(*blank_end.borrow(), |max| max as u32);
    let is_read_only = sheet.is_read_only(&env);
    let on_drag = (!is_read_only && !sheet.is_locked(&Key::Number(Stat::Hp), &env)).then(|| {
        let send = send.reform(|hp: i64| FighterAction::Set(Change::Number(Stat::Hp, Some(hp as i32))));
        (t!(lang, "Drag the HP of {name}", name = sheet.name.plain).into(), send)
    });
    let label = max_hp.map_or_else(|| t!(lang, "HP").to_owned(), |max| t!(lang, "HP (max {max})", max));
    html! {
        <div class="health">
            <HpBar
                hp={f64::from(hp)}
                max_hp={f64::from(if is_read_only && max_hp.is_none() { hp } else { end })}
                {on_drag}
            />
            if is_read_only {
                <p>{ hp_told(hp.into(), max_hp, lang) }</p>
            } else {
                <StatField {sheet} stat={Stat::Hp} {label} {send} />
            }
        </div>
    }
}
