//! The damage of one hit, and the working behind it.

use super::bout::Stance;
use super::words::{Ability, DamageType, Special, Word};
use skirmish_odds::Role;

/// One line of the working behind a damage or a chance to hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The rule that applies.
    pub reason: String,
    /// What it does, such as `+25%` or `×2`. Empty on a line that sets the figure.
    pub effect: String,
    /// The figure so far. The last step's is the one that the fight uses.
    pub total: f64,
}

/// Everything that bears on a hit's damage. Bonuses and shares are in percent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Factors {
    listed: u32,
    with_traits: u32,
    charge: bool,
    backstab: bool,
    unabsorbed: u32,
    time: i32,
    leadership: i32,
    damage_type: DamageType,
    taken: i32,
    steadfast: bool,
}

impl Factors {
    /// `None` if this side has no weapon in the fight.
    pub fn new(stance: &Stance, role: Role) -> Option<Self> {
        let (me, target, weapon) = (stance.sides[role], stance.sides[role.other()], stance.weapon(role)?);
        let fighter = &me.unit.fighter;
        let absorbs = |special| stance.uses(role.other(), special);
        let taken = target.profile.damage_taken[weapon.damage_type.index()];
        let steadfast = role == Role::Attacker && target.profile.has(Ability::Steadfast) && (51..100).contains(&taken);
        Some(Self {
            listed: weapon.damage,
            with_traits: fighter
                .traits
                .iter()
                .fold(weapon.damage, |damage, one| one.change_damage(damage, stance.range)),
            charge: stance.uses(Role::Attacker, Special::Charge),
            backstab: role == Role::Attacker && fighter.flanking && weapon.has(Special::Backstab),
            unabsorbed: match (absorbs(Special::Absorb40), absorbs(Special::Absorb25)) {
                // Both have the id "absorb", so the game counts only the larger multiplier.
                (_, true) => 75,
                (true, false) => 60,
                (false, false) => 100,
            },
            time: me.profile.time_bonus(stance.light_on(role)),
            leadership: 25 * fighter.leader_level.saturating_sub(me.profile.level) as i32,
            damage_type: weapon.damage_type,
            taken: if steadfast { (2 * taken - 100).max(50) } else { taken },
            steadfast,
        })
    }

    #[inline(always)]
    fn base(&self) -> u32 {
        let doubled = self.with_traits << (u32::from(self.charge) + u32::from(self.backstab));
        if self.unabsorbed == 100 { doubled } else { doubled * self.unabsorbed / 100 }
    }

    /// Rounds once, to nearest, with exact halves going toward the base. A hit that has a base deals at least 1.
    pub fn damage(&self, slowed: bool) -> u32 {
        let base = i64::from(self.base());
        let multiplier = i64::from((100 + self.time + self.leadership) * self.taken);
        let divisor = if slowed { 20_000 } else { 10_000 };
        let half = divisor / 2 - i64::from(multiplier >= divisor);
        // Exact at these sizes, and several times as fast as dividing 64-bit integers.
        (((base * multiplier + half) as f64 / divisor as f64) as u32).max(u32::from(base > 0))
    }

    pub fn working(&self, slowed: bool) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        let mut step = |applies: bool, reason: &str, effect: String, total: f64| {
            if applies {
                steps.push(Step { reason: reason.to_owned(), effect, total });
            }
        };
        let change = i64::from(self.with_traits) - i64::from(self.listed);
        let mut total = f64::from(self.with_traits);
        step(true, "Weapon", String::new(), self.listed.into());
        step(change != 0, "Traits", format!("{change:+}"), total);
        for (applies, reason) in [(self.charge, "Charge (doubles both sides)"), (self.backstab, "Backstab")] {
            total *= if applies { 2.0 } else { 1.0 };
            step(applies, reason, "×2".to_owned(), total);
        }
        let base = f64::from(self.base());
        let boosted = |bonus: i32| base * f64::from(100 + bonus) / 100.0;
        step(self.unabsorbed < 100, "Absorbed, rounded down", format!("-{}%", 100 - self.unabsorbed), base);
        step(self.time != 0, "Time of day", format!("{:+}%", self.time), boosted(self.time));
        total = boosted(self.time + self.leadership);
        let leadership = if self.time == 0 { "Leadership" } else { "Leadership (adds to time of day)" };
        step(self.leadership != 0, leadership, format!("{:+}%", self.leadership), total);
        total = total * f64::from(self.taken) / 100.0;
        let resistance = format!(
            "{} {}{}",
            if self.taken > 100 { "Weakness to" } else { "Resistance to" },
            self.damage_type.id(),
            if self.steadfast { ", steadfast" } else { "" }
        );
        step(self.taken != 100, &resistance, format!("{:+}%", self.taken - 100), total);
        total /= if slowed { 2.0 } else { 1.0 };
        step(slowed, "Slowed", "÷2".to_owned(), total);
        let rounded = f64::from(self.damage(slowed));
        let rounding = match total {
            ..1.0 => "A hit deals at least 1",
            _ if total.fract() == 0.5 => "Rounded (a half goes toward the base)",
            _ => "Rounded",
        };
        step(rounded != total, rounding, String::new(), rounded);
        steps
    }
}
