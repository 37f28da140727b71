//! The game's names as the page shows them: in the reader's language, where that has one.

use crate::words::format::{title, words};
use skirmish_combat::rules::{Id, Rule, UnitType};
use skirmish_combat::{Profile, Ruleset};
use skirmish_text::{Locale, Named, Word, capitalized, t};

/// Gives the name of one of the game's things, for the middle of a sentence.
pub fn worded(what: Named, id: &str, lang: Locale) -> String {
    lang.translated(what, id).map_or_else(|| words(id), str::to_owned)
}

/// Gives the name of one of the game's things, for a heading or a choice.
pub fn titled(what: Named, id: &str, lang: Locale) -> String {
    lang.translated(what, id).map_or_else(|| title(id), capitalized)
}

pub fn unit_name(kind: &UnitType, lang: Locale) -> &str {
    lang.name(Named::Unit, kind.name())
}

/// A type's name for a list. Where another type has the same name, it also says which one is meant.
pub fn distinct_name(kind: &UnitType, rules: &Ruleset) -> String {
    let (lang, name) = (rules.lang(), unit_name(kind, rules.lang()));
    let mut namesakes: Vec<_> =
        rules.listed_types().filter(|other| other.id != kind.id && unit_name(other, lang) == name).collect();
    if namesakes.is_empty() {
        return name.to_owned();
    }
    // The source is enough to tell it from the namesakes of other sources.
    namesakes.retain(|other| other.source == kind.source);
    let has_own_race = namesakes.iter().all(|other| other.race != kind.race);
    let race = rules.races.iter().find(|race| has_own_race && race.id == kind.race);
    let detail = match &kind.source {
        _ if !namesakes.is_empty() => race.map_or(&kind.id[..], |race| lang.name(Named::Race, &race.name)),
        Some(source) => lang.name(Named::Campaign, source),
        None => t!(lang, "core"),
    };
    if detail == name { name.to_owned() } else { lang.aside(name, detail) }
}

/// Gives a type's name in the reader's language, and its English name.
pub fn both_names(kind: &UnitType, lang: Locale) -> [&str; 2] {
    [unit_name(kind, lang), kind.name()]
}

pub fn rule_name(what: Named, rule: &Rule, lang: Locale) -> String {
    let known = lang.translated(what, &rule.name).or_else(|| lang.translated(what, rule.label()));
    let name = known.unwrap_or_else(|| lang.name(Named::RuleLabel, rule.label())).replace('_', " ");
    // Translators: {name} is a special or an ability that the odds leave out.
    if rule.is_not_counted() { t!(lang, "{name} (not counted)", name) } else { name }
}

/// Lists a fighter's level and alignment, these traits, and its abilities.
pub fn basic_facts<'a>(profile: &Profile, traits: impl Iterator<Item = &'a Id>, lang: Locale) -> Vec<String> {
    let mut facts =
        vec![t!(lang, "level {level}", level = profile.level), worded(Named::Alignment, profile.alignment.id(), lang)];
    facts.extend(traits.map(|name| lang.name(Named::Trait, name).to_owned()));
    facts.extend(profile.abilities.iter().map(|rule| rule_name(Named::Ability, rule, lang)));
    facts
}

/// Translates a special or an ability of which only the English name is known, as in a save.
pub fn special_or_ability_name<'a>(english: &'a str, rules: &Ruleset) -> &'a str {
    let [special, ability] =
        [(Named::Special, &rules.specials), (Named::Ability, &rules.abilities)].map(|(what, known)| {
            let rule = known.iter().find(|rule| rule.label() == english);
            rules.lang().translated(what, rule.map_or(english, |rule| &rule.name))
        });
    special.or(ability).unwrap_or_else(|| rules.lang().name(Named::RuleLabel, english))
}

/// Translates the name of a faction, an era, a race or a unit.
pub fn group_name(english: &str, lang: Locale) -> &str {
    [Named::Faction, Named::Race, Named::Unit]
        .into_iter()
        .find_map(|what| lang.translated(what, english))
        .unwrap_or(english)
}
