//! What can be wrong with an add-on, and the message for each.

use crate::layout::ADDONS;
use skirmish_text::{Message, message, shorten};
use skirmish_wml::MAX_DEPTH;
use skirmish_wml::preprocess::{Excess, Flaw, FlawKind, MAX_CALL_DEPTH, MAX_EXPANDED, Place, Refusal};
use std::collections::BTreeSet;
use std::fmt;

/// Why an add-on cannot be read at all. Each `String` is a file's path or a type's id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Packing(skirmish_archive::Problem),
    /// A file is neither a save, an add-on nor a list of units.
    UnknownFile,
    UnknownArchive,
    NotAnAddon,
    TooMuchText(String),
    /// Its markup was read and gave no unit. This has its first note.
    NoUnits(Option<Note>),
    NoMarkup,
    NoUnitType,
    Refused(Refusal),
    TooManyDefinitions,
    TypesTooLarge(String),
    DamagedStore,
    StoredVersion(u8),
    Save(skirmish_game::Problem),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    ReadLoosely,
    TooManyWays,
    NotText(String),
    InvalidText(String),
    Unregistered { key: &'static str, name: String },
    Flaw(FlawKind),
    Unknown { tag: String, name: String },
    EndlessBases(String),
    Nameless { tag: String },
    InCore { tag: String, name: String },
    Twice { tag: String, name: String },
    OtherVersion { name: String, saved: String, loaded: String },
    More(usize),
}

/// Something that was left out, while the rest was read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    /// Its file is empty if the note is on the whole add-on.
    pub place: Place,
    pub remark: Remark,
}

impl From<&Flaw> for Note {
    fn from(flaw: &Flaw) -> Self {
        Self { place: flaw.place.clone(), remark: Remark::Flaw(flaw.kind.clone()) }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<skirmish_archive::Problem> for Problem {
    fn from(problem: skirmish_archive::Problem) -> Self {
        Self::Packing(problem)
    }
}

impl From<skirmish_game::Problem> for Problem {
    fn from(problem: skirmish_game::Problem) -> Self {
        Self::Save(problem)
    }
}

/// Cuts a list of notes short. Missing files come first, since one of them can be the cause of all the rest.
pub(crate) fn abridged(notes: BTreeSet<Note>, most: usize) -> Vec<Note> {
    let mut notes = Vec::from_iter(notes);
    let is_cause = |note: &Note| matches!(&note.remark, Remark::Flaw(FlawKind::Missing(name)) if name.contains('/'));
    notes.sort_by_key(|note| !is_cause(note) && !note.place.file.is_empty());
    let more = notes.len().saturating_sub(most);
    notes.truncate(most);
    notes.extend((more > 0).then(|| Note { place: Place::default(), remark: Remark::More(more) }));
    notes
}

fn cut(name: &str) -> String {
    shorten(name, 160)
}

/// Starts a message with a place such as `Era/units/Elf.cfg:12`.
fn at(Place { file, line }: &Place, message: Message) -> Message {
    if file.is_empty() { message } else { message.about(&format!("{}:{line}", file.trim_start_matches(ADDONS))) }
}

fn refusal(excess: &Excess, name: &str) -> Message {
    match excess {
        Excess::Loop => message!("“{name}” leads back to itself, in a loop of macros or includes.", name),
        Excess::Depth => message!(
            "“{name}” nests macros, includes or conditions more than {most} deep.",
            most = MAX_CALL_DEPTH,
            name
        ),
        Excess::Size => message!("“{name}” expands the add-on past {most} MB.", most = MAX_EXPANDED >> 20, name),
        Excess::Work => message!("“{name}” multiplies into more macros than can be expanded.", name),
        Excess::TagDepth => message!("The tag “{name}” lies more than {most} tags deep.", most = MAX_DEPTH, name),
        Excess::TagCount => message!("Here the add-on passes 5 million tags and keys, or 250,000 faults."),
    }
}

impl Problem {
    pub fn message(&self) -> Message {
        match self {
            Self::Packing(problem) => problem.message(),
            Self::UnknownFile => {
                message!("This is no saved game, no add-on with a [unit_type], and no file of units from Skirmish.")
            }
            Self::UnknownArchive => message!("This archive holds no saved game, and no .cfg file of an add-on."),
            Self::NotAnAddon => message!("This is no add-on: it is no zip or tar, and holds no [unit_type]."),
            Self::TooMuchText(path) => {
                message!("With “{path}”, the add-on has more than 100 MB of text.", path = cut(path))
            }
            Self::NoUnits(None) => message!("No unit type was found in it."),
            Self::NoUnits(Some(note)) => note.message().after(&message!("No unit type was found in it")),
            Self::NoMarkup => message!("This is no add-on: it holds no .cfg file."),
            Self::NoUnitType => message!("The text holds no [unit_type]."),
            Self::Refused(Refusal { excess, name, place }) => at(place, refusal(excess, &cut(name))),
            Self::TooManyDefinitions => {
                message!("The add-on defines too many types, movetypes, terrains or defaults.")
            }
            Self::TypesTooLarge(id) => {
                message!("With “{id}”, the types are too large, counting their bases and variations.", id = cut(id))
            }
            Self::DamagedStore => message!("The stored add-on is damaged. Add it again."),
            Self::StoredVersion(version) => {
                message!("The add-on was stored in the unknown format {version}. Add it again.", version)
            }
            Self::Save(problem) => problem.message(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(out)
    }
}

impl std::error::Error for Problem {}

fn flaw(kind: &FlawKind) -> Message {
    match kind {
        FlawKind::Missing(name) if name.contains('/') => message!("The file “{name}” is missing.", name = cut(name)),
        FlawKind::Missing(name) => message!("The macro “{name}” is missing.", name = cut(name)),
        FlawKind::Arguments { name, expected, given } => {
            message!(
                "The number of arguments to “{name}” is {given}, and should be {expected}.",
                name = cut(name),
                given,
                expected
            )
        }
        FlawKind::Unclosed(start) => message!("“{start}” is never closed.", start = cut(start)),
        FlawKind::Stray(end) => message!("“{end}” has nothing to close.", end = cut(end)),
        FlawKind::BadDirective(name) => message!("This “{name}” cannot be worked out.", name = cut(name)),
        FlawKind::Raised(message) => message!("The add-on raises the error “{message}”.", message = cut(message)),
        FlawKind::NotMarkup => message!("This is neither a tag nor a key, and is left out."),
        FlawKind::TooMany => message!("There are more faults in the markup than can be listed."),
    }
}

impl Remark {
    pub fn message(&self) -> Message {
        match self {
            Self::ReadLoosely => message!("Its _main.cfg leads to no unit type, so every file was read."),
            Self::TooManyWays => message!("It has too many campaigns to read them all."),
            Self::NotText(path) => message!("“{path}” is included, but was not read: name it .cfg.", path = cut(path)),
            Self::InvalidText(path) => message!(
                "“{path}” is not valid UTF-8, so some of its letters are lost. Save it as UTF-8.",
                path = cut(path.trim_start_matches(ADDONS))
            ),
            Self::Unregistered { key, name } => {
                message!("“{name}” in {key} is not a known rule, and is left out.", name = cut(name), key)
            }
            Self::Flaw(kind) => flaw(kind),
            Self::Unknown { tag, name } => message!("The [{tag}] “{name}” is not defined.", name = cut(name), tag),
            Self::EndlessBases(id) => {
                message!("The [base_unit]s of “{id}” run in a loop, or are over 20 deep.", id = cut(id))
            }
            Self::Nameless { tag } => message!("A [{tag}] without a name to go by is left out.", tag),
            Self::InCore { tag, name } => {
                message!("The game has its own [{tag}] “{name}”, and keeps that.", name = cut(name), tag)
            }
            Self::Twice { tag, name } => {
                message!("The [{tag}] “{name}” is defined again; the first counts.", name = cut(name), tag)
            }
            Self::OtherVersion { name, saved, loaded } => {
                message!(
                    "The save was played with “{name}” {saved}, and the figures are those of {loaded}.",
                    name = cut(name),
                    saved,
                    loaded
                )
            }
            Self::More(count) => message!("Further notes, not listed: {count}.", count),
        }
    }
}

impl Note {
    pub fn message(&self) -> Message {
        at(&self.place, self.remark.message())
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(out)
    }
}
