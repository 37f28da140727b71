//! The abilities that units around a fighter give it. Without a map, a spec's keys say who stands there.

use crate::rules::{Facts, Operation, Quantity, Rule, Ruleset};
use crate::spec::{FighterSpec, Healer};
use std::sync::Arc;

/// An ability of a neighbour that is not the opponent.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gift {
    pub rule: Arc<Rule>,
    pub giver: Facts,
}

pub(super) fn gifts(spec: &FighterSpec, rules: &Ruleset) -> Vec<Gift> {
    let leader = Facts { level: spec.leader_level.unwrap_or(0) as u32, ..Facts::default() };
    let given = [
        ("leadership", spec.leader_level.is_some() && spec.leadership.is_none()),
        ("illuminates", spec.illuminated),
        ("diversion", spec.diverted),
        ("heals4", spec.healer == Healer::Four),
        ("heals8", matches!(spec.healer, Healer::Eight | Healer::Cures)),
        ("cures", spec.healer == Healer::Cures),
    ];
    let named = given.into_iter().filter(|(_, is_given)| *is_given).filter_map(|(name, _)| rules.ability(&name.into()));
    let percent = spec.leadership.map(|percent| Rule {
        changes: Quantity::Leadership,
        operation: Some(Operation::Set),
        amount: percent.into(),
        ..Rule::default()
    });
    named.cloned().chain(percent.map(Arc::new)).map(|rule| Gift { rule, giver: leader }).collect()
}
