//! How illumination changes the light on a hex.

use crate::arithmetic::{Active, combine, highest_limit};
use crate::{Quantity, Surroundings, Unsupported, abilities_reaching};

/// The light or darkness that one unit sheds, and the limits past which it changes nothing.
struct LightSource {
    change: i32,
    floor: i32,
    ceiling: i32,
}

impl LightSource {
    fn new(rules: &[Active], light: i32) -> Option<Self> {
        rules.first().map(|_| Self {
            change: combine(rules, light).clamp(-1000, 1000),
            floor: rules.iter().filter_map(|active| active.rule.min).min().unwrap_or(0),
            ceiling: highest_limit(rules, |rule| rule.max).unwrap_or(0),
        })
    }

    fn apply_to(&self, light: i32) -> i32 {
        light.saturating_add(self.change).clamp(self.floor.min(light), self.ceiling.max(light))
    }
}

/// The light on a hex that would otherwise have `light`, given the units on it and beside it.
///
/// Sources of light do not add up. The strongest wins, and only the strongest of the opposite kind dims it.
pub fn illuminated<'a, S: Surroundings<'a>>(
    around: S,
    light: i32,
    near: impl Iterator<Item = S::Unit>,
) -> Result<i32, Unsupported> {
    let mut sources = Vec::new();
    for unit in near.filter(|&unit| !S::unit(unit).now.petrified) {
        let reaching = abilities_reaching(around, unit, |rule| rule.changes == Quantity::Light);
        let rules = reaching.iter().map(|ability| ability.on(around, unit)).collect::<Result<Vec<_>, _>>()?;
        sources.extend(LightSource::new(&rules, light));
    }
    let changes = || sources.iter().map(|source| source.change);
    let (brightest, darkest) = (changes().fold(0, i32::max), changes().fold(0, i32::min));
    let (dimmed, best): (_, fn(i32, i32) -> i32) =
        if brightest < -darkest { (brightest, i32::min) } else { (darkest, i32::max) };
    Ok(sources.iter().map(|source| source.apply_to(light.saturating_add(dimmed))).fold(light, best))
}
