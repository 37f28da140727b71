//! The damage of one hit.

use super::FightContext;
use super::working::WorkingLog;
use crate::fighter::Form;
use crate::rules::arithmetic::{Active, accumulate, combine, highest_limit};
use crate::rules::{Id, Quantity, Rule, USUAL_LIMINAL_BONUS, Weapon, illuminated};
use skirmish_odds::Role;
use skirmish_text::{Effect, Reason};

const MAX_NESTING: u8 = 2;

pub(super) struct Hit {
    /// The damage of one hit. If the unit starts slowed, this is the slowed figure.
    pub damage: u32,
    base: i32,
    /// The product of all percentages that apply to the base, in hundredths of a percent.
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

impl<'a> FightContext<'a> {
    #[inline]
    pub(super) fn damage(&self, role: Role, weapon: &'a Weapon, log: &mut WorkingLog) -> Hit {
        let me = &self.sides[role];
        log.add(true, || (Reason::Weapon, Effect::Sets, weapon.listed_damage.into()));
        let with_traits = me.profile.damage_at(weapon, self.range) as i32;
        let by_traits = with_traits - weapon.listed_damage as i32;
        log.add(by_traits != 0, || (Reason::Traits, Effect::Adds(by_traits), with_traits.into()));
        let base = self.value(Quantity::Damage, role, with_traits, log);
        let scaled = |multiplier: f64| f64::from(base) * multiplier / 10_000.0;

        let time = self.time_bonus(role);
        let mut bonus = f64::from(100 + time);
        log.add(time != 0, || (Reason::TimeOfDay, Effect::AddsPercent(time), scaled(100.0 * bonus)));
        if self.changed.has(Quantity::Leadership) {
            let led = accumulate(&self.active(Quantity::Leadership, role));
            bonus += f64::from(led);
            let reason = Reason::Leadership { adds_to_time: time != 0 };
            log.add(led != 0, || (reason, Effect::AddsPercent(led), scaled(100.0 * bonus)));
        }

        let Resisted { taken, damage_type, by } = self.resisted(role, weapon);
        let mut hit = Hit { damage: 0, base, multiplier: bonus * f64::from(taken) };
        log.add(taken != 100 || !by.is_empty(), || {
            let rules = by.iter().map(|active| active.rule.label().to_owned()).collect();
            let reason = Reason::Resistance { damage_type: damage_type.to_string(), is_weakness: taken > 100, rules };
            (reason, Effect::AddsPercent(taken - 100), scaled(hit.multiplier))
        });

        hit.damage = hit.rounded(me.now.slowed);
        if log.0.is_some() {
            let exact = scaled(hit.multiplier) / if me.now.slowed { 2.0 } else { 1.0 };
            log.add(me.now.slowed, || (Reason::Slowed, Effect::Divides(2.0), exact));
            let reason =
                if exact < 1.0 { Reason::AtLeastOne } else { Reason::Rounded { is_half: exact.fract() == 0.5 } };
            log.add(exact != f64::from(hit.damage), || (reason, Effect::Sets, hit.damage.into()));
        }
        hit
    }

    /// The percentage that the light on a fighter's hex adds to its damage.
    #[inline]
    fn time_bonus(&self, role: Role) -> i32 {
        let mut light = self.value(Quantity::LocalLight, role, self.light, &mut WorkingLog(None));
        if self.changed.has(Quantity::Light) && self.sides[role].fighter.bystanders.is_some() {
            let form = Form::new(self.sides);
            light = illuminated(form, light, form.near(role)).unwrap_or(light);
        }
        let liminal_bonus = self.value(Quantity::LiminalPeak, role, USUAL_LIMINAL_BONUS, &mut WorkingLog(None));
        self.sides[role].profile.time_bonus(light, liminal_bonus)
    }

    #[inline]
    fn resisted(&self, role: Role, weapon: &'a Weapon) -> Resisted<'_> {
        let taken = self.sides[role.other()].profile.movetype.taken(&weapon.damage_type);
        let mut resisted = Resisted { taken, damage_type: &weapon.damage_type, by: Vec::new() };
        if self.changed.has(Quantity::DamageType) {
            self.change_type(role, &mut resisted);
        }
        if self.changed.has(Quantity::Resistance) {
            self.change_resistance(role.other(), weapon, &mut resisted);
        }
        resisted
    }

    /// The damage types that specials give this side's weapon: a replacement for its own, and an alternative.
    pub(super) fn given_types(&self, role: Role) -> [Option<&Id>; 2] {
        if self.nesting.get() >= MAX_NESTING {
            return [None; 2];
        }
        self.nesting.update(|depth| depth + 1);
        let types = given_types(&self.active(Quantity::DamageType, role)).map(|given| Some(given?.1));
        self.nesting.update(|depth| depth - 1);
        types
    }

    fn change_type<'s>(&'s self, role: Role, resisted: &mut Resisted<'s>) {
        for (given, replaces) in given_types(&self.active(Quantity::DamageType, role)).into_iter().zip([true, false]) {
            let Some((active, damage_type)) = given else { continue };
            let taken = self.sides[role.other()].profile.movetype.taken(damage_type);
            if replaces || taken > resisted.taken {
                *resisted = Resisted { taken, damage_type, by: vec![active] };
            }
        }
    }

    /// Applies the target's resistance abilities. Their lists of damage types are compared with the weapon's own type,
    /// even if a special has changed that.
    fn change_resistance<'s>(&'s self, target: Role, weapon: &Weapon, resisted: &mut Resisted<'s>) {
        let (shown, mut rules) = (100 - resisted.taken, self.active(Quantity::Resistance, target));
        rules.retain(|active| {
            let types = &active.rule.damage_types;
            active.accepts(shown) && (types.is_empty() || types.contains(&weapon.damage_type))
        });
        let cap = highest_limit(&rules, |rule| rule.max).unwrap_or(i32::MAX);
        resisted.taken = 100_i32.saturating_sub(combine(&rules, shown).min(cap));
        resisted.by.extend(rules);
    }
}

/// The replacement type and the alternative type that most of the rules give, each with a rule that gives it. A tie
/// goes to the first in the alphabet.
fn given_types<'a>(rules: &[Active<'a>]) -> [Option<(Active<'a>, &'a Id)>; 2] {
    let kinds: [fn(&Rule) -> Option<&Id>; 2] =
        [|rule| rule.replacement_type.as_ref(), |rule| rule.alternative_type.as_ref()];
    kinds.map(|given_by| {
        let typed = || rules.iter().filter_map(|&active| Some((active, given_by(active.rule)?)));
        typed().min_by_key(|&(_, own)| (std::cmp::Reverse(typed().filter(|&(_, other)| other == own).count()), &**own))
    })
}
