//! The field for one of a fighter's numbers.

use crate::components::controls::NumberField;
use crate::edits::Sheet;
use crate::edits::{Entry, FighterAction};
use crate::env::use_env;
use skirmish_combat::spec::{Change, Key, Stat};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sheet: Rc<Sheet>,
    pub stat: Stat,
    pub label: AttrValue,
    pub send: Callback<FighterAction>,
    /// The value while the field is empty, for a number that only the fight can work out.
    #[prop_or_default]
    pub default: Option<u32>,
}

/// The field of one of a fighter's numbers.
#[component]
pub fn StatField(Props { sheet, stat, label, send, default }: &Props) -> Html {
    let (env, key, (low, high)) = (use_env(), Key::Number(stat.clone()), stat.range().into_inner());
    let lang = env.lang;
    let limit = match stat {
        Stat::Hp => sheet.own(stat),
        Stat::Xp => sheet.profile().max_xp.map(|xp| xp as i32),
        _ => None,
    };
    let edited = stat.clone();
    let on_entry = send.reform(move |entry| match entry {
        Entry::Number(value) => FighterAction::Set(Change::Number(edited.clone(), value.map(|value| value as i32))),
        Entry::Text(text) => FighterAction::Type(Key::Number(edited.clone()), text),
    });
    let step = match stat {
        Stat::Defense | Stat::ToHit | Stat::Resistance(_) => 10,
        _ if stat.is_percentage() => 5,
        _ => 1,
    };
    let is_state = matches!(stat, Stat::Hp | Stat::Xp | Stat::LeaderLevel);
    html! {
        <NumberField
            id={sheet.id(&key)}
            {label}
            range={i64::from(low)..=limit.unwrap_or(high).into()}
            value={sheet.form.spec.number(stat).map(i64::from)}
            default={default.map(i64::from).or(sheet.own(stat).map(i64::from))}
            is_override={!is_state && !sheet.is_blank() || *stat == Stat::Leadership}
            {step}
            typo={sheet.form.typo(&key).map(|typo| typo.text.clone())}
            fault={sheet.fault(&key, &env, send)}
            placeholder={matches!(stat, Stat::ToHit | Stat::Leadership).then_some(t!(lang, "auto"))}
            disabled={sheet.is_locked(&key, &env)}
            {on_entry}
        />
    }
}
