//! Reads weapon specials, abilities and the weapons that hold specials.

use crate::filter::{MAX_TAGS, and, directions, hex_filter, size, surroundings_in, unit_filter_in, weapon_filter};
use skirmish_rules::{Affects, Filter, Formula, Id, MAX_LIST, Neighbours, Operand, Operation, Overwrites, PlaceTest};
use skirmish_rules::{PoisonTreatment, Quantity, Role, Rule, Target, Tunnel, UnitTest, Weapon, Whose};
use skirmish_text::shorten;
use skirmish_wml::Node;
use std::sync::Arc;

fn quantity(node: &Node) -> Quantity {
    match (Quantity::TAGS.iter().find(|(tag, _)| **tag == *node.tag), node.text("id")) {
        (Some(&(_, quantity)), _) => quantity,
        // The core's scripts carry these out.
        (_, "feeding") => Quantity::Feeding,
        (_, "stun") => Quantity::Stun,
        _ => Quantity::Nothing,
    }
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

/// Whether a condition reads what a strike can change.
fn changes_mid_fight(node: &Node) -> bool {
    node.pairs().any(|(key, value)| match key {
        "status" => value.contains("slowed") || value.contains("poisoned"),
        "formula" | "value" | "add" | "sub" | "multiply" | "divide" | "hitpoints" => {
            value.matches("hitpoints").count() > value.matches("max_hitpoints").count()
        }
        _ => false,
    })
}

/// Reads a rule's operations. The error is the part that cannot be worked out.
fn operations(node: &Node) -> Result<Vec<(Operation, Operand)>, String> {
    let limits = ["min_value", "max_value", "swarm_attacks_min", "swarm_attacks_max"];
    let odd_limit = limits.into_iter().find(|key| node.text(key).starts_with('('));
    let odd_base = node.child("filter_base_value").and_then(|limits| limits.given("not_equals")).map(|_| "not_equals");
    if let Some(part) = odd_limit.or(odd_base).or(node.child("overwrite").map(|_| "overwrite")) {
        return Err(part.to_owned());
    }
    let read = |(key, operation)| {
        let number = if matches!(operation, Operation::Multiply | Operation::Divide) {
            node.number(key)
        } else {
            node.int(key).map(f64::from)
        };
        let operand = match (number, node.text(key)) {
            (Some(number), _) => Operand::Number(number),
            (None, text) if text.starts_with('(') => Operand::Formula(Formula::parse(text).map_err(|part| part.0)?),
            (None, text) => return Err(text.to_owned()),
        };
        Ok((operation, operand))
    };
    Operation::KEYS.into_iter().filter(|(key, _)| node.given(key).is_some()).map(read).collect()
}

pub fn read_tunnel(node: &Node) -> Tunnel {
    let ends = if node.is("reversed") { ["target", "source"] } else { ["source", "target"] };
    let [source, target] = ends.map(|tag| node.child(tag).map(hex_filter).unwrap_or_default());
    Tunnel {
        traveller: unit_filter_in(node, "filter"),
        source,
        target,
        is_always_visible: node.is("always_visible"),
        passes_allies: node.flag("pass_allied_units") != Some(false),
    }
}

/// Adds the conditions on the two fighters and their weapons. `own_tag` is that of the filter for the rule's holder.
fn add_conditions(rule: &mut Rule, node: &Node, own_tag: &str) {
    use Whose::{Attacker, Defender, Opponent, Own};
    let weapons = if rule.changes.is_special() {
        let tags = [
            (Own, own_tag),
            (Opponent, "filter_opponent"),
            (Attacker, "filter_attacker"),
            (Defender, "filter_defender"),
        ];
        let flanked = node.is("backstab").then_some((Opponent, Filter::Is(UnitTest::Place(PlaceTest::Flanked))));
        let filters = tags.map(|(whose, tag)| (whose, unit_filter_in(node, tag))).into_iter().chain(flanked);
        rule.fighters =
            filters.chain([(Own, surroundings_in(node))]).filter(|(_, filter)| !filter.is_empty()).collect();
        tags.map(|(whose, tag)| (whose, node.child(tag).and_then(|filter| filter.child("filter_weapon")))).to_vec()
    } else {
        vec![(Own, node.child("filter_weapon")), (Opponent, node.child("filter_second_weapon"))]
    };
    rule.weapons = weapons.into_iter().filter_map(|(whose, filter)| Some((whose, weapon_filter(filter?)))).collect();
    let unsupported = rule.weapons.iter().find_map(|(_, filter)| filter.unsupported_part());
    rule.unsupported = rule.unsupported.take().or(unsupported.map(str::to_owned));
}

fn read_rule(node: &Node, own_tag: &str) -> Rule {
    let (changes, name) = (quantity(node), node.given("name"));
    let (is_resistance, is_special) = (changes == Quantity::Resistance, changes.is_special());
    let [min, max] = match changes {
        Quantity::Swarm => ["swarm_attacks_min", "swarm_attacks_max"],
        _ => ["min_value", "max_value"],
    };
    let id_of = |key, quantity| node.given(key).filter(|_| changes == quantity).map(Id::from);
    let is_too_large = size(node) > MAX_TAGS;
    let operations = if is_too_large { Err(node.tag.to_string()) } else { operations(node) };
    let mut rule = Rule {
        name: shorten(node.given("id").or(name).unwrap_or_default(), 200).into(),
        label: Some(shorten(name.or(node.given("id")).unwrap_or(&node.tag), 60)),
        is_hidden: name.is_none(),
        tag: Id::from(&*node.tag),
        changes,
        unsupported: operations.as_ref().err().map(|part| shorten(part, 60)),
        operations: operations.unwrap_or_default(),
        cumulative: node.is("cumulative"),
        min: node.int(min),
        max: node.int(max),
        damage_types: node.list("apply_to").filter(|_| is_resistance).take(MAX_LIST).map(Into::into).collect(),
        replacement_type: id_of("replacement_type", Quantity::DamageType),
        alternative_type: id_of("alternative_type", Quantity::DamageType),
        raises: id_of("type", Quantity::Plague),
        poison: match node.text("poison") {
            "cured" => Some(PoisonTreatment::Cures),
            "slowed" => Some(PoisonTreatment::HoldsOff),
            _ => None,
        },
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
        changes_mid_fight: !matches!(changes, Quantity::Healing | Quantity::Regeneration)
            && node.any(&changes_mid_fight),
        ..Rule::default()
    };
    if !is_too_large {
        rule.tunnels = node.all("tunnel").map(read_tunnel).collect();
        add_conditions(&mut rule, node, own_tag);
    }
    rule
}

pub fn read_special(node: &Node) -> Rule {
    read_rule(node, "filter_self")
}

pub fn read_ability(node: &Node) -> Rule {
    let rule = read_rule(node, "filter_student");
    if rule.changes == Quantity::Disable {
        // The game ignores `[disable]` as an ability.
        return Rule { affects: Affects { spares_owner: true, ..Affects::default() }, ..rule };
    }
    let reached = |part| Neighbours { directions: directions(part), filter: unit_filter_in(part, "filter") };
    let neighbours: Vec<_> = node.all("affect_adjacent").take(MAX_LIST).map(reached).collect();
    let reaches = !neighbours.is_empty();
    let affects = Affects {
        spares_owner: node.flag("affect_self") == Some(false),
        owner_if: unit_filter_in(node, "filter_self"),
        neighbours,
        side: reaches && node.flag("affect_allies") != Some(false),
        allies: reaches && node.is("affect_allies"),
        enemies: reaches && node.is("affect_enemies"),
    };
    Rule { affects, works_if: and(unit_filter_in(node, "filter"), surroundings_in(node)), ..rule }
}

/// Reads the rules in some lists. It keeps one more than a unit may have, so that the excess can be noted.
pub fn read_rules<'a>(lists: impl IntoIterator<Item = &'a Node>, read: fn(&Node) -> Rule) -> Vec<Arc<Rule>> {
    lists.into_iter().flat_map(|list| &list.children).take(MAX_LIST + 1).map(|node| read(node).into()).collect()
}

pub fn read_weapon(node: &Node) -> Weapon {
    let (usual, count) = (<Weapon>::default(), |key| node.int(key).unwrap_or(0).max(0) as u32);
    let reaches_neighbours = (node.int("min_range").unwrap_or(1)..=node.int("max_range").unwrap_or(1)).contains(&1);
    let is_unused = |weight| !reaches_neighbours || node.number(weight).is_some_and(|weight| weight <= 0.0);
    Weapon {
        id: node.text("name").into(),
        name: node.given("description").filter(|&name| name != node.text("name")).map(Id::from),
        range: node.text("range").into(),
        damage_type: node.text("type").into(),
        damage: count("damage"),
        listed_damage: count("damage"),
        strikes: count("number"),
        accuracy: node.int("accuracy").unwrap_or(0),
        parry: node.int("parry").unwrap_or(0),
        specials: read_rules(node.child("specials"), read_special),
        never_attacks: is_unused("attack_weight"),
        never_answers: is_unused("defense_weight"),
        movement_used: node.int("movement_used").unwrap_or(usual.movement_used),
        attacks_used: node.int("attacks_used").unwrap_or(usual.attacks_used),
        ..usual
    }
}
