//! A cursor in the file or the macro that is being expanded.

use super::File;
use std::ops::Range;

/// The arguments of a call, already expanded.
pub type Locals<'a> = [(&'a str, Vec<u8>)];

#[derive(Clone, Copy)]
pub struct Condition {
    pub at: usize,
    pub is_met: bool,
    /// Whether all the conditions around this one are met.
    pub is_reached: bool,
}

/// A file or a macro's body, partly read.
pub struct Source<'a, 'l> {
    pub file: File<'a>,
    pub at: usize,
    pub span: Range<usize>,
    /// The arguments of the macro, or `None` in a file.
    pub locals: Option<&'l Locals<'a>>,
    pub conditions: Vec<Condition>,
    pub is_in_call: bool,
}

impl<'a, 'l> Source<'a, 'l> {
    pub fn of_file(file: File<'a>) -> Self {
        Self { file, at: 0, span: 0..file.text.len(), locals: None, conditions: Vec::new(), is_in_call: false }
    }

    pub fn of_macro(file: File<'a>, span: Range<usize>, locals: &'l Locals<'a>) -> Self {
        Self { file, at: span.start, span, locals: Some(locals), conditions: Vec::new(), is_in_call: false }
    }

    pub fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_met && condition.is_reached)
    }

    pub fn rest(&self) -> &'a str {
        &self.file.text[self.at..self.span.end]
    }

    pub fn peek(&self) -> Option<u8> {
        self.rest().bytes().next()
    }

    /// Takes the longest run of bytes that fit. `fits` must treat all bytes beyond ASCII alike, or it could split a
    /// character.
    pub fn take(&mut self, fits: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(|byte| !fits(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// The next word on this line.
    pub fn word(&mut self) -> &'a str {
        self.take(|byte| byte == b' ' || byte == b'\t');
        self.take(|byte| !byte.is_ascii_whitespace())
    }

    /// Takes the rest of the line, and moves past its end.
    pub fn line(&mut self) -> &'a str {
        let line = self.take(|byte| byte != b'\n');
        self.at = self.span.end.min(self.at + 1);
        line
    }

    /// Moves past a closing directive, and gives the span before it.
    pub fn until(&mut self, closing: &str) -> Option<Range<usize>> {
        let span = self.at..self.at + self.rest().find(closing)?;
        self.at = span.end + closing.len();
        Some(span)
    }

    /// Whether only spaces stand between the start of the line and here.
    pub fn is_at_line_start(&self) -> bool {
        let before = self.file.text[self.span.start..self.at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    /// A path as written in an include, from the game's `data` folder. An add-on's starts with `~`.
    pub fn path(&self, written: &str) -> String {
        let folder = self.file.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let start = if written == "." || written.starts_with("./") { folder } else { "" };
        let parts = start.split('/').chain(written.split('/')).filter(|part| !["", "."].contains(part));
        parts.collect::<Vec<_>>().join("/").replacen("~/", "~", 1)
    }
}
