//! The forms of the hero and of the monsters.

use super::actions::StatAction;
use crate::components::controls::{Fault, NumberField, TextField};
use crate::components::fighter::HpBar;
use crate::components::icons::Picture;
use crate::edits::Entry;
use crate::env::{Env, use_env};
use crate::words::labels::{role_label, stat_label};
use skirmish_hero::Stat;
use skirmish_notation::flat::{FlatKey, Kind, Owner};
use skirmish_notation::state::{HERO_STATS, MONSTER_STATS, Part, StatForm};
use skirmish_text::{Locale, Word, t};
use std::rc::Rc;
use yew::prelude::*;

pub fn stats_of(owner: Owner) -> &'static [Stat] {
    if owner.kind == Kind::Hero { HERO_STATS } else { MONSTER_STATS }
}

/// Gives a stat's name with its owner's, for use outside that owner's card.
pub fn full_label(stat: Stat, lang: Locale) -> String {
    let name = role_label(if stat.is_monsters() { Kind::Monster } else { Kind::Hero }, lang);
    t!(
        lang,
        "{name}'s {stat}",
        name,
        stat = if stat == Stat::Potions { t!(lang, "potions") } else { stat_label(stat, lang) }
    )
}

fn fault(form: &StatForm, key: FlatKey, env: &Env, send: &Callback<StatAction>) -> Option<Fault> {
    let (error, typed, retype) = match key {
        FlatKey::Stat(_, stat) => {
            (form.error(stat)?, form.text(stat), send.reform(move |text| StatAction::Enter(stat, Entry::Text(text))))
        }
        _ => (form.label().err()?, form.name.clone(), send.reform(StatAction::Name)),
    };
    Some(Fault { error: error.at(&key.to_string()), retype: (!env.is_locked(&key)).then_some((typed, retype)) })
}

pub fn faults(form: &StatForm, owner: Owner, stats: &[Stat], env: &Env, send: &Callback<StatAction>) -> Vec<Fault> {
    let keys = stats.iter().map(|&stat| FlatKey::Stat(owner, stat)).chain([FlatKey::Name(owner)]);
    keys.filter_map(|key| fault(form, key, env, send)).collect()
}

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub form: Rc<StatForm>,
    pub owner: Owner,
    pub stat: Stat,
    pub send: Callback<StatAction>,
}

#[component]
pub fn StatField(&FieldProps { ref form, owner, stat, ref send }: &FieldProps) -> Html {
    let (env, key) = (use_env(), FlatKey::Stat(owner, stat));
    let lang = env.lang;
    html! {
        <NumberField
            id={key.to_string()}
            label={stat_label(stat, lang)}
            range={stat.range()}
            value={form.value(stat)}
            default={stat.default_value()}
            is_override={stat.default_value().is_some()}
            typo={form.typo(stat).map(|typo| typo.text.clone())}
            disabled={env.is_locked(&key)}
            fault={fault(form, key, &env, send)}
            on_entry={send.reform(move |entry| StatAction::Enter(stat, entry))}
        />
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Rc<StatForm>,
    pub owner: Owner,
    /// What the card is called while it has no name.
    pub role: AttrValue,
    pub send: Callback<StatAction>,
    /// The buttons beside its name.
    #[prop_or_default]
    pub tools: Option<Html>,
    /// What is shown under its stats.
    #[prop_or_default]
    pub children: Html,
}

/// The hero's or a monster's card.
#[component]
pub fn Card(&Props { ref form, owner, ref role, ref send, ref tools, ref children }: &Props) -> Html {
    let (env, stats, is_hero, name) = (use_env(), stats_of(owner), owner.kind == Kind::Hero, FlatKey::Name(owner));
    let lang = env.lang;
    let (hp_stat, hp) = (stats[0], form.value(stats[0]).unwrap_or(1));
    // There is no maximum, so the bar ends at a round number, which only grows, or it would shrink under the handle.
    let end = use_mut_ref(|| 0);
    end.replace_with(|end| {
        std::iter::successors(Some(50), |end| Some(end * 2))
            .find(|&round| round >= hp)
            .unwrap_or(hp)
            .min(*hp_stat.range().end())
            .max(*end)
    });
    let on_drag = (!env.is_locked(&FlatKey::Stat(owner, hp_stat))).then(|| {
        (
            t!(lang, "Drag the HP of {name}", name = role).into(),
            send.reform(move |hp| StatAction::Enter(hp_stat, Entry::Number(Some(hp)))),
        )
    });
    let field = |&stat: &Stat| html! { <StatField {form} {owner} {stat} {send} /> };
    html! {
        <section class={classes!("card", "fighter", if is_hero { "attacker" } else { "defender" })} aria-label={role}>
            <div class="form" data-part={Part::Form.id()}>
                <div class="identity">
                    <span class="emblem">
                        { if is_hero { Picture::of("sign", "hero") } else { Picture::of("race", "monster") }.html() }
                    </span>
                    <div class="who">
                        <p class="facts"><span class="role">{ role }</span></p>
                        <TextField
                            id={name.to_string()}
                            label={t!(lang, "{role}'s name", role)}
                            class="unit"
                            value={form.name.clone()}
                            placeholder={role}
                            disabled={env.is_locked(&name)}
                            fault={fault(form, name.clone(), &env, send)}
                            on_input={send.reform(StatAction::Name)}
                        />
                    </div>
                    { tools.clone() }
                </div>
                <div class="health">
                    <HpBar hp={hp as f64} max_hp={*end.borrow() as f64} {on_drag} />
                    { field(&hp_stat) }
                </div>
                <div class="fields thirds">{ for stats[1..].iter().map(field) }</div>
                { children.clone() }
            </div>
        </section>
    }
}
