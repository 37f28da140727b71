//! Which specials and abilities are active in a fight, and what they make of a number.

use super::FightContext;
use super::working::WorkingLog;
use crate::fighter::Form;
use crate::rules::arithmetic::{Active, Amounts, combine_with_listener};
use crate::rules::{self, GrantedRule, Overwrites, Quantity, Rule, RuleNames, Target, WeaponInUse, granted_rules};
use skirmish_odds::Role;
use skirmish_text::Reason;

/// A special can ask whether it is itself active. The game gives up this many questions deep.
const MAX_QUESTION_DEPTH: u8 = 3;
/// The most further questions that one such question may lead to, whatever a ruleset says.
const MAX_QUESTIONS: u16 = 1000;

impl<'a> FightContext<'a> {
    /// The rules that change `quantity` for this side, whoever holds them.
    #[inline(always)]
    pub(super) fn active(&self, quantity: Quantity, role: Role) -> Vec<Active<'_>> {
        if self.changed.has(quantity) { self.search(quantity, role) } else { Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn has(&self, quantity: Quantity, role: Role) -> bool {
        self.changed.has(quantity) && !self.search(quantity, role).is_empty()
    }

    /// What the rules make of one of this side's numbers.
    #[inline(always)]
    pub(super) fn value(&self, quantity: Quantity, role: Role, base: i32, log: &mut WorkingLog) -> i32 {
        if self.changed.has(quantity) { combine_with_working(&self.search(quantity, role), base, log) } else { base }
    }

    #[inline(never)]
    fn search(&self, quantity: Quantity, role: Role) -> Vec<Active<'_>> {
        let found = self.active_where(|rule| rule.changes == quantity, role);
        if found.iter().any(|active| active.rule.overwrites.is_some()) { overwritten(&found, role) } else { found }
    }

    /// The rules that a side holds besides its specials without conditions. A board has worked them out already, and in
    /// the calculator they are worked out here on first use.
    fn granted(&self, holder: Role) -> impl Iterator<Item = &GrantedRule> {
        let by_form = move || {
            let form = Form::new(self.sides);
            let is_wanted = |rule: &Rule| rule.changes.affects_strikes() || rule.changes == Quantity::Nothing;
            // The notes can be dropped, since the page marks such rules as not counted on the unit itself.
            granted_rules(form, Role::BOTH.map(|role| form.fighter(role)), holder, is_wanted, &mut rules::Notes::new())
        };
        let fighter = self.sides[holder].fighter;
        fighter
            .granted
            .iter()
            .chain(fighter.bystanders.iter().flat_map(move |_| self.by_form[holder].get_or_init(by_form)))
    }

    /// The wanted rules that apply to this side, and whose conditions hold.
    fn active_where(&self, is_wanted: impl Fn(&Rule) -> bool, role: Role) -> Vec<Active<'_>> {
        let mut found = Vec::new();
        for holder in Role::BOTH {
            let applies =
                |rule, target: Target| is_wanted(rule) && target.includes(holder, role) && self.holds(rule, holder);
            for GrantedRule { rule, amounts, apply_to, weapon } in self.granted(holder) {
                if (weapon.is_none() || *weapon == self.indices[holder]) && applies(rule, *apply_to) {
                    found.push(Active { rule, amounts: *amounts });
                }
            }
            for rule in self.weapon(holder).into_iter().flat_map(|weapon| &weapon.specials) {
                if applies(rule, rule.apply_to) && rule.is_plain() {
                    found.push(Active { rule, amounts: Amounts::of(rule) });
                }
            }
        }
        found
    }

    fn has_active_special(&self, role: Role, names: &RuleNames) -> bool {
        let (depth, asked) = (self.question_depth.get(), self.questions.get());
        if depth == MAX_QUESTION_DEPTH || depth > 0 && asked == MAX_QUESTIONS {
            return false;
        }
        self.questions.set(if depth == 0 { 0 } else { asked + 1 });
        self.question_depth.set(depth + 1);
        let found = self.active_where(|rule| names.fit(rule), role);
        self.question_depth.set(depth);
        !found.is_empty()
    }

    /// Whether a rule's conditions on the holder's role and on the weapons in use are met.
    fn holds(&self, rule: &Rule, holder: Role) -> bool {
        rule.active_on.is_none_or(|role| role == holder)
            && rule.weapons.iter().all(|(whose, filter)| {
                let role = whose.role(holder);
                let Some((weapon, index)) = self.weapon(role).zip(self.indices[role]) else { return false };
                // A rule that changes a weapon's type sees the type that it had before.
                let changes_it = rule.changes == Quantity::DamageType && rule.apply_to.includes(holder, role);
                let given_types = &|| if changes_it { [None; 2] } else { self.given_types(role) };
                let has_active_special = &|names: &RuleNames| self.has_active_special(role, names);
                filter.passes(weapon, Some(WeaponInUse { index, given_types, has_active_special })) == Ok(true)
            })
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

/// Combines rules, and writes a line of working for each.
fn combine_with_working(rules: &[Active], base: i32, log: &mut WorkingLog) -> i32 {
    let total = combine_with_listener(rules, base, &mut |rule, effect, so_far| {
        let hits_both = rule.apply_to == Target::Both;
        log.add(true, || {
            (Reason::Rule { name: rule.label().to_owned(), hits_both, rounds_down: false }, effect, so_far)
        });
    });
    log.settle(total);
    total
}
