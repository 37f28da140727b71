//! A unit's numbers in words, for the card and its exports alike.

use crate::components::fighter::specials;
use crate::words::names::titled;
use skirmish_combat::rules::{Id, UnitType, usual_ground};
use skirmish_combat::{Profile, Ruleset, Weapon};
use skirmish_text::{Locale, Named, t};
use std::sync::Arc;

pub fn figures(profile: &Profile, lang: Locale) -> Vec<(&'static str, String)> {
    let moves = profile.kind.as_ref().map(|_| profile.moves);
    let all = [
        (t!(lang, "HP"), Some(profile.max_hp)),
        (t!(lang, "Moves"), moves),
        (t!(lang, "XP"), profile.max_xp),
        (t!(lang, "Cost"), profile.cost),
    ];
    all.into_iter().filter_map(|(name, number)| Some((name, number?.to_string()))).collect()
}

/// Gives a weapon's name, damage and strikes, range, damage type and specials.
pub fn weapon(weapon: &Weapon, lang: Locale) -> [String; 5] {
    [
        titled(Named::Weapon, weapon.name(), lang),
        format!("{}×{}", weapon.damage, weapon.strikes),
        lang.name(Named::Range, &weapon.range).to_owned(),
        lang.name(Named::DamageType, &weapon.damage_type).to_owned(),
        specials(weapon, lang),
    ]
}

pub struct TerrainRow {
    pub terrain: Id,
    pub name: String,
    /// Its defense there and the moves that it takes, unless it cannot enter.
    pub numbers: Option<(u32, i32)>,
    /// Whether the defense is also the most that it gets on mixed ground.
    pub is_capped: bool,
}

pub fn terrain_rows(profile: &Profile, rules: &Ruleset) -> Vec<TerrainRow> {
    let movetype = &profile.movetype;
    let footing = |terrain: &Id| {
        let cost = movetype.costs.get(terrain).copied().filter(|&cost| cost <= profile.moves.max(1) as i32);
        TerrainRow {
            terrain: terrain.clone(),
            name: titled(Named::Terrain, terrain, rules.lang()),
            numbers: cost.map(|cost| (movetype.defense(std::slice::from_ref(terrain)), cost)),
            is_capped: cost.is_some() && movetype.exposure.get(terrain).is_some_and(|&exposure| exposure < 0),
        }
    };
    rules.terrains.iter().map(|terrain| footing(&terrain.id)).collect()
}

/// Names the forests and villages in which the grass that lies under them on maps changes the unit's defense.
pub fn on_grass(profile: &Profile, rules: &Ruleset) -> Option<String> {
    let lang = rules.lang();
    let changed = |footing: TerrainRow| {
        let defense = profile.movetype.defense(&usual_ground(&footing.terrain));
        (defense != footing.numbers?.0).then(|| format!("{} {}", footing.name, lang.percent(defense)))
    };
    let defenses = lang.list(terrain_rows(profile, rules).into_iter().filter_map(changed));
    (!defenses.is_empty()).then(|| t!(lang, "With grass under it, as on most maps: {defenses}.", defenses))
}

/// The types that it advances from, and those that it advances to.
pub fn lineage<'a>(kind: &UnitType, rules: &'a Ruleset) -> [Vec<&'a Arc<UnitType>>; 2] {
    let own = kind.base.as_ref().unwrap_or(&kind.id);
    let is_earlier = |other: &&Arc<UnitType>| other.base.is_none() && other.advances_to.contains(own);
    let mut earlier: Vec<_> = rules.types().filter(is_earlier).collect();
    // A campaign may have a dozen types of one name.
    earlier.dedup_by_key(|other| other.name().to_owned());
    [earlier, kind.advances_to.iter().filter_map(|id| rules.unit(id)).collect()]
}

/// Says what XP brings a unit that has no other type to become.
pub fn last_advancement(kind: &Arc<UnitType>, rules: &Ruleset) -> String {
    let (lang, profile) = (rules.lang(), Profile::of_type(kind, Arc::default(), rules, 100));
    match profile.next_profile().filter(|_| kind.advances_to.is_empty()) {
        Some(next) => t!(lang, "Advancing heals it and adds {hp} HP", hp = next.max_hp.saturating_sub(profile.max_hp)),
        None => t!(lang, "It never advances").to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use skirmish_combat::{Fighter, FighterSpec, Setting};

    fn footing(unit: &str, terrain: &str) -> (Option<(u32, i32)>, bool) {
        let unit = Fighter::new(&FighterSpec::of(unit), crate::rules::core(), &Setting::default()).unwrap();
        let found = terrain_rows(unit.profile(), crate::rules::core())
            .into_iter()
            .find(|own| &*own.terrain == terrain)
            .unwrap();
        (found.numbers, found.is_capped)
    }

    #[test]
    fn ground_has_its_defense_and_cost_unless_it_cannot_be_entered() {
        assert_eq!(footing("Spearman", "mountains"), (Some((60, 3)), false));
        assert_eq!(footing("Spearman", "deep_water"), (None, false));
        assert_eq!(footing("Horseman", "forest"), (Some((30, 3)), true));
    }
}
