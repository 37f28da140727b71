//! What the page calls Skirmish's own things: sides, states and keys.

use crate::words::format::title;
use crate::words::names::worded;
use skirmish_combat::Ruleset;
use skirmish_combat::spec::{Key, SettingKey, Stat, Switch, WeaponStat};
use skirmish_hero as hero;
use skirmish_notation::flat::{FlatKey, Kind, Owner};
use skirmish_text::{Locale, Named, mark, t};

pub fn role_label(kind: Kind, lang: Locale) -> &'static str {
    lang.text(match kind {
        Kind::Attacker => mark!("Attacker"),
        Kind::Defender => mark!("Defender"),
        Kind::Enemy => mark!("Enemy"),
        Kind::Attackers => mark!("Attackers"),
        Kind::Defenders => mark!("Defenders"),
        Kind::Hero => mark!("Hero"),
        Kind::Monster => mark!("Monster"),
        Kind::Unit => mark!("Unit"),
        Kind::Opponent => mark!("Opponent"),
    })
}

pub fn numbered(owner: Owner, lang: Locale) -> String {
    format!("{} {}", role_label(owner.kind, lang), owner.number)
}

/// Names a fighter by its role. The first of a kind goes without its number.
pub fn owner_label(owner: Owner, lang: Locale) -> String {
    if owner.number > 1 { numbered(owner, lang) } else { role_label(owner.kind, lang).to_owned() }
}

/// The healers' names are in the order of `Healer::ALL`.
pub const HEALER_LABELS: [&str; 4] =
    [mark!("healer^None"), mark!("Heals +4"), mark!("Heals +8"), mark!("Heals +8 and cures")];

pub fn switch_label(switch: Switch, lang: Locale) -> &'static str {
    lang.text(match switch {
        Switch::Slowed => mark!("slowed"),
        Switch::Poisoned => mark!("poisoned"),
        Switch::Illuminated => mark!("illuminated"),
        Switch::Flanking => mark!("backstab"),
        Switch::Diverted => mark!("diverted"),
        Switch::Rested => mark!("rested"),
    })
}

/// What a key is called in a sentence.
pub fn key_label(key: &Key, lang: Locale) -> String {
    let english = match key {
        Key::Unit => mark!("unit"),
        Key::Variation => mark!("variation"),
        Key::Name | Key::WeaponName(_) => mark!("name"),
        Key::Traits => mark!("traits"),
        Key::Alignment => mark!("alignment"),
        Key::Movetype => mark!("movetype"),
        Key::Abilities => mark!("abilities"),
        Key::AdvanceTo => mark!("advances to"),
        Key::Weapon => mark!("weapon"),
        Key::Terrain => mark!("terrain"),
        Key::Healer => mark!("healer"),
        Key::Number(Stat::Hp) => mark!("HP"),
        Key::Number(Stat::Xp) => mark!("XP"),
        Key::Number(Stat::MaxHp) => mark!("maximum HP"),
        Key::Number(Stat::MaxXp) => mark!("XP to advance"),
        Key::Number(Stat::Level) => mark!("level"),
        Key::Number(Stat::Cost) => mark!("cost"),
        Key::Number(Stat::Defense) => mark!("defense"),
        Key::Number(Stat::ToHit) => mark!("chance to hit"),
        Key::Number(Stat::LeaderLevel) => mark!("leader's level"),
        Key::Number(Stat::Leadership) => mark!("leadership"),
        Key::Number(Stat::Resistance(kind)) => {
            return t!(lang, "{damage_type} resistance", damage_type = worded(Named::DamageType, kind, lang));
        }
        Key::Number(Stat::Weapon(_, WeaponStat::Damage)) => mark!("base damage"),
        Key::Number(Stat::Weapon(_, WeaponStat::Strikes)) => mark!("strikes"),
        Key::Number(Stat::Weapon(_, WeaponStat::Accuracy)) => mark!("accuracy"),
        Key::Number(Stat::Weapon(_, WeaponStat::Parry)) => mark!("parry"),
        Key::Switch(Switch::Flanking) => mark!("ally behind the target"),
        Key::Switch(switch) => return switch_label(*switch, lang).to_owned(),
        Key::Range(_) => mark!("range"),
        Key::DamageType(_) => mark!("damage type"),
        Key::Specials(_) => mark!("specials"),
    };
    lang.text(english).to_owned()
}

/// A stat's name on the hero's or a monster's card.
pub fn stat_label(stat: hero::Stat, lang: Locale) -> &'static str {
    use hero::Stat::*;
    lang.text(match stat {
        HeroHp | MonsterHp => mark!("HP"),
        HeroAttack | MonsterAttack => mark!("ATT"),
        HeroDefense | MonsterDefense => mark!("DEF"),
        Potions => mark!("Potions"),
        PotionHeal => mark!("Potion heals"),
        PotionAt => mark!("Drinks at HP"),
    })
}

/// Names the field that an error is at. In English, its key says that well enough.
pub fn field_label(field: &str, rules: &Ruleset) -> String {
    let lang = rules.lang();
    let of = |owner, part: &str| lang.list([&owner_label(owner, lang)[..], part]);
    match FlatKey::parse(field, rules).filter(|_| lang.has_messages()) {
        Some(FlatKey::Fighter(owner, key)) => of(owner, &key_label(&key, lang)),
        Some(FlatKey::Stat(owner, stat)) => of(owner, stat_label(stat, lang)),
        Some(FlatKey::Name(owner)) => of(owner, t!(lang, "name")),
        Some(FlatKey::Setting(SettingKey::Time)) => t!(lang, "Time of day").to_owned(),
        Some(FlatKey::Setting(SettingKey::Light)) => t!(lang, "Lawful bonus %").to_owned(),
        Some(FlatKey::Setting(SettingKey::XpModifier)) => t!(lang, "XP %").to_owned(),
        Some(FlatKey::Setting(SettingKey::Turns)) => t!(lang, "Turns").to_owned(),
        _ => title(field).replace(" hp", " HP").replace(" xp", " XP"),
    }
}
