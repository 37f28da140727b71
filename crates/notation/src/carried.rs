//! Units that travel inside a link: a format's number, a dash, and JSON that is deflated and in URL-safe base64.
//!
//! The JSON is that of a layer over the core rules.

use crate::first_layers::read_first_layer;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde_json::Value;
use skirmish_combat::rules::{Id, Layer, MAX_LIST, MAX_WEAPONS, Note, UnitType};
use skirmish_combat::{FighterSpec, Result, Ruleset};
use skirmish_text::{LinkProblem, Message, Problem};
use std::sync::Arc;

const FORMAT: u8 = 2;
const MOST_BYTES: usize = 4 << 20;
const MOST_ITEMS: usize = 2000;

pub fn pack(layer: &Layer) -> String {
    format!(
        "{FORMAT}-{}",
        BASE64.encode(miniz_oxide::deflate::compress_to_vec(layer.to_json().to_string().as_bytes(), 9))
    )
}

/// Reads format 1, which has its notes beside the layer, for all its units alike.
fn read_first_format(mut json: Value) -> Option<Layer> {
    let mut part = |key| json.get_mut(key).map(Value::take);
    let notes: Vec<Message> = part("notes").map_or(Ok(Vec::new()), serde_json::from_value).ok()?;
    let mut layer = part("layer").map_or(Some(Layer::default()), read_first_layer)?;
    for kind in &mut layer.units {
        Arc::make_mut(kind).notes = notes.iter().take(MAX_LIST).cloned().map(Note::Unread).collect();
    }
    Some(layer)
}

/// Reads the units that a link carries. The caller fills in the error's field.
pub fn unpack(text: &str, core: &Ruleset) -> Result<Layer> {
    let (format, packed) = text.trim().split_once('-').unwrap_or_default();
    let json = || {
        let bytes =
            miniz_oxide::inflate::decompress_to_vec_with_limit(&BASE64.decode(packed).ok()?, MOST_BYTES).ok()?;
        serde_json::from_slice::<Value>(&bytes).ok()
    };
    let layer = match format.parse::<u8>() {
        Ok(1) => json().and_then(read_first_format),
        Ok(FORMAT) => json().and_then(|json| serde_json::from_value(json).ok()),
        Ok(3..) => return Err(Problem::Link(LinkProblem::NewerFormat).into()),
        _ => None,
    };
    let mut layer = layer.filter(is_within_limits).ok_or(Problem::Link(LinkProblem::Damaged))?;
    layer.set_source("link");
    // The order of the core's lists decides what a blank fighter has, so a link must not reorder them.
    layer.terrains.retain(|terrain| core.terrains.iter().all(|known| known.id != terrain.id));
    layer.ranges.retain(|range| !core.ranges.contains(range));
    layer.damage_types.retain(|kind| !core.damage_types.contains(kind));
    Ok(layer)
}

/// Whether a type's numbers and lists are within the limits that the rules rely on.
fn is_sound(kind: &UnitType) -> bool {
    let tables = [&kind.overrides.exposure, &kind.overrides.costs, &kind.overrides.taken];
    let lists = [kind.abilities.len(), kind.traits.len(), kind.amlas.len(), kind.statuses.len(), kind.notes.len()];
    [kind.hp, kind.xp, kind.cost, kind.moves, kind.level].iter().all(|&own| own <= 1_000_000)
        && kind.weapons.len() <= MAX_WEAPONS + 1
        && lists.iter().all(|&count| count <= 2 * MAX_LIST)
        && tables.iter().flat_map(|table| table.values()).all(|value| value.unsigned_abs() <= 1_000_000)
        && kind.weapons.iter().all(|weapon| {
            weapon.specials.len() <= 2 * MAX_LIST
                && weapon.accuracy.unsigned_abs().max(weapon.parry.unsigned_abs()) <= 1_000_000
        })
        && kind.female.as_deref().is_none_or(is_sound)
}

fn is_within_limits(layer: &Layer) -> bool {
    let lists = [layer.units.len(), layer.specials.len(), layer.abilities.len(), layer.traits.len(), layer.amlas.len()];
    let short_lists = [layer.damage_types.len(), layer.ranges.len(), layer.terrains.len()];
    lists.iter().all(|&count| count <= MOST_ITEMS)
        && short_lists.iter().all(|&count| count <= MAX_LIST)
        && layer.units.iter().all(|kind| is_sound(kind))
}

/// These types of `rules` and what they advance to, with all that they need and the core lacks.
pub fn extract(ids: &[Id], rules: &Ruleset, core: &Ruleset) -> Layer {
    let mut layer = Layer::default();
    layer.extract(ids, rules, core);
    layer
}

/// Adds the specials, abilities and traits that a spec names itself, apart from those of its type.
pub fn add_named_rules(layer: &mut Layer, spec: &FighterSpec, rules: &Ruleset, core: &Ruleset) {
    let specials: Vec<Id> =
        spec.edits.iter().chain([&spec.edit]).flat_map(|edit| edit.specials.clone()).flatten().collect();
    layer.extract_named([&specials, spec.abilities.as_deref().unwrap_or_default(), &spec.traits], rules, core);
}
