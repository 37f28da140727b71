//! The menu of the terrain that a fighter stands on.

use super::PartProps;
use crate::components::controls::{Choice, Select, picking};
use crate::components::icons::Picture;
use crate::edits::FighterAction;
use crate::edits::Sheet;
use crate::env::use_env;
use crate::words::format::title;
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Id, lacks_grass, named_terrains, usual_ground};
use skirmish_combat::spec::{Change, Key};
use skirmish_notation::flat::slug;
use skirmish_text::{Locale, Named, capitalized, t};
use yew::prelude::*;

const MIXED: [[&str; 2]; 3] = [["forest", "hills"], ["hills", "village"], ["flat", "fungus"]];

/// Gives the name under which this ground is offered.
pub fn ground_label(ground: &[Id], lang: Locale) -> String {
    let named = named_terrains(ground);
    let translated: Option<Vec<&str>> = named.iter().map(|id| lang.translated(Named::Terrain, id)).collect();
    let english = || title(&named.iter().map(|id| &**id).collect::<Vec<_>>().join(" and "));
    let terrain = translated.map_or_else(english, |names| capitalized(&names.join(" + ")));
    // Translators: {terrain} is a forest or a village without the grass that lies under it on maps.
    if lacks_grass(ground) { t!(lang, "{terrain} only", terrain) } else { terrain }
}

/// The ground that can be chosen, with the choice of each, and the place of `current` among them.
/// Each terrain stands for its ordinary hex. The first is the usual one, which is no terrain at all in a spec.
pub fn grounds(current: &[Id], rules: &Ruleset) -> (Vec<(Vec<Id>, Choice)>, usize) {
    let mut all: Vec<Vec<Id>> = rules.terrains.iter().map(|terrain| usual_ground(&terrain.id)).collect();
    all.extend(MIXED.map(|ids| ids.map(Id::from).to_vec()));
    let place =
        all.iter().position(|ground| ground == current).or(current.is_empty().then_some(0)).unwrap_or_else(|| {
            all.push(current.to_vec());
            all.len() - 1
        });
    let choice = |(index, ground): (usize, Vec<Id>)| {
        let value = slug(&Change::Terrain(named_terrains(&ground).to_vec()).text());
        let choice = Choice::new(value, ground_label(&ground, rules.lang()));
        (if index == 0 { Vec::new() } else { ground }, choice)
    };
    (all.into_iter().enumerate().map(choice).collect(), place)
}

/// A link's forest or village has no grass under it. It is shown as the ordinary one where that makes no difference.
fn as_shown(sheet: &Sheet) -> Vec<Id> {
    let (ground, movetype) = (&sheet.spec.terrain, &sheet.base.movetype);
    let usual = lacks_grass(ground).then(|| usual_ground(&ground[0]));
    usual.filter(|usual| movetype.defense(usual) == movetype.defense(ground)).unwrap_or_else(|| ground.clone())
}

fn picture(sheet: &Sheet) -> Picture {
    Picture::of("terrain", sheet.spec.terrain.last().map_or("", |id| id))
}

#[component]
pub fn Ground(PartProps { sheet, send }: &PartProps) -> Html {
    let (env, spec) = (use_env(), &sheet.spec);
    let lang = env.lang;
    let (mut grounds, current) = grounds(&as_shown(sheet), &env.rules);
    let has_own_table = !sheet.is_blank() || spec.movetype.is_some();
    for (index, (ground, choice)) in grounds.iter_mut().enumerate() {
        let on = if ground.is_empty() { std::slice::from_ref(&env.rules.terrains[0].id) } else { &ground[..] };
        choice.label += &match (index == current, has_own_table) {
            (true, _) => {
                let defense = lang.percent(sheet.unit.defense);
                format!(" {}", if spec.defense.is_some() { t!(lang, "{defense} as given", defense) } else { defense })
            }
            (false, true) => format!(" {}", lang.percent(sheet.base.movetype.defense(on))),
            (false, false) => String::new(),
        };
    }
    let (grounds, choices): (Vec<_>, Vec<_>) = grounds.into_iter().unzip();
    html! {
        if sheet.is_read_only(&env) {
            <span class="tag">{ picture(sheet).html() }{ &choices[current].label }</span>
        } else {
            <Select
                id={sheet.id(&Key::Terrain)}
                label={t!(lang, "Terrain and defense")}
                {choices}
                {current}
                picture={picture(sheet)}
                is_changed={spec.defense.is_some() && !sheet.is_blank()}
                on_pick={picking(send, grounds.into_iter().map(|ground| FighterAction::Set(Change::Terrain(ground))))}
                disabled={sheet.is_locked(&Key::Terrain, &env)}
                fault={sheet.fault(&Key::Terrain, &env, send)}
            />
        }
    }
}
