//! The game's filters of units, hexes and weapons, read once and then tested against a scene.

mod formula;
mod location;
mod unit;
mod weapon;

pub use formula::Names;
pub use location::LocationFilter;
pub use unit::{UnitFilter, UnitTest};
pub use weapon::WeaponFilter;

use crate::hex::{Ranges, directions};
use skirmish_wml::Node;
pub use skirmish_wml::formula::Unsupported;

/// An unsupported part spoils only the answers that depend on it.
pub type Answer = Result<bool, Unsupported>;

/// No filter of the game's comes near these, which bound the work of one test.
const MAX_VALUE_BYTES: usize = 4096;
const MAX_PARTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Join {
    And,
    Or,
    Not,
}

/// One key or tag of a filter. `None` is a part that tests nothing.
pub trait Test: Sized {
    fn of_key(key: &str, value: &str, filter: &Node) -> Result<Option<Self>, Unsupported>;
    fn of_tag(tag: &Node) -> Result<Option<Self>, Unsupported>;
}

/// All the tests must pass, and then each `[and]`, `[or]` and `[not]` changes the answer in turn.
#[derive(Debug)]
pub struct Filter<T, Joined> {
    pub tests: Vec<T>,
    pub unsupported: Option<Unsupported>,
    pub joined: Vec<(Join, Joined)>,
}

pub fn unsupported<T>(part: &str) -> Result<T, Unsupported> {
    Err(Unsupported(skirmish_text::shorten(part, 60)))
}

fn words(list: &str) -> Vec<String> {
    skirmish_wml::items(list).map(str::to_owned).collect()
}

impl<T: Test, Joined> Filter<T, Joined> {
    fn read(node: &Node, read_joined: fn(&Node) -> Joined) -> Self {
        let mut filter = Self { tests: Vec::new(), unsupported: None, joined: Vec::new() };
        let mut tests = Vec::new();
        for (key, value) in node.pairs().filter(|(_, value)| !value.is_empty()) {
            // A `$` stands for one of the scenario's variables.
            let is_plain = !value.contains('$') && value.len() <= MAX_VALUE_BYTES;
            tests.push(if is_plain { T::of_key(key, value, node) } else { unsupported(value) });
        }
        for child in node.children.iter().take(MAX_PARTS) {
            match &*child.tag {
                "and" => filter.joined.push((Join::And, read_joined(child))),
                "or" => filter.joined.push((Join::Or, read_joined(child))),
                "not" => filter.joined.push((Join::Not, read_joined(child))),
                _ => tests.push(T::of_tag(child)),
            }
        }
        tests.extend((node.children.len() > MAX_PARTS).then(|| unsupported(&node.tag)));
        for test in tests {
            match test {
                Ok(test) => filter.tests.extend(test),
                Err(part) => filter.unsupported = Some(part),
            }
        }
        filter
    }

    fn answer(&self, test: impl Fn(&T) -> Answer, joined: impl Fn(&Joined) -> Answer) -> Answer {
        let start = self.unsupported.clone().map_or(Ok(true), Err);
        let own = self.tests.iter().fold(start, |so_far, one| both(so_far, || test(one)));
        self.joined.iter().fold(own, |so_far, (join, part)| match join {
            Join::And => both(so_far, || joined(part)),
            Join::Not => both(so_far, || not(joined(part))),
            Join::Or => not(both(not(so_far), || not(joined(part)))),
        })
    }
}

fn not(answer: Answer) -> Answer {
    answer.map(|passes| !passes)
}

/// One failure settles it, whatever the other would be.
pub fn both(one: Answer, other: impl FnOnce() -> Answer) -> Answer {
    match one {
        Ok(false) => Ok(false),
        Ok(true) => other(),
        Err(part) => other().and_then(|passes| if passes { Err(part) } else { Ok(false) }),
    }
}

pub fn any(answers: impl IntoIterator<Item = Answer>) -> Answer {
    let mut so_far = Ok(false);
    for answer in answers {
        match answer {
            Ok(true) => return answer,
            Ok(false) => {}
            Err(_) => so_far = answer,
        }
    }
    so_far
}

/// So many of the neighbours in these directions must pass.
#[derive(Debug)]
pub struct Around<F> {
    pub directions: Vec<usize>,
    pub count: Ranges,
    pub is_enemy: Option<bool>,
    pub filter: Box<F>,
}

impl<F> Around<F> {
    pub fn read(node: &Node, filter: F) -> Self {
        Self {
            directions: node.given("adjacent").map_or_else(|| (0..6).collect(), directions),
            count: Ranges::read(&skirmish_text::shorten(node.given("count").unwrap_or("1-6"), 60)),
            is_enemy: node.flag("is_enemy"),
            filter: filter.into(),
        }
    }

    fn passes(&self, test: impl Fn(usize) -> Answer) -> Answer {
        let count = self.directions.iter().try_fold(0, |count, &way| Ok(count + i32::from(test(way)?)))?;
        Ok(self.count.contains(count))
    }
}
