//! Who a fighter is, and how hurt.

use super::field::StatField;
use super::picker::UnitPicker;
use super::{HpBar, PartProps};
use crate::controls::TextField;
use crate::env::{sending, use_env};
use crate::format::title;
use crate::icons::Picture;
use crate::names::{rule_name, word};
use crate::store::{Action, FighterAction, UnitAction};
use skirmish_combat::spec::{Change, Key, Stat};
use skirmish_notation::flat::Kind;
use skirmish_text::{Named, Word};
use yew::prelude::*;

/// A blank has no maximum, so its bar needs an end of its own.
const BLANK_BAR_STEP: u32 = 50;

#[component]
pub fn Identity(PartProps { sheet, send }: &PartProps) -> Html {
    let (env, profile, owner) = (use_env(), sheet.profile(), sheet.owner);
    let rules = &env.rules;
    let is_numbered = owner.number > 1 || owner.kind == Kind::Enemy;
    let role = title(owner.kind.id()) + &if is_numbered { format!(" {}", owner.number) } else { String::new() };
    let abilities = profile.abilities.iter().map(|rule| rule_name(Named::Ability, rule, rules).to_owned());
    let mut facts =
        vec![format!("level {}", profile.level), word(Named::Alignment, profile.alignment.id(), rules).to_owned()];
    facts.extend(
        profile
            .kind
            .iter()
            .flat_map(|kind| &kind.traits)
            .map(|name| word(Named::Trait, name, rules).to_owned())
            .chain(abilities),
    );
    // The field shows its type, while sentences use its name.
    facts.splice(..0, sheet.spec.name.clone().filter(|_| !sheet.is_blank() && !sheet.is_read_only(&env)));
    let typed_name = sheet.form.typo(&Key::Name).map(|typo| typo.text.clone()).or(sheet.spec.name.clone());
    let emblem = Picture::emblem(profile.kind.as_deref()).html();
    html! {
        <div class="identity">
            if env.can_start_over() && !sheet.is_blank() && owner.kind != Kind::Unit {
                <button type="button" class="emblem" title="Unit card" aria-label={format!("Unit card of {}", sheet.name.plain)} onclick={sending(&env.send, Action::Unit(UnitAction::Show(sheet.form.clone())))}>{ emblem }</button>
            } else {
                <span class="emblem">{ emblem }</span>
            }
            <div class="who">
                <p class="facts"><span class="role">{ &role }</span>{ " " }{ facts.join(" · ") }</p>
                if sheet.is_read_only(&env) {
                    <p class="name">{ &sheet.name.plain }</p>
                } else if sheet.is_blank() && sheet.error(&Key::Unit).is_none() {
                    <TextField
                        id={sheet.id(&Key::Name)}
                        label={format!("{role}'s name")}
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
                        label={format!("{role}'s unit")}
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

#[component]
pub fn Health(PartProps { sheet, send }: &PartProps) -> Html {
    let (env, hp, max_hp) = (use_env(), sheet.unit.start().hp, sheet.own(&Stat::Hp));
    // It only grows, or it would shrink under the handle.
    let blank_end = use_mut_ref(|| 0);
    blank_end.replace_with(|end| hp.next_multiple_of(BLANK_BAR_STEP).max(*end));
    let end = max_hp.map_or(*blank_end.borrow(), |max| max as u32);
    let is_read_only = sheet.is_read_only(&env);
    let on_drag = (!is_read_only && !sheet.is_locked(&Key::Number(Stat::Hp), &env)).then(|| {
        let send = send.reform(|hp: i64| FighterAction::Set(Change::Number(Stat::Hp, Some(hp as i32))));
        (format!("Drag the HP of {}", sheet.name.plain).into(), send)
    });
    let of_max = max_hp.map(|max| format!(" of {max}")).unwrap_or_default();
    html! {
        <div class="health">
            <HpBar hp={f64::from(hp)} max_hp={f64::from(if is_read_only && max_hp.is_none() { hp } else { end })} {on_drag} />
            if is_read_only {
                <p><strong>{ hp }</strong>{ of_max }{ " HP" }</p>
            } else {
                <StatField {sheet} stat={Stat::Hp} label={format!("HP{of_max}")} {send} />
            }
        </div>
    }
}
