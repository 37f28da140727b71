//! Which units to offer: those that fit a few letters, and those picked lately.

use crate::browser;
use skirmish_combat::rules::{Id, UnitType};
use skirmish_combat::{Error, Ruleset};
use skirmish_text::{Named, fold};
use std::cell::RefCell;
use std::sync::Arc;

const MOST_MATCHES: usize = 8;
/// The number is the format's version: a unit's id on each line, the latest first.
const STORAGE_KEY: &str = "skirmish:recent-units:1";

thread_local! {
    static RECENT: RefCell<Option<Vec<Id>>> = const { RefCell::new(None) };
}

/// A widget leaves its host's storage alone, and forgets with the page.
pub fn recent(is_stored: bool) -> Vec<Id> {
    let stored = || browser::storage()?.get_item(STORAGE_KEY).ok()?;
    let read =
        || is_stored.then(stored).flatten().unwrap_or_default().lines().take(MOST_MATCHES).map(Id::from).collect();
    RECENT.with_borrow_mut(|recent| recent.get_or_insert_with(read).clone())
}

pub fn remember(picked: &Id, is_stored: bool) {
    let others = recent(is_stored).into_iter().filter(|id| id != picked);
    let ids: Vec<Id> = [picked.clone()].into_iter().chain(others).take(MOST_MATCHES).collect();
    if let Some(storage) = is_stored.then(browser::storage).flatten() {
        // A full or refused storage only means that the list is forgotten.
        let _ = storage.set_item(STORAGE_KEY, &ids.iter().map(|id| &**id).collect::<Vec<_>>().join("\n"));
    }
    RECENT.set(Some(ids));
}

/// Best first: the name itself, recent picks, then recruits before other units, and a word's start before its middle.
pub fn matches(query: &str, recent: &[Id], rules: &Ruleset) -> Vec<Arc<UnitType>> {
    let (whole, words) = (fold(query), query.split_whitespace().map(fold).collect::<Vec<_>>());
    if whole.is_empty() {
        return recent.iter().filter_map(|id| rules.unit(id).cloned()).collect();
    }
    let mut ranks: [Vec<&Arc<UnitType>>; 7] = Default::default();
    // A language may have several forms of a name, such as a male and a female one.
    let forms = rules.languages().first().into_iter().flat_map(|language| language.forms(Named::Unit));
    let forms: Vec<(&str, &str)> =
        forms.filter(|(_, form)| words.iter().all(|word| fold(form).contains(word))).collect();
    for kind in rules.types() {
        let is_rare = || usize::from(!rules.factions.iter().any(|faction| faction.recruits.contains(&kind.id)));
        let rank_as = |written: &str| {
            let name = fold(written);
            let starts = |word: &String| written.split(' ').any(|own| fold(own).starts_with(word));
            Some(match name.find(&whole) {
                _ if name == whole => 0,
                Some(0) => 2 + 2 * is_rare(),
                _ if words.iter().all(|word| name.contains(word)) && words.iter().all(starts) => 3 + 2 * is_rare(),
                found => found.map(|_| 6)?,
            })
        };
        let translated = forms.iter().filter(|(english, _)| *english == kind.name()).map(|(_, form)| *form);
        let names = translated.chain([kind.name()]).chain(kind.female_name.as_deref());
        let Some(rank) = names.filter_map(rank_as).min() else { continue };
        // A type that the game hides is found only by its whole id.
        if kind.is_hidden && fold(&kind.id) != whole {
            continue;
        }
        ranks[if rank < 6 && recent.contains(&kind.id) { rank.min(1) } else { rank }].push(kind);
    }
    // A campaign can have many types that differ only in what scripts do with them.
    let mut found: Vec<Arc<UnitType>> = Vec::new();
    for kind in ranks.into_iter().flatten() {
        let is_twin =
            |other: &Arc<UnitType>| (other.name(), other.hp, &other.weapons) == (kind.name(), kind.hp, &kind.weapons);
        if found.len() < MOST_MATCHES && !found.iter().any(is_twin) {
            found.push(kind.clone());
        }
    }
    found
}

/// The unit that a misspelt name is nearest to.
pub fn guess(query: &str, rules: &Ruleset) -> Option<Arc<UnitType>> {
    let nearest = |error: Error| rules.unit_named(&error.suggestion?);
    rules.find_unit(query).map_or_else(nearest, Some).cloned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(query: &str, recent: &[Id]) -> String {
        let rules = crate::rules::core();
        matches(query, recent, rules).first().cloned().or(guess(query, rules)).unwrap().id.to_string()
    }

    #[test]
    fn a_few_letters_find_the_likeliest_unit() {
        let found = ["thi", "spear", "grunt", "el ar", "troll", "speerman"].map(|query| first(query, &[]));
        assert_eq!(found, ["Thief", "Spearman", "Orcish Grunt", "Elvish Archer", "Troll", "Spearman"]);
    }

    #[test]
    fn a_female_name_finds_its_own_type() {
        let german = skirmish_text::Language::read("de", include_str!("../../data/languages/de.txt")).unwrap();
        let found = matches("Magierin", &[], &crate::rules::core().with_languages(vec![german]));
        assert_eq!(&*found[0].id, "Mage");
    }

    #[test]
    fn recent_picks_come_first() {
        let recent = ["Goblin Spearman".into(), "Troll Whelp".into()];
        assert_eq!(
            ["", "spear", "troll"].map(|query| first(query, &recent)),
            ["Goblin Spearman", "Goblin Spearman", "Troll"]
        );
    }
}
