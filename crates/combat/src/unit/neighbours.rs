//! The abilities that units around a fighter give it. Without a map, a spec's keys say who stands there.

use super::Unit;
use crate::rules::{Facts, Operation, Quantities, Quantity, Rule, Ruleset};
use crate::spec::{FighterSpec, Healer};
use std::sync::Arc;

/// An ability of a neighbour that is not the opponent.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gift {
    pub rule: Arc<Rule>,
    pub giver: Facts,
}

impl Unit {
    /// Gives it any number of HP. A scenario can give a unit more than its maximum, which a request cannot.
    #[must_use]
    pub fn with_hp(mut self, hp: u32) -> Self {
        self.start.hp = hp;
        self
    }

    /// Puts it on a hex of a map, where it has this defense and is given these rules in place of its spec's.
    pub fn stand(&mut self, defense: u32, given: &[Arc<Rule>]) {
        self.first.defense = defense;
        self.gifts.clear();
        self.gifts.extend(given.iter().map(|rule| Gift { rule: rule.clone(), giver: Facts::default() }));
        self.gifts_touch = Quantities::of(given.iter().map(|rule| &**rule));
    }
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
