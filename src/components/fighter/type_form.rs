//! The numbers of a fighter that belong to its type, without any of a fight's.

use super::field::StatField;
use super::stat_form::More;
use super::{Identity, PartProps};
use crate::components::controls::Segmented;
use crate::components::icons::Icon;
use crate::env::use_env;
use crate::words::describe::other_settings;
use skirmish_combat::spec::{Key, Stat, WeaponStat};
use skirmish_notation::state::Part;
use skirmish_text::{Named, Word, t};
use yew::prelude::*;

#[component]
pub fn TypeForm(PartProps { sheet, send }: &PartProps) -> Html {
    let (env, is_unfolded, chosen) = (use_env(), use_state_eq(|| false), use_state_eq(|| 0));
    let lang = env.lang;
    let weapons = &sheet.profile().weapons;
    let (weapon, is_open) = (weapons.len().checked_sub(1).map(|last| last.min(*chosen)), *is_unfolded);
    let on_weapon = Callback::from(move |index| chosen.set(index));
    let field = |stat: Stat, label: &'static str| html! { <StatField {sheet} {stat} {label} {send} /> };
    let names =
        weapons.iter().map(|own| format!("{} {}×{}", lang.name(Named::Weapon, own.name()), own.damage, own.strikes));
    // Balance takes the unit fresh, so its wounds and its ground do not count.
    let (is_read_only, fresh) = (sheet.is_read_only(&env), sheet.unit.fresh());
    let has_field = |key: &Key| {
        use {Stat::*, WeaponStat::*};
        is_open || matches!(key, Key::Number(MaxHp | Cost | Weapon(_, Damage | Strikes)))
    };
    html! {
        <div class="form" data-part={Part::Form.id()}>
            <Identity {sheet} {send} />
            { other_settings(&fresh, weapons, |key| !is_read_only && has_field(key), lang) }
            if !is_read_only {
                if weapons.len() > 1 {
                    <Segmented
                        label={t!(lang, "Weapon")}
                        options={names.collect::<Vec<_>>()}
                        current={weapon}
                        on_pick={&on_weapon}
                    />
                }
                <div
                    class="fields"
                >
                    // The fields under "More" include these two.
                    if !is_open { { field(Stat::MaxHp, t!(lang, "Max HP")) }{ field(Stat::Cost, t!(lang, "Cost")) } }
                    if weapon.is_some() {
                        { field(Stat::Weapon(weapon, WeaponStat::Damage), t!(lang, "Damage")) }
                        { field(Stat::Weapon(weapon, WeaponStat::Strikes), t!(lang, "Strikes")) }
                    }
                </div>
                <div class="states">
                    <button
                        type="button"
                        class="link more"
                        aria-expanded={is_open.to_string()}
                        onclick={move |_| is_unfolded.set(!is_open)}
                    >
                        { Icon::Down.html() }
                        { t!(lang, "More") }
                    </button>
                </div>
                if is_open {
                    <div class="more-fields">
                        <More {sheet} {weapon} {on_weapon} is_compact=false has_situation=false {send} />
                    </div>
                }
            }
        </div>
    }
}
