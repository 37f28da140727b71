//! The game's names as the page shows them: in the reader's language, where that has one.

use crate::format::{title, words};
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Rule, UnitType};
use skirmish_text::{Locale, Named, capitalized};

/// For the middle of a sentence.
pub fn worded(what: Named, id: &str, lang: Locale) -> String {
    lang.translated(what, id).map_or_else(|| words(id), str::to_owned)
}

/// For a heading or a choice.
pub fn titled(what: Named, id: &str, lang: Locale) -> String {
    lang.translated(what, id).map_or_else(|| title(id), capitalized)
}

pub fn unit_name(kind: &UnitType, lang: Locale) -> &str {
    lang.name(Named::Unit, kind.name())
}

/// The one shown, and the English.
pub fn both_names(kind: &UnitType, lang: Locale) -> [&str; 2] {
    [unit_name(kind, lang), kind.name()]
}

pub fn rule_name(what: Named, rule: &Rule, lang: Locale) -> &str {
    lang.translated(what, &rule.name).unwrap_or_else(|| lang.name(Named::Power, rule.label()))
}

/// A special or an ability of which only the English is known, as in a save or a line of working.
pub fn power_name<'a>(english: &'a str, rules: &Ruleset) -> &'a str {
    let [special, ability] =
        [(Named::Special, &rules.specials), (Named::Ability, &rules.abilities)].map(|(what, known)| {
            let rule = known.iter().find(|rule| rule.label() == english);
            rules.lang().translated(what, rule.map_or(english, |rule| &rule.name))
        });
    special.or(ability).unwrap_or_else(|| rules.lang().name(Named::Power, english))
}

/// A faction, an era, a race or a unit, as a list names it.
pub fn group_name(english: &str, lang: Locale) -> &str {
    [Named::Faction, Named::Race, Named::Unit]
        .into_iter()
        .find_map(|what| lang.translated(what, english))
        .unwrap_or(english)
}
