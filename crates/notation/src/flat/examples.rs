//! What stands in for a side that a link or an embed leaves out. Stored links rely on these, so they never change.

pub const FIGHT_EXAMPLE: &str = "attacker=Spearman&attacker-hp=18&defender=Orcish+Grunt&defender-hp=14";
pub const ASSAULT_EXAMPLE: &str = "view=assault&attacker=Horseman&attacker-hp=20&attacker2=Spearman&attacker2-hp=18\
    &attacker3=Elvish+Shaman&defender=Orcish+Grunt&defender-hp=30";
pub const RIFLEMAN_EXAMPLE: &str = "attacker-name=rifleman&attacker-hp=20&attacker-strikes=1&attacker-to-hit=50\
    &attacker-damage=20&defender-name=shaman&defender-hp=15&defender-strikes=2&defender-to-hit=60&defender-damage=10";
pub(crate) const HERO_EXAMPLE: &str =
    "hero-hp=30&hero-att=9&hero-def=8&hero-pot=2&monster-hp=50&monster-att=7&monster-def=11";

/// The attacker's unit comes first, and then the defender's.
pub(crate) const UNITS: [&str; 2] = ["Spearman", "Orcish Grunt"];
pub(crate) const FACTIONS: [&str; 2] = ["Loyalists", "Northerners"];
