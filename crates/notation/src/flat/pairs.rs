//! From keys as text to the state, with a notice for whatever cannot be read.

use super::read::Keys;
use super::{FlatKey, Kind, Opt, Owner, Pairs, WHOLE_LINK, link};
use crate::state::{Resource, Resources, Roster, State};
use skirmish_combat::spec::Key;
use skirmish_combat::{Error, Ruleset};
use skirmish_text::{self as text, LinkProblem, Problem, Word};

/// More notices than this would only bury the first ones.
const MAX_NOTICES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Link,
    /// The attributes of an embed. They hold only one view, and a wiki may have added its own.
    Attributes,
}

/// A pair that could not be read, and the one that was probably meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    pub from: (String, String),
    pub to: (String, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub error: Error,
    pub correction: Option<Correction>,
}

impl From<Error> for Notice {
    fn from(error: Error) -> Self {
        Self { error, correction: None }
    }
}

impl Notice {
    /// Whether a widget's link is missing, so that it has nothing to show but this notice.
    pub fn is_missing_link(&self) -> bool {
        *self.error.kind == Problem::Link(LinkProblem::NotALink)
    }
}

/// What could be read from a link or from attributes, and what could not.
#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    pub state: State,
    pub notices: Vec<Notice>,
    /// The keys and values that the state was read from.
    pub pairs: Pairs,
}

impl Opened {
    /// Reads what follows a link's `#`.
    pub fn from_link(fragment: &str, source: Source, loaded: impl Into<Resources>) -> Self {
        let loaded = loaded.into();
        let (pairs, damage) = link::read(fragment, &loaded.core);
        let mut opened = Self::from_pairs(pairs, source, loaded);
        opened.notices.extend(damage.into_iter().take(3).map(Notice::from));
        opened
    }

    /// An address's query and its fragment as one link. A query without any of our keys is the host's business.
    pub fn link_of_address(query: &str, fragment: &str, rules: &Ruleset) -> String {
        match Self::is_ours(query, rules) {
            true if !fragment.is_empty() => format!("{query}&{fragment}"),
            true => query.to_owned(),
            false => fragment.to_owned(),
        }
    }

    pub fn is_ours(query: &str, rules: &Ruleset) -> bool {
        link::read(query, rules).0.iter().any(|(key, _)| FlatKey::parse(key, rules).is_some())
    }

    pub fn from_pairs(pairs: Pairs, source: Source, loaded: impl Into<Resources>) -> Self {
        let (loaded, mut notices) = (loaded.into(), Vec::new());
        let given = if source == Source::Attributes { as_meant(&pairs, &mut notices, &loaded.core) } else { pairs };
        let mut keys = Keys::new(&given, notices, &loaded);
        let state = keys.state(source);
        keys.notices.truncate(MAX_NOTICES);
        Self { state, notices: keys.notices, pairs: given }
    }
}

impl<'a> Keys<'a> {
    pub(super) fn new(pairs: &[(String, String)], mut notices: Vec<Notice>, loaded: &'a Resources) -> Self {
        let mut resources = Vec::new();
        for option in [Opt::Campaign, Opt::Units] {
            let is_given =
                |(key, value): &&(String, String)| text::same_name(key, option.id()) && !text::trim(value).is_empty();
            let Some((key, value)) = pairs.iter().rfind(is_given) else { continue };
            let resource = if option == Opt::Units {
                Resource::Units(value[..].into())
            } else {
                Resource::Campaign(value.clone())
            };
            if let Some(Err(error)) = loaded.get(&resource) {
                let correction = |name| Correction { from: (key.clone(), value.clone()), to: (key.clone(), name) };
                notices.push(Notice {
                    error: error.clone().at(option.id()),
                    correction: error.suggestion.clone().map(correction),
                });
            }
            resources.push(resource);
        }
        Self::with_roster(pairs, notices, loaded, loaded.roster(resources))
    }

    pub(super) fn with_roster(
        pairs: &[(String, String)],
        mut notices: Vec<Notice>,
        loaded: &'a Resources,
        roster: Roster,
    ) -> Self {
        let (mut known, rules) = (Vec::<(FlatKey, String)>::new(), &roster.rules);
        for (typed, value) in pairs.iter().filter(|(_, value)| !text::trim(value).is_empty()) {
            let Some(key) = FlatKey::parse(typed, rules) else {
                // Past the last notice, do not spend time on finding what an unknown key meant.
                if notices.len() < MAX_NOTICES {
                    notices.push(unknown_key(typed, value, rules));
                }
                continue;
            };
            match known.iter_mut().find(|(own, _)| *own == key) {
                Some((_, earlier)) if earlier == value => {}
                Some((_, earlier)) => {
                    value.clone_into(earlier);
                    notices.push(Problem::Link(LinkProblem::LastOneCounts).at(&key.to_string()).into());
                }
                None => known.push((key, value.clone())),
            }
        }
        Self { known, notices, loaded, roster }
    }
}

fn unknown_key(typed: &str, value: &str, rules: &Ruleset) -> Notice {
    let nearest = FlatKey::nearest(typed, rules);
    let problem = Problem::Link(LinkProblem::UnknownKey { value: value.to_owned() });
    Notice {
        error: problem.at(&text::shorten(typed, 60)).suggesting(nearest.as_deref()),
        correction: nearest
            .map(|key| Correction { from: (typed.to_owned(), value.to_owned()), to: (key, value.to_owned()) }),
    }
}

/// Whether a wiki's editor, or a testing tool, adds this attribute.
fn is_foreign(key: &str) -> bool {
    let family = key.split('-').next().unwrap_or_default();
    ["mw", "parsoid", "ooui", "ve", "test", "testid", "cy", "qa", "v", "reactid", "nosnippet"].contains(&family)
}

/// The pairs of a whole link, with or without the app's address.
fn pairs_in_link(whole: &str, notices: &mut Vec<Notice>, rules: &Ruleset) -> Pairs {
    let (page, fragment) = whole.split_once('#').unwrap_or((whole, ""));
    let query = page.split_once('?').map_or(page, |(_, query)| query);
    let (pairs, damage) = link::read(&Opened::link_of_address(query, fragment, rules), rules);
    if pairs.is_empty() {
        notices.push(Problem::Link(LinkProblem::NotALink).at(WHOLE_LINK).into());
    } else {
        notices.extend(damage.into_iter().take(3).map(Notice::from));
    }
    pairs
}

/// The pairs that a widget's attributes stand for. A whole link gives its own pairs, what tools added is left out,
/// a template's two bare units get their keys, and a value is parted where a `|` is missing.
fn as_meant(attributes: &[(String, String)], notices: &mut Vec<Notice>, rules: &Ruleset) -> Pairs {
    let is_own =
        |(key, value): &&(String, String)| key != WHOLE_LINK && !is_foreign(key) && !text::trim(value).is_empty();
    let whole = attributes.iter().find(|(key, _)| key == WHOLE_LINK).map(|(_, whole)| text::trim(whole));
    // The template without Lua passes on nothing but the link, and that is empty if the call does not give it.
    let whole = whole.filter(|whole| !whole.is_empty() || !attributes.iter().any(|pair| is_own(&pair)));
    let mut pairs = whole.map(|whole| pairs_in_link(whole, notices, rules)).unwrap_or_default();
    let is_given = |key: &FlatKey| {
        attributes.iter().any(|(typed, value)| !value.is_empty() && FlatKey::parse(typed, rules).as_ref() == Some(key))
    };
    for (key, value) in attributes.iter().filter(is_own) {
        let (mut key, mut value) = (key.clone(), value.as_str());
        if let Some(place) = key.strip_prefix("unnamed-") {
            let side = [("1", Kind::Attacker), ("2", Kind::Defender)].into_iter().find(|(own, _)| *own == place);
            match side.map(|(_, kind)| Owner::from(kind).key(Key::Unit)).filter(|side| !is_given(side)) {
                Some(side) => key = side.to_string(),
                None => {
                    notices.push(Problem::Link(LinkProblem::Unnamed { value: value.to_owned() }).at(&key).into());
                    continue;
                }
            }
        }
        while let Some((own, next_key, rest)) = run_together(value, rules).filter(|_| notices.len() < MAX_NOTICES) {
            notices.push(Problem::Link(LinkProblem::MissingPipe { before: next_key.to_owned() }).at(&key).into());
            pairs.push((std::mem::replace(&mut key, next_key.to_owned()), own.to_owned()));
            value = rest;
        }
        pairs.push((key, value.to_owned()));
    }
    pairs
}

/// Splits `Mage defender=Troll` into a value, the next key and the rest.
fn run_together<'a>(value: &'a str, rules: &Ruleset) -> Option<(&'a str, &'a str, &'a str)> {
    let (before, rest) = value.split_once('=')?;
    let (own, key) = before.trim_end().rsplit_once(char::is_whitespace)?;
    FlatKey::parse(key, rules).map(|_| (own.trim(), key, rest.trim()))
}
