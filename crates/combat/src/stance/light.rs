use super::Stance;
use super::evaluate::{Active, combine, highest_limit};
use super::working::Notes;
use crate::rules::Quantity;
use skirmish_odds::Role;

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
    /// The light on a fighter's hex.
    #[inline(always)]
    pub(super) fn light_on(&self, role: Role) -> i32 {
        if self.touched.has(Quantity::Light) { self.illuminated(role) } else { self.light }
    }

    /// Lamps do not add up. The strongest wins, and only the strongest of the opposite kind dims it.
    fn illuminated(&self, role: Role) -> i32 {
        let mut lamps = Vec::new();
        for side in self.sides {
            let own = side.profile.abilities.iter().filter(|rule| rule.changes == Quantity::Light);
            let own: Vec<Active> = own.map(|rule| Active::new(rule, side.facts(), side.facts())).collect();
            lamps.extend(Lamp::new(&own, self.light));
        }
        for gift in self.sides[role].unit.gifts.iter().filter(|gift| gift.rule.changes == Quantity::Light) {
            lamps.extend(Lamp::new(&[Active::new(&gift.rule, gift.giver, gift.giver)], self.light));
        }
        let changes = || lamps.iter().map(|lamp| lamp.change);
        let (brightest, darkest) = (changes().fold(0, i32::max), changes().fold(0, i32::min));
        let (dimmed, best): (_, fn(i32, i32) -> i32) =
            if brightest < -darkest { (brightest, i32::min) } else { (darkest, i32::max) };
        lamps.iter().map(|lamp| lamp.shine_on(self.light + dimmed)).fold(self.light, best)
    }
}
