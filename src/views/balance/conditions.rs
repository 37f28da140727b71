//! The mix of terrain that the fights are averaged over.

use super::actions::BalanceAction;
use crate::components::controls::{Fault, NumberField, unfold_button};
use crate::components::fighter::ground_label;
use crate::edits::Entry;
use crate::env::use_env;
use crate::words::names::worded;
use skirmish_combat::balance::Conditions;
use skirmish_combat::rules::{Id, named_terrains, usual_ground};
use skirmish_notation::flat::{FlatKey, Opt, slug};
use skirmish_notation::state::{MOST_WEIGHT, Mix};
use skirmish_text::{self as text, Error, Locale, Named, t};
use yew::prelude::*;

pub fn conditions(mix: Option<&Mix>) -> Conditions {
    let usual = Conditions::default();
    Conditions { terrains: mix.cloned().unwrap_or(usual.terrains), ..usual }
}

pub fn mix_in_words(conditions: &Conditions, lang: Locale) -> String {
    let total: u32 = conditions.terrains.iter().map(|(_, weight)| weight).sum();
    let shares = conditions.terrains.iter().filter(|(_, weight)| *weight > 0);
    let told = |(ground, weight): &(Vec<Id>, u32)| {
        let name = lang.all_of(named_terrains(ground).iter().map(|id| worded(Named::Terrain, id, lang)));
        format!("{} {name}", lang.percent((100 * weight + total / 2) / total.max(1)))
    };
    lang.list(shares.map(told))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub mix: Option<Mix>,
    pub send: Callback<BalanceAction>,
}

#[component]
pub fn TerrainMix(Props { mix, send }: &Props) -> Html {
    let (env, is_open, typo) = (use_env(), use_state_eq(|| false), use_state(|| None::<(Vec<Id>, String, Error)>));
    let lang = env.lang;
    let (current, was_open) = (conditions(mix.as_ref()), *is_open);
    // A link may name other ground than the ordinary hexes.
    let mut grounds: Vec<Vec<Id>> = env.rules.terrains.iter().map(|terrain| usual_ground(&terrain.id)).collect();
    for (ground, _) in &current.terrains {
        if !grounds.contains(ground) {
            grounds.push(ground.clone());
        }
    }
    let field = |ground: &Vec<Id>| {
        let (weights, edited, keep, send) = (current.terrains.clone(), ground.clone(), typo.setter(), send.clone());
        let on_entry = move |entry| {
            let typed = match entry {
                Entry::Number(weight) => weight.unwrap_or(0).to_string(),
                Entry::Text(typed) => typed,
            };
            let read = if text::trim(&typed).is_empty() { Ok(0) } else { text::whole(&typed, 0..=MOST_WEIGHT) };
            keep.set(read.clone().err().map(|error| (edited.clone(), typed, error)));
            let others = weights.iter().filter(|(own, _)| *own != edited).cloned();
            if let Ok(weight) = read {
                send.emit(BalanceAction::Mix(Some(others.chain([(edited.clone(), weight as u32)]).collect())));
            }
        };
        let (weight, typo) =
            (current.terrains.iter().find(|(own, _)| own == ground), typo.as_ref().filter(|(own, ..)| own == ground));
        html! {
            <NumberField
                id={format!("mix-{}", ground.iter().map(|id| slug(id)).collect::<Vec<_>>().join("-"))}
                label={ground_label(ground, lang)}
                range={0..=MOST_WEIGHT}
                value={weight.map(|(_, weight)| i64::from(*weight))}
                default=0
                step=5
                typo={typo.map(|(_, typed, _)| typed.clone())}
                fault={typo.map(|(.., error)| Fault { error: error.clone(), retype: None })}
                {on_entry}
            />
        }
    };
    let terrain = mix_in_words(&current, lang);
    html! {
        <>
            <p class="note">{ t!(lang, "Averaged over the six times of day, on {terrain}.", terrain) }</p>
            if !env.is_locked(&FlatKey::Option(Opt::Mix)) {
                { unfold_button(t!(lang, "Change the mix of terrain"), &is_open) }
                if was_open {
                    <div class="fields">{ for grounds.iter().map(field) }</div>
                    <button
                        type="button"
                        class="small"
                        disabled={mix.is_none()}
                        onclick={send.reform(|_| BalanceAction::Mix(None))}
                    >
                        { t!(lang, "Use the usual mix") }
                    </button>
                }
            }
        </>
    }
}
