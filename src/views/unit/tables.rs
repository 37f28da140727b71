//! The parts of the card that only tell.

use super::facts::{self, TerrainRow};
use crate::components::icons::Picture;
use crate::components::sprite::UnitArt;
use crate::words::names::titled;
use skirmish_combat::{Profile, Ruleset, Weapon};
use skirmish_notation::state::Part;
use skirmish_text::{Named, Word, t};
use yew::prelude::*;

pub fn section(part: Part, title: &'static str, content: Html) -> Html {
    html! {
        <div class="part" data-part={part.id()} role="group" aria-label={title}>
            <p class="label" aria-hidden="true">{ title }</p>
            { content }
        </div>
    }
}

/// Gives the heat map's class for a figure that is `lead` above the usual one, with one shade for each `step`.
pub fn shade(lead: i32, step: i32) -> String {
    format!("shade{}", (lead.signum() * ((lead.abs() + step - 1) / step)).clamp(-4, 4))
}

pub fn weapons(profile: &Profile, rules: &Ruleset) -> Html {
    let lang = rules.lang();
    let row = |weapon: &Weapon| {
        let [name, blows, range, damage_type, specials] = facts::weapon(weapon, lang);
        html! {
            <li class="weapon">
                { UnitArt::from(profile).icon(weapon) }
                <span class="what">
                    <span class="blows"><strong>{ name }</strong>{ " " }{ blows }</span>
                    { " " }
                    <small>
                        <span>{ Picture::of("range", &weapon.range).html() }{ range }</span>
                        { " " }
                        <span>{ Picture::of("damage", &weapon.damage_type).html() }{ damage_type }</span>
                        { " " }
                        <em>{ specials }</em>
                    </small>
                </span>
            </li>
        }
    };
    match &profile.weapons[..] {
        [] => html! { <p class="note">{ t!(lang, "It has no weapon.") }</p> },
        all => {
            html! {
                <ul class="weapon-list" data-part={Part::Weapons.id()} aria-label={t!(lang, "Weapons")}>
                    { for all.iter().map(row) }
                </ul>
            }
        }
    }
}

pub fn resistances(profile: &Profile, rules: &Ruleset) -> Html {
    let lang = rules.lang();
    let tiles = html! {
        <dl class="resistances">
            for kind in &rules.damage_types {
                <div class={shade(profile.resistance(kind), 20)}>
                    <dt>{ Picture::of("damage", kind).html() }{ titled(Named::DamageType, kind, lang) }</dt>
                    <dd>{ lang.percent(lang.signed(profile.resistance(kind).into())) }</dd>
                </div>
            }
        </dl>
    };
    section(Part::Defenses, t!(lang, "Resistances"), tiles)
}

pub fn terrain(profile: &Profile, rules: &Ruleset) -> Html {
    let lang = rules.lang();
    const USUAL_DEFENSE: i32 = 40;
    let footings = facts::terrain_rows(profile, rules);
    let row = |TerrainRow { terrain, name, numbers, is_capped }: &TerrainRow| {
        html! {
            <div class={numbers.is_none().then_some("muted")}>
                <dt>{ Picture::of("terrain", terrain).html() }<span>{ name }</span></dt>
                if let Some((defense, cost)) = *numbers {
                    <dd class={classes!("defense", shade(defense as i32 - USUAL_DEFENSE, 10))}>
                        { lang.percent(defense) }
                        { is_capped.then_some("*") }
                        <span class="sr">{ " " }{ t!(lang, "defense") }</span>
                    </dd>
                    <dd class="cost"><span class="sr">{ t!(lang, "move cost") }{ " " }</span>{ cost }</dd>
                } else {
                    <dd class="barred">{ t!(lang, "no entry") }</dd>
                }
            </div>
        }
    };
    let list = html! {
        <>
            <dl class="footings">{ for footings.iter().map(row) }</dl>
            if footings.iter().any(|footing| footing.is_capped) {
                <p class="note">{ t!(lang, "* Also the most that it gets on mixed ground.") }</p>
            }
            if let Some(note) = facts::on_grass(profile, rules) {
                <p class="note">{ note }</p>
            }
        </>
    };
    section(Part::Defenses, t!(lang, "Defense and move cost"), list)
}
