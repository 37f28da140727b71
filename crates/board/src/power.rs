//! A weapon special or an ability, read from markup: rules for the evaluator, and the conditions on them.

use crate::filter::{Around, LocationFilter, UnitFilter, Unsupported, WeaponFilter};
use crate::hex::{Ranges, directions};
use crate::{Note, without_prose};
use skirmish_combat::Role;
use skirmish_combat::rules::{Operation, Overwrites, Quantity, Rule, Target, Whose};
use skirmish_wml::Node;
use skirmish_wml::formula::Formula;
use std::sync::Arc;

/// No rule of the game's comes near it, which bounds the work of one.
const MAX_TAGS: usize = 400;

/// A way between hexes that are not adjacent.
#[derive(Debug)]
pub(crate) struct Tunnel {
    pub traveller: UnitFilter,
    pub source: LocationFilter,
    pub target: LocationFilter,
    pub is_always_visible: bool,
    pub passes_allies: bool,
}

impl Tunnel {
    pub fn read(node: &Node) -> Self {
        let empty = Node::default();
        let part = |tag| node.child(tag).unwrap_or(&empty);
        let [source, target] = if node.is("reversed") { ["target", "source"] } else { ["source", "target"] };
        Self {
            traveller: UnitFilter::read(part("filter")),
            source: LocationFilter::read(part(source)),
            target: LocationFilter::read(part(target)),
            is_always_visible: node.is("always_visible"),
            passes_allies: node.flag("pass_allied_units") != Some(false),
        }
    }
}

#[derive(Debug)]
pub struct Power {
    pub id: String,
    /// What the game shows. A hidden one has none.
    pub name: String,
    /// Without its names.
    pub(crate) node: Node,
    pub(crate) changes: Quantity,
    /// One for each of its operations, with the formula that gives the amount.
    pub(crate) rules: Vec<(Arc<Rule>, Option<Formula>)>,
    pub(crate) unsupported: Option<Unsupported>,
    /// Its conditions read what a strike can change.
    pub(crate) is_unsteady: bool,
    /// For an ability: what its owner must pass for it to work at all, and for it to work on the owner.
    pub(crate) owner: Option<UnitFilter>,
    pub(crate) own: Option<UnitFilter>,
    /// For an ability: the neighbours that it reaches, by the direction in which they see its owner.
    pub(crate) reaches: Vec<(Vec<usize>, Option<UnitFilter>)>,
    pub(crate) units_around: Vec<Around<UnitFilter>>,
    pub(crate) hexes_around: Vec<Around<LocationFilter>>,
    pub(crate) fighters: Vec<(Whose, UnitFilter)>,
    pub(crate) weapons: Vec<(Whose, WeaponFilter)>,
    pub(crate) tunnels: Vec<Tunnel>,
}

fn quantity(node: &Node) -> Quantity {
    match (&*node.tag, node.text("id")) {
        ("damage", _) => Quantity::Damage,
        ("chance_to_hit", _) => Quantity::ChanceToHit,
        ("attacks", _) => Quantity::Strikes,
        ("swarm", _) => Quantity::Swarm,
        ("berserk", _) => Quantity::Berserk,
        ("drains", _) => Quantity::Drains,
        ("heal_on_hit", _) => Quantity::HealOnHit,
        ("firststrike", _) => Quantity::FirstStrike,
        ("slow", _) => Quantity::Slow,
        ("poison", _) => Quantity::Poison,
        ("petrifies", _) => Quantity::Petrifies,
        ("plague", _) => Quantity::Plague,
        ("disable", _) => Quantity::Disable,
        ("damage_type", _) => Quantity::ReplacementType,
        ("leadership", _) => Quantity::Leadership,
        ("resistance", _) => Quantity::Resistance,
        ("illuminates", _) => Quantity::Light,
        ("regenerate", _) => Quantity::Regeneration,
        ("heals", _) => Quantity::Healing,
        ("skirmisher", _) => Quantity::Skirmisher,
        ("teleport", _) => Quantity::Teleport,
        ("hides", _) => Quantity::Hiding,
        // The core's scripts carry these out.
        (_, "feeding") => Quantity::Feeding,
        (_, "stun") => Quantity::Stun,
        _ => Quantity::Nothing,
    }
}

/// Whether it is a weapon's kind of rule, even where a unit has it as an ability.
pub(crate) fn is_special(quantity: Quantity) -> bool {
    use Quantity::*;
    !matches!(quantity, Leadership | Resistance | Light | Regeneration | Healing | Skirmisher | Teleport | Hiding | Feeding)
}

fn base_within(limits: &Node) -> [i32; 2] {
    let bound = |keys: [(&str, i32); 3]| keys.map(|(key, shift)| limits.int(key).map(|limit| limit + shift)).into_iter().flatten();
    [
        bound([("equals", 0), ("greater_than", 1), ("greater_than_equal_to", 0)]).max().unwrap_or(i32::MIN),
        bound([("equals", 0), ("less_than", -1), ("less_than_equal_to", 0)]).min().unwrap_or(i32::MAX),
    ]
}

/// All of a rule but its operation.
fn outline(node: &Node, changes: Quantity) -> Rule {
    let (id, name) = (node.given("id").unwrap_or(node.text("name")), node.given("name"));
    let [min, max] = match changes {
        Quantity::Swarm => ["swarm_attacks_min", "swarm_attacks_max"],
        _ => ["min_value", "max_value"],
    };
    let (is_resistance, is_special) = (changes == Quantity::Resistance, is_special(changes));
    Rule {
        name: id.into(),
        label: Some(skirmish_text::shorten(name.or(node.given("id")).unwrap_or(&node.tag), 60)),
        changes,
        cumulative: node.is("cumulative"),
        min: node.int(min),
        max: node.int(max),
        damage_types: node.list("apply_to").filter(|_| is_resistance).take(MAX_TAGS).map(Into::into).collect(),
        cures: node.text("poison") == "cured",
        apply_to: match node.text("apply_to") {
            "opponent" if is_special => Target::Opponent,
            "both" if is_special => Target::Both,
            "attacker" if is_special => Target::Attacker,
            "defender" if is_special => Target::Defender,
            _ => Target::Own,
        },
        active_on: match node.text("active_on") {
            "offense" if is_special || is_resistance => Some(Role::Attacker),
            "defense" if is_special || is_resistance => Some(Role::Defender),
            _ => None,
        },
        base_within: node.child("filter_base_value").map(base_within),
        overwrites: match node.text("overwrite_specials") {
            "one_side" if is_special => Some(Overwrites::OneSide),
            "both_sides" if is_special => Some(Overwrites::BothSides),
            _ => None,
        },
        ..Rule::default()
    }
}

fn rules(node: &Node, changes: Quantity) -> Result<Vec<(Arc<Rule>, Option<Formula>)>, Unsupported> {
    use Operation::{Add, Divide, Multiply, Set};
    let is_odd_base = node.child("filter_base_value").is_some_and(|limits| limits.given("not_equals").is_some());
    let odd_limit = ["min_value", "max_value", "swarm_attacks_min", "swarm_attacks_max"]
        .into_iter()
        .find(|key| node.text(key).starts_with('('));
    if let Some(part) = odd_limit.or(is_odd_base.then_some("not_equals")).or(node.child("overwrite").map(|_| "overwrite")) {
        return Err(Unsupported(part.to_owned()));
    }
    let (mut outline, mut rules) = (outline(node, changes), Vec::new());
    if changes == Quantity::ReplacementType {
        let types = [("replacement_type", changes), ("alternative_type", Quantity::AlternativeType)];
        let rule = |(key, changes)| Some(Rule { changes, damage_types: vec![node.given(key)?.into()], ..outline.clone() });
        return Ok(types.into_iter().filter_map(rule).map(|rule| (rule.into(), None)).collect());
    }
    for (key, operation) in [("value", Set), ("add", Add), ("sub", Add), ("multiply", Multiply), ("divide", Divide)] {
        let Some(text) = node.given(key) else { continue };
        let (amount, formula) = match node.number(key) {
            Some(amount) => (if key == "sub" { -amount } else { amount }, None),
            None if !text.starts_with('(') => return Err(Unsupported(text.to_owned())),
            None => (0.0, Some(Formula::parse(&if key == "sub" { format!("-({text})") } else { text.to_owned() })?)),
        };
        rules.push((Rule { operation: Some(operation), amount, ..outline.clone() }.into(), formula));
        // Limits that add up must count once.
        (outline.min, outline.max) = (None, None);
    }
    Ok(if rules.is_empty() { vec![(outline.into(), None)] } else { rules })
}

fn size(node: &Node) -> usize {
    node.children.iter().map(size).sum::<usize>() + 1
}

fn is_unsteady(node: &Node) -> bool {
    node.pairs().any(|(key, value)| match key {
        "status" => value.contains("slowed") || value.contains("poisoned"),
        _ => key != "id" && value.matches("hitpoints").count() > value.matches("max_hitpoints").count(),
    })
}

impl Power {
    pub(crate) fn read(given: &Node, is_ability: bool) -> Self {
        let (mut node, changes) = (without_prose(given), quantity(given));
        let rules = if size(&node) > MAX_TAGS { Err(Unsupported(node.tag.to_string())) } else { rules(&node, changes) };
        node.retain_keys(|key| key != "name");
        node.children.retain(|_| size(given) <= MAX_TAGS);
        let unit = |node: &Node, tag| node.child(tag).map(UnitFilter::read);
        let mut power = Self {
            id: node.text("id").to_owned(),
            name: given.text("name").to_owned(),
            changes,
            unsupported: rules.as_ref().err().cloned(),
            rules: rules.unwrap_or_default(),
            is_unsteady: node.any(&is_unsteady),
            owner: unit(&node, "filter").filter(|_| is_ability),
            own: unit(&node, "filter_self").filter(|_| is_ability),
            reaches: (node.all("affect_adjacent"))
                .map(|part| (part.get("adjacent").map_or_else(|| (0..6).collect(), directions), unit(part, "filter")))
                .collect(),
            units_around: node.all("filter_adjacent").map(|part| strictly(part, UnitFilter::read(part))).collect(),
            hexes_around: (node.all("filter_adjacent_location"))
                .map(|part| strictly(part, LocationFilter::read(part)))
                .collect(),
            fighters: Vec::new(),
            weapons: Vec::new(),
            tunnels: node.all("tunnel").map(Tunnel::read).collect(),
            node,
        };
        power.read_fighters(if is_ability { "filter_student" } else { "filter_self" });
        power
    }

    fn read_fighters(&mut self, own_tag: &str) {
        use Whose::{Attacker, Defender, Opponent, Own};
        let node = &self.node;
        if !is_special(self.changes) {
            let tags = [(Own, "filter_weapon"), (Opponent, "filter_second_weapon")];
            self.weapons.extend(tags.into_iter().filter_map(|(whose, tag)| Some((whose, WeaponFilter::read(node.child(tag)?)))));
            return;
        }
        for (whose, tag) in [(Own, own_tag), (Opponent, "filter_opponent"), (Attacker, "filter_attacker"), (Defender, "filter_defender")] {
            let Some(filter) = node.child(tag) else { continue };
            self.fighters.push((whose, UnitFilter::read(filter)));
            self.weapons.extend(filter.child("filter_weapon").map(|weapon| (whose, WeaponFilter::read(weapon))));
        }
        if node.is("backstab") {
            let mut flanked = Node::default();
            flanked.set("formula", "enemy_of(self, it) and not it.petrified where it = unit_at(direction_from(loc, other.facing))");
            self.fighters.push((Opponent, UnitFilter::read(&flanked)));
        }
    }

    pub fn label(&self) -> &str {
        [&self.name[..], &self.id].into_iter().find(|label| !label.is_empty()).unwrap_or(&self.node.tag)
    }

    /// Whether, as a weapon's special, it is the same wherever its unit stands and whoever it fights.
    pub(crate) fn is_plain(&self) -> bool {
        self.fighters.is_empty()
            && self.units_around.is_empty()
            && self.hexes_around.is_empty()
            && self.unsupported.is_none()
            && self.changes != Quantity::Nothing
            && self.rules.iter().all(|(_, formula)| formula.is_none())
    }

    pub(crate) fn note(&self, Unsupported(part): Unsupported) -> Note {
        Note::Unsupported { rule: skirmish_text::shorten(self.label(), 60), part }
    }

    /// What is amiss with it in any situation.
    pub(crate) fn standing_note(&self) -> Option<Note> {
        let scripted = || (self.changes == Quantity::Nothing).then(|| Note::Scripted(skirmish_text::shorten(self.label(), 60)));
        scripted().or_else(|| self.unsupported.clone().map(|part| self.note(part)))
    }
}

/// Directly in a rule, the game gives `adjacent` and `count` no defaults.
fn strictly<F>(node: &Node, filter: F) -> Around<F> {
    let around = Around::read(node, filter);
    let count = if node.given("count").is_some() { around.count } else { Ranges::default() };
    Around { directions: directions(node.text("adjacent")), count, ..around }
}
