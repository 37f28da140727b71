//! What several rules together make of one number.

use crate::{Operand, Operation, Rule};
use skirmish_text::Effect;

/// The amount of each of a rule's operations, with any formula worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amounts([Option<f64>; 5]);

impl Amounts {
    /// A rule's amounts, leaving out those that are formulas.
    #[inline]
    pub fn of(rule: &Rule) -> Self {
        let mut amounts = Self::default();
        for (operation, operand) in &rule.operations {
            if let Operand::Number(number) = operand {
                amounts.set(*operation, *number);
            }
        }
        amounts
    }

    pub fn set(&mut self, operation: Operation, amount: f64) {
        self.0[operation as usize] = Some(amount);
    }

    pub fn get(&self, operation: Operation) -> Option<f64> {
        self.0[operation as usize]
    }
}

/// A rule whose conditions hold.
#[derive(Clone, Copy)]
pub struct Active<'a> {
    pub rule: &'a Rule,
    pub amounts: Amounts,
}

impl Active<'_> {
    /// Whether it works on this base value.
    pub fn accepts(&self, base: i32) -> bool {
        self.rule.base_within.is_none_or(|[low, high]| (low..=high).contains(&base))
    }

    fn value(&self) -> Option<i32> {
        self.amounts.get(Operation::Set).map(|value| value as i32)
    }
}

/// A callback that hears of each rule that changes a number, with what the rule does and the total so far.
pub type Listener<'a> = &'a mut dyn FnMut(&Rule, Effect, f64);

/// The best of the values that do not add up, plus those that do.
fn extreme(rules: &[Active], value: impl Fn(&Active) -> Option<i32>, best: fn(i32, i32) -> i32) -> i32 {
    let of = |adds_up| rules.iter().filter(move |active| active.rule.cumulative == adds_up).filter_map(&value);
    of(true).fold(of(false).reduce(best).unwrap_or(0), i32::saturating_add)
}

/// The number of rounds that some berserk rules ask for. One without a value asks for one round.
pub fn rounds(rules: &[Active]) -> i32 {
    extreme(rules, |active| active.value().or(Some(1)), i32::max)
}

/// The highest `min` or `max` that the rules give, if any gives one.
pub fn highest_limit(rules: &[Active], limit: impl Fn(&Rule) -> Option<i32>) -> Option<i32> {
    rules
        .iter()
        .any(|active| limit(active.rule).is_some())
        .then(|| extreme(rules, |active| limit(active.rule), i32::max))
}

/// Combines rules as the game combines leadership: the best bonus and the worst penalty both count.
pub fn accumulate(rules: &[Active]) -> i32 {
    let value = |active: &Active| active.value();
    let start = extreme(rules, value, i32::max).max(0).saturating_add(extreme(rules, value, i32::min).min(0));
    adjust(rules, 0, start, &mut |_, _, _| {})
}

/// Combines rules as the game does for any other number: it takes the highest value that is set, then the sums, then
/// the factors, and rounds down.
pub fn combine(rules: &[Active], base: i32) -> i32 {
    combine_with_listener(rules, base, &mut |_, _, _| {})
}

/// Combines rules like [`combine`], and tells a listener of each step.
pub fn combine_with_listener(rules: &[Active], base: i32, listener: Listener) -> i32 {
    let values = || {
        let set = rules
            .iter()
            .filter(|active| active.accepts(base))
            .filter_map(|active| Some((active.rule, active.value()?)));
        set.map(|(rule, value)| (rule, if rule.cumulative { base.max(value) } else { value }))
    };
    let Some((rule, highest)) = values().max_by_key(|&(_, value)| value) else {
        return adjust(rules, base, base, listener);
    };
    let start = highest.max(0) + values().map(|(_, value)| value).fold(0, i32::min);
    listener(rule, Effect::Adds(start.saturating_sub(base)), start.into());
    adjust(rules, base, start, listener)
}

fn adjust(rules: &[Active], base: i32, start: i32, listener: Listener) -> i32 {
    let (mut sum, mut multiplier, mut divisor) = (f64::from(start), 1.0, 1.0);
    // The game keeps two decimals of a factor.
    let factor = |amount: f64| (amount * 100.0).trunc() / 100.0;
    for (rule, amount) in strongest(rules, &[Operation::Add, Operation::Subtract], base) {
        sum += amount.trunc();
        listener(rule, Effect::Adds(amount as i32), sum);
    }
    for (rule, amount) in strongest(rules, &[Operation::Multiply], base) {
        multiplier *= factor(amount);
        listener(rule, Effect::Multiplies(factor(amount)), sum * multiplier);
    }
    for (rule, amount) in strongest(rules, &[Operation::Divide], base).into_iter().filter(|own| factor(own.1) != 0.0) {
        divisor *= factor(amount);
        listener(rule, Effect::Divides(factor(amount)), sum * multiplier / divisor);
    }
    (sum * multiplier / divisor) as i32
}

/// The rules with these operations, each with its amount, which is negative for a subtraction.
///
/// Of those that share an id only one counts. The game goes through them in order, and takes a later one if that adds
/// more, or subtracts more, than the one it has.
fn strongest<'a>(rules: &[Active<'a>], operations: &[Operation], base: i32) -> Vec<(&'a Rule, f64)> {
    let mut kept: Vec<(&Rule, f64)> = Vec::new();
    for active in rules.iter().filter(|active| active.accepts(base)) {
        for &operation in operations {
            let Some(amount) = active.amounts.get(operation) else { continue };
            let sign = if operation == Operation::Subtract { -1.0 } else { 1.0 };
            match kept.iter_mut().find(|(rule, _)| rule.game_id() == active.rule.game_id()) {
                None => kept.push((active.rule, sign * amount)),
                Some(old) if amount > sign * old.1 => *old = (active.rule, sign * amount),
                Some(_) => {}
            }
        }
    }
    kept
}
