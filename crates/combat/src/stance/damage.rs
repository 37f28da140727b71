//! The damage of one hit.

use super::Stance;
use super::evaluate::{Active, accumulate, combine, highest_limit};
use super::working::Notes;
use crate::rules::{Id, Quantity};
use crate::unit::Weapon;
use skirmish_odds::Role;
use skirmish_text::{Effect, Reason};

const MAX_NESTING: u8 = 2;

pub(super) struct Hit {
    /// The slowed figure, for a unit that starts slowed.
    pub damage: u32,
    base: i32,
    /// In hundredths of a percent.
    multiplier: f64,
}

impl Hit {
    /// Rounds once, to nearest, with exact halves going toward the base. Any base but 0 deals at least 1.
    #[inline]
    pub fn rounded(&self, slowed: bool) -> u32 {
        let divisor = if slowed { 20_000.0 } else { 10_000.0 };
        let half = divisor / 2.0 - f64::from(self.multiplier >= divisor);
        // Floats are exact at these sizes, and divide several times as fast as 64-bit integers.
        (((f64::from(self.base) * self.multiplier + half) / divisor) as u32).max(u32::from(self.base != 0))
    }
}

/// The percentage of a hit that its target takes, and why.
struct Resisted<'a> {
    taken: i32,
    damage_type: &'a Id,
    by: Vec<Active<'a>>,
}

impl<'a> Stance<'a> {
    #[inline]
    pub(super) fn damage(&self, role: Role, weapon: &'a Weapon, notes: &mut Notes) -> Hit {
        let me = &self.sides[role];
        notes.add(true, || (Reason::Weapon, Effect::Sets, weapon.damage.into()));
        let trained = me.profile.damage_at(weapon, self.range) as i32;
        let by_traits = trained - weapon.damage as i32;
        notes.add(by_traits != 0, || (Reason::Traits, Effect::Adds(by_traits), trained.into()));
        let base = self.value(Quantity::Damage, role, trained, notes);
        let scaled = |multiplier: f64| f64::from(base) * multiplier / 10_000.0;

        let time = self.time_bonus(role);
        let mut bonus = f64::from(100 + time);
        notes.add(time != 0, || (Reason::TimeOfDay, Effect::AddsPercent(time), scaled(100.0 * bonus)));
        if self.touched.has(Quantity::Leadership) {
            let led = accumulate(&self.active(Quantity::Leadership, role));
            bonus += f64::from(led);
            let reason = Reason::Leadership { adds_to_time: time != 0 };
            notes.add(led != 0, || (reason, Effect::AddsPercent(led), scaled(100.0 * bonus)));
        }

        let Resisted { taken, damage_type, by } = self.resisted(role, weapon);
        let mut hit = Hit { damage: 0, base, multiplier: bonus * f64::from(taken) };
        notes.add(taken != 100 || !by.is_empty(), || {
            let rules = by.iter().map(|active| active.rule.label().to_owned()).collect();
            let reason = Reason::Resistance { damage_type: damage_type.to_string(), is_weakness: taken > 100, rules };
            (reason, Effect::AddsPercent(taken - 100), scaled(hit.multiplier))
        });

        hit.damage = hit.rounded(me.now.slowed);
        if notes.0.is_some() {
            let exact = scaled(hit.multiplier) / if me.now.slowed { 2.0 } else { 1.0 };
            notes.add(me.now.slowed, || (Reason::Slowed, Effect::Divides(2.0), exact));
            let reason =
                if exact < 1.0 { Reason::AtLeastOne } else { Reason::Rounded { is_half: exact.fract() == 0.5 } };
            notes.add(exact != f64::from(hit.damage), || (reason, Effect::Sets, hit.damage.into()));
        }
        hit
    }

    #[inline]
    fn resisted(&self, role: Role, weapon: &'a Weapon) -> Resisted<'a> {
        let taken = self.sides[role.other()].profile.movetype.taken(&weapon.damage_type);
        let mut resisted = Resisted { taken, damage_type: &weapon.damage_type, by: Vec::new() };
        if self.touched.has(Quantity::ReplacementType) || self.touched.has(Quantity::AlternativeType) {
            self.change_type(role, &mut resisted);
        }
        if self.touched.has(Quantity::Resistance) {
            self.change_resistance(role.other(), weapon, &mut resisted);
        }
        resisted
    }

    /// The type that replaces this side's own, and the one that it may deal besides.
    pub(super) fn given_types(&self, role: Role) -> [Option<&'a Id>; 2] {
        if self.nesting.get() >= MAX_NESTING {
            return [None; 2];
        }
        self.nesting.update(|depth| depth + 1);
        let types = [Quantity::ReplacementType, Quantity::AlternativeType]
            .map(|quantity| Some(commonest_type(&self.active(quantity, role))?.1));
        self.nesting.update(|depth| depth - 1);
        types
    }

    fn change_type(&self, role: Role, resisted: &mut Resisted<'a>) {
        for quantity in [Quantity::ReplacementType, Quantity::AlternativeType] {
            let Some((active, damage_type)) = commonest_type(&self.active(quantity, role)) else { continue };
            let taken = self.sides[role.other()].profile.movetype.taken(damage_type);
            if quantity == Quantity::ReplacementType || taken > resisted.taken {
                *resisted = Resisted { taken, damage_type, by: vec![active] };
            }
        }
    }

    /// An ability's list of types is held against the weapon's own, whatever its specials made of that.
    fn change_resistance(&self, target: Role, weapon: &Weapon, resisted: &mut Resisted<'a>) {
        let (shown, mut rules) = (100 - resisted.taken, self.active(Quantity::Resistance, target));
        rules.retain(|active| {
            let types = &active.rule.damage_types;
            active.accepts(shown) && (types.is_empty() || types.contains(&weapon.damage_type))
        });
        let cap = highest_limit(&rules, |rule| rule.max).unwrap_or(i32::MAX);
        resisted.taken = 100_i32.saturating_sub(combine(&rules, shown, &mut Notes(None)).min(cap));
        resisted.by.extend(rules);
    }
}

/// Among equals, the first in the alphabet.
fn commonest_type<'a>(rules: &[Active<'a>]) -> Option<(Active<'a>, &'a Id)> {
    let typed = || rules.iter().filter_map(|&active| Some((active, active.rule.damage_types.first()?)));
    typed().min_by_key(|&(_, own)| (std::cmp::Reverse(typed().filter(|&(_, other)| other == own).count()), &**own))
}
