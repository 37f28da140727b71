//! The grammar of flat keys: `owner`, `owner-part`, `owner2-part`, or a key that stands alone.

use crate::state::{HERO_STATS, MAX_BUILDS, MAX_MONSTERS, MONSTER_STATS, POTION_STATS, View};
use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{Role, Ruleset};
use skirmish_hero::Stat;
use skirmish_text::{self as text, Word, words};
use std::fmt;

words! {
    Kind {
        Attacker = "attacker", Defender = "defender", Enemy = "enemy", Attackers = "attackers", Defenders = "defenders",
        Hero = "hero", Monster = "monster", Unit = "unit", Opponent = "opponent",
    }
}

impl Kind {
    pub fn of(role: Role) -> Self {
        [Self::Attacker, Self::Defender][role]
    }

    pub fn list_of(role: Role) -> Self {
        [Self::Attackers, Self::Defenders][role]
    }

    /// The unit of a card, and the one that it is tried against.
    pub const OF_CARD: [Self; 2] = [Self::Unit, Self::Opponent];

    /// Gives the single fighter of the side that a list belongs to. Any other kind gives itself.
    pub(crate) fn single_fighter(self) -> Self {
        match self {
            Self::Attackers => Self::Attacker,
            Self::Defenders => Self::Defender,
            other => other,
        }
    }

    fn most(self) -> usize {
        match self {
            Self::Attacker | Self::Enemy | Self::Monster => MAX_MONSTERS,
            Self::Hero => MAX_BUILDS,
            _ => 1,
        }
    }
}

/// Whose keys these are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    pub kind: Kind,
    /// The number counts from 1. The first owner of a kind is spelt without it.
    pub number: usize,
}

impl From<Kind> for Owner {
    fn from(kind: Kind) -> Self {
        Self::at(kind, 0)
    }
}

impl Owner {
    pub fn at(kind: Kind, index: usize) -> Self {
        Self { kind, number: index + 1 }
    }

    pub fn key(self, key: Key) -> FlatKey {
        FlatKey::Fighter(self, key)
    }

    /// Splits a folded key that starts with a kind into the owner and the rest.
    pub(super) fn strip(kind: Kind, folded: &str) -> Option<(Self, &str)> {
        let numbered = folded.strip_prefix(kind.id())?;
        let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = if rest == numbered { 1 } else { numbered[..numbered.len() - rest.len()].parse().ok()? };
        (1..=kind.most()).contains(&number).then_some((Self { kind, number }, rest.trim_start_matches('.')))
    }

    fn keys(self, rules: &Ruleset) -> Vec<FlatKey> {
        let stats =
            |stats: &[Stat]| stats.iter().map(|&stat| FlatKey::Stat(self, stat)).chain([FlatKey::Name(self)]).collect();
        match self.kind {
            Kind::Hero => stats(HERO_STATS),
            Kind::Monster => stats(MONSTER_STATS),
            kind => {
                let levels = (kind != kind.single_fighter()).then_some(FlatKey::Levels(self));
                Key::all(&rules.damage_types, 3).map(|key| self.key(key)).chain(levels).collect()
            }
        }
    }

    fn part(self, folded: &str, rules: &Ruleset) -> Option<FlatKey> {
        match (self.kind, folded) {
            (Kind::Hero | Kind::Monster, _) => {
                self.keys(rules).into_iter().find(|key| key.to_string().rsplit('-').next() == Some(folded))
            }
            (Kind::Attackers | Kind::Defenders, "levels") => Some(FlatKey::Levels(self)),
            (_, "") => Some(self.key(Key::Unit)),
            _ => Key::parse(folded, rules).ok().map(|key| self.key(key)),
        }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.kind.id())?;
        if self.number > 1 { self.number.fmt(out) } else { Ok(()) }
    }
}

words! {
    /// A key that stands alone, and is not of the setting.
    Opt {
        View = "view", Seed = "seed", Open = "open", Sweep = "sweep", Pin = "pin", KeepWeapons = "keep-weapons",
        Metric = "metric", Sort = "sort", WholeDay = "whole-day", FirstRow = "first-row", FirstColumn = "first-column",
        Run = "run", Against = "against", MapX = "map-x", MapY = "map-y", Theme = "theme", Lock = "lock", Hide = "hide",
        Campaign = "campaign", Units = "units", Position = "position", Hex = "hex", Era = "era", Mix = "mix",
        Size = "size", Lang = "lang", HoldBack = "hold-back", AlsoKill = "also-kill", Aim = "aim",
        Finisher = "finisher", LeaderRisk = "leader-risk", MostAttackers = "most-attackers",
        Drawing = "drawing", Caption = "caption", Puzzle = "puzzle",
    }
}

impl Opt {
    pub(crate) fn is_display(self) -> bool {
        use Opt::{Against, FirstColumn, FirstRow, MapX, MapY, Metric, Open, Seed, Sort, Sweep};
        matches!(self, Open | Seed | Sweep | Sort | Metric | FirstRow | FirstColumn | MapX | MapY | Against)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlatKey {
    /// A key of one fighter. For a list of fighters, the key of the unit holds the list.
    Fighter(Owner, Key),
    Levels(Owner),
    /// A stat of a hero or a monster. The potions' stats belong to the first hero.
    Stat(Owner, Stat),
    Name(Owner),
    Setting(SettingKey),
    Option(Opt),
    /// The link of a view that is not the one shown.
    Saved(View),
}

/// Writes `maxHp` as `max-hp`, and `resistance.fire` as `resistance-fire`.
fn kebab(name: &str) -> String {
    let mut flat = String::new();
    for c in name.chars() {
        flat.extend((c.is_ascii_uppercase() || c == '.').then_some('-'));
        flat.extend((c != '.').then_some(c.to_ascii_lowercase()));
    }
    flat
}

impl fmt::Display for FlatKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fighter(owner, Key::Unit) => owner.fmt(out),
            Self::Fighter(owner, key) => write!(out, "{owner}-{}", kebab(&key.name())),
            Self::Levels(owner) => write!(out, "{owner}-levels"),
            Self::Stat(_, stat) if POTION_STATS.contains(stat) => out.write_str(&kebab(stat.key())),
            Self::Stat(owner, stat) => write!(out, "{owner}-{}", stat.key()[1..].to_ascii_lowercase()),
            Self::Name(owner) => write!(out, "{owner}-name"),
            Self::Setting(key) => out.write_str(&kebab(key.id())),
            Self::Option(option) => out.write_str(option.id()),
            Self::Saved(view) => write!(out, "view-{}", view.id()),
        }
    }
}

impl FlatKey {
    /// A stat of the first hero, or of the monster at this index.
    pub fn stat(stat: Stat, monster: usize) -> Self {
        Self::Stat(if stat.is_monsters() { Owner::at(Kind::Monster, monster) } else { Kind::Hero.into() }, stat)
    }

    pub fn owner(&self) -> Option<Owner> {
        match self {
            Self::Fighter(owner, _) | Self::Levels(owner) | Self::Stat(owner, _) | Self::Name(owner) => Some(*owner),
            _ => None,
        }
    }

    /// Whether it is a key of the setting that bears on a single turn, and not only on later ones.
    pub(crate) fn is_setting_of_one_turn(&self) -> bool {
        use SettingKey::{Cycle, EnemyOrder, TimePasses, Turns};
        matches!(self, Self::Setting(key) if !matches!(key, TimePasses | EnemyOrder | Turns | Cycle))
    }

    /// Whether its value is the user's own text, which may hold anything.
    pub(super) fn is_free_text(&self) -> bool {
        matches!(
            self,
            Self::Fighter(_, Key::Name | Key::WeaponName(_))
                | Self::Name(_)
                | Self::Option(Opt::Pin | Opt::Drawing | Opt::Caption)
                | Self::Saved(_)
        )
    }

    fn lone() -> impl Iterator<Item = Self> {
        let settings = SettingKey::ALL.iter().map(|&key| Self::Setting(key));
        let options = Opt::ALL.iter().map(|&option| Self::Option(option));
        settings.chain(options).chain(POTION_STATS.iter().map(|&stat| Self::stat(stat, 0)))
    }

    /// Reads a key, however it is spaced or cased.
    pub fn parse(typed: &str, rules: &Ruleset) -> Option<Self> {
        let folded = text::fold(typed);
        let mut owners = Kind::ALL.iter().filter_map(|&kind| Owner::strip(kind, &folded));
        let alone = || {
            Self::lone().chain(View::CALCULATORS.map(Self::Saved)).find(|key| text::fold(&key.to_string()) == folded)
        };
        let as_in_puzzle =
            || Stat::ALL.iter().find(|stat| text::fold(stat.key()) == folded).map(|&stat| Self::stat(stat, 0));
        owners.find_map(|(owner, rest)| owner.part(rest, rules)).or_else(alone).or_else(as_in_puzzle)
    }

    /// The key that a misspelt one is nearest to, if any is near.
    pub(super) fn nearest(typed: &str, rules: &Ruleset) -> Option<String> {
        let folded = text::fold(typed);
        let owners = Kind::ALL.iter().map(|&kind| Owner::strip(kind, &folded).map_or(kind.into(), |(owner, _)| owner));
        let keys: Vec<String> =
            Self::lone().chain(owners.flat_map(|owner| owner.keys(rules))).map(|key| key.to_string()).collect();
        text::nearest(typed, &keys.iter().map(String::as_str).collect::<Vec<_>>()).map(str::to_owned)
    }

    /// The flat key for an error's field: `attackers.2.maxHp` as `attacker2-max-hp`.
    pub fn of_field(field: &str, rules: &Ruleset) -> Option<Self> {
        let numbered = [("attackers.", "attacker"), ("enemies.", "enemy")];
        let flat =
            numbered.iter().find_map(|(list, kind)| field.strip_prefix(list).map(|rest| format!("{kind}{rest}")));
        Self::parse(flat.as_deref().unwrap_or(field), rules)
    }
}
