use super::Stance;
use super::evaluate::{Active, combine, highest_limit};
use super::working::Notes;
use crate::rules::{Alignment, Facts, Quantity, Rule, Status};
use skirmish_odds::Role;
use std::sync::Arc;

const LIMINAL_PEAK: i32 = 25;

/// One unit's light or darkness, and the bounds past which it changes nothing.
struct Lamp {
    change: i32,
    floor: i32,
    ceiling: i32,
}

impl Lamp {
    fn new(rules: &[Active], light: i32) -> Option<Self> {
        rules.first().map(|_| Self {
            change: combine(rules, light, &mut Notes(None)).clamp(-1000, 1000),
            floor: rules.iter().filter_map(|active| active.rule.min).min().unwrap_or(0),
            ceiling: highest_limit(rules, |rule| rule.max).unwrap_or(0),
        })
    }

    fn shine_on(&self, light: i32) -> i32 {
        (light + self.change).clamp(self.floor.min(light), self.ceiling.max(light))
    }
}

impl Stance<'_> {
    /// The percentage that the light on a fighter's hex adds to its damage.
    #[inline(always)]
    pub(super) fn time_bonus(&self, role: Role) -> i32 {
        let has = |quantity| self.touched.has(quantity);
        if has(Quantity::Light) || has(Quantity::LocalLight) || has(Quantity::LiminalPeak) {
            self.changed_time_bonus(role)
        } else {
            self.sides[role].profile.time_bonus(self.light)
        }
    }

    fn changed_time_bonus(&self, role: Role) -> i32 {
        let (profile, light) = (self.sides[role].profile, self.illuminated(role));
        if profile.alignment != Alignment::Liminal {
            return profile.time_bonus(light);
        }
        let bonus = self.value(Quantity::LiminalPeak, role, LIMINAL_PEAK, &mut Notes(None)) - light.abs();
        if profile.is(Status::Fearless) { bonus.max(0) } else { bonus }
    }

    fn illuminated(&self, role: Role) -> i32 {
        let light = self.value(Quantity::LocalLight, role, self.light, &mut Notes(None));
        let mut lamps = Vec::new();
        for side in self.sides {
            let own = side.profile.abilities.iter().filter(|rule| rule.changes == Quantity::Light);
            let own: Vec<Active> = own.map(|rule| Active::new(rule, side.facts(), side.facts())).collect();
            lamps.extend(Lamp::new(&own, light));
        }
        for gift in self.sides[role].unit.gifts.iter().filter(|gift| gift.rule.changes == Quantity::Light) {
            lamps.extend(Lamp::new(&[Active::new(&gift.rule, gift.giver, gift.giver)], light));
        }
        shine(&lamps, light)
    }
}

/// The light on a hex, given the rules for light of each unit on or beside it.
pub fn illuminate(light: i32, units: &[Vec<Arc<Rule>>]) -> i32 {
    let lamp = |rules: &Vec<Arc<Rule>>| {
        let rules: Vec<_> = rules.iter().map(|rule| Active::new(rule, Facts::default(), Facts::default())).collect();
        Lamp::new(&rules, light)
    };
    shine(&units.iter().filter_map(lamp).collect::<Vec<_>>(), light)
}

/// Lamps do not add up. The strongest wins, and only the strongest of the opposite kind dims it.
fn shine(lamps: &[Lamp], light: i32) -> i32 {
    let changes = || lamps.iter().map(|lamp| lamp.change);
    let (brightest, darkest) = (changes().fold(0, i32::max), changes().fold(0, i32::min));
    let (dimmed, best): (_, fn(i32, i32) -> i32) =
        if brightest < -darkest { (brightest, i32::min) } else { (darkest, i32::max) };
    lamps.iter().map(|lamp| lamp.shine_on(light + dimmed)).fold(light, best)
}
