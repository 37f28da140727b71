//! Units that travel inside a link: a format's number, a dash, and JSON that is deflated and in URL-safe base64.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use skirmish_combat::rules::{Id, Layer, Rule, UnitType};
use skirmish_combat::{FighterSpec, Result, Ruleset};
use skirmish_text::{LinkProblem, Message, Problem, message};
use std::sync::Arc;

const FORMAT: &str = "1";
const MOST_BYTES: usize = 4 << 20;
const MOST_ITEMS: usize = 2000;
const MOST_NOTES: usize = 20;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Carried {
    /// It lies over the core rules.
    pub layer: Layer,
    /// What could not be modelled of its units.
    pub notes: Vec<Message>,
}

pub fn pack(carried: &Carried) -> String {
    let json = serde_json::to_vec(carried).unwrap_or_default();
    format!("{FORMAT}-{}", BASE64.encode(miniz_oxide::deflate::compress_to_vec(&json, 9)))
}

/// The error has no field yet.
pub fn unpack(text: &str, core: &Ruleset) -> Result<Carried> {
    let read = |packed: &str| {
        let json = miniz_oxide::inflate::decompress_to_vec_with_limit(&BASE64.decode(packed).ok()?, MOST_BYTES).ok()?;
        serde_json::from_slice::<Carried>(&json).ok().filter(|carried| is_within_limits(&carried.layer))
    };
    let mut carried = match text.trim().split_once('-') {
        Some((FORMAT, packed)) => read(packed).ok_or(Problem::Link(LinkProblem::Damaged))?,
        Some((format, _)) if format.parse::<u8>().is_ok() => return Err(Problem::Link(LinkProblem::NewerFormat).into()),
        _ => return Err(Problem::Link(LinkProblem::Damaged).into()),
    };
    // The order of the core's lists decides what a blank fighter has.
    carried.layer.terrains.retain(|terrain| core.terrains.iter().all(|known| known.id != terrain.id));
    carried.layer.ranges.retain(|range| !core.ranges.contains(range));
    carried.layer.damage_types.retain(|kind| !core.damage_types.contains(kind));
    let rest = carried.notes.len().checked_sub(MOST_NOTES).filter(|&rest| rest > 0);
    let shown = carried.notes.iter().take(MOST_NOTES).map(Message::limited);
    carried.notes = shown.chain(rest.map(|rest| message!("Notes not shown: {rest}.", rest))).collect();
    Ok(carried)
}

/// The limits of a typed fighter, which the engine relies on.
fn is_within_limits(layer: &Layer) -> bool {
    let is_sound = |kind: &Arc<UnitType>| {
        let tables = [&kind.overrides.exposure, &kind.overrides.costs, &kind.overrides.taken];
        [kind.hp, kind.xp, kind.cost, kind.moves, kind.amla.hp, kind.amla.xp_percent].iter().all(|&own| own <= 9999)
            && kind.level <= 99
            && kind.weapons.len() <= 32
            && kind.abilities.len().max(kind.traits.len()) <= 100
            && tables.iter().flat_map(|table| table.values()).all(|value| value.unsigned_abs() <= 1_000_000)
            && kind.weapons.iter().all(|weapon| {
                weapon.damage <= 9999
                    && weapon.strikes <= 99
                    && weapon.specials.len() <= 100
                    && weapon.accuracy.unsigned_abs().max(weapon.parry.unsigned_abs()) <= 1_000_000
            })
    };
    let lists = [layer.units.len(), layer.specials.len(), layer.abilities.len(), layer.traits.len()];
    let short_lists = [layer.damage_types.len(), layer.ranges.len(), layer.terrains.len()];
    lists.iter().all(|&count| count <= MOST_ITEMS)
        && short_lists.iter().all(|&count| count <= 100)
        && layer.units.iter().all(is_sound)
}

/// Takes a rule along under a name that no campaign uses, so that neither replaces the other. Gives that name.
fn take_rule(name: &Id, [known, core]: [&[Arc<Rule>]; 2], taken: &mut Vec<Arc<Rule>>) -> Id {
    let is_core = |rule: &Arc<Rule>| core.iter().any(|own| Arc::ptr_eq(own, rule));
    let Some(rule) = known.iter().find(|rule| rule.name == *name && !is_core(rule)) else { return name.clone() };
    let (id, label) = (Some(rule.stacking_id().clone()), Some(rule.label().to_owned()));
    let mut renamed = Rule { id, label, ..Rule::clone(rule) };
    while !renamed.name.ends_with("_own") || taken.iter().any(|other| other.name == renamed.name && **other != renamed)
    {
        renamed.name = format!("{}_own", renamed.name).into();
    }
    let name = renamed.name.clone();
    taken.extend(taken.iter().all(|other| other.name != name).then(|| renamed.into()));
    name
}

/// These types of `rules` and what they advance to, with all that they need and the core lacks.
pub fn extract(ids: &[Id], rules: &Ruleset, core: &Ruleset) -> Layer {
    extract_onto(Layer::default(), ids, rules, core)
}

/// The same, added to a layer that was extracted from other rules. What that has already stays.
pub fn extract_onto(mut layer: Layer, ids: &[Id], rules: &Ruleset, core: &Ruleset) -> Layer {
    let (mut ids, mut next) = (ids.to_vec(), 0);
    while let Some(id) = ids.get(next).cloned() {
        next += 1;
        let is_new = |kind: &&Arc<UnitType>| core.unit(&id).is_none_or(|own| !Arc::ptr_eq(own, kind));
        let Some(first) = rules.unit(&id).filter(is_new).filter(|_| layer.units.iter().all(|own| own.id != id)) else {
            continue;
        };
        for kind in std::iter::once(first).chain(rules.variations(&id)) {
            let mut kind = UnitType::clone(kind);
            ids.extend(kind.advances_to.iter().cloned());
            for name in &mut kind.abilities {
                *name = take_rule(name, [&rules.abilities, &core.abilities], &mut layer.abilities);
            }
            for name in kind.weapons.iter_mut().flat_map(|weapon| &mut weapon.specials) {
                *name = take_rule(name, [&rules.specials, &core.specials], &mut layer.specials);
            }
            layer.units.push(kind.into());
        }
    }
    let Layer { units, traits, movetypes, races, damage_types, ranges, terrains, .. } = &mut layer;
    let is_used = |uses: &dyn Fn(&UnitType) -> bool| units.iter().any(|kind| uses(kind));
    add(traits, &rules.traits, &core.traits, |one| {
        is_used(&|kind| kind.traits.contains(&one.name) || kind.optional_traits.contains(&one.name))
    });
    // An add-on with a damage type of its own gives the core's movetypes a resistance to it.
    add(movetypes, &rules.movetypes, &core.movetypes, |(id, _)| {
        core.movetype(id).is_some() || is_used(&|kind| kind.movetype == *id)
    });
    add(races, &rules.races, &core.races, |race| is_used(&|kind| kind.race == race.id));
    add(damage_types, &rules.damage_types, &core.damage_types, |_| true);
    add(ranges, &rules.ranges, &core.ranges, |_| true);
    add(terrains, &rules.terrains, &core.terrains, |_| true);
    layer
}

/// Adds the specials and abilities that a spec names itself, apart from those of its type.
pub fn add_named_rules(layer: &mut Layer, spec: &FighterSpec, rules: &Ruleset, core: &Ruleset) {
    let specials: Vec<&Id> =
        spec.edits.iter().chain([&spec.edit]).flat_map(|edit| edit.specials.iter().flatten()).collect();
    add(&mut layer.specials, &rules.specials, &core.specials, |rule| specials.contains(&&rule.name));
    add(&mut layer.abilities, &rules.abilities, &core.abilities, |rule| {
        spec.abilities.iter().flatten().any(|name| *name == rule.name)
    });
}

fn add<T: Clone + PartialEq>(taken: &mut Vec<T>, all: &[T], core: &[T], is_needed: impl Fn(&T) -> bool) {
    let new: Vec<T> =
        all.iter().filter(|item| !core.contains(item) && !taken.contains(item) && is_needed(item)).cloned().collect();
    taken.extend(new);
}
