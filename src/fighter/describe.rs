//! A fighter in words.

use crate::format::{title, words};
use crate::names::unit_name;
use skirmish_combat::spec::{Change, Key, Stat, Switch, WeaponChoice, WeaponStat};
use skirmish_combat::{FighterSpec, Ruleset, Setting, Unit, Weapon};
use skirmish_notation::flat::Owner;
use skirmish_text::Word;

#[derive(Clone, PartialEq)]
pub struct Name {
    pub plain: String,
    /// For the start of a sentence: "The Spearman", but "Konrad".
    pub subject: String,
    /// For the middle of one.
    pub object: String,
}

impl Name {
    pub fn new(spec: &FighterSpec, owner: Owner, rules: &Ruleset) -> Self {
        let proper = |name: String| Self { subject: name.clone(), object: name.clone(), plain: name };
        let common =
            |plain: String, noun: &str| Self { plain, subject: format!("The {noun}"), object: format!("the {noun}") };
        match (&spec.name, spec.unit.as_ref().and_then(|id| rules.unit(id))) {
            (Some(name), _) => proper(name.clone()),
            (None, Some(kind)) if unit_name(kind, rules) != kind.name() => proper(unit_name(kind, rules).to_owned()),
            (None, Some(kind)) => common(kind.name().to_owned(), kind.name()),
            _ if owner.number > 1 => proper(format!("{} {}", title(owner.kind.id()), owner.number)),
            _ => common(title(owner.kind.id()), owner.kind.id()),
        }
    }
}

/// In the order of `Healer::ALL`.
pub const HEALER_NAMES: [&str; 4] = ["None", "Heals +4", "Heals +8", "Heals +8 and cures"];

/// What a key is called in a sentence.
pub fn key_label(key: &Key) -> String {
    let label = match key {
        Key::Number(Stat::Hp) => "HP",
        Key::Number(Stat::Xp) => "XP",
        Key::Number(Stat::MaxHp) => "maximum HP",
        Key::Number(Stat::MaxXp) => "XP to advance",
        Key::Number(Stat::ToHit) => "chance to hit",
        Key::Number(Stat::LeaderLevel) => "leader's level",
        Key::Number(Stat::Weapon(_, WeaponStat::Damage)) => "base damage",
        Key::Number(Stat::Resistance(kind)) => return format!("{} resistance", words(kind)),
        Key::AdvanceTo => "advances to",
        Key::DamageType(_) => "damage type",
        Key::Switch(Switch::Flanking) => "ally behind the target",
        _ => return key.in_slot(None).as_ref().unwrap_or(key).name(),
    };
    label.to_owned()
}

fn tell(change: &Change, weapons: &[Weapon]) -> Option<String> {
    let (key, value) = (change.key(), words(&change.text().replace(',', " and ")));
    let weapon = |index: usize| weapons.get(index).map_or("weapon", |weapon| &weapon.name);
    Some(match change {
        Change::Unit(_) | Change::Name(_) | Change::WeaponName(..) => return None,
        Change::Traits(_) => change.text().replace(',', ", "),
        Change::Terrain(_) => format!("on {value}"),
        Change::Switch(..) => key_label(&key),
        Change::Variation(_) | Change::Alignment(_) => value,
        Change::Weapon(Some(WeaponChoice::Index(index))) => format!("using its {}", weapon(*index)),
        Change::Number(Stat::Hp | Stat::Xp, _) => format!("{value} {}", key_label(&key)),
        _ => {
            let of = key.slot().flatten().filter(|_| weapons.len() > 1).map(|index| format!("{}'s ", weapon(index)));
            let value = match change {
                Change::Number(stat, _) => change.text() + if stat.is_percentage() { "%" } else { "" },
                _ => value,
            };
            format!("{}{} {value}", of.unwrap_or_default(), key_label(&key))
        }
    })
}

fn with_facts(name: &str, spec: &FighterSpec, weapons: &[Weapon]) -> String {
    let facts: Vec<String> = spec.changes().iter().filter_map(|change| tell(change, weapons)).collect();
    if facts.is_empty() { name.to_owned() } else { format!("{name} ({})", facts.join(", ")) }
}

/// Its name with all that is set, for a reader who cannot see the form.
pub fn describe(spec: &FighterSpec, owner: Owner, rules: &Ruleset) -> String {
    let unit = Unit::new(spec, rules, &Setting { xp_modifier: Some(1000), ..Setting::default() }).ok();
    let (name, kind) = (Name::new(spec, owner, rules).plain, spec.unit.as_ref().and_then(|id| rules.unit(id)));
    let name = kind.filter(|_| spec.name.is_some()).map_or(name.clone(), |kind| format!("{name} the {}", kind.name()));
    with_facts(&name, spec, unit.as_ref().map_or(&[], |unit| &unit.profile().weapons))
}

/// A list's name with what is set for all of it.
pub fn describe_shared(name: &str, shared: &FighterSpec) -> String {
    with_facts(name, shared, &[])
}
