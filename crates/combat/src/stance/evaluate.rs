//! The one evaluator of specials and abilities: which rules are at work, and what they make of a number.

use super::Stance;
use super::working::Notes;
use crate::rules::{Facts, Filter, Id, Operation, Overwrites, Quantity, Rule, Target, Whose};
use crate::unit::{Combatant, Weapon};
use skirmish_odds::Role;
use skirmish_text::{Effect, Reason};

/// A rule whose conditions hold, with its formula worked out.
#[derive(Clone, Copy)]
pub(crate) struct Active<'a> {
    pub rule: &'a Rule,
    pub amount: f64,
}

impl<'a> Active<'a> {
    pub fn new(rule: &'a Rule, owner: Facts, holder: Facts) -> Self {
        Self { rule, amount: rule.formula.as_ref().map_or(rule.amount, |formula| formula.value(owner, holder).into()) }
    }

    pub fn accepts(&self, base: i32) -> bool {
        self.rule.base_within.is_none_or(|[low, high]| (low..=high).contains(&base))
    }

    fn signed_amount(&self) -> f64 {
        if self.rule.operation == Some(Operation::Subtract) { -self.amount } else { self.amount }
    }

    fn reason(&self) -> Reason {
        let hits_both = self.rule.apply_to == Target::Both;
        Reason::Rule { name: self.rule.label().to_owned(), hits_both, rounds_down: false }
    }
}

/// A special can ask whether it is itself at work. The game gives up this many questions deep.
const MAX_QUESTION_DEPTH: u8 = 3;
/// This bounds the work of answering one such question, whatever a ruleset says.
const MAX_QUESTIONS: u8 = 200;

/// What a filter can ask about the weapon that a unit is fighting with.
#[derive(Clone, Copy)]
struct InUse<'a, 'b> {
    weapon: &'a Weapon,
    /// The damage types that specials lend it: a replacement and an alternative.
    given_types: &'b dyn Fn() -> [Option<&'a Id>; 2],
    has_active_special: &'b dyn Fn(&[Id], &[Quantity]) -> bool,
}

impl<'a> Combatant<'a> {
    fn passes(&self, filter: &Filter, in_use: Option<InUse<'a, '_>>, other: Facts) -> bool {
        let (passes, weapon) = (|filter| self.passes(filter, in_use, other), in_use.map(|own| own.weapon));
        let among = |ids: &[Id], own: Option<&Id>| own.is_some_and(|own| ids.contains(own));
        let kind = self.profile.kind.as_ref();
        match filter {
            Filter::All(filters) => filters.iter().all(passes),
            Filter::Any(filters) => filters.iter().any(passes),
            Filter::Not(filter) => !passes(filter),
            Filter::Type(ids) => among(ids, kind.map(|kind| kind.base.as_ref().unwrap_or(&kind.id))),
            Filter::Race(ids) => among(ids, kind.map(|kind| &kind.race)),
            Filter::Trait(ids) => {
                self.profile.traits.iter().any(|one| ids.contains(&one.name))
                    || kind.is_some_and(|kind| kind.included_traits.iter().any(|name| ids.contains(name)))
            }
            Filter::Alignment(alignment) => self.profile.alignment == *alignment,
            Filter::Status(status) => self.profile.is(*status),
            Filter::Slowed => self.now.slowed,
            Filter::Poisoned => self.now.poisoned,
            Filter::Range(ids) => among(ids, weapon.map(|weapon| &weapon.range)),
            Filter::DamageType(ids) => in_use.is_some_and(|InUse { weapon, given_types, .. }| {
                let [replacement, alternative] = given_types();
                among(ids, replacement.or(Some(&weapon.damage_type))) || among(ids, alternative)
            }),
            Filter::Weapon(indices) => indices.iter().any(|&index| {
                self.profile.weapons.get(index).zip(weapon).is_some_and(|(listed, used)| std::ptr::eq(listed, used))
            }),
            Filter::ActiveSpecial(ids, changes) => in_use.is_some_and(|own| (own.has_active_special)(ids, changes)),
            Filter::Flanking => self.unit.spec.flanking,
            Filter::Diverted => self.unit.spec.diverted,
            Filter::Less(left, right) => left.value(self.facts(), other) < right.value(self.facts(), other),
        }
    }

    /// Whether a neighbour's ability takes hold of this unit.
    fn is_reached_by(&self, rule: &Rule, giver: Facts) -> bool {
        let only = rule.affects.as_ref().and_then(|affects| affects.only.as_ref());
        only.is_none_or(|filter| self.passes(filter, None, giver))
    }

    /// Its own abilities that change `quantity`, and those that bystanders give it.
    pub(crate) fn abilities_at_work(&self, quantity: Quantity) -> Vec<Active<'a>> {
        self.abilities_where(|rule| rule.changes == quantity)
    }

    fn abilities_where(&self, is_wanted: impl Fn(&Rule) -> bool) -> Vec<Active<'a>> {
        let (mut found, facts) = (Vec::new(), self.facts());
        for rule in &self.profile.abilities {
            if is_wanted(rule) && rule.affects_owner() {
                found.push(Active::new(rule, facts, facts));
            }
        }
        for gift in &self.unit.gifts {
            if is_wanted(&gift.rule) && self.is_reached_by(&gift.rule, gift.giver) {
                found.push(Active::new(&gift.rule, gift.giver, facts));
            }
        }
        found
    }
}

impl<'a> Stance<'a> {
    /// The rules that change `quantity` for this side, whoever holds them.
    #[inline(always)]
    pub(super) fn active(&self, quantity: Quantity, role: Role) -> Vec<Active<'a>> {
        if self.touched.has(quantity) { self.search(quantity, role) } else { Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn has(&self, quantity: Quantity, role: Role) -> bool {
        self.touched.has(quantity) && !self.search(quantity, role).is_empty()
    }

    /// What the rules make of one of this side's numbers.
    #[inline(always)]
    pub(super) fn value(&self, quantity: Quantity, role: Role, base: i32, notes: &mut Notes) -> i32 {
        if self.touched.has(quantity) { combine(&self.search(quantity, role), base, notes) } else { base }
    }

    #[inline(never)]
    fn search(&self, quantity: Quantity, role: Role) -> Vec<Active<'a>> {
        let found = self.at_work(|rule| rule.changes == quantity, role);
        if found.iter().any(|active| active.rule.overwrites.is_some()) { overwritten(&found, role) } else { found }
    }

    /// The wanted rules that apply to this side, and whose conditions hold.
    fn at_work(&self, is_wanted: impl Fn(&Rule) -> bool, role: Role) -> Vec<Active<'a>> {
        let mut found = Vec::new();
        for holder in Role::BOTH {
            let (me, enemy) = (&self.sides[holder], &self.sides[holder.other()]);
            let mut offer = |active: Active<'a>| {
                if active.rule.apply_to.includes(holder, role) && self.holds(active.rule, holder) {
                    found.push(active);
                }
            };
            me.abilities_where(&is_wanted).into_iter().for_each(&mut offer);
            for rule in enemy.profile.abilities.iter().filter(|rule| is_wanted(rule)) {
                if rule.affects.as_ref().is_some_and(|affects| affects.enemies) && me.is_reached_by(rule, enemy.facts())
                {
                    offer(Active::new(rule, enemy.facts(), me.facts()));
                }
            }
            for rule in self.weapon(holder).into_iter().flat_map(|weapon| &weapon.specials) {
                if is_wanted(rule) {
                    offer(Active::new(rule, me.facts(), enemy.facts()));
                }
            }
        }
        found
    }

    fn has_active_special(&self, role: Role, ids: &[Id], changes: &[Quantity]) -> bool {
        let (depth, asked) = (self.question_depth.get(), self.questions.get());
        if depth == MAX_QUESTION_DEPTH || depth > 0 && asked == MAX_QUESTIONS {
            return false;
        }
        self.questions.set(if depth == 0 { 0 } else { asked + 1 });
        self.question_depth.set(depth + 1);
        let found = self.at_work(|rule| ids.contains(rule.stacking_id()) || changes.contains(&rule.changes), role);
        self.question_depth.set(depth);
        !found.is_empty()
    }

    fn holds(&self, rule: &Rule, holder: Role) -> bool {
        let passes = |(whose, filter): &(Whose, Filter)| {
            let role = match whose {
                Whose::Own => holder,
                Whose::Opponent => holder.other(),
                Whose::Attacker => Role::Attacker,
                Whose::Defender => Role::Defender,
            };
            // A rule that changes a weapon's type sees the type that it had before.
            let changes_it = matches!(rule.changes, Quantity::ReplacementType | Quantity::AlternativeType)
                && rule.apply_to.includes(holder, role);
            let given_types = &|| if changes_it { [None; 2] } else { self.given_types(role) };
            let has_active_special = &|ids: &[Id], changes: &[Quantity]| self.has_active_special(role, ids, changes);
            let in_use = self.weapon(role).map(|weapon| InUse { weapon, given_types, has_active_special });
            self.sides[role].passes(filter, in_use, self.sides[role.other()].facts())
        };
        rule.active_on.is_none_or(|role| role == holder) && rule.when.iter().all(passes)
    }
}

/// The rules for a number of `role` that no other overwrites.
fn overwritten<'a>(rules: &[Active<'a>], role: Role) -> Vec<Active<'a>> {
    let gives_way = |rule: &Rule, to: &Rule| match to.overwrites {
        Some(Overwrites::OneSide) => {
            rule.apply_to.includes(if to.apply_to.includes(role, role) { role } else { role.other() }, role)
        }
        overwrites => overwrites.is_some(),
    };
    let stays = |one: &Active| one.rule.overwrites.is_some() || !rules.iter().any(|to| gives_way(one.rule, to.rule));
    rules.iter().copied().filter(stays).collect()
}

/// The best of the values that do not add up, plus those that do.
fn extreme(values: impl Iterator<Item = (bool, i32)> + Clone, best: fn(i32, i32) -> i32) -> i32 {
    let of = |adds_up| values.clone().filter(move |&(own, _)| own == adds_up).map(|(_, value)| value);
    of(true).fold(of(false).reduce(best).unwrap_or(0), i32::saturating_add)
}

fn values<'a>(rules: &'a [Active]) -> impl Iterator<Item = (bool, i32)> + Clone + 'a {
    let sets = rules.iter().filter(|active| active.rule.operation == Some(Operation::Set));
    sets.map(|active| (active.rule.cumulative, active.amount as i32))
}

fn highest(rules: &[Active]) -> i32 {
    extreme(values(rules), i32::max)
}

/// The number of rounds that some berserk rules ask for. One without a value asks for one round.
pub(super) fn rounds(rules: &[Active]) -> i32 {
    let value = |active: &Active| if active.rule.operation == Some(Operation::Set) { active.amount as i32 } else { 1 };
    extreme(rules.iter().map(|active| (active.rule.cumulative, value(active))), i32::max)
}

/// The highest `min` or `max` that the rules give, if any gives one.
pub(super) fn highest_limit(rules: &[Active], limit: impl Fn(&Rule) -> Option<i32>) -> Option<i32> {
    let limits = rules.iter().filter_map(|active| Some((active.rule.cumulative, limit(active.rule)?)));
    limits.clone().next().map(|_| extreme(limits, i32::max))
}

/// As leadership combines: the best bonus and the worst penalty both count.
pub(super) fn accumulate(rules: &[Active]) -> i32 {
    let start = highest(rules).max(0).saturating_add(extreme(values(rules), i32::min).min(0));
    adjust(rules, 0, start, &mut Notes(None))
}

/// The amount that some rules come to, as that of a unit's healers does.
pub fn composite(rules: &[std::sync::Arc<Rule>]) -> i32 {
    let rules: Vec<_> = rules.iter().map(|rule| Active::new(rule, Facts::default(), Facts::default())).collect();
    combine(&rules, 0, &mut Notes(None))
}

/// The game's way with any number: the highest value that is set, then the sums, then the factors, rounded down.
pub(super) fn combine(rules: &[Active], base: i32, notes: &mut Notes) -> i32 {
    let sets = || rules.iter().filter(|active| active.rule.operation == Some(Operation::Set) && active.accepts(base));
    let value =
        |active: &Active| if active.rule.cumulative { base.max(active.amount as i32) } else { active.amount as i32 };
    let Some(top) = sets().max_by_key(|active| value(active)) else { return adjust(rules, base, base, notes) };
    let start = value(top).max(0) + sets().map(value).fold(0, i32::min);
    notes.add(true, || (top.reason(), Effect::Adds(start.saturating_sub(base)), start.into()));
    adjust(rules, base, start, notes)
}

fn adjust(rules: &[Active], base: i32, start: i32, notes: &mut Notes) -> i32 {
    let (mut sum, mut multiplier, mut divisor) = (f64::from(start), 1.0, 1.0);
    for operation in [Operation::Add, Operation::Multiply, Operation::Divide] {
        for active in strongest(rules, operation, base) {
            // The game keeps two decimals of a factor.
            let factor = (active.amount * 100.0).trunc() / 100.0;
            let effect = match operation {
                Operation::Multiply => {
                    multiplier *= factor;
                    Effect::Multiplies(factor)
                }
                Operation::Divide if factor == 0.0 => continue,
                Operation::Divide => {
                    divisor *= factor;
                    Effect::Divides(factor)
                }
                _ => {
                    sum += active.signed_amount().trunc();
                    Effect::Adds(active.signed_amount() as i32)
                }
            };
            notes.add(true, || (active.reason(), effect, sum * multiplier / divisor));
        }
    }
    let total = (sum * multiplier / divisor) as i32;
    notes.settle(total);
    total
}

/// The rules with this operation, where subtracting counts as adding. Of those that share an id only one counts: the
/// game goes through them in order, and takes a later one if that adds more, or subtracts more, than the one it has.
fn strongest<'a>(rules: &'a [Active], operation: Operation, base: i32) -> Vec<&'a Active<'a>> {
    let mut kept: Vec<&Active> = Vec::new();
    for active in rules.iter().filter(|active| active.accepts(base)) {
        let subtracts = active.rule.operation == Some(Operation::Subtract);
        if active.rule.operation != Some(operation) && !(subtracts && operation == Operation::Add) {
            continue;
        }
        match kept.iter_mut().find(|old| old.rule.stacking_id() == active.rule.stacking_id()) {
            None => kept.push(active),
            Some(old) if subtracts && active.signed_amount() < old.signed_amount() => *old = active,
            Some(old) if !subtracts && active.amount > old.signed_amount() => *old = active,
            Some(_) => {}
        }
    }
    kept
}
