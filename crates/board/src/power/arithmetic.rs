//! From a tag and its keys to the evaluator's rules, without their conditions.

use super::MAX_TAGS;
use crate::filter::Unsupported;
use skirmish_combat::Role;
use skirmish_combat::rules::{Operation, Overwrites, Quantity, Rule, Target};
use skirmish_text::shorten;
use skirmish_wml::Node;
use skirmish_wml::formula::Formula;
use std::sync::Arc;

/// A rule for each operation of a tag, with the formula that gives its amount.
pub type Rules = Vec<(Arc<Rule>, Option<Formula>)>;

pub fn quantity(node: &Node) -> Quantity {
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
pub fn is_special(quantity: Quantity) -> bool {
    use Quantity::*;
    !matches!(
        quantity,
        Leadership | Resistance | Light | Regeneration | Healing | Skirmisher | Teleport | Hiding | Feeding
    )
}

fn base_within(limits: &Node) -> [i32; 2] {
    let bound = |keys: [(&str, i32); 3]| {
        keys.map(|(key, shift)| limits.int(key).map(|limit| limit + shift)).into_iter().flatten()
    };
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
        label: Some(shorten(name.or(node.given("id")).unwrap_or(&node.tag), 60)),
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

pub fn rules(node: &Node, changes: Quantity) -> Result<Rules, Unsupported> {
    use Operation::{Add, Divide, Multiply, Set, Subtract};
    let is_odd_base = node.child("filter_base_value").is_some_and(|limits| limits.given("not_equals").is_some());
    let odd_limit = ["min_value", "max_value", "swarm_attacks_min", "swarm_attacks_max"]
        .into_iter()
        .find(|key| node.text(key).starts_with('('));
    if let Some(part) =
        odd_limit.or(is_odd_base.then_some("not_equals")).or(node.child("overwrite").map(|_| "overwrite"))
    {
        return Err(Unsupported(part.to_owned()));
    }
    let (mut outline, mut rules) = (outline(node, changes), Vec::new());
    if changes == Quantity::ReplacementType {
        let types = [("replacement_type", changes), ("alternative_type", Quantity::AlternativeType)];
        let rule =
            |(key, changes)| Some(Rule { changes, damage_types: vec![node.given(key)?.into()], ..outline.clone() });
        return Ok(types.into_iter().filter_map(rule).map(|rule| (rule.into(), None)).collect());
    }
    for (key, operation) in
        [("value", Set), ("add", Add), ("sub", Subtract), ("multiply", Multiply), ("divide", Divide)]
    {
        let Some(text) = node.given(key) else { continue };
        let is_factor = matches!(operation, Multiply | Divide);
        let (amount, formula) = match if is_factor { node.number(key) } else { node.int(key).map(f64::from) } {
            Some(amount) => (amount, None),
            None if !text.starts_with('(') => return Err(Unsupported(text.to_owned())),
            None => (0.0, Some(Formula::parse(text)?)),
        };
        rules.push((Rule { operation: Some(operation), amount, ..outline.clone() }.into(), formula));
        // Limits that add up must count once.
        (outline.min, outline.max) = (None, None);
    }
    Ok(if rules.is_empty() { vec![(outline.into(), None)] } else { rules })
}
