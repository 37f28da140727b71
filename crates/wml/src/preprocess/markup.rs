//! Parses expanded text into tags. It reads on past what is wrong, and each tag remembers the flaws that stand in it.

use super::flaw::{FlawLog, excerpt};
use super::tokens::{Tokens, without_marks};
use super::{Excess, Flaw, FlawKind, Place, Refusal};
use crate::{MAX_DEPTH, Node};

/// The most tags and keys that are kept.
const MAX_ITEMS: usize = 5_000_000;
const ITEMS_PER_FLAW: usize = 20;
/// The keys under which a node records its flaws and its place. No author's key has a space, so none can clash.
const FLAW_KEY: &str = "flaw ";
const PLACE_KEY: &str = "place ";
/// These tags are never nested, so one of them inside another shows that a closing tag is missing.
const DEFINITIONS: [&str; 3] = ["unit_type", "movetype", "race"];

/// Whether to keep a tag, given its parent's name and its own. The root has no name.
pub type Keep<'k> = &'k dyn Fn(&str, &str) -> bool;

#[derive(Debug, Default)]
pub struct Markup {
    pub root: Node,
    pub flaws: Vec<Flaw>,
    places: Vec<Place>,
}

impl Markup {
    /// The flaws that stand directly in one tag of this markup.
    pub fn flaws_in<'m>(&'m self, node: &'m Node) -> impl Iterator<Item = &'m Flaw> {
        node.pairs().filter_map(|(key, _)| self.flaws.get(key.strip_prefix(FLAW_KEY)?.parse::<usize>().ok()?))
    }

    /// The file and line where a tag opens. It is known only for the two outermost levels.
    pub fn place_of(&self, node: &Node) -> Place {
        let place = node.get(PLACE_KEY).and_then(|number| self.places.get(number.parse::<usize>().ok()?));
        place.cloned().unwrap_or_default()
    }

    /// Whether a key was written by the author, and is not one that records a flaw or a place.
    pub fn is_written(key: &str) -> bool {
        !key.contains(' ')
    }
}

struct Open<'t> {
    tag: &'t str,
    at: usize,
    /// The tag's node, or `None` if it is not kept.
    node: Option<Node>,
    /// The tag's index among its parent's children, if `[+tag]` reopened it.
    slot: Option<usize>,
}

struct Parser<'t, 'a, 'k> {
    tokens: Tokens<'t>,
    flaw_log: FlawLog<'a>,
    keep: Keep<'k>,
    current: Open<'t>,
    parents: Vec<Open<'t>>,
    places: Vec<Place>,
    items: usize,
    value: Vec<u8>,
}

pub(super) fn parse(text: &[u8], flaw_log: FlawLog, keep: Keep) -> Result<Markup, Refusal> {
    let current = Open { tag: "", at: 0, node: Some(Node::default()), slot: None };
    let (parents, places, value) = Default::default();
    let mut parser = Parser { tokens: Tokens::new(text), flaw_log, keep, current, parents, places, items: 0, value };
    while let Some(byte) = parser.tokens.peek() {
        parser.statement(byte)?;
    }
    parser.attach_flaws();
    parser.abandon(0);
    let mut root = parser.current.node.unwrap_or_default();
    root.sort_keys();
    Ok(Markup { root, flaws: parser.flaw_log.flaws, places: parser.places })
}

impl<'t> Parser<'t, '_, '_> {
    fn statement(&mut self, first: u8) -> Result<(), Refusal> {
        self.attach_flaws();
        let at = self.tokens.at;
        let understood = match first {
            b'\n' => self.tokens.eat(first).then_some(()),
            b'[' => self.tag(at),
            _ => self.assignment(),
        };
        if understood.is_none() {
            self.tokens.skip_line();
            self.note(FlawKind::NotMarkup, at);
        }
        if self.parents.len() <= MAX_DEPTH && self.items <= MAX_ITEMS {
            return Ok(());
        }
        let excess = if self.items > MAX_ITEMS { Excess::TagCount } else { Excess::TagDepth };
        Err(Refusal { excess, name: excerpt(self.current.tag), place: self.flaw_log.origin(at) })
    }

    fn note(&mut self, kind: FlawKind, at: usize) {
        let place = self.flaw_log.origin(at);
        self.items += ITEMS_PER_FLAW;
        self.tokens.flaws.push(self.flaw_log.add(Flaw { place, kind }));
        self.attach_flaws();
    }

    fn attach_flaws(&mut self) {
        while let Some(number) = self.tokens.flaws.pop() {
            self.set(&format!("{FLAW_KEY}{number}"), "");
        }
    }

    fn set(&mut self, key: &str, value: &str) {
        if let Some(node) = &mut self.current.node {
            self.items += 1;
            node.keys.push((key.into(), value.into()));
        }
    }

    /// Reads `key=value`, or `x,y=1,2`.
    fn assignment(&mut self) -> Option<()> {
        let (mut key, mut earlier) = (self.tokens.word()?, Vec::new());
        while earlier.len() < MAX_DEPTH && self.tokens.eat(b',') {
            earlier.push(std::mem::replace(&mut key, self.tokens.word()?));
        }
        self.tokens.eat(b'=').then_some(())?;
        let mut value = std::mem::take(&mut self.value);
        for (key, stops_at_comma) in earlier.into_iter().map(|key| (key, true)).chain([(key, false)]) {
            value.clear();
            self.tokens.value(&mut value, stops_at_comma);
            if self.current.node.is_some() {
                self.set(key, &without_marks(&value));
            }
        }
        self.value = value;
        Some(())
    }

    fn tag(&mut self, at: usize) -> Option<()> {
        self.tokens.eat(b'[');
        let sign = [b'/', b'+'].into_iter().find(|&sign| self.tokens.eat(sign));
        let tag = self.tokens.word().filter(|_| self.tokens.eat(b']'))?;
        let depth_of = |fits: &dyn Fn(&str) -> bool| match fits(self.current.tag) {
            true => Some(self.parents.len()),
            false => self.parents.iter().rposition(|open| fits(open.tag)),
        };
        if sign != Some(b'/') {
            if DEFINITIONS.contains(&tag)
                && let Some(depth) = depth_of(&|open| DEFINITIONS.contains(&open))
            {
                self.abandon(depth - 1);
            }
            self.open(tag, at, sign.is_some());
        } else if let Some(depth) = depth_of(&|open| open == tag) {
            self.abandon(depth);
            self.close();
        } else {
            self.note(FlawKind::Stray(format!("[/{}]", excerpt(tag))), at);
        }
        Some(())
    }

    fn open(&mut self, tag: &'t str, at: usize, reopens: bool) {
        let mut open = Open { tag, at, node: None, slot: None };
        if let Some(parent) = self.current.node.as_mut().filter(|_| (self.keep)(self.current.tag, tag)) {
            let siblings = &mut parent.children;
            open.slot = reopens.then(|| siblings.iter().rposition(|child| *child.tag == *tag)).flatten();
            let node = open.slot.map_or_else(|| Node::new(tag), |slot| std::mem::take(&mut siblings[slot]));
            let searched = if reopens { siblings.len() - open.slot.unwrap_or(0) } else { 0 };
            self.items += 1 + (searched + node.keys.len()) / 32;
            open.node = Some(node);
        }
        let is_placed = self.parents.len() < 2 && open.node.is_some() && open.slot.is_none();
        self.parents.push(std::mem::replace(&mut self.current, open));
        if is_placed {
            self.set(PLACE_KEY, &self.places.len().to_string());
            self.places.push(self.flaw_log.origin(at));
        }
    }

    /// Closes the tags that the author left open, until only `depth` are open.
    fn abandon(&mut self, depth: usize) {
        while self.parents.len() > depth {
            let (kind, at) = (FlawKind::Unclosed(format!("[{}]", excerpt(self.current.tag))), self.current.at);
            // A tag that is not kept may have swallowed keys of its parent, which then gets the flaw.
            if self.current.node.is_some() {
                self.note(kind, at);
                self.close();
            } else {
                self.close();
                self.note(kind, at);
            }
        }
    }

    fn close(&mut self) {
        let Some(parent) = self.parents.pop() else { return };
        let closed = std::mem::replace(&mut self.current, parent);
        if let (Some(mut node), Some(parent)) = (closed.node, &mut self.current.node) {
            node.sort_keys();
            match closed.slot {
                Some(slot) => parent.children[slot] = node,
                None => parent.children.push(node),
            }
        }
    }
}
