//! A scenario's variables. One that a skipped script may have set is unknown, and reading it is an error.

use skirmish_game::{Hex, MapUnit};
use skirmish_rules::{Formula, Unsupported, unsupported};
use skirmish_wml::Node;
use skirmish_wml::formula::{Host, Value};
use std::collections::BTreeSet;

const MAX_TEXT: usize = 20_000;
const MAX_ITEMS: usize = 70_000;
const MAX_DEPTH: usize = 20;
/// The most bytes of text that may be stored in the course of a game.
const MAX_WRITTEN: usize = 64 << 20;
/// A key that marks a stored unit or side, of which only some keys are known. No author's key has a space.
const PARTIAL: &str = "only part";
/// The game sets these while it runs a filter or an event, and they are not modelled.
const NEVER_KNOWN: [&str; 7] =
    ["this_unit", "other_unit", "teleport_unit", "weapon", "second_weapon", "damage_inflicted", "owner_side"];

type Known<T> = Result<T, Unsupported>;

#[derive(Default)]
pub(in crate::replay) struct Variables {
    root: Node,
    /// The names, up to their first dot or bracket, whose values are unknown.
    unknown: BTreeSet<String>,
    /// Code that is not run sets names that start so. Any such variable that has no value here is unknown.
    unknown_starts: BTreeSet<String>,
    written: usize,
}

/// A tag for a variable, with only some of the keys that the game would give it.
pub(super) fn partial(pairs: &[(&str, String)]) -> Node {
    let mut node = Node::default();
    node.set(PARTIAL, "yes");
    pairs.iter().for_each(|(key, value)| node.set(key, value));
    node
}

pub(super) fn stored_hex(hex: &Hex) -> Node {
    partial(&[("x", hex.x.to_string()), ("y", hex.y.to_string())])
}

pub(super) fn stored_unit(unit: &MapUnit) -> Node {
    partial(&[
        ("id", unit.identity.id.to_string()),
        ("type", unit.type_id().to_owned()),
        ("race", unit.race.to_string()),
        ("side", unit.side.to_string()),
        ("x", unit.hex.x.to_string()),
        ("y", unit.hex.y.to_string()),
        ("level", unit.level.to_string()),
        ("hitpoints", unit.now.hp.to_string()),
        ("max_hitpoints", unit.now.max_hp.to_string()),
        ("experience", unit.now.xp.to_string()),
        ("moves", unit.moves_left.to_string()),
        ("max_moves", unit.max_moves().to_string()),
        ("canrecruit", if unit.identity.is_leader { "yes" } else { "no" }.to_owned()),
    ])
}

fn root_of(name: &str) -> &str {
    name.split(['.', '[']).next().unwrap_or_default()
}

/// Splits one part of a name, such as `spawns[2]`, into its tag and its index.
fn indexed(part: &str) -> Known<(&str, Option<usize>)> {
    let Some((tag, rest)) = part.split_once('[') else { return Ok((part, None)) };
    let index = rest.strip_suffix(']').and_then(|index| index.parse().ok()).filter(|&index| index < MAX_ITEMS);
    index.map_or_else(|| unsupported(part), |index| Ok((tag, Some(index))))
}

/// The length of the variable's name that a text starts with.
fn name_length(text: &str) -> usize {
    let (mut depth, mut length) = (0, 0);
    for (place, mark) in text.char_indices() {
        match mark {
            '[' => depth += 1,
            ']' if depth > 0 => depth -= 1,
            '.' if !text[place + 1..].starts_with('.') => continue,
            _ if mark.is_ascii_alphanumeric() || mark == '_' => {}
            _ => break,
        }
        length = place + 1;
    }
    length
}

/// A formula between `$(` and `)` can read nothing.
struct NoNames;

impl Host for NoNames {
    type Object = ();

    fn name(&self, _: &str) -> Option<Value<()>> {
        None
    }

    fn field(&self, (): &(), _: &str) -> Option<Value<()>> {
        None
    }

    fn call(&self, _: &str, _: &[Value<()>]) -> Option<Value<()>> {
        None
    }
}

/// The value of the formula in the brackets that a text starts with, and its length.
fn formula_at_start(text: &str) -> Known<(String, usize)> {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    let Some(end) = end else { return unsupported(text) };
    match Formula::parse(&text[..=end])?.evaluate(&NoNames)? {
        Value::Int(number) => Ok((number.to_string(), end + 1)),
        Value::Text(value) => Ok((value.to_string(), end + 1)),
        _ => unsupported(&text[..=end]),
    }
}

impl Variables {
    pub fn new<'a>(lists: impl Iterator<Item = &'a Node>) -> Self {
        let mut variables = Self::default();
        for list in lists {
            list.pairs().for_each(|(key, value)| variables.root.set(key, value));
            variables.root.children.extend(list.children.iter().cloned());
        }
        variables
    }

    /// The tag that holds the last part of a name, if there is one, and that part.
    fn holder<'a>(&self, name: &'a str) -> Known<(Option<&Node>, &'a str)> {
        let root = root_of(name);
        let is_set = || self.root.get(root).is_some() || self.root.child(root).is_some();
        let is_set_elsewhere = self.unknown_starts.iter().any(|start| root.starts_with(start)) && !is_set();
        if self.unknown.contains(root) || NEVER_KNOWN.contains(&root) || is_set_elsewhere {
            return unsupported(&format!("${name}"));
        }
        let (mut parts, mut node) = (name.split('.'), Some(&self.root));
        let last = parts.next_back().unwrap_or_default();
        for part in parts {
            let (tag, index) = indexed(part)?;
            if node.is_some_and(|node| node.is(PARTIAL)) {
                return unsupported(&format!("${name}"));
            }
            node = node.and_then(|node| node.all(tag).nth(index.unwrap_or(0)));
        }
        Ok((node, last))
    }

    /// A variable's value, which is empty if it is not set.
    pub fn get(&self, name: &str) -> Known<String> {
        if let Some(list) = name.strip_suffix(".length").filter(|list| !list.ends_with(']')) {
            return Ok(self.list(list)?.len().to_string());
        }
        match self.holder(name)? {
            (Some(node), key) if node.is(PARTIAL) && node.get(key).is_none() => unsupported(&format!("${name}")),
            (node, key) => Ok(node.map_or("", |node| node.text(key)).to_owned()),
        }
    }

    pub fn list(&self, name: &str) -> Known<Vec<&Node>> {
        let (node, last) = self.holder(name)?;
        let (tag, index) = indexed(last)?;
        if node.is_some_and(|node| node.is(PARTIAL)) {
            return unsupported(&format!("${name}"));
        }
        let items = node.into_iter().flat_map(|node| node.all(tag));
        Ok(items.skip(index.unwrap_or(0)).take(index.map_or(usize::MAX, |_| 1)).collect())
    }

    /// The tag that holds the last part of a name, which is made if it is missing, and that part.
    fn holder_mut<'a>(&mut self, name: &'a str, bytes: usize) -> Known<(&mut Node, &'a str)> {
        let mut parts = name.split('.');
        let last = parts.next_back().unwrap_or_default();
        if parts.clone().count() > MAX_DEPTH || name.is_empty() {
            return unsupported(name);
        } else if name == root_of(name) {
            self.unknown.remove(name);
        }
        let mut node = &mut self.root;
        for part in parts {
            let (tag, index) = indexed(part)?;
            let (index, count) = (index.unwrap_or(0), node.all(tag).count());
            self.written += 100 * (index + 1).saturating_sub(count);
            if self.written > MAX_WRITTEN {
                break;
            }
            node.children.extend((count..=index).map(|_| Node::new(tag)));
            node = node.children.iter_mut().filter(|child| &*child.tag == tag).nth(index).expect("it was just made");
        }
        self.written += bytes;
        if self.written > MAX_WRITTEN { unsupported(name) } else { Ok((node, last)) }
    }

    pub fn set(&mut self, name: &str, value: &str) -> Known<()> {
        let growth = self.get(name).map_or(value.len(), |old| value.len().saturating_sub(old.len()));
        let (node, key) = self.holder_mut(name, growth)?;
        node.set(key, value);
        Ok(())
    }

    pub fn set_number(&mut self, name: &str, value: i32) -> Known<()> {
        self.set(name, &value.to_string())
    }

    pub fn set_list(&mut self, name: &str, items: Vec<Node>) -> Known<()> {
        let growth = items.len().saturating_sub(self.list(name).map_or(0, |old| old.len()).max(1));
        let (node, last) = self.holder_mut(name, 400 * growth)?;
        if last.contains('[') {
            return unsupported(name);
        }
        node.children.retain(|child| &*child.tag != last);
        for mut item in items {
            item.tag = last.into();
            node.children.push(item);
        }
        Ok(())
    }

    pub fn clear(&mut self, name: &str) -> Known<()> {
        self.set_list(name, Vec::new())?;
        let (node, last) = self.holder_mut(name, 0)?;
        node.retain_keys(|key| key != last);
        Ok(())
    }

    /// Makes a variable unknown, with all that lies in it.
    pub fn forget(&mut self, name: &str) {
        match name.split_once('$') {
            Some((start, _)) if root_of(start) == start => self.forget_all_from(start),
            _ => _ = self.unknown.insert(root_of(name).to_owned()),
        }
    }

    /// Makes the variables unknown whose names start so. If the start is empty, only those without a value are.
    pub fn forget_all_from(&mut self, start: &str) {
        let start = root_of(start);
        if !start.is_empty() {
            self.root.retain_keys(|key| !key.starts_with(start));
            self.root.children.retain(|child| !child.tag.starts_with(start));
        }
        self.unknown_starts.insert(if self.unknown_starts.len() < 1000 { start.to_owned() } else { String::new() });
    }

    /// Roughly the work of one look-up or change.
    pub fn size(&self) -> usize {
        self.root.children.len() + self.root.pairs().count() / 8 + self.unknown_starts.len()
    }

    /// A text with the value of each `$name` and `$(formula)` in it. The last is filled in first, as in the game.
    pub fn fill(&self, text: &str) -> Known<String> {
        let (mut text, mut end) = (text.to_owned(), text.len());
        for _ in 0..200 {
            let Some(place) = text[..end].rfind('$') else { return Ok(text) };
            let rest = &text[place + 1..];
            let (value, length) = match name_length(rest) {
                _ if rest.starts_with('(') => formula_at_start(rest)?,
                0 => ("$".to_owned(), usize::from(rest.starts_with('|'))),
                length if rest[length..].starts_with('?') => return unsupported(&text[place..]),
                length => (self.get(&rest[..length])?, length + usize::from(rest[length..].starts_with('|'))),
            };
            if text.len() + value.len() > MAX_TEXT {
                break;
            }
            text.replace_range(place..=place + length, &value);
            end = place;
        }
        unsupported(&text)
    }

    /// A tag with its values filled in. A value that cannot be filled in keeps its `$`.
    pub fn filled(&self, markup: &Node) -> Node {
        let mut node = markup.clone();
        self.fill_in(&mut node);
        node
    }

    fn fill_in(&self, node: &mut Node) {
        let open = node.pairs().filter(|(_, value)| value.contains('$'));
        let values: Vec<_> = open.filter_map(|(key, value)| Some((key.to_owned(), self.fill(value).ok()?))).collect();
        values.iter().for_each(|(key, value)| node.set(key, value));
        node.children.iter_mut().filter(|child| &*child.tag != "event").for_each(|child| self.fill_in(child));
    }
}
