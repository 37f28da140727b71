use super::key::{self, Owner};
use super::options::{View, canonical_value};
use skirmish_engine::Error;
use skirmish_text as text;

/// More would only bury the first ones.
const MAX_NOTICES: usize = 12;

/// The whole state of the page: keys in their usual spelling, and values just as they were typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Params(Vec<(String, String)>);

/// What could be read from a link or from attributes, and what could not.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opened {
    pub params: Params,
    pub notices: Vec<Error>,
}

impl Opened {
    pub(super) fn from_pairs(pairs: &[(String, String)]) -> Self {
        let mut opened = Self::default();
        for (typed, value) in pairs.iter().filter(|(_, value)| !text::trim(value).is_empty()) {
            // Past the last notice, do not spend time on finding what an unknown key meant.
            if opened.notices.len() < MAX_NOTICES || key::canonical(typed).is_some() {
                let problem = opened.read(typed, value).err();
                opened.notices.extend(problem.filter(|_| opened.notices.len() < MAX_NOTICES));
            }
        }
        for kind in Owner::NUMBERED {
            let numbers: Vec<usize> =
                (1..=opened.params.count(kind)).filter(|&n| opened.params.has(kind.numbered(n))).collect();
            // The first attacker may be left to the example.
            let first = (kind == Owner::ATTACKER && !opened.params.has(kind)).then_some(1);
            opened.params.arrange(kind, &first.into_iter().chain(numbers).collect::<Vec<_>>());
        }
        opened
    }

    fn read(&mut self, typed: &str, value: &str) -> Result<(), Error> {
        let key = key::known(typed)?;
        let value = canonical_value(&key, value)?;
        let is_at_odds = self.params.get(&key).is_some_and(|earlier| earlier != value);
        self.params.set(&key, &value);
        if is_at_odds { Err(Error::new(&key, "Is given twice, so the last one counts.")) } else { Ok(()) }
    }
}

impl Params {
    /// The value as typed. It is empty while its field is being retyped.
    pub fn typed(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// An empty value is the same as none.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.typed(key).filter(|value| !text::trim(value).is_empty())
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| text::switch(value) == Ok(true))
    }

    /// Whether the list at `key` names `item`.
    pub fn lists(&self, key: &str, item: &str) -> bool {
        self.get(key).is_some_and(|list| list.split(',').any(|listed| listed == item))
    }

    pub fn set(&mut self, key: &str, value: &str) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => value.clone_into(old),
            None => self.0.push((key.to_owned(), value.to_owned())),
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.retain(&|known| known != key);
    }

    /// Sets the key, or removes it if the value is empty.
    pub fn put(&mut self, key: &str, value: &str) {
        if value.is_empty() { self.remove(key) } else { self.set(key, value) }
    }

    pub fn retain(&mut self, keep: &dyn Fn(&str) -> bool) {
        self.0.retain(|(key, _)| keep(key));
    }

    /// Takes over every key of `other`.
    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(key, value)| self.set(key, value));
    }

    /// The keys that have a value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()))
            .filter(|(_, value)| !text::trim(value).is_empty())
    }

    pub fn view(&self) -> View {
        View::ALL.into_iter().find(|view| self.get("view") == Some(view.id())).unwrap_or(View::Fight)
    }

    /// One owner's parts and their values.
    pub fn parts(&self, owner: Owner) -> Vec<(&str, &str)> {
        let part = |(key, value)| Owner::of(key).filter(|(of, _)| *of == owner).map(|(_, part)| (part, value));
        self.iter().filter_map(part).collect()
    }

    pub fn has(&self, owner: Owner) -> bool {
        self.iter().any(|(key, _)| Owner::of(key).is_some_and(|(of, _)| of == owner))
    }

    /// The highest number among the owners of this kind.
    pub fn count(&self, kind: Owner) -> usize {
        let owners = self.0.iter().filter_map(|(key, _)| Owner::of(key)).filter(|(owner, _)| owner.kind == kind.kind);
        owners.map(|(owner, _)| owner.number).max().unwrap_or(0)
    }

    pub fn clear(&mut self, owner: Owner) {
        self.retain(&|key| Owner::of(key).is_none_or(|(of, _)| of != owner));
    }

    /// Gives `to` the keys that `from` has in `source`, in place of its own.
    pub fn copy_from(&mut self, source: &Self, from: Owner, to: Owner) {
        self.clear(to);
        source.parts(from).into_iter().for_each(|(part, value)| self.set(&to.key(part), value));
    }

    /// Renumbers the owners of a kind, so that those numbered as in `order` become 1, 2, 3…
    /// A number left out is removed, and one named twice is copied.
    pub fn arrange(&mut self, kind: Owner, order: &[usize]) {
        if order.iter().copied().eq(1..=self.count(kind)) {
            return;
        }
        let before = self.clone();
        self.retain(&|key| Owner::of(key).is_none_or(|(owner, _)| owner.kind != kind.kind));
        for (&from, to) in order.iter().zip(1..) {
            self.copy_from(&before, kind.numbered(from), kind.numbered(to));
        }
    }

    /// Whether the key bears on what this view shows.
    pub fn is_used_in(&self, view: View, key: &str) -> bool {
        let Some((owner, part)) = Owner::of(key) else {
            return match key {
                "view" | "open" | "theme" | "lock" | "hide" | "seed" => true,
                "sweep" | "pin" | "time-passes" => view == View::Fight,
                "keep-weapons" => view == View::Assault,
                "metric" | "sort" => view == View::Matchups,
                "run" | "against" | "map-x" | "map-y" | "potion-heal" | "potion-at" => view == View::Hero,
                _ => view != View::Hero,
            };
        };
        match (view, owner.kind) {
            (View::Fight, "attacker") => owner.number == 1,
            (View::Matchups, "attacker" | "defender") => {
                owner.number == 1
                    && (self.get(&format!("{}s", owner.kind)).is_none() || super::request::is_ground(part))
            }
            (View::Matchups, "attackers" | "defenders") => self.get(owner.kind).is_some(),
            (View::Fight, "defender" | "enemy") | (View::Assault, "attacker" | "defender") => true,
            (View::Hero, "hero" | "monster") => true,
            _ => false,
        }
    }

    /// Only the keys that bear on the current view.
    #[must_use]
    pub fn for_view(&self) -> Self {
        let view = self.view();
        Self(self.0.iter().filter(|(key, _)| self.is_used_in(view, key)).cloned().collect())
    }

    /// A notice for each key that the current view leaves unread. An embed has no other view to keep them for.
    pub fn unused(&self) -> Vec<Error> {
        let notice = |(key, _): (&str, &str)| {
            let advice = match View::ALL.into_iter().find(|&view| self.is_used_in(view, key)) {
                Some(other) => format!("It belongs with view={}.", other.id()),
                None => "It needs the list that it describes.".to_owned(),
            };
            Error::new(key, &format!("Has no effect in the {} view. {advice}", self.view().id()))
        };
        self.iter().filter(|(key, _)| !self.is_used_in(self.view(), key)).take(MAX_NOTICES).map(notice).collect()
    }
}
