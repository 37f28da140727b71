//! The game's preprocessor, but more forgiving: most of what stops the game is only a [`Flaw`] here.
//!
//! ```
//! use skirmish_wml::preprocess::{File, Preprocessor, Tree};
//!
//! let text = "#define HP AMOUNT\nhitpoints={AMOUNT}\n#enddef\n[unit_type]\n{HP 36}\n[/unit_type]";
//! let mut files = &Tree::default();
//! let mut preprocessor = Preprocessor::new(&mut files);
//! preprocessor.read(File { path: "a.cfg", text })?;
//! let markup = preprocessor.markup(&|_, _| true)?;
//! assert_eq!(markup.root.children[0].int("hitpoints"), Some(36));
//! # Ok::<(), skirmish_wml::preprocess::Refusal>(())
//! ```

mod cache;
mod call;
mod directive;
mod flaw;
mod markup;
mod source;
mod text;
mod tokens;
mod tree;

pub use flaw::{Excess, Flaw, FlawKind, Place, Refusal};
pub use markup::{Keep, Markup};
pub use tree::{File, Files, Tree};

use flaw::FlawLog;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Source;
use std::ops::Range;
use std::rc::Rc;

pub const MAX_EXPANDED: usize = 300 << 20;
/// The deepest nesting of macros and includes.
pub const MAX_CALL_DEPTH: usize = 100;
/// The most work, in bytes read or copied. It needs a limit of its own, since macros can multiply without writing
/// anything.
const MAX_WORK: usize = 1_000_000_000;
const WORK_PER_CALL: usize = 100;

/// Two bytes that UTF-8 never holds. A flaw's number is written between them into the expanded text, so that it travels
/// through arguments into its tag.
const MARK_START: u8 = 0xfe;
const MARK_END: u8 = 0xff;

#[derive(Debug)]
pub struct Macro<'a> {
    pub parameters: Vec<&'a str>,
    /// The file in which it is defined.
    pub file: File<'a>,
    /// The optional parameters, with where their defaults stand in the file.
    optional: Vec<(&'a str, Range<usize>)>,
    body: Range<usize>,
}

impl Macro<'_> {
    /// The optional parameters, each with its default.
    pub fn optional_parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.optional.iter().map(|(name, default)| (*name, &self.file.text[default.clone()]))
    }

    fn body(&self) -> &str {
        &self.file.text[self.body.clone()]
    }
}

pub struct Preprocessor<'a, 'f> {
    files: &'f mut dyn Files<'a>,
    found: FxHashMap<String, Rc<[File<'a>]>>,
    macros: FxHashMap<&'a str, Rc<Macro<'a>>>,
    tested: FxHashSet<&'a str>,
    /// The expanded text. Arguments are built at its end, and then cut off.
    out: Vec<u8>,
    /// The bytes in the arguments of the open calls.
    held: usize,
    /// The macros and files that are being expanded.
    stack: Vec<&'a str>,
    /// How many calls are having their arguments read.
    open_braces: usize,
    work: usize,
    /// Counts the definitions and includes so far, after any of which the same call may expand differently.
    changes: usize,
    cache: FxHashMap<&'a str, cache::CachedExpansion<'a>>,
    cached_bytes: usize,
    flaw_log: FlawLog<'a>,
}

impl<'a, 'f> Preprocessor<'a, 'f> {
    pub fn new(files: &'f mut dyn Files<'a>) -> Self {
        let (found, macros, tested, out, stack, cache, flaw_log) = Default::default();
        let [held, open_braces, work, changes, cached_bytes] = [0; 5];
        Self {
            files,
            found,
            macros,
            tested,
            out,
            held,
            stack,
            open_braces,
            work,
            changes,
            cache,
            cached_bytes,
            flaw_log,
        }
    }

    /// Defines a symbol such as `MULTIPLAYER`.
    pub fn define(&mut self, symbol: &'a str) {
        let file = File { path: "", text: "" };
        self.macros.insert(symbol, Macro { parameters: Vec::new(), file, optional: Vec::new(), body: 0..0 }.into());
    }

    /// Adds a file's expansion to the text so far. After a refusal, the preprocessor is of no further use.
    pub fn read(&mut self, file: File<'a>) -> Result<(), Refusal> {
        self.changes += 1;
        self.files.opened(file);
        self.expand(file.path, Source::of_file(file), false)?;
        self.out.push(b'\n');
        Ok(())
    }

    /// Drops the text so far and its flaws. The macros stay.
    pub fn clear(&mut self) {
        self.out.clear();
        self.flaw_log = FlawLog::default();
    }

    /// Parses the text so far, and drops it.
    pub fn markup(&mut self, keep: Keep) -> Result<Markup, Refusal> {
        markup::parse(&std::mem::take(&mut self.out), std::mem::take(&mut self.flaw_log), keep)
    }

    /// The text so far.
    pub fn text(&self) -> String {
        tokens::without_marks(&self.out).into_owned()
    }

    pub fn macros(&self) -> impl Iterator<Item = (&'a str, &Macro<'a>)> {
        self.macros.iter().map(|(name, definition)| (*name, &**definition))
    }

    /// The symbols that a condition has asked about. Defining another would have changed nothing.
    pub fn tested(&self) -> impl Iterator<Item = &'a str> {
        self.tested.iter().copied()
    }

    /// The share of the allowed work that is used up, from 0 to 1.
    pub fn effort(&self) -> f64 {
        self.work as f64 / MAX_WORK as f64
    }

    /// Counts work, and checks that `bytes` more will fit.
    fn spend(&mut self, work: usize, bytes: usize, source: &Source<'a, '_>) -> Result<(), Refusal> {
        self.work += work;
        if self.out.len() + self.held + bytes > MAX_EXPANDED {
            Err(self.refusal(Excess::Size, source))
        } else if self.work > MAX_WORK {
            Err(self.refusal(Excess::Work, source))
        } else {
            Ok(())
        }
    }

    /// The refusal for an exceeded limit. It blames a loop if there is one, whichever limit that met first, and
    /// otherwise the outermost macro of the present file.
    fn refusal(&mut self, excess: Excess, source: &Source<'a, '_>) -> Refusal {
        let is_looping = |name: &&&str| self.stack.iter().filter(|other| other == name).count() > 2;
        let outermost = self.stack.iter().rev().take_while(|name| self.macros.contains_key(**name)).last();
        let (excess, name) = match self.stack.iter().find(is_looping) {
            Some(name) => (Excess::Loop, *name),
            None => (excess, outermost.copied().unwrap_or(source.file.path)),
        };
        Refusal { excess, name: name.to_owned(), place: self.flaw_log.place(source.file, source.at) }
    }

    fn note(&mut self, kind: FlawKind, source: &Source<'a, '_>, at: usize) {
        if source.is_active() {
            self.work += 4 * WORK_PER_CALL;
            let number = self.flaw_log.note(kind, source.file, at);
            self.out.push(MARK_START);
            self.out.extend(number.to_string().bytes());
            self.out.push(MARK_END);
        }
    }
}
