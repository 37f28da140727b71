//! A fighter in words.

use crate::words::labels::{key_label, owner_label};
use crate::words::names::{unit_name, worded};
use skirmish_combat::rules::named_terrains;
use skirmish_combat::spec::{Change, Key, Stat, WeaponChoice};
use skirmish_combat::{Fighter, FighterSpec, Ruleset, Setting, Weapon};
use skirmish_notation::flat::Owner;
use skirmish_text::{Locale, Named, Word, t};
use yew::{Html, html};

#[derive(Clone, PartialEq)]
pub struct Name {
    pub plain: String,
    /// The name at the start of a sentence: "The Spearman", but "Konrad".
    pub subject: String,
    /// The name in the middle of a sentence.
    pub object: String,
}

impl Name {
    pub fn proper(plain: String) -> Self {
        Self { subject: plain.clone(), object: plain.clone(), plain }
    }

    pub fn new(spec: &FighterSpec, owner: Owner, rules: &Ruleset) -> Self {
        let lang = rules.lang();
        let (plain, noun) = match (&spec.name, spec.unit.as_ref().and_then(|id| rules.unit(id))) {
            (Some(name), _) => (name.clone(), None),
            (None, Some(kind)) => {
                let shown = unit_name(kind, lang);
                // A campaign's hero is a type that is based on another, and has a person's name.
                let base = kind.base.as_ref().and_then(|id| rules.unit(id));
                let is_hero = base.is_some_and(|base| base.name() != kind.name());
                (shown.to_owned(), (shown == kind.name() && !is_hero).then_some(shown))
            }
            _ => (owner_label(owner, lang), (owner.number == 1).then_some(owner.kind.id())),
        };
        // An article in another language would need the name's gender and case, which the game does not tell.
        match noun.filter(|_| !lang.has_messages()) {
            Some(noun) => Self { plain, subject: format!("The {noun}"), object: format!("the {noun}") },
            None => Self::proper(plain),
        }
    }
}

/// Words each item of a change's value.
fn values(change: &Change, lang: Locale) -> Vec<String> {
    let what = match change {
        Change::Traits(_) => Named::Trait,
        Change::Terrain(ground) => {
            return named_terrains(ground).iter().map(|id| worded(Named::Terrain, id, lang)).collect();
        }
        Change::Variation(_) => Named::Variation,
        Change::Alignment(_) => Named::Alignment,
        Change::Abilities(_) => Named::Ability,
        Change::Specials(..) => Named::Special,
        Change::Range(..) => Named::Range,
        Change::DamageType(..) => Named::DamageType,
        Change::Weapon(_) => Named::Weapon,
        Change::Number(stat, _) if stat.is_percentage() => return vec![lang.percent(change.text())],
        Change::Number(..) => return vec![change.text()],
        _ => Named::Unit,
    };
    change.text().split(',').map(|id| worded(what, id, lang)).collect()
}

fn tell(change: &Change, weapons: &[Weapon], lang: Locale) -> Option<String> {
    let (key, values) = (change.key(), values(change, lang));
    let (stat, value) = (key_label(&key, lang), lang.all_of(&values));
    let weapon =
        |index: usize| weapons.get(index).map_or(t!(lang, "weapon"), |own| lang.name(Named::Weapon, own.name()));
    Some(match (change, key.slot().flatten().filter(|_| weapons.len() > 1)) {
        (Change::Unit(_) | Change::Name(_) | Change::WeaponName(..), _) => return None,
        (Change::Traits(_), _) => lang.list(values),
        (Change::Terrain(_), _) => t!(lang, "on {terrain}", terrain = value),
        (Change::Switch(..), _) => stat,
        (Change::Variation(_) | Change::Alignment(_), _) => value,
        (Change::Weapon(Some(WeaponChoice::Index(index))), _) => {
            t!(lang, "using its {weapon}", weapon = weapon(*index))
        }
        (Change::Number(Stat::Hp | Stat::Xp, _), _) => format!("{value} {stat}"),
        (_, Some(index)) => t!(lang, "{weapon}'s {stat} {value}", weapon = weapon(index), stat, value),
        (_, None) => t!(lang, "{stat} {value}", stat, value),
    })
}

fn with_facts(name: &str, spec: &FighterSpec, weapons: &[Weapon], lang: Locale) -> String {
    let facts = lang.list(spec.changes().iter().filter_map(|change| tell(change, weapons, lang)));
    if facts.is_empty() { name.to_owned() } else { lang.aside(name, &facts) }
}

/// Gives a fighter's name with all that is set for it, for a reader who cannot see the form.
pub fn describe(spec: &FighterSpec, owner: Owner, rules: &Ruleset) -> String {
    let lang = rules.lang();
    let unit = Fighter::new(spec, rules, &Setting { xp_modifier: Some(1000), ..Setting::default() }).ok();
    let (name, kind) = (Name::new(spec, owner, rules).plain, spec.unit.as_ref().and_then(|id| rules.unit(id)));
    let name = kind
        .filter(|_| spec.name.is_some())
        .map_or(name.clone(), |kind| t!(lang, "{name} the {unit}", name, unit = unit_name(kind, lang)));
    with_facts(&name, spec, unit.as_ref().map_or(&[], |unit| &unit.profile().weapons), lang)
}

/// A list's name with what is set for all of it.
pub fn describe_shared(name: &str, shared: &FighterSpec, lang: Locale) -> String {
    with_facts(name, shared, &[], lang)
}

/// A line with all that is set for a fighter and that its card has no control or figure for.
pub fn other_settings(spec: &FighterSpec, weapons: &[Weapon], is_shown: impl Fn(&Key) -> bool, lang: Locale) -> Html {
    let others = spec.changes().into_iter().filter(|change| !is_shown(&change.key()));
    let facts = lang.list(others.filter_map(|change| tell(&change, weapons, lang)));
    html! { if !facts.is_empty() { <p class="note other-settings">{ t!(lang, "Also set: {facts}", facts) }</p> } }
}
