//! The game's names as the page shows them: in the ruleset's language, where that has one.

use crate::format::title;
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Rule, UnitType};
use skirmish_text::{Named, capitalized};

pub fn word<'a>(what: Named, english: &'a str, rules: &'a Ruleset) -> &'a str {
    rules.shown(what, english).unwrap_or(english)
}

/// For a heading or a choice.
pub fn titled(what: Named, id: &str, rules: &Ruleset) -> String {
    rules.shown(what, id).map_or_else(|| title(id), capitalized)
}

pub fn unit_name<'a>(kind: &'a UnitType, rules: &'a Ruleset) -> &'a str {
    word(Named::Unit, kind.name(), rules)
}

/// The one shown, and the English.
pub fn both_names<'a>(kind: &'a UnitType, rules: &'a Ruleset) -> [&'a str; 2] {
    [unit_name(kind, rules), kind.name()]
}

pub fn rule_name<'a>(what: Named, rule: &'a Rule, rules: &'a Ruleset) -> &'a str {
    rules.shown(what, &rule.name).unwrap_or(rule.label())
}
