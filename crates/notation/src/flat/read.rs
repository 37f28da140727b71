//! Each view's state, from the keys that it uses.

use super::examples::{ASSAULT_EXAMPLE, FACTIONS, FIGHT_EXAMPLE, HERO_EXAMPLE, UNITS};
use super::{FlatKey, Kind, Mend, Notice, Opt, Owner, Source, link, options};
use crate::state::*;
use skirmish_combat::spec::{EnemyOrder, Key, SettingKey, Stat};
use skirmish_combat::{Error, MAX_MATCHUPS, Result, Role, Setting};
use skirmish_text::{self as text, Language, LinkProblem, Problem, Word};
use std::rc::Rc;

/// Known keys, each once, with values that are not empty.
pub(super) struct Keys<'a> {
    pub known: Vec<(FlatKey, String)>,
    pub notices: Vec<Notice>,
    pub stock: &'a Stock,
    pub roster: Roster,
}

fn is_ground(key: &Key) -> bool {
    matches!(key, Key::Terrain | Key::Number(Stat::Defense))
}

impl Keys<'_> {
    /// Other keys for the same view, which name the same units.
    fn of_link(&self, link: &str) -> Self {
        Self::with_roster(&link::read(link, &self.roster.rules).0, Vec::new(), self.stock, self.roster.clone())
    }

    fn of_other_view(&self, link: &str) -> Self {
        Self::new(&link::read(link, &self.stock.core).0, Vec::new(), self.stock)
    }

    fn get(&self, key: &FlatKey) -> Option<&str> {
        self.known.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    fn note(&mut self, key: &FlatKey, value: &str, misspelt: &str, error: Error) {
        let pair = |value: String| (key.to_string(), value);
        let mended = error.suggestion.as_ref().map(|name| value.replacen(misspelt.trim_start_matches('-'), name, 1));
        let mend = mended.map(|mended| Mend { from: pair(value.to_owned()), to: pair(mended) });
        self.notices.push(Notice { error: error.at(&key.to_string()), mend });
    }

    fn option<T>(&mut self, option: Opt, read: impl Fn(&str) -> Result<T>) -> Option<T> {
        let key = FlatKey::Option(option);
        let value = self.get(&key)?.to_owned();
        read(&value).map_err(|error| self.note(&key, &value, &value, error)).ok()
    }

    /// One bad item leaves the others standing.
    fn list<T>(&mut self, key: FlatKey, read: &dyn Fn(&str) -> Result<T>) -> Option<Vec<T>> {
        let value = self.get(&key)?.to_owned();
        let (items, fault) = options::each(&value, read);
        fault.into_iter().for_each(|(item, error)| self.note(&key, &value, &item, error));
        Some(items)
    }

    fn parts(&mut self, option: Opt) -> Option<Vec<Part>> {
        let listed = self.list(FlatKey::Option(option), &Part::parse)?;
        Some(Part::ALL.iter().copied().filter(|part| listed.contains(part) && *part != Part::None).collect())
    }

    /// The owners of a kind that have keys, in order. Gaps in their numbers close.
    fn owners(&self, kind: Kind) -> Vec<Owner> {
        let mut numbers: Vec<usize> = self
            .known
            .iter()
            .filter_map(|(key, _)| key.owner().filter(|owner| owner.kind == kind))
            .map(|owner| owner.number)
            .collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().map(|number| Owner { kind, number }).collect()
    }

    fn keys_of(&self, of: Owner) -> impl Iterator<Item = (&Key, &str)> {
        self.known.iter().filter_map(move |(key, value)| match key {
            FlatKey::Fighter(owner, key) if *owner == of => Some((key, value.as_str())),
            _ => None,
        })
    }

    /// Whether the keys say who the fighter is, and not only where it stands.
    fn describes(&self, owner: Owner) -> bool {
        self.keys_of(owner).any(|(key, _)| !matches!(key, Key::Terrain | Key::Traits))
    }

    fn form<'k>(&self, keys: impl Iterator<Item = (&'k Key, &'k str)>) -> FighterForm {
        let mut form = FighterForm::default();
        keys.for_each(|(key, value)| form.enter(key.clone(), value, &self.roster.rules));
        form
    }

    fn fighter(&self, owner: Owner) -> Rc<FighterForm> {
        let mut form = self.form(self.keys_of(owner));
        let role = Role::BOTH
            .into_iter()
            .find(|&role| [Kind::of(role), Kind::OF_CARD[role]].map(Owner::from).contains(&owner));
        if let Some(role) = role.filter(|_| !self.describes(owner)) {
            form.spec.unit = Some(UNITS[role].into());
        }
        form.settle_names(&self.roster.rules);
        form.settle_weapons(&self.roster.rules);
        Rc::new(form)
    }

    fn setting(&self, view: View) -> SettingForm {
        let mut form = SettingForm::default();
        for &key in SettingKey::ALL.iter().filter(|&&key| self.is_used_in(view, &FlatKey::Setting(key))) {
            let (typed, mut read) = (self.get(&FlatKey::Setting(key)).unwrap_or_default(), Setting::default());
            let is_a_time = key == SettingKey::Time && read.set_in(&self.roster.rules, key, typed).is_ok();
            form.enter(key, &if is_a_time { read.text(key) } else { typed.to_owned() });
        }
        form
    }

    /// The example, if the keys name no fighter at all.
    fn or_example(&self, example: &str) -> Option<Self> {
        (self.owners(Kind::Attacker).is_empty() && self.owners(Kind::Defender).is_empty())
            .then(|| self.of_link(example))
    }

    fn matchup(&self) -> Matchup {
        let (example, mut setting) = (self.or_example(FIGHT_EXAMPLE), self.setting(View::Fight));
        let is_new = example.is_some() && self.owners(Kind::Enemy).is_empty();
        if is_new && self.get(&FlatKey::Setting(SettingKey::EnemyOrder)).is_none() {
            setting.setting.enemy_order = EnemyOrder::Worst;
        }
        let fighters = Role::BOTH.map(|role| example.as_ref().unwrap_or(self).fighter(Kind::of(role).into()));
        Matchup { fighters, setting: Rc::new(setting) }
    }

    fn fight(&mut self) -> FightState {
        let rules = &self.roster.rules.clone();
        let mut state = FightState {
            roster: self.roster.clone(),
            matchup: self.matchup(),
            enemies: self.owners(Kind::Enemy).into_iter().map(|owner| self.fighter(owner)).collect(),
            seed: self.option(Opt::Seed, |typed| text::whole(typed, 0..=9_007_199_254_740_991)).map(|seed| seed as u64),
            sweep: self.option(Opt::Sweep, |typed| options::sweep(typed, rules)),
            pin: self.get(&FlatKey::Option(Opt::Pin)).map(|link| self.of_link(link).matchup()),
            open: Vec::new(),
        };
        state.open = self.parts(Opt::Open).unwrap_or_else(|| state.usually_open());
        state
    }

    fn assault(&mut self) -> AssaultState {
        let keeps_weapons = self.option(Opt::KeepWeapons, text::switch) == Some(true);
        let example = self.or_example(ASSAULT_EXAMPLE);
        let source = example.as_ref().unwrap_or(self);
        // The first attacker may be left to the example.
        let others = source.owners(Kind::Attacker).into_iter().filter(|owner| owner.number > 1);
        AssaultState {
            roster: self.roster.clone(),
            attackers: [Kind::Attacker.into()].into_iter().chain(others).map(|owner| source.fighter(owner)).collect(),
            defender: source.fighter(Kind::Defender.into()),
            setting: Rc::new(self.setting(View::Assault)),
            keeps_weapons,
        }
    }

    fn entrants(&mut self, role: Role) -> Entrants {
        let (one, many) = (Owner::from(Kind::of(role)), Owner::from(Kind::list_of(role)));
        let list = self.get(&many.key(Key::Unit)).or((!self.describes(one)).then_some(FACTIONS[role]));
        let list = list.map(|typed| (typed.to_owned(), self.roster.rules.group(typed)));
        // A list stands on the ground given for the single fighter, unless it has its own.
        let borrows_ground = list.is_some() && !self.keys_of(many).any(|(key, _)| is_ground(key));
        let ground = self.keys_of(one).filter(|(key, _)| borrows_ground && is_ground(key));
        let mut shared = self.form(self.keys_of(many).filter(|(key, _)| **key != Key::Unit).chain(ground));
        shared.settle_names(&self.roster.rules);
        let single = if list.is_some() { self.of_link("").fighter(one) } else { self.fighter(one) };
        let levels = self.list(FlatKey::Levels(many), &|typed| Ok(text::whole(typed, 0..=99)? as u32));
        Entrants { list, levels: levels.unwrap_or_default(), shared: Rc::new(shared), single }
    }

    fn matchups(&mut self) -> MatchupsState {
        MatchupsState {
            roster: self.roster.clone(),
            sides: Role::BOTH.map(|role| self.entrants(role)),
            setting: Rc::new(self.setting(View::Matchups)),
            metric: self.option(Opt::Metric, Metric::parse).unwrap_or_default(),
            sort: self.option(Opt::Sort, options::sort),
            is_whole_day: self.option(Opt::WholeDay, text::switch) == Some(true),
            first_shown: [Opt::FirstRow, Opt::FirstColumn]
                .map(|key| self.option(key, |typed| options::index(typed, MAX_MATCHUPS)).unwrap_or(0)),
        }
    }

    fn balance(&mut self) -> BalanceState {
        let rules = self.roster.rules.clone();
        BalanceState {
            roster: self.roster.clone(),
            fighter: self.fighter(Kind::Unit.into()),
            era: self.get(&FlatKey::Option(Opt::Era)).map(str::to_owned),
            mix: self
                .list(FlatKey::Option(Opt::Mix), &|item| options::weighted_terrain(item, &rules))
                .filter(|mix| !mix.is_empty()),
            open: self.parts(Opt::Open).unwrap_or_default(),
        }
    }

    fn unit(&mut self) -> UnitState {
        UnitState { roster: self.roster.clone(), fighters: Kind::OF_CARD.map(|kind| self.fighter(kind.into())) }
    }

    fn game(&mut self) -> GameState {
        let [position, hex] = [Opt::Position, Opt::Hex].map(|key| self.get(&FlatKey::Option(key)).map(text::trim));
        GameState {
            opened: BoardLink { position: position.map(Rc::from), hex: hex.map(str::to_owned) },
            ..GameState::default()
        }
    }

    fn stats(&self, owner: Owner, stats: &[skirmish_hero::Stat]) -> StatForm {
        let mut form = StatForm::default();
        stats.iter().for_each(|&stat| form.enter(stat, self.get(&FlatKey::Stat(owner, stat)).unwrap_or_default()));
        form
    }

    fn stat_forms(&self, kind: Kind, stats: &[skirmish_hero::Stat]) -> Vec<Rc<StatForm>> {
        let form = |owner| {
            let mut form = self.stats(owner, stats);
            form.name = self.get(&FlatKey::Name(owner)).unwrap_or_default().to_owned();
            Some(Rc::new(form)).filter(|form| **form != StatForm::default())
        };
        let forms: Vec<_> = self.owners(kind).into_iter().filter_map(form).collect();
        if forms.is_empty() { self.of_link(HERO_EXAMPLE).stat_forms(kind, stats) } else { forms }
    }

    fn hero(&mut self) -> HeroState {
        let monsters = self.stat_forms(Kind::Monster, MONSTER_STATS);
        let mut state = HeroState {
            heroes: self.stat_forms(Kind::Hero, HERO_STATS),
            potions: Rc::new(self.stats(Kind::Hero.into(), POTION_STATS)),
            is_restored: self.option(Opt::Run, |typed| text::choice(typed, &["gauntlet", "restored"])) == Some(1),
            against: self
                .option(Opt::Against, |typed| options::index(typed, MAX_MONSTERS))
                .map(|index| index.min(monsters.len() - 1)),
            map: [Opt::MapX, Opt::MapY].map(|key| self.option(key, options::map_axis)),
            monsters,
            open: Vec::new(),
        };
        state.open = self.parts(Opt::Open).unwrap_or_else(|| state.usually_open());
        state
    }

    /// Whether the key bears on what this view shows.
    fn is_used_in(&self, view: View, key: &FlatKey) -> bool {
        use View::{Assault, Balance, Fight, Game, Hero, Matchups, Unit};
        let has_list = |kind| self.get(&Owner::from(kind).key(Key::Unit)).is_some();
        match key {
            FlatKey::Option(Opt::View | Opt::Open | Opt::Theme | Opt::Lock | Opt::Hide | Opt::Seed | Opt::Lang)
            | FlatKey::Saved(_) => true,
            FlatKey::Option(Opt::Sweep | Opt::Pin | Opt::Size) => view == Fight,
            FlatKey::Option(Opt::KeepWeapons) => view == Assault,
            FlatKey::Option(Opt::Metric | Opt::Sort | Opt::WholeDay | Opt::FirstRow | Opt::FirstColumn)
            | FlatKey::Levels(_) => view == Matchups,
            FlatKey::Option(Opt::Run | Opt::Against | Opt::MapX | Opt::MapY) | FlatKey::Stat(..) | FlatKey::Name(_) => {
                view == Hero
            }
            FlatKey::Setting(
                SettingKey::TimePasses | SettingKey::EnemyOrder | SettingKey::Turns | SettingKey::Cycle,
            ) => view == Fight,
            FlatKey::Option(Opt::Position | Opt::Hex) => view == Game,
            FlatKey::Setting(_) => matches!(view, Fight | Assault | Matchups),
            FlatKey::Option(Opt::Campaign | Opt::Units) => matches!(view, Fight | Assault | Matchups | Unit | Balance),
            FlatKey::Option(Opt::Era | Opt::Mix) => view == Balance,
            FlatKey::Fighter(owner, key) => match (view, owner.kind) {
                (Fight, Kind::Attacker) => owner.number == 1,
                (Fight, Kind::Defender | Kind::Enemy) | (Assault, Kind::Attacker | Kind::Defender) => true,
                (Unit, Kind::Unit | Kind::Opponent) | (Balance, Kind::Unit) => true,
                (Matchups, Kind::Attacker) => owner.number == 1 && (!has_list(Kind::Attackers) || is_ground(key)),
                (Matchups, Kind::Defender) => !has_list(Kind::Defenders) || is_ground(key),
                (Matchups, Kind::Attackers | Kind::Defenders) => {
                    has_list(owner.kind) || !self.describes(owner.kind.role_model().into())
                }
                _ => false,
            },
        }
    }

    /// The keys of a view that is not shown. A link of the first format kept every view in one set of keys, so a key
    /// that only this view can use brings the rest along.
    fn of_hidden(&self, view: View, shown: View) -> Self {
        let is_needed = self.known.iter().any(|(key, _)| self.is_used_in(view, key) && !self.is_used_in(shown, key));
        let names_a_list = [Kind::Attackers, Kind::Defenders].iter().any(|&kind| !self.owners(kind).is_empty());
        match self.get(&FlatKey::Saved(view)) {
            Some(link) => self.of_other_view(link),
            None if is_needed => {
                let is_kept = |key: &FlatKey| view != View::Matchups || names_a_list || key.owner().is_none();
                let known = self.known.iter().filter(|(key, _)| is_kept(key)).cloned().collect();
                Self { known, notices: Vec::new(), stock: self.stock, roster: self.roster.clone() }
            }
            None => self.of_other_view(""),
        }
    }

    fn read_view<T>(&mut self, view: View, shown: View, read: fn(&mut Self) -> T) -> Rc<T> {
        Rc::new(if view == shown { read(self) } else { read(&mut self.of_hidden(view, shown)) })
    }

    pub fn state(&mut self, source: Source) -> State {
        let is_a_card = !self.owners(Kind::Unit).is_empty() && self.owners(Kind::Attacker).is_empty();
        let usual = if is_a_card { View::Unit } else { View::Fight };
        let (view, rules) = (self.option(Opt::View, View::parse).unwrap_or(usual), &self.roster.rules.clone());
        if source == Source::Attributes {
            self.note_unused(view);
        }
        let stock = self.stock;
        State {
            view,
            fight: self.read_view(View::Fight, view, Self::fight),
            assault: self.read_view(View::Assault, view, Self::assault),
            matchups: self.read_view(View::Matchups, view, Self::matchups),
            game: self.read_view(View::Game, view, Self::game),
            hero: self.read_view(View::Hero, view, Self::hero),
            balance: self.read_view(View::Balance, view, Self::balance),
            unit: self.read_view(View::Unit, view, Self::unit),
            size: self.option(Opt::Size, Size::parse).unwrap_or_default(),
            lang: self.option(Opt::Lang, |typed| {
                let code = Language::code(typed)?;
                stock.get(&Supply::Language(code)).cloned().transpose().map(|_| code)
            }),
            theme: self.option(Opt::Theme, Theme::parse).unwrap_or_default(),
            locks: Rc::new(Locks(
                self.list(FlatKey::Option(Opt::Lock), &|item| options::lock(item, rules)).unwrap_or_default(),
            )),
            hidden: self.parts(Opt::Hide).unwrap_or_default(),
        }
    }

    fn note_unused(&mut self, view: View) {
        let notice = |(key, _): &(FlatKey, String)| {
            let other = View::CALCULATORS.into_iter().find(|&other| self.is_used_in(other, key));
            let problem = LinkProblem::Unused {
                view: view.id().to_owned(),
                belongs_with: other.map(|other| other.id().to_owned()),
            };
            Notice::from(Problem::Link(problem).at(&key.to_string()))
        };
        let unused: Vec<Notice> =
            self.known.iter().filter(|(key, _)| !self.is_used_in(view, key)).map(notice).collect();
        self.notices.extend(unused);
    }
}
