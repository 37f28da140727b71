use super::{Builder, portable};
use crate::world::World;
use crate::{Catalog, Kind, Notes, Piece, Problem};
use serde_json::Value;
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Id, Layer, Movetype, Race, Rule, UnitType};
use skirmish_wml::Node;
use std::sync::Arc;

/// A named unit of a campaign, which becomes a type of its own.
pub struct Hero {
    pub name: String,
    /// Its `[unit]`.
    pub unit: Node,
}

impl Builder<'_> {
    /// Traits that the core has stay traits, so that they carry over when it advances. Others join its numbers.
    fn add(&mut self, kind: &Node, hero: Option<&Hero>, world: &World, extra: &[Arc<Rule>]) {
        let catalog = &world.catalog;
        let mut piece = Piece::of_type(kind, catalog, 100);
        let (mandatory, optional): (Vec<_>, Vec<_>) =
            catalog.traits_of(kind).partition(|one| one.text("availability") == "musthave");
        let given = hero.into_iter().flat_map(|hero| hero.unit.all("modifications")).flat_map(|list| &list.children);
        let in_core = |one: &Node| Ruleset::core().trait_named(&one.text("id").into()).map(|known| known.name.clone());
        let mut traits: Vec<Id> = Vec::new();
        for one in mandatory.iter().copied().chain(given) {
            match in_core(one) {
                Some(name) => traits.extend((!traits.contains(&name)).then_some(name)),
                None => piece.modify(one, world),
            }
        }
        let race = catalog.races.get(kind.text("race"));
        let draws = kind.int("num_traits").or_else(|| race?.int("num_traits")).unwrap_or(0) > mandatory.len() as i32;
        let (piece, movetype) = (piece.finish(world), Id::from(kind.text("movement_type")));
        // The overrides hold with the layer's own movetype and without it.
        let in_layer = self.layer.movetypes.iter().find(|(id, _)| *id == movetype).map(|(_, own)| own.clone());
        let below = Ruleset::core().movetype(&movetype).cloned().unwrap_or_default();
        let differs = |test: &dyn Fn(&Movetype) -> bool| in_layer.iter().chain([&below]).any(|shared| test(shared));
        let mut overrides: Movetype = piece.movetype.clone();
        overrides.exposure.retain(|key, value| differs(&|shared| shared.exposure.get(key).unwrap_or(&100) != value));
        overrides.costs.retain(|key, value| differs(&|shared| shared.costs.get(key).unwrap_or(&99) != value));
        overrides.taken.retain(|key, value| differs(&|shared| shared.taken(key) != *value));
        let mut listed = UnitType {
            variation: kind.given("variation_id").filter(|_| hero.is_none()).map(Id::from),
            variation_name: kind.given("variation_name").map(str::to_owned),
            advances_to: piece
                .advances_to
                .iter()
                .filter(|id| catalog.types.contains_key(*id))
                .map(|id| id[..].into())
                .collect(),
            optional_traits: optional.into_iter().filter(|_| draws && hero.is_none()).filter_map(in_core).collect(),
            traits,
            movetype,
            overrides,
            ..self.kind(&piece, &portable::rules, &[&portable::abilities(&piece), extra].concat())
        };
        if let Some(hero) = hero {
            (listed.base, listed.id, listed.name) = (Some(piece.kind.clone()), hero.name[..].into(), None);
        }
        if !self.below.races.iter().chain(&self.layer.races).any(|known| known.id == piece.race) {
            self.layer
                .races
                .extend(race.map(|race| Race { id: piece.race.clone(), name: race.text("plural_name").to_owned() }));
        }
        self.layer.units.push(listed.into());
    }

    /// A type and its variations, each with `extra` among its abilities.
    pub(super) fn add_family(&mut self, id: &str, world: &World, extra: &[Arc<Rule>]) {
        let whole = world.catalog.inherited(id).unwrap_or_default();
        for variation in [""].into_iter().chain(whole.all("variation").map(|own| own.text("variation_id"))) {
            let Some(mut kind) = world.catalog.kind(id, "male", variation) else { continue };
            kind.set("id", id);
            kind.set("variation_id", variation);
            self.add(&kind, None, world, extra);
        }
    }
}

/// The types in the `[units]` of some markup, and these heroes, as a layer over [`Ruleset::core`].
pub fn campaign_layer(root: &Node, heroes: &[Hero]) -> Result<Layer, Problem> {
    let world = World::read(&Node::default(), Kind::Start, Catalog::core().clone().with(root), None, Notes::new())?;
    let catalog = &world.catalog;
    let mut builder = Builder { below: Ruleset::core(), layer: Layer::default() };
    let ids = root.all("units").flat_map(|units| units.all("unit_type")).map(|kind| kind.text("id"));
    for id in ids.collect::<std::collections::BTreeSet<_>>() {
        builder.add_family(id, &world, &[]);
    }
    for hero in heroes {
        let [id, gender, variation] = ["type", "gender", "variation"].map(|key| hero.unit.text(key));
        catalog.kind(id, gender, variation).inspect(|kind| builder.add(kind, Some(hero), &world, &[]));
    }
    Ok(builder.layer)
}

/// JSON that reads back as the same layer, without the values that are taken for granted.
pub fn layer_to_json(layer: &Layer) -> Value {
    fn prune(value: &mut Value) {
        let is_empty = |value: &Value| {
            value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(|own| own.is_empty())
        };
        match value {
            Value::Array(items) => items.iter_mut().for_each(prune),
            Value::Object(fields) => fields.retain(|key, value| {
                prune(value);
                // An empty list is a filter's whole meaning, and an empty `affects` reaches nobody.
                let has_meaning = ["all", "any", "weapon", "type", "race", "trait", "range", "damage_type", "affects"]
                    .contains(&&key[..]);
                has_meaning || !(value.is_null() || *value == false || is_empty(value))
            }),
            _ => {}
        }
    }
    let mut json = serde_json::to_value(layer).unwrap_or_default();
    prune(&mut json);
    json
}
