//! Reads the values of keys, for the views to build their states from.

use super::{Correction, FlatKey, Kind, Notice, Opt, Owner, Source, UNITS, link, options};
use crate::state::*;
use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{Error, Result, Role, Setting};
use skirmish_text::{Language, LinkProblem, Problem, Word};
use std::rc::Rc;

/// The keys of a link that are known, each once, and whose values are not empty.
pub(crate) struct Keys<'a> {
    pub known: Vec<(FlatKey, String)>,
    pub notices: Vec<Notice>,
    pub loaded: &'a Resources,
    pub roster: Roster,
}

impl Keys<'_> {
    /// Reads another link for the same view, with the same units on offer.
    pub fn of_link(&self, link: &str) -> Self {
        Self::with_roster(&link::read(link, &self.roster.rules).0, Vec::new(), self.loaded, self.roster.clone())
    }

    fn of_other_view(&self, link: &str) -> Self {
        Self::new(&link::read(link, &self.loaded.core).0, Vec::new(), self.loaded)
    }

    pub fn get(&self, key: &FlatKey) -> Option<&str> {
        self.known.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    fn note(&mut self, key: &FlatKey, value: &str, misspelt: &str, error: Error) {
        let pair = |value: String| (key.to_string(), value);
        let corrected = error.suggestion.as_ref().map(|name| value.replacen(misspelt.trim_start_matches('-'), name, 1));
        let correction = corrected.map(|corrected| Correction { from: pair(value.to_owned()), to: pair(corrected) });
        self.notices.push(Notice { error: error.at(&key.to_string()), correction });
    }

    pub fn option<T>(&mut self, option: Opt, read: impl Fn(&str) -> Result<T>) -> Option<T> {
        let key = FlatKey::Option(option);
        let value = self.get(&key)?.to_owned();
        read(&value).map_err(|error| self.note(&key, &value, &value, error)).ok()
    }

    /// Reads a list. A bad item gets a notice, and the others still count.
    pub fn list<T>(&mut self, key: FlatKey, read: &dyn Fn(&str) -> Result<T>) -> Option<Vec<T>> {
        let value = self.get(&key)?.to_owned();
        let (items, fault) = options::each(&value, read);
        fault.into_iter().for_each(|(item, error)| self.note(&key, &value, &item, error));
        Some(items)
    }

    pub fn parts(&mut self, option: Opt) -> Option<Vec<Part>> {
        let listed = self.list(FlatKey::Option(option), &Part::parse)?;
        Some(Part::ALL.iter().copied().filter(|part| listed.contains(part) && *part != Part::None).collect())
    }

    /// The sections that the keys ask to have open. The battle log is always open, so naming it changes nothing.
    pub fn open_parts(&mut self) -> Option<Vec<Part>> {
        Some(self.parts(Opt::Open)?.into_iter().filter(|part| *part != Part::Log).collect())
    }

    /// The owners of a kind that have keys, in order. Gaps in their numbers close.
    pub fn owners(&self, kind: Kind) -> Vec<Owner> {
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

    pub fn keys_of(&self, of: Owner) -> impl Iterator<Item = (&Key, &str)> {
        self.known.iter().filter_map(move |(key, value)| match key {
            FlatKey::Fighter(owner, key) if *owner == of => Some((key, value.as_str())),
            _ => None,
        })
    }

    /// Whether the keys say who the fighter is, and not only where it stands.
    pub fn describes(&self, owner: Owner) -> bool {
        self.keys_of(owner).any(|(key, _)| !matches!(key, Key::Terrain | Key::Traits))
    }

    pub fn form<'k>(&self, keys: impl Iterator<Item = (&'k Key, &'k str)>) -> FighterForm {
        let mut form = FighterForm::default();
        keys.for_each(|(key, value)| form.enter(key.clone(), value, &self.roster.rules));
        form
    }

    pub fn fighter(&self, owner: Owner) -> Rc<FighterForm> {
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

    pub fn setting(&self, view: View) -> SettingForm {
        let mut form = SettingForm::default();
        for &key in SettingKey::ALL.iter().filter(|&&key| self.is_used_in(view, &FlatKey::Setting(key))) {
            let (typed, mut read) = (self.get(&FlatKey::Setting(key)).unwrap_or_default(), Setting::default());
            let is_a_time = key == SettingKey::Time && read.set_in(&self.roster.rules, key, typed).is_ok();
            form.enter(key, &if is_a_time { read.text(key) } else { typed.to_owned() });
        }
        form
    }

    /// Gives the example's keys, if these keys name no fighter at all.
    pub fn or_example(&self, example: &str) -> Option<Self> {
        (self.owners(Kind::Attacker).is_empty() && self.owners(Kind::Defender).is_empty())
            .then(|| self.of_link(example))
    }

    /// Whether the key bears on what this view shows.
    fn is_used_in(&self, view: View, key: &FlatKey) -> bool {
        use Opt::{Hide, Lang, Lock, Open, Seed, Theme};
        let is_general = matches!(key, FlatKey::Option(Opt::View | Open | Theme | Lock | Hide | Seed | Lang));
        is_general || matches!(key, FlatKey::Saved(_)) || view.uses(key, self)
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
                Self { known, notices: Vec::new(), loaded: self.loaded, roster: self.roster.clone() }
            }
            None => self.of_other_view(""),
        }
    }

    pub fn read_view<T: ViewState>(&mut self, view: View, shown: View) -> Rc<T> {
        Rc::new(if view == shown { T::read(self) } else { T::read(&mut self.of_hidden(view, shown)) })
    }

    pub fn state(&mut self, source: Source) -> State {
        let is_a_card = !self.owners(Kind::Unit).is_empty() && self.owners(Kind::Attacker).is_empty();
        let usual = if is_a_card { View::Unit } else { View::Fight };
        let (view, rules) = (self.option(Opt::View, View::parse).unwrap_or(usual), &self.roster.rules.clone());
        if source == Source::Attributes {
            self.note_unused(view);
        }
        let loaded = self.loaded;
        let views = State::read_views(self, view);
        State {
            size: self.option(Opt::Size, Size::parse).unwrap_or_default(),
            lang: self.option(Opt::Lang, |typed| {
                let code = Language::code(typed)?;
                loaded.get(&Resource::Language(code)).cloned().transpose().map(|_| code)
            }),
            theme: self.option(Opt::Theme, Theme::parse).unwrap_or_default(),
            locks: Rc::new(Locks(
                self.list(FlatKey::Option(Opt::Lock), &|item| options::lock(item, rules)).unwrap_or_default(),
            )),
            hidden: self.parts(Opt::Hide).unwrap_or_default(),
            ..views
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
