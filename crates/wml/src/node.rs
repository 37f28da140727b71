//! A tag of the game's markup, and the ways to read its keys.

use std::collections::BTreeMap;
use std::fmt;

/// Numbers are limited to this size, so that a few sums and a product of them cannot overflow.
const LARGEST: f64 = 1_000_000.0;

/// A tag with its keys and its children. A file's root has no name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub tag: Box<str>,
    /// The keys with their values, sorted by key. Each key is there once.
    pub(crate) keys: Vec<(Box<str>, Box<str>)>,
    pub children: Vec<Node>,
}

/// The items of a list with commas.
pub fn items(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// The number that a text starts with, such as 1.5 in `1.5x`. The game ignores what follows it.
fn leading_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let start = text.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(text.len()).min(64);
    let number = (1..=start).rev().find_map(|end| text[..end].parse::<f64>().ok())?;
    Some(number.clamp(-LARGEST, LARGEST))
}

/// The whole number that a text starts with, such as -15 in `-15%`.
pub fn leading_int(text: &str) -> Option<i32> {
    leading_number(text.split(['e', 'E']).next()?).map(|number| number as i32)
}

impl Node {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    fn place(&self, key: &str) -> Result<usize, usize> {
        self.keys.binary_search_by(|(own, _)| (**own).cmp(key))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.place(key).ok().map(|place| &*self.keys[place].1)
    }

    /// The value, unless it is missing or empty.
    pub fn given(&self, key: &str) -> Option<&str> {
        self.get(key).filter(|value| !value.is_empty())
    }

    /// The value of a key, which is empty if the key is missing.
    pub fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    /// The number that the value starts with, held within a million of zero.
    pub fn number(&self, key: &str) -> Option<f64> {
        leading_number(self.get(key)?)
    }

    pub fn int(&self, key: &str) -> Option<i32> {
        leading_int(self.get(key)?)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.get(key)? {
            "yes" | "true" => Some(true),
            "no" | "false" => Some(false),
            _ => None,
        }
    }

    pub fn is(&self, key: &str) -> bool {
        self.flag(key) == Some(true)
    }

    pub fn list(&self, key: &str) -> impl Iterator<Item = &str> + Clone + use<'_> {
        items(self.text(key))
    }

    /// The keys with their values, in alphabetical order.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.keys.iter().map(|(key, value)| (&**key, &**value))
    }

    pub fn set(&mut self, key: &str, value: &str) {
        match self.place(key) {
            Ok(place) => self.keys[place].1 = value.into(),
            Err(place) => self.keys.insert(place, (key.into(), value.into())),
        }
    }

    pub fn retain_keys(&mut self, keep: impl Fn(&str) -> bool) {
        self.keys.retain(|(key, _)| keep(key));
    }

    /// Sorts the keys. Where a key was given several times, its last value stays.
    pub(crate) fn sort_keys(&mut self) {
        if !self.keys.is_sorted_by(|one, next| one.0 < next.0) {
            self.keys.reverse();
            self.keys.sort_by(|one, other| one.0.cmp(&other.0));
            self.keys.dedup_by(|next, one| one.0 == next.0);
        }
    }

    pub fn all<'a>(&'a self, tag: &str) -> impl DoubleEndedIterator<Item = &'a Self> {
        self.children.iter().filter(move |child| *child.tag == *tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.all(tag).next()
    }

    /// Whether it, or any tag inside it, passes the test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.any(test))
    }

    /// Merges another node into this one as the game does. Its keys override, and its nth child with a tag merges into
    /// the nth child with that tag here.
    pub fn merge(&mut self, over: &Self) {
        self.keys.extend(over.keys.iter().cloned());
        self.sort_keys();
        let mut places = BTreeMap::<Box<str>, Vec<usize>>::new();
        for (place, child) in self.children.iter().enumerate().rev() {
            places.entry(child.tag.clone()).or_default().push(place);
        }
        for child in &over.children {
            match places.get_mut(&child.tag).and_then(Vec::pop) {
                Some(place) => self.children[place].merge(child),
                None => self.children.push(child.clone()),
            }
        }
        self.children.retain(|child| !child.is("__remove"));
    }
}

/// Markup that reads back as the same node, with a tag or a key on each line.
impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (key, value) in self.pairs() {
            if value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.,%".contains(&byte)) {
                writeln!(out, "{key}={value}")?;
            } else {
                writeln!(out, "{key}=\"{}\"", value.replace('"', "\"\""))?;
            }
        }
        self.children.iter().try_for_each(|child| writeln!(out, "[{0}]\n{child}[/{0}]", child.tag))
    }
}
