//! Reads the words and values of expanded text. Unlike a save, that has the author's spacing and the marks of flaws.

use super::{MARK_END, MARK_START};
use std::borrow::Cow;

pub fn without_marks(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let parts = bytes.split(|&byte| byte == MARK_END).filter_map(|part| part.split(|&byte| byte == MARK_START).next());
    parts.map(String::from_utf8_lossy).collect::<String>().into()
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

pub struct Tokens<'t> {
    text: &'t [u8],
    pub at: usize,
    /// The numbers of the flaws whose marks have been read.
    pub flaws: Vec<usize>,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self { text, at: 0, flaws: Vec::new() }
    }

    fn take(&mut self, fits: impl Fn(u8) -> bool) -> &'t [u8] {
        let rest = &self.text[self.at..];
        let length = rest.iter().position(|&byte| !fits(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn eat_here(&mut self, mark: &[u8]) -> bool {
        let is_here = self.text[self.at..].starts_with(mark);
        self.at += if is_here { mark.len() } else { 0 };
        is_here
    }

    fn pass_mark(&mut self) -> bool {
        let is_here = self.eat_here(&[MARK_START]);
        if is_here {
            let digits = self.take(|byte| byte.is_ascii_digit());
            self.flaws.extend(str::from_utf8(digits).ok().and_then(|digits| digits.parse::<usize>().ok()));
            self.eat_here(&[MARK_END]);
        }
        is_here
    }

    /// The next byte that is no space.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            self.take(|byte| byte == b' ' || byte == b'\t' || byte == b'\r');
            if !self.pass_mark() {
                return self.text.get(self.at).copied();
            }
        }
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        self.peek() == Some(byte) && self.eat_here(&[byte])
    }

    pub fn skip_line(&mut self) {
        while {
            self.take(|byte| byte != b'\n' && byte != MARK_START);
            self.pass_mark()
        } {}
    }

    pub fn word(&mut self) -> Option<&'t str> {
        self.peek();
        str::from_utf8(self.take(is_word)).ok().filter(|word| !word.is_empty())
    }

    /// Reads a value to the end of the line, or with `stops_at_comma` past a comma. Spaces stay only between two words.
    pub fn value(&mut self, value: &mut Vec<u8>, stops_at_comma: bool) {
        let (mut follows_word, mut is_continued) = (false, false);
        loop {
            let flaws = self.flaws.len();
            let Some(byte) = self.peek() else { return };
            // If a macro after a plus is missing, the value must not continue on the next line.
            is_continued &= self.flaws.len() == flaws;
            match byte {
                b'\n' if !is_continued => return,
                b'#' => self.skip_line(),
                b'\n' | b'+' => (self.at, is_continued) = (self.at + 1, true),
                b',' if stops_at_comma => return self.at += 1,
                _ => {
                    follows_word = self.part(value, byte, follows_word);
                    is_continued = false;
                }
            }
        }
    }

    /// Reads one part of a value, and returns whether that was a word.
    fn part(&mut self, value: &mut Vec<u8>, first: u8, follows_word: bool) -> bool {
        let start = value.len();
        if self.eat_here(b"\"") {
            self.quotation(value);
        } else if self.eat_here(b"<<") {
            let rest = &self.text[self.at..];
            let length = rest.windows(2).position(|pair| pair == b">>").unwrap_or(rest.len());
            value.extend(&rest[..length]);
            self.at += rest.len().min(length + 2);
        } else if !is_word(first) {
            value.push(first);
            self.at += 1;
        } else {
            let word = self.take(is_word);
            if word == b"_" && matches!(self.peek(), Some(b'"' | b'<')) {
                if self.eat_here(b"\"") {
                    self.quotation(value);
                }
                // What precedes a caret is a hint for translators.
                let hint = value[start..].iter().position(|&byte| byte == b'^').map_or(0, |caret| caret + 1);
                value.drain(start..start + hint);
                return false;
            }
            value.extend((follows_word && word != b"_").then_some(b' '));
            value.extend(word);
            return word != b"_";
        }
        false
    }

    fn quotation(&mut self, value: &mut Vec<u8>) {
        loop {
            value.extend(self.take(|byte| byte != b'"' && byte != MARK_START));
            if self.eat_here(b"\"\"") {
                value.push(b'"');
            } else if !self.pass_mark() {
                self.eat_here(b"\"");
                return;
            }
        }
    }
}
