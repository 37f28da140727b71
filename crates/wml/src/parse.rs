//! Reads markup whose macros are already expanded, in one pass and without recursion.

use crate::Node;

pub const MAX_DEPTH: usize = 200;
/// The most tags, keys and items of lists that [`parse_only`] keeps. Each takes up to about a hundred bytes.
pub const MAX_ITEMS: usize = 1_500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The text ends inside a tag or a quotation.
    CutShort,
    TooDeep,
    /// A tag is closed that is not the open one.
    Unbalanced,
    /// A line is neither a tag nor a key.
    Unexpected,
    /// More than [`MAX_ITEMS`] are to be kept.
    TooMany,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    pub fault: Fault,
    /// The number of the line, counting from 1.
    pub line: usize,
}

pub fn parse(text: &str) -> Result<Node, Error> {
    read(text, &|_, _| true, &mut |_, _| false, usize::MAX)
}

/// Parses markup, but keeps only the tags that pass a test. The test is also given the tags around each, the outermost
/// first. The other tags are checked, and take no memory.
pub fn parse_only(text: &str, is_kept: Test) -> Result<Node, Error> {
    read(text, is_kept, &mut |_, _| false, MAX_ITEMS)
}

/// Works like [`parse_only`], but offers each tag to `take` as it ends. A tag for which that returns true is not kept,
/// so a long list can be read in little memory.
pub fn parse_in_parts(text: &str, is_kept: Test, take: Taker) -> Result<Node, Error> {
    read(text, is_kept, take, MAX_ITEMS)
}

type Test<'a> = &'a dyn Fn(&[&str], &str) -> bool;
type Taker<'a> = &'a mut dyn FnMut(&[&str], &Node) -> bool;

fn read(text: &str, is_kept: Test, take: Taker, room: usize) -> Result<Node, Error> {
    let mut reader = Reader { rest: text.trim_start_matches('\u{feff}'), room };
    reader.document(is_kept, take).map_err(|fault| {
        let read = &text[..text.len() - reader.rest.len()];
        Error { fault, line: read.matches('\n').count() + 1 }
    })
}

struct Reader<'a> {
    rest: &'a str,
    /// How many more items may be kept.
    room: usize,
}

/// How many items a value will become once it is read as a list or a formula. A map has limits of its own.
fn items_in(key: &str, value: &str) -> usize {
    match key {
        "map_data" => 1,
        _ if key == "formula" || value.starts_with('(') => 1 + value.len(),
        _ => 1 + value.bytes().filter(|&byte| byte == b',').count(),
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl<'a> Reader<'a> {
    /// Takes the longest run of bytes that fit. `fits` must treat all bytes beyond ASCII alike, or it could split a
    /// character.
    fn take(&mut self, fits: impl Fn(u8) -> bool) -> &'a str {
        let end = self.rest.bytes().position(|byte| !fits(byte)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: &str) -> Result<(), Fault> {
        self.skip_spaces();
        match self.eat(mark) {
            true => Ok(()),
            false => Err(if self.rest.is_empty() { Fault::CutShort } else { Fault::Unexpected }),
        }
    }

    fn skip_spaces(&mut self) -> bool {
        !self.take(|byte| byte == b' ' || byte == b'\t').is_empty()
    }

    fn skip_blank_lines(&mut self) {
        self.take(|byte| byte.is_ascii_whitespace());
        while self.eat("#") {
            self.take(|byte| !is_line_end(byte));
            self.take(|byte| byte.is_ascii_whitespace());
        }
    }

    fn word(&mut self) -> Result<&'a str, Fault> {
        self.skip_spaces();
        match self.take(is_word) {
            "" => Err(if self.rest.is_empty() { Fault::CutShort } else { Fault::Unexpected }),
            word => Ok(word),
        }
    }

    fn make_room(&mut self, items: usize) -> Result<(), Fault> {
        self.room = self.room.checked_sub(items).ok_or(Fault::TooMany)?;
        Ok(())
    }

    fn document(&mut self, is_kept: Test, take: Taker) -> Result<Node, Fault> {
        let (mut node, mut parents) = (Node::default(), Vec::new());
        let (mut path, mut skipping) = (Vec::new(), Vec::new());
        loop {
            self.skip_blank_lines();
            if self.rest.is_empty() {
                node.sort_keys();
                return if parents.is_empty() && skipping.is_empty() { Ok(node) } else { Err(Fault::CutShort) };
            } else if self.eat("[/") {
                let tag = self.word()?;
                self.expect("]")?;
                let open = skipping.pop();
                if open.unwrap_or(&*node.tag) != tag {
                    return Err(Fault::Unbalanced);
                } else if open.is_none() {
                    path.pop();
                    node.sort_keys();
                    node.keys.shrink_to_fit();
                    node.children.shrink_to_fit();
                    let (parent, room_before) = parents.pop().ok_or(Fault::Unbalanced)?;
                    let child = std::mem::replace(&mut node, parent);
                    if take(&path, &child) {
                        self.room = room_before;
                    } else {
                        node.children.push(child);
                    }
                }
            } else if self.eat("[") {
                let tag = self.word()?;
                self.expect("]")?;
                if parents.len() + skipping.len() == MAX_DEPTH {
                    return Err(Fault::TooDeep);
                } else if !skipping.is_empty() || !is_kept(&path, tag) {
                    skipping.push(tag);
                } else {
                    parents.push((std::mem::replace(&mut node, Node::new(tag)), self.room));
                    self.make_room(1)?;
                    path.push(tag);
                }
            } else {
                self.assignment(skipping.is_empty().then_some(&mut node))?;
            }
        }
    }

    /// Reads `key=value`, or `x,y=1,2`.
    fn assignment(&mut self, mut node: Option<&mut Node>) -> Result<(), Fault> {
        let keys = self.take(|byte| is_word(byte) || b", \t".contains(&byte));
        if keys.split(',').any(|key| key.trim().is_empty() || key.trim().contains([' ', '\t'])) {
            return Err(Fault::Unexpected);
        }
        self.expect("=")?;
        let value = self.value()?;
        let mut values = value.splitn(keys.split(',').count(), ',');
        for key in keys.split(',') {
            if let Some(node) = &mut node {
                let (key, value) = (key.trim(), values.next().unwrap_or_default());
                self.make_room(items_in(key, value))?;
                node.keys.push((key.into(), value.into()));
            }
        }
        Ok(())
    }

    fn value(&mut self) -> Result<String, Fault> {
        let (mut value, mut follows_bare) = (String::new(), false);
        loop {
            let is_spaced = self.skip_spaces();
            let is_translated =
                self.rest.strip_prefix('_').is_some_and(|rest| rest.trim_start_matches(' ').starts_with('"'));
            if is_translated {
                self.take(|byte| byte != b'"');
            }
            let was_bare = std::mem::take(&mut follows_bare);
            if self.eat("\"") {
                let quoted = self.quotation()?;
                // What precedes a caret is a hint for translators.
                value += quoted.split_once('^').filter(|_| is_translated).map_or(&quoted[..], |(_, shown)| shown);
            } else if self.eat("<<") {
                let (raw, rest) = self.rest.split_once(">>").ok_or(Fault::CutShort)?;
                value += raw;
                self.rest = rest;
            } else if self.eat("+") {
                self.skip_blank_lines();
            } else {
                match self.take(|byte| !b" \t\r\n\"+#".contains(&byte)) {
                    "" => return Ok(value),
                    bare => value.extend([if was_bare && is_spaced { " " } else { "" }, bare]),
                }
                follows_bare = true;
            }
        }
    }

    fn quotation(&mut self) -> Result<String, Fault> {
        let mut text = String::new();
        loop {
            text += self.take(|byte| byte != b'"' && byte != b'\r');
            if self.eat("\r") {
                self.eat("\n");
                text.push('\n');
            } else if self.eat("\"\"") {
                text.push('"');
            } else {
                return if self.eat("\"") { Ok(text) } else { Err(Fault::CutShort) };
            }
        }
    }
}
