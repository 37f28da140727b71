//! What is wrong with an author's files, and where.

use super::File;
use rustc_hash::FxHashMap;

/// Past the first limit, all further flaws count as one. Past the second, the text's origin is no longer recorded.
const MAX_FLAWS: usize = 20_000;
const MAX_ORIGINS: usize = 4_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: String,
    /// The number of the line, counting from 1.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FlawKind {
    /// Neither a macro nor a file has this name.
    Missing(String),
    Arguments {
        name: String,
        expected: usize,
        given: usize,
    },
    /// A quotation, a call, a condition, a definition or a tag is never closed. The text is how it starts.
    Unclosed(String),
    /// A directive or a closing tag that has nothing to close.
    Stray(String),
    BadDirective(String),
    /// The author's own `#error`.
    Raised(String),
    /// A line is neither a tag nor a key.
    NotMarkup,
    TooMany,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flaw {
    pub place: Place,
    pub kind: FlawKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Loop,
    Depth,
    Size,
    Work,
    TagDepth,
    TagCount,
}

/// A limit that was exceeded, with the macro, file or tag that is to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub excess: Excess,
    pub name: String,
    pub place: Place,
}

/// Where a stretch of the expanded text came from. It starts at `out`, and was copied from `at..end` in a file.
/// Whatever follows that was written by a call at `end`.
struct Origin<'a> {
    file: File<'a>,
    out: u32,
    at: u32,
    end: u32,
}

/// The flaws found so far, each once, and a map from the expanded text back to the files.
#[derive(Default)]
pub(super) struct FlawLog<'a> {
    pub flaws: Vec<Flaw>,
    numbers: FxHashMap<Flaw, usize>,
    origins: Vec<Origin<'a>>,
    line_ends: FxHashMap<&'a str, Vec<u32>>,
}

impl<'a> FlawLog<'a> {
    pub fn place(&mut self, file: File<'a>, at: usize) -> Place {
        let ends = || (0..).zip(file.text.bytes()).filter(|&(_, byte)| byte == b'\n').map(|(end, _)| end).collect();
        let line = self.line_ends.entry(file.path).or_insert_with(ends).partition_point(|&end| (end as usize) < at);
        Place { file: file.path.to_owned(), line: line + 1 }
    }

    pub fn follow(&mut self, out: usize, file: File<'a>, at: usize, end: usize) {
        if self.origins.len() < MAX_ORIGINS {
            self.origins.push(Origin { file, out: out as u32, at: at as u32, end: end as u32 });
        }
    }

    /// Where a byte of the expanded text was written, or the macro that holds it called.
    pub fn origin(&mut self, out: usize) -> Place {
        let after = self.origins.partition_point(|origin| origin.out as usize <= out);
        match self.origins[..after].last().filter(|_| after < MAX_ORIGINS) {
            Some(origin) => {
                let at = origin.at as usize + out - origin.out as usize;
                self.place(origin.file, at.min(origin.end as usize))
            }
            None => Place::default(),
        }
    }

    pub fn note(&mut self, kind: FlawKind, file: File<'a>, at: usize) -> usize {
        let place = self.place(file, at);
        self.add(Flaw { place, kind })
    }

    pub fn add(&mut self, mut flaw: Flaw) -> usize {
        if self.flaws.len() >= MAX_FLAWS && !self.numbers.contains_key(&flaw) {
            flaw = Flaw { place: Place::default(), kind: FlawKind::TooMany };
        }
        *self.numbers.entry(flaw).or_insert_with_key(|flaw| {
            self.flaws.push(flaw.clone());
            self.flaws.len() - 1
        })
    }
}

/// The start of an author's text, short enough to quote in a flaw.
pub(super) fn excerpt(text: &str) -> String {
    text.trim().chars().take(200).collect()
}
