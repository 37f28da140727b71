//! What can be wrong with an add-on, with its English.

use crate::layout::ADDONS;
use skirmish_text::shorten;
use skirmish_wml::MAX_DEPTH;
use skirmish_wml::preprocess::{Excess, Flaw, FlawKind, MAX_CALL_DEPTH, MAX_EXPANDED, Place, Refusal};
use std::collections::BTreeSet;
use std::fmt;

/// Why an add-on cannot be read at all. A text is a file's path or a type's id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    NotAZip,
    ZipTooLarge,
    DamagedZip,
    DamagedFile(String),
    Locked(String),
    TooMuchText(String),
    TooManyFiles,
    NoMarkup,
    NoUnitType,
    Refused(Refusal),
    TooManyDefinitions,
    TypesTooLarge(String),
    DamagedStore,
    StoredVersion(u8),
    Save(skirmish_board::Problem),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Remark {
    ReadLoosely,
    TooManyWays,
    NotText(String),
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

impl From<skirmish_board::Problem> for Problem {
    fn from(problem: skirmish_board::Problem) -> Self {
        Self::Save(problem)
    }
}

/// Missing files stay first, since one of them can be the cause of all the rest.
pub(crate) fn abridged(notes: BTreeSet<Note>, most: usize) -> Vec<Note> {
    let mut notes = Vec::from_iter(notes);
    let is_cause = |note: &Note| matches!(&note.remark, Remark::Flaw(FlawKind::Missing(name)) if name.contains('/'));
    notes.sort_by_key(|note| !is_cause(note) && !note.place.file.is_empty());
    let more = notes.len().saturating_sub(most);
    notes.truncate(most);
    notes.extend((more > 0).then(|| Note { place: Place::default(), remark: Remark::More(more) }));
    notes
}

fn quoted(name: &str) -> String {
    format!("“{}”", shorten(name, 160))
}

/// Such as `Era/units/Elf.cfg:12: `.
fn prefix(Place { file, line }: &Place) -> String {
    if file.is_empty() { String::new() } else { format!("{}:{line}: ", file.trim_start_matches(ADDONS)) }
}

fn refusal(Refusal { excess, name, place }: &Refusal) -> String {
    let (place, name) = (prefix(place), quoted(name));
    match excess {
        Excess::Loop => format!("{place}{name} leads back to itself, in a loop of macros or includes."),
        Excess::Depth => format!("{place}{name} nests macros, includes or conditions more than {MAX_CALL_DEPTH} deep."),
        Excess::Size => format!("{place}{name} expands the add-on past {} MB.", MAX_EXPANDED >> 20),
        Excess::Work => format!("{place}{name} multiplies into more macros than can be expanded."),
        Excess::TagDepth => format!("{place}The tag {name} lies more than {MAX_DEPTH} tags deep."),
        Excess::TagCount => format!("{place}Here the add-on passes 5 million tags and keys, or 250,000 faults."),
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::NotAZip => "This is no zip archive. An add-on comes as a zip or a folder.".to_owned(),
            Self::ZipTooLarge => "The zip is larger than 1 GB.".to_owned(),
            Self::DamagedZip => "The zip is cut short or damaged.".to_owned(),
            Self::DamagedFile(path) => format!("The file {} in the zip is damaged.", quoted(path)),
            Self::Locked(path) => {
                format!(
                    "The file {} has a password or an unusual packing. Unpack the zip, and give the folder.",
                    quoted(path)
                )
            }
            Self::TooMuchText(path) => format!("With {}, the add-on has more than 100 MB of text.", quoted(path)),
            Self::TooManyFiles => "The add-on has more than 200,000 files.".to_owned(),
            Self::NoMarkup => "This is no add-on: it holds no .cfg file.".to_owned(),
            Self::NoUnitType => "The text holds no [unit_type].".to_owned(),
            Self::Refused(why) => refusal(why),
            Self::TooManyDefinitions => {
                "The add-on defines too many types, movetypes, terrains or defaults.".to_owned()
            }
            Self::TypesTooLarge(id) => {
                format!("With {}, the types are too large, counting their bases and variations.", quoted(id))
            }
            Self::DamagedStore => "The stored add-on is damaged. Add it again.".to_owned(),
            Self::StoredVersion(version) => {
                format!("The add-on was stored in the unknown format {version}. Add it again.")
            }
            Self::Save(problem) => problem.to_string(),
        })
    }
}

impl std::error::Error for Problem {}

fn flaw(kind: &FlawKind) -> String {
    match kind {
        FlawKind::Missing(name) if name.contains('/') => format!("The file {} is missing.", quoted(name)),
        FlawKind::Missing(name) => format!("The macro {} is missing.", quoted(name)),
        FlawKind::Arguments { name, expected, given } => {
            format!("The number of arguments to {} is {given}, and should be {expected}.", quoted(name))
        }
        FlawKind::Unclosed(start) => format!("{} is never closed.", quoted(start)),
        FlawKind::Stray(end) => format!("{} has nothing to close.", quoted(end)),
        FlawKind::BadDirective(name) => format!("This {} cannot be worked out.", quoted(name)),
        FlawKind::Raised(message) => format!("The add-on raises the error {}.", quoted(message)),
        FlawKind::NotMarkup => "This is neither a tag nor a key, and is left out.".to_owned(),
        FlawKind::TooMany => "There are more faults in the markup than can be listed.".to_owned(),
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::ReadLoosely => "Its _main.cfg leads to no unit type, so every file was read.".to_owned(),
            Self::TooManyWays => "It has too many campaigns to read them all.".to_owned(),
            Self::NotText(path) => format!("{} is included, but was not read: name it .cfg.", quoted(path)),
            Self::Flaw(kind) => flaw(kind),
            Self::Unknown { tag, name } => format!("The [{tag}] {} is not defined.", quoted(name)),
            Self::EndlessBases(id) => format!("The [base_unit]s of {} run in a loop, or are over 20 deep.", quoted(id)),
            Self::Nameless { tag } => format!("A [{tag}] without a name to go by is left out."),
            Self::InCore { tag, name } => format!("The game has its own [{tag}] {}, and keeps that.", quoted(name)),
            Self::Twice { tag, name } => format!("The [{tag}] {} is defined again; the first counts.", quoted(name)),
            Self::OtherVersion { name, saved, loaded } => {
                format!("The save was played with {} {saved}, and the figures are those of {loaded}.", quoted(name))
            }
            Self::More(count) => format!("Further notes, not listed: {count}."),
        })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", prefix(&self.place), self.remark)
    }
}
