//! A special or an ability in the game's markup.

use super::markup::Markup;
use skirmish_combat::Role;
use skirmish_combat::rules::{Operation, Overwrites, Quantity, Rule, Target};
use skirmish_text::message;

/// The macro that gives one of the core's rules. No other rule takes their names.
fn core_macro(name: &str, is_ability: bool) -> Option<String> {
    let own = match (name, is_ability) {
        ("absorb25", false) => "ABSORB 0.75",
        ("absorb40", false) => "ABSORB 0.6",
        ("heals4", true) => "HEALS",
        ("heals8", true) => "EXTRA_HEAL",
        ("cures", true) => "UNPOISON",
        ("drain" | "slow" | "poison" | "petrify" | "berserk" | "firststrike" | "swarm" | "charge", false)
        | ("backstab" | "magical" | "marksman" | "plague" | "deflect" | "stun" | "arcane", false)
        | ("steadfast" | "illuminates" | "feeding" | "regenerates" | "self_heal" | "leadership" | "diversion", true)
        | ("skirmisher" | "teleport" | "ambush" | "burrow" | "nightstalk" | "concealment" | "submerge", true) => name,
        _ => return None,
    };
    Some(format!("{{{}_{}}}", if is_ability { "ABILITY" } else { "WEAPON_SPECIAL" }, own.to_uppercase()))
}

/// `None` for one whose markup is more than the calculator knows of it.
fn tag(rule: &Rule) -> Option<&'static str> {
    let is_plain = rule.when.is_empty() && rule.formula.is_none() && rule.affects.is_none();
    Some(match Some(rule.changes).filter(|_| is_plain)? {
        Quantity::Damage => "damage",
        Quantity::ChanceToHit => "chance_to_hit",
        Quantity::Strikes => "attacks",
        Quantity::Swarm => "swarm",
        Quantity::Berserk => "berserk",
        Quantity::Drains => "drains",
        Quantity::HealOnHit => "heal_on_hit",
        Quantity::FirstStrike => "firststrike",
        Quantity::Slow => "slow",
        Quantity::Poison => "poison",
        Quantity::Petrifies => "petrifies",
        Quantity::Plague => "plague",
        Quantity::Disable => "disable",
        Quantity::ReplacementType | Quantity::AlternativeType => "damage_type",
        Quantity::Leadership => "leadership",
        Quantity::Resistance => "resistance",
        Quantity::Light => "illuminates",
        Quantity::Regeneration => "regenerate",
        _ => return None,
    })
}

fn keys(rule: &Rule) -> Vec<(&'static str, Option<String>)> {
    let word = |word: &str| Some(word.to_owned());
    let operation = rule.operation.map_or("", |operation| match operation {
        Operation::Set => "value",
        Operation::Add => "add",
        Operation::Subtract => "sub",
        Operation::Multiply => "multiply",
        Operation::Divide => "divide",
    });
    let [min, max] = match rule.changes {
        Quantity::Swarm => ["swarm_attacks_min", "swarm_attacks_max"],
        _ => ["min_value", "max_value"],
    };
    let types = match rule.changes {
        Quantity::ReplacementType => "replacement_type",
        Quantity::AlternativeType => "alternative_type",
        _ => "apply_to",
    };
    let target = match rule.apply_to {
        Target::Own => None,
        Target::Opponent => word("opponent"),
        Target::Both => word("both"),
        Target::Attacker => word("attacker"),
        Target::Defender => word("defender"),
    };
    let listed = rule.damage_types.iter().map(|id| &**id).collect::<Vec<_>>().join(",");
    vec![
        ("id", word(rule.stacking_id())),
        ("name", word(rule.label())),
        (operation, rule.operation.map(|_| rule.amount.to_string())),
        (min, rule.min.map(|limit| limit.to_string())),
        (max, rule.max.map(|limit| limit.to_string())),
        (types, Some(listed).filter(|listed| !listed.is_empty())),
        ("apply_to", target),
        ("active_on", rule.active_on.and_then(|role| word(if role == Role::Attacker { "offense" } else { "defense" }))),
        ("cumulative", word("yes").filter(|_| rule.cumulative)),
        ("poison", word("cured").filter(|_| rule.cures)),
        (
            "overwrite_specials",
            rule.overwrites
                .and_then(|whose| word(if whose == Overwrites::OneSide { "one_side" } else { "both_sides" })),
        ),
    ]
}

impl Markup {
    pub(super) fn rule(&mut self, rule: &Rule, is_ability: bool) {
        if let Some(call) = core_macro(&rule.name, is_ability) {
            return self.line(&call);
        }
        let Some(tag) = tag(rule) else {
            return self
                .notes
                .push(message!("“{rule}” is left out: copy it from where it is defined.", rule = rule.label()));
        };
        self.tag(tag, |out| {
            keys(rule)
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?)))
                .for_each(|(key, value)| out.key(key, value));
            if let Some([least, most]) = rule.base_within {
                out.tag("filter_base_value", |out| {
                    let bounds = [("greater_than_equal_to", least), ("less_than_equal_to", most)];
                    let given = bounds.into_iter().filter(|(_, bound)| ![i32::MIN, i32::MAX].contains(bound));
                    given.for_each(|(key, bound)| out.key(key, bound));
                });
            }
        });
    }
}
