//! The Hero view's state: heroes, monsters and the potions' rules.

use super::ViewState;
use crate::flat::{FlatKey, HERO_EXAMPLE, Keys, Kind, Opt, Owner, Writer, options};
use crate::state::{Part, Typo};
use skirmish_hero::{Battle, Stat, Stats};
use skirmish_text::{self as text, Error, Result};
use std::rc::Rc;

pub const MAX_MONSTERS: usize = 100;
pub const MAX_BUILDS: usize = 12;

pub const HERO_STATS: &[Stat] = Stat::ALL.split_at(4).0;
pub const PUZZLE_STATS: &[Stat] = Stat::ALL.split_at(7).0;
pub const MONSTER_STATS: &[Stat] = PUZZLE_STATS.split_at(4).1;
pub const POTION_STATS: &[Stat] = Stat::ALL.split_at(7).1;

/// A hero, a monster or the potions' rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatForm {
    /// The name is kept as it was typed.
    pub name: String,
    values: [Option<i64>; Stat::ALL.len()],
    typos: Vec<Typo<Stat>>,
}

impl StatForm {
    pub fn value(&self, stat: Stat) -> Option<i64> {
        self.values[stat as usize]
    }

    pub fn typo(&self, stat: Stat) -> Option<&Typo<Stat>> {
        self.typos.iter().find(|typo| typo.key == stat)
    }

    pub fn set(&mut self, stat: Stat, value: Option<i64>) {
        self.typos.retain(|typo| typo.key != stat);
        self.values[stat as usize] = value.filter(|&value| stat.default_value() != Some(value));
    }

    pub fn enter(&mut self, stat: Stat, typed: &str) {
        let read =
            Some(text::trim(typed)).filter(|typed| !typed.is_empty()).map(|typed| text::whole(typed, stat.range()));
        self.set(stat, read.clone().and_then(Result::ok));
        self.typos.extend(read.and_then(Result::err).map(|error| Typo { key: stat, text: typed.to_owned(), error }));
    }

    pub fn text(&self, stat: Stat) -> String {
        let value = || self.value(stat).map(|value| value.to_string()).unwrap_or_default();
        self.typo(stat).map_or_else(value, |typo| typo.text.clone())
    }

    /// What is wrong with a stat that this form must have.
    pub fn error(&self, stat: Stat) -> Option<Error> {
        let is_missing = self.value(stat).or(stat.default_value()).is_none();
        self.typo(stat).map(|typo| typo.error.clone()).or_else(|| is_missing.then(|| stat.missing()))
    }

    fn read(keys: &Keys, owner: Owner, stats: &[Stat]) -> Self {
        let mut form = Self::default();
        stats.iter().for_each(|&stat| form.enter(stat, keys.get(&FlatKey::Stat(owner, stat)).unwrap_or_default()));
        form
    }

    /// Reads all the heroes or all the monsters. Where the keys give none, the example does.
    fn read_all(keys: &Keys, kind: Kind, stats: &[Stat]) -> Vec<Rc<Self>> {
        let form = |owner| {
            let name = keys.get(&FlatKey::Name(owner)).unwrap_or_default().to_owned();
            Some(Rc::new(Self { name, ..Self::read(keys, owner, stats) })).filter(|form| **form != Self::default())
        };
        let forms: Vec<_> = keys.owners(kind).into_iter().filter_map(form).collect();
        if forms.is_empty() { Self::read_all(&keys.of_link(HERO_EXAMPLE), kind, stats) } else { forms }
    }

    fn write(&self, writer: &mut Writer, owner: Owner, stats: &[Stat]) {
        writer.put(FlatKey::Name(owner), &self.name);
        stats.iter().for_each(|&stat| writer.put(FlatKey::Stat(owner, stat), &self.text(stat)));
    }

    /// Gives the name made fit for a sentence, if there is one.
    pub fn label(&self) -> Result<Option<String>> {
        text::label(&self.name).map(|name| Some(name).filter(|name| !name.is_empty()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HeroState {
    /// The hero who fights comes first, and then other builds to compare.
    pub heroes: Vec<Rc<StatForm>>,
    pub monsters: Vec<Rc<StatForm>>,
    pub potions: Rc<StatForm>,
    /// Whether the hero meets each monster at full strength, and not in a gauntlet.
    pub is_restored: bool,
    /// The index of the monster to analyse.
    pub against: Option<usize>,
    /// The stats of the map's horizontal axis and of its vertical one.
    pub map: [Option<Stat>; 2],
    pub open: Vec<Part>,
}

impl HeroState {
    /// The sections that start open unless a link says which.
    pub fn usually_open(&self) -> Vec<Part> {
        let wanted = [(Part::Map, self.map != [None; 2]), (Part::Builds, self.heroes.len() > 1)];
        wanted.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(part, _)| part).collect()
    }

    /// Gives the battles of a hero at full strength against each monster, unless a stat has an error.
    pub fn battles(&self, hero: &StatForm) -> Option<Vec<Battle>> {
        let battle = |monster: &Rc<StatForm>| {
            let mut stats = Stats::new();
            for (form, own) in [(hero, HERO_STATS), (&**monster, MONSTER_STATS), (&*self.potions, POTION_STATS)] {
                for &stat in own {
                    let value = form.value(stat).or(stat.default_value()).filter(|_| form.typo(stat).is_none());
                    stats.put(stat, value?).ok()?;
                }
            }
            Battle::new(&stats).ok()
        };
        self.monsters.iter().map(battle).collect()
    }
}

impl ViewState for HeroState {
    fn uses(key: &FlatKey, _: &Keys) -> bool {
        match key {
            FlatKey::Option(option) => matches!(option, Opt::Run | Opt::Against | Opt::MapX | Opt::MapY),
            _ => matches!(key, FlatKey::Stat(..) | FlatKey::Name(_)),
        }
    }

    fn read(keys: &mut Keys) -> Self {
        let monsters = StatForm::read_all(keys, Kind::Monster, MONSTER_STATS);
        let mut state = Self {
            heroes: StatForm::read_all(keys, Kind::Hero, HERO_STATS),
            potions: Rc::new(StatForm::read(keys, Kind::Hero.into(), POTION_STATS)),
            is_restored: keys.option(Opt::Run, |typed| text::choice(typed, &["gauntlet", "restored"])) == Some(1),
            against: keys
                .option(Opt::Against, |typed| options::index(typed, MAX_MONSTERS))
                .map(|index| index.min(monsters.len() - 1)),
            map: [Opt::MapX, Opt::MapY].map(|key| keys.option(key, options::map_axis)),
            monsters,
            open: Vec::new(),
        };
        state.open = keys.open_parts().unwrap_or_else(|| state.usually_open());
        state
    }

    fn write(&self, writer: &mut Writer) {
        for (kind, forms, stats) in
            [(Kind::Hero, &self.heroes, HERO_STATS), (Kind::Monster, &self.monsters, MONSTER_STATS)]
        {
            forms.iter().enumerate().for_each(|(index, form)| form.write(writer, Owner::at(kind, index), stats));
        }
        self.potions.write(writer, Kind::Hero.into(), POTION_STATS);
        writer.word(Opt::Run, self.is_restored, "restored");
        writer.option(Opt::Against, self.against.map(|index| (index + 1).to_string()));
        for (option, stat) in [Opt::MapX, Opt::MapY].into_iter().zip(self.map) {
            writer.option(option, stat.map(|stat| FlatKey::stat(stat, 0).to_string()));
        }
        writer.open(&self.open, &self.usually_open());
    }

    fn reset_display(&mut self) {
        self.open.clear();
    }
}
