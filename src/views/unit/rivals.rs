//! A unit's best and worst opponents.

use crate::components::odds::{Fights, Lineup, TableTask};
use crate::edits::Sheet;
use crate::words::names::worded;
use skirmish_combat::rules::{Id, UnitType, named_terrains};
use skirmish_combat::{FighterSpec, Ruleset, Setting};
use skirmish_text::{Named, t};
use std::sync::Arc;

const LISTED: usize = 4;

/// Gives the types that the factions recruit, and all that those advance to.
fn of_factions(rules: &Ruleset) -> Vec<&Arc<UnitType>> {
    let mut ids: Vec<&Id> = rules.factions.iter().flat_map(|faction| &faction.recruits).collect();
    let mut found = Vec::<&Arc<UnitType>>::new();
    while let Some(id) = ids.pop() {
        if let Some(kind) = rules.unit(id).filter(|_| found.iter().all(|known| known.id != *id)) {
            ids.extend(&kind.advances_to);
            found.push(kind);
        }
    }
    found
}

/// The levels that it is measured against: its own, and as many beside it as make the two lists worth reading.
pub fn levels(own: u32, rules: &Ruleset) -> (u32, u32) {
    let all = of_factions(rules);
    let highest = all.iter().map(|kind| kind.level).max().unwrap_or(0);
    let around = |reach: u32| (own.min(highest).saturating_sub(reach), (own + reach).min(highest));
    let is_enough =
        |&(low, high): &(u32, u32)| all.iter().filter(|kind| (low..=high).contains(&kind.level)).count() > 2 * LISTED;
    (0..highest).map(around).find(is_enough).unwrap_or((0, highest))
}

pub fn task(spec: &FighterSpec, level: u32, rules: &Ruleset) -> TableTask {
    let (low, high) = levels(level, rules);
    let is_rival = |kind: &&Arc<UnitType>| (low..=high).contains(&kind.level) && spec.unit.as_ref() != Some(&kind.id);
    let units = of_factions(rules).into_iter().filter(is_rival).map(|kind| kind.id.clone()).collect();
    let lineup = |units, spec| Lineup { units, spec, description: String::new() };
    TableTask {
        sides: [lineup(None, spec.clone()), lineup(Some(units), FighterSpec::default())],
        setting: Setting::default(),
        is_whole_day: true,
        is_duel: false,
    }
}

/// The best and the worst, each from its extreme, with the HP that the unit gains over an attack each way.
pub fn extremes(task: &TableTask, fights: &Fights) -> [Vec<(Id, f64)>; 2] {
    let units = task.sides[1].units.as_deref().unwrap_or_default();
    let traded = |index: usize| {
        let (attack, defense) = (fights.cells[0][index].loss, fights.reversed[index][0].loss);
        attack[1] - attack[0] + defense[0] - defense[1]
    };
    let mut ranked: Vec<(Id, f64)> = units.iter().cloned().zip((0..units.len()).map(traded)).collect();
    ranked.sort_unstable_by(|one, other| other.1.total_cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
    let worst = ranked.iter().rev().take(LISTED).cloned().collect();
    ranked.truncate(LISTED);
    [ranked, worst]
}

/// How the rivals were ranked. They stand on flat ground, and the unit where its card puts it.
pub fn method(sheet: &Sheet, rules: &Ruleset) -> String {
    let (lang, spec, flat) = (rules.lang(), &sheet.spec, [rules.terrains[0].id.clone()]);
    let levels = match levels(sheet.profile().level, rules) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low}–{high}"),
    };
    let ground = if spec.terrain.is_empty() { &flat } else { &spec.terrain[..] };
    if ground == flat && spec.defense.is_none() {
        return t!(
            lang,
            "HP gained over one attack each way, as a mean over the day, against the factions' level {levels} units \
                on flat ground.",
            levels
        );
    }
    let terrain = lang.all_of(named_terrains(ground).iter().map(|id| worded(Named::Terrain, id, lang)));
    let defense = lang.percent(sheet.unit.defense);
    lang.sentences([
        t!(
            lang,
            "HP gained over one attack each way, as a mean over the day, against the factions' level {levels} units.",
            levels
        ),
        t!(lang, "It stands on {terrain} with {defense} defense, and they stand on flat ground.", terrain, defense),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::Task;

    #[test]
    fn every_level_has_enough_rivals() {
        for level in [0, 1, 2, 3, 4, 5, 99] {
            let task = task(&FighterSpec::of("Yeti"), level, crate::rules::core());
            assert!(task.sides[1].len() > 2 * LISTED, "{level}");
        }
    }

    #[test]
    fn a_spearman_likes_horses_and_not_skeletons() {
        let task = task(&FighterSpec::of("Spearman"), 1, crate::rules::core());
        let output = task.start(crate::rules::core()).finish().unwrap();
        let [best, worst] = extremes(&task, &output);
        assert!(best.iter().any(|(id, traded)| &**id == "Horseman" && *traded > 0.0));
        assert!(worst[..2].iter().all(|(id, _)| id.starts_with("Skeleton")));
        assert!(worst[0].1 < worst[1].1 && worst[1].1 < 0.0);
    }
}
