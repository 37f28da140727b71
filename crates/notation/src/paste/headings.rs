//! The columns that a paste can have, and what people call them.

use skirmish_combat::spec::{self, WeaponStat};
use skirmish_hero as hero;
use skirmish_text::{self as text, mark};

/// A column of numbers.
#[derive(Debug, PartialEq)]
pub struct Column<K> {
    pub key: K,
    /// What a message calls it, where the paste has no heading for it.
    pub label: &'static str,
    /// The headings that mean this column, separated by `|`. They include the label in each language of `locales/`,
    /// since errors name a column by that.
    headings: &'static str,
}

/// What a column of the paste is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Unused,
    Name,
    /// The column of numbers with this index.
    Number(usize),
}

const NAME: &str = "name|unit|monster|monster name|fighter|enemy|creature|nom|nombre|nome|nazwa|имя|название|名称|名字";
const HP: &str = "hp|mhp|monster hp|hit points|health|life|lp|leben|pv|vie|vida|pż|здоровье|оз|зд|жизнь|生命|生命值";

const fn column<K>(key: K, label: &'static str, headings: &'static str) -> Column<K> {
    Column { key, label, headings }
}

pub static PUZZLE_COLUMNS: [Column<spec::Stat>; 4] = [
    column(spec::Stat::Hp, mark!("HP"), HP),
    column(
        spec::Stat::Weapon(None, WeaponStat::Strikes),
        mark!("blows"),
        "blows|strikes|attacks|swings|schläge|coups|golpes|ciosy|удары|打击次数",
    ),
    column(
        spec::Stat::ToHit,
        mark!("chance to hit"),
        "to hit|chance to hit|hit chance|chance|hit|cth|accuracy|trefferchance|précision|precisión|точность|\
         chance de toucher|probabilidad de acierto|chance de acerto|szansa trafienia|шанс попадания|命中率",
    ),
    column(
        spec::Stat::Weapon(None, WeaponStat::Damage),
        mark!("damage"),
        "damage|dmg|schaden|dégâts|daño|dano|obrażenia|урон|伤害",
    ),
];

pub static MONSTER_COLUMNS: [Column<hero::Stat>; 3] = [
    column(hero::Stat::MonsterHp, mark!("HP"), HP),
    column(
        hero::Stat::MonsterAttack,
        mark!("ATT"),
        "att|matt|monster att|attack|atk|attack power|damage|dmg|angriff|attaque|ataque|atak|атака|攻击|\
         atq|атк|攻击力",
    ),
    column(
        hero::Stat::MonsterDefense,
        mark!("DEF"),
        "def|mdef|monster def|defense|defence|armor|armour|verteidigung|défense|defensa|defesa|obrona|защита|防御|\
         защ|防御力",
    ),
];

pub(super) static BATTLE_COLUMNS: [Column<hero::Stat>; 7] = [
    column(hero::Stat::HeroHp, "pHP", "pHP"),
    column(hero::Stat::HeroAttack, "pATT", "pATT"),
    column(hero::Stat::HeroDefense, "pDEF", "pDEF"),
    column(hero::Stat::Potions, "pPOT", "pPOT"),
    column(hero::Stat::MonsterHp, "mHP", "mHP"),
    column(hero::Stat::MonsterAttack, "mATT", "mATT"),
    column(hero::Stat::MonsterDefense, "mDEF", "mDEF"),
];

/// A column's label and headings, whatever its key.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub label: &'static str,
    headings: &'static str,
}

pub(super) fn schema<K>(columns: &[Column<K>]) -> Vec<Heading> {
    columns.iter().map(|column| Heading { label: column.label, headings: column.headings }).collect()
}

pub(super) fn meaning(heading: &str, schema: &[Heading]) -> Meaning {
    let bare =
        text::fold(heading.split(['(', '[', '%', ':']).next().unwrap_or_default().trim_matches(['*', '#', '!', ' ']));
    let fits = |headings: &str| headings.split('|').any(|own| text::fold(own) == bare);
    match schema.iter().position(|column| fits(column.headings)) {
        Some(index) => Meaning::Number(index),
        None if fits(NAME) => Meaning::Name,
        None => Meaning::Unused,
    }
}
