//! From units in the game's markup to the calculator's own data.

mod addon;
mod campaign;
mod fighters;
mod portable;

pub use addon::Listing;
pub use campaign::{Hero, campaign_layer, layer_to_json};
pub use fighters::Fighters;

use crate::{Arm, Piece, Power};
use skirmish_combat::rules::{Id, Layer, ListedWeapon, Rule, Status, Terrain, UnitType};
use skirmish_combat::{FighterSpec, Ruleset, Setting, Unit};
use std::sync::Arc;

type RulesOf<'a> = &'a dyn Fn(&Power) -> Vec<Arc<Rule>>;

const STATUSES: [(&str, Status); 7] = [
    ("unpoisonable", Status::Unpoisonable),
    ("undrainable", Status::Undrainable),
    ("unplagueable", Status::Unplagueable),
    ("unslowable", Status::Unslowable),
    ("unpetrifiable", Status::Unpetrifiable),
    ("unhealable", Status::Unhealable),
    ("invulnerable", Status::Invulnerable),
];

/// Gathers a layer to lie over `below`.
struct Builder<'a> {
    below: &'a Layer,
    layer: Layer,
}

/// The name of a rule in one of the lists, which it joins under a free name if it is new.
fn name_in(list: &mut Vec<Arc<Rule>>, below: &[Arc<Rule>], rule: &Arc<Rule>) -> Id {
    if below.iter().any(|known| Arc::ptr_eq(known, rule)) {
        return rule.name.clone();
    }
    let word: String = rule.label().to_lowercase().chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    let mut named =
        Rule { id: Some(rule.stacking_id().clone()), label: Some(rule.label().to_owned()), ..Rule::clone(rule) };
    let mut taken = rustc_hash::FxHashSet::default();
    for other in below.iter().chain(&*list).filter(|other| other.name.starts_with(&word)) {
        named.name = other.name.clone();
        if **other == named {
            return named.name;
        }
        taken.insert(&*other.name);
    }
    let mut numbered = (1..).map(|number| if number == 1 { word.clone() } else { format!("{word}_{number}") });
    named.name = numbered.find(|name| !taken.contains(&name[..])).unwrap_or_default().into();
    list.push(named.clone().into());
    named.name
}

impl Builder<'_> {
    fn weapon(&mut self, arm: &Arm, rules_of: RulesOf) -> ListedWeapon {
        let ([damage, strikes], rules) = (arm.bounded_blows(), arm.specials.iter().flat_map(|power| rules_of(power)));
        for (list, below, id) in [
            (&mut self.layer.ranges, &self.below.ranges, &arm.range),
            (&mut self.layer.damage_types, &self.below.damage_types, &arm.damage_type),
        ] {
            list.extend((!list.contains(id) && !below.contains(id)).then(|| id.clone()));
        }
        ListedWeapon {
            id: arm.id.clone(),
            name: (arm.name != arm.id).then(|| arm.name.clone()),
            range: arm.range.clone(),
            damage_type: arm.damage_type.clone(),
            damage,
            strikes,
            accuracy: arm.accuracy,
            parry: arm.parry,
            specials: rules.map(|rule| name_in(&mut self.layer.specials, &self.below.specials, &rule)).collect(),
            never_attacks: arm.attack_weight <= 0.0 || !arm.reaches_neighbours,
            never_answers: arm.defense_weight <= 0.0 || !arm.reaches_neighbours,
        }
    }

    /// A type with a piece's final numbers, but no movetype.
    fn kind(&mut self, piece: &Piece, specials: RulesOf, abilities: &[Arc<Rule>]) -> UnitType {
        let statuses = STATUSES.iter().map(|&(name, status)| (piece.is(name), status));
        let statuses = statuses.chain([(piece.is_fearless, Status::Fearless), (piece.is_healthy, Status::Healthy)]);
        UnitType {
            id: piece.kind.clone(),
            name: (piece.kind_name != *piece.kind).then(|| piece.kind_name.clone()),
            race: piece.race.clone(),
            level: piece.bounded_level(),
            cost: piece.cost.max(0) as u32,
            hp: piece.bounded_hp()[1],
            xp: piece.max_xp.clamp(1, 9999) as u32,
            moves: piece.max_moves.max(0) as u32,
            alignment: piece.alignment,
            has_amla: piece.amla.is_some(),
            amla: piece.amla.unwrap_or_default(),
            abilities: abilities
                .iter()
                .map(|rule| name_in(&mut self.layer.abilities, &self.below.abilities, rule))
                .collect(),
            weapons: piece.weapons.iter().map(|arm| self.weapon(arm, specials)).collect(),
            included_traits: piece.traits.clone(),
            statuses: statuses.filter_map(|(has, status)| has.then_some(status)).collect(),
            ..UnitType::default()
        }
    }
}

fn plain_rules(power: &Power) -> Vec<Arc<Rule>> {
    power.rules.iter().filter(|_| power.is_plain()).map(|(rule, _)| rule.clone()).collect()
}

fn spec_of(piece: &Piece, kind: &UnitType) -> FighterSpec {
    FighterSpec {
        hp: Some(piece.bounded_hp()[0].min(kind.hp) as i32),
        xp: Some(piece.xp.clamp(0, kind.xp as i32)),
        slowed: piece.is("slowed"),
        poisoned: piece.is("poisoned"),
        ..FighterSpec::of(kind.id.clone())
    }
}

/// A piece with its plain specials alone, ready to be given the rest by [`Unit::stand`].
pub(crate) fn bare_unit(piece: &Piece) -> Option<Unit> {
    let layer = Layer { terrains: vec![Terrain::default()], ..Layer::default() };
    let mut builder = Builder { below: &Layer::default(), layer };
    let mut kind = builder.kind(piece, &plain_rules, &[]);
    kind.overrides.taken = piece.movetype.taken.clone();
    let spec = spec_of(piece, &kind);
    builder.layer.units.push(kind.into());
    Unit::new(&spec, &Ruleset::of(builder.layer), &Setting::default())
        .ok()
        .map(|unit| unit.with_hp(piece.bounded_hp()[0]))
}
