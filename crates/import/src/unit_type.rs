//! Turns a catalog's definitions into a layer of rules.

use crate::Catalog;
use crate::effect::{read_amlas, read_modification, read_table};
use crate::filter::alignment;
use crate::rule::{read_ability, read_rules, read_weapon};
use crate::terrain::is_basic;
use skirmish_rules::{Id, Identity, Layer, LayerBuilder, MAX_LIST, MAX_WEAPONS, Movetype, Profile, Race, Ruleset};
use skirmish_rules::{Source, Terrain, UnitType};
use skirmish_text::shorten;
use skirmish_wml::Node;
use std::sync::Arc;

/// A named unit of a campaign, which becomes a type of its own.
pub struct Hero {
    pub name: String,
    /// The hero's `[unit]` tag.
    pub unit: Node,
}

/// The tables of defense, movement costs and resistance that stand in a tag.
pub fn read_tables(node: &Node) -> Movetype {
    let [exposure, costs, taken] =
        ["defense", "movement_costs", "resistance"].map(|tag| node.all(tag).flat_map(read_table).collect());
    Movetype { exposure, costs, taken }
}

/// The types in a list such as `advances_to`, where `null` stands for none.
pub fn read_advances(node: &Node, key: &str) -> Vec<Id> {
    node.list(key).filter(|&id| id != "null").take(MAX_LIST).map(Id::from).collect()
}

fn shown_name(node: &Node, id: &str) -> Option<String> {
    node.given("name").filter(|&name| name != id).map(|name| shorten(name, 200))
}

fn modify(kind: &mut UnitType, change: &Node) {
    if change.get("set_advances_to").is_some() {
        kind.advances_to = read_advances(change, "set_advances_to");
    }
    kind.advances_to.extend(read_advances(change, "add_advancement"));
    let removed = read_advances(change, "remove_advancement");
    kind.advances_to.retain(|id| !removed.contains(id));
    kind.advances_to.truncate(MAX_LIST);
    kind.xp = change.int("set_experience").map_or(kind.xp, |xp| xp.max(0) as u32);
    kind.cost = change.int("set_cost").map_or(kind.cost, |cost| cost.max(0) as u32);
    kind.female.iter_mut().for_each(|female| modify(Arc::make_mut(female), change));
}

/// The types, with their variations, as some `[modify_unit_type]`s of an era or a scenario leave them.
pub fn modified_types<'a>(changes: impl IntoIterator<Item = &'a Node>, rules: &Ruleset) -> Vec<Arc<UnitType>> {
    let mut kinds: Vec<Arc<UnitType>> = Vec::new();
    for (change, id) in changes.into_iter().map(|change| (change, Id::from(change.text("type")))) {
        if kinds.iter().all(|kind| kind.id != id) {
            kinds.extend(rules.unit(&id).into_iter().chain(rules.variations(&id)).cloned());
        }
        kinds.iter_mut().filter(|kind| kind.id == id).for_each(|kind| modify(Arc::make_mut(kind), change));
    }
    kinds
}

/// Gathers the types of a catalog as a layer over its core.
pub struct TypeReader<'a> {
    catalog: &'a Catalog,
    builder: LayerBuilder<'a>,
}

impl<'a> TypeReader<'a> {
    /// A reader that starts with the movetypes and the basic terrains in which the catalog differs from its core.
    pub fn new(catalog: &'a Catalog) -> Self {
        let (mut builder, core) = (LayerBuilder::over(&catalog.below), catalog.core.as_deref());
        let Layer { movetypes, terrains, .. } = &mut builder.layer;
        let own = catalog
            .movetypes
            .iter()
            .filter(|&(name, own)| core.is_none_or(|core| core.movetypes.get(name) != Some(own)));
        movetypes.extend(own.map(|(name, own)| (name[..].into(), read_tables(own).into())));
        let is_new = |code: &String| core.is_some_and(|core| !core.terrains.contains_key(code));
        for (_, own) in catalog.terrains.iter().filter(|&(code, own)| is_new(code) && is_basic(own)) {
            let id = Id::from(own.text("id"));
            if !id.is_empty() && catalog.below.terrains.iter().chain(&*terrains).all(|known| known.id != id) {
                terrains.push(Terrain {
                    id,
                    heals: own.int("heals").unwrap_or(0).max(0) as u32,
                    is_village: own.is("gives_income"),
                });
            }
        }
        Self { catalog, builder }
    }

    /// A reader that has read each type in which the catalog differs from its core.
    pub fn of_own_types(catalog: &'a Catalog) -> Self {
        let mut reader = Self::new(catalog);
        catalog.own_types().for_each(|id| reader.add(id));
        reader
    }

    pub fn into_layer(self) -> Layer {
        self.builder.layer
    }

    /// Adds a type and its variations.
    pub fn add(&mut self, id: &str) {
        let whole = self.catalog.inherited(id).unwrap_or_default();
        let variations = whole.all("variation").filter_map(|own| own.given("variation_id"));
        for variation in [""].into_iter().chain(variations) {
            let Some(mut kind) = self.form(id, "male", variation) else { continue };
            if whole.child("male").is_some() {
                // The type itself goes by the name that it has without a gender.
                kind.name = self.catalog.form(id, "", variation).and_then(|node| shown_name(&node, id));
            }
            if let Some(female) = whole.child("female").and_then(|_| self.form(id, "female", variation)) {
                kind.female_name = Some(female.name().to_owned()).filter(|name| name != kind.name());
                let female = UnitType { name: kind.name.clone(), female_name: kind.female_name.clone(), ..female };
                kind.female = (female != kind).then(|| female.into());
            }
            self.builder.layer.units.push(kind.into());
        }
    }

    /// The names of the traits that a type always has, and of those that it can draw.
    fn traits(&mut self, node: &Node, race: Option<&Node>) -> [Vec<Id>; 2] {
        let (mandatory, optional): (Vec<_>, Vec<_>) =
            self.catalog.traits_of(node).take(MAX_LIST).partition(|one| one.text("availability") == "musthave");
        let draws = node.int("num_traits").or_else(|| race?.int("num_traits")).unwrap_or(0) > mandatory.len() as i32;
        let mut seen = Vec::new();
        let [mandatory, mut optional] = [mandatory, if draws { optional } else { Vec::new() }].map(|all| {
            let is_new = |one: &&Node| {
                seen.push(one.text("id").to_owned());
                !seen[..seen.len() - 1].iter().any(|id| id == one.text("id"))
            };
            all.into_iter()
                .filter(is_new)
                .map(|one| self.builder.add_trait(&read_modification(one)))
                .collect::<Vec<_>>()
        });
        optional.sort_by_key(Id::to_string);
        [mandatory, optional]
    }

    fn form(&mut self, id: &str, gender: &str, variation: &str) -> Option<UnitType> {
        let (catalog, node) = (self.catalog, self.catalog.form(id, gender, variation)?);
        let race = catalog.races.get(node.text("race")).map(|race| &**race);
        if let Some(race) = race.filter(|race| {
            catalog.below.races.iter().chain(&self.builder.layer.races).all(|own| *own.id != *race.text("id"))
        }) {
            self.builder
                .layer
                .races
                .push(Race { id: race.text("id").into(), name: race.text("plural_name").to_owned() });
        }
        let [traits, optional_traits] = self.traits(&node, race);
        let (builder, number) = (&mut self.builder, |key, usual: i32| node.int(key).unwrap_or(usual).max(0) as u32);
        Some(UnitType {
            id: id.into(),
            name: shown_name(&node, id),
            variation: (!variation.is_empty()).then(|| variation.into()),
            variation_name: node
                .given("variation_name")
                .filter(|&name| !variation.is_empty() && name != variation)
                .map(str::to_owned),
            race: node.text("race").into(),
            level: number("level", 0),
            cost: number("cost", 1),
            hp: number("hitpoints", 1).max(1),
            xp: number("experience", 500),
            moves: number("movement", 1),
            alignment: alignment(node.text("alignment")).unwrap_or_default(),
            advances_to: read_advances(&node, "advances_to"),
            amlas: read_amlas(&node).iter().map(|amla| builder.add_amla(amla)).collect(),
            attacks: Some(number("attacks", 1)).filter(|&attacks| attacks != 1),
            has_zoc: node.flag("zoc"),
            undead_variation: node
                .given("undead_variation")
                .or_else(|| race?.given("undead_variation"))
                .unwrap_or_default()
                .into(),
            hatching_xp: node.int("hatching_xp").map(i32::unsigned_abs),
            traits,
            optional_traits,
            abilities: read_rules(node.child("abilities"), read_ability)
                .iter()
                .map(|rule| builder.add_ability(rule))
                .collect(),
            movetype: node.text("movement_type").into(),
            overrides: read_tables(&node),
            weapons: node
                .all("attack")
                .take(MAX_WEAPONS + 1)
                .map(|own| builder.add_weapon(&read_weapon(own)))
                .collect(),
            is_hidden: node.is("hide_help"),
            notes: catalog.unread_parts(&node).into_iter().collect(),
            ..UnitType::default()
        })
    }

    /// Adds a type for each hero. Its traits stay traits, so that they carry over when it advances. Its items and AMLAs
    /// join its numbers.
    pub fn add_heroes(&mut self, heroes: &[Hero]) {
        let rules = self.catalog.below.with(self.builder.layer.clone());
        for Hero { name, unit } in heroes {
            let Some(kind) = rules.unit(&unit.text("type").into()) else { continue };
            let kind = rules.form_of(kind, unit.text("variation"), unit.text("gender") == "female");
            let (mut profile, mut traits) =
                (Profile::of_type(kind, Identity::default().into(), &rules, 100), kind.traits.clone());
            for one in unit.all("modifications").flat_map(|list| &list.children).map(read_modification) {
                match one.source {
                    Source::Trait => {
                        traits.extend(Some(self.builder.add_trait(&one)).filter(|name| !traits.contains(name)))
                    }
                    _ => profile.take(one.into()),
                }
            }
            let numbers = self.builder.type_with_numbers_of(&profile);
            let hero = UnitType {
                id: name[..].into(),
                name: None,
                traits,
                undead_variation: kind.undead_variation.clone(),
                movetype: kind.movetype.clone(),
                overrides: numbers.overrides.beyond(&rules.movetype(&kind.movetype).cloned().unwrap_or_default()),
                notes: profile.notes.iter().cloned().collect(),
                ..numbers
            };
            self.builder.layer.units.push(hero.into());
        }
    }
}

impl Catalog {
    /// The ids of the types that are not just as its core has them.
    fn own_types(&self) -> impl Iterator<Item = &str> {
        let is_in_core = move |id: &str| {
            let (Some(core), Some(kind)) = (self.core.as_deref(), self.types.get(id)) else { return false };
            let is_shared =
                |own: Option<&Arc<Node>>, other: Option<&Arc<Node>>| own.map(Arc::as_ptr) == other.map(Arc::as_ptr);
            self.bases(id).all(|base| is_shared(Some(base), core.types.get(base.text("id"))))
                && is_shared(self.races.get(kind.text("race")), core.races.get(kind.text("race")))
                && self.common_traits[core.common_traits.len()..]
                    .iter()
                    .all(|one| one.text("availability") != "musthave")
                && self.unread_parts(kind).is_empty()
        };
        self.types.keys().map(String::as_str).filter(move |id| !is_in_core(id))
    }

    /// Its core's rules, with all its own definitions on top.
    pub fn ruleset(&self) -> Ruleset {
        self.below.with(TypeReader::of_own_types(self).into_layer())
    }
}
