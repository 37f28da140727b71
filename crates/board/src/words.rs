//! What can be wrong with a save, and what cannot be modelled in one, with their words.

use crate::Hex;
use serde::{Deserialize, Serialize};
use skirmish_text::{Message, NOT_COUNTED, message, shorten};
use skirmish_wml::{self as wml, Fault};
use std::collections::BTreeSet;
use std::fmt;

/// Why a file cannot be opened, or a question about it answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Empty,
    NotText,
    Packing(skirmish_archive::Problem),
    NoSaveInArchive,
    /// The paths of the saves in an archive.
    SeveralSaves(Vec<String>),
    TooMuchToSearch,
    TooLarge,
    Markup(wml::Error),
    NotASave,
    Version(String),
    BadMap,
    MapTooLarge,
    TooManyUnits,
    TooManySides,
    NoSideToMove,
    BadCampaignFile,
    TooManyAttacks,
    NoSuchAttack,
    NoSuchOutcome,
    NoUnit(Hex),
    /// The unit there belongs to another side than the one to move.
    NotOurs(Hex),
    OutOfReach {
        from: Hex,
        to: Hex,
    },
    /// It is taken, under shroud or off the map.
    NotFree(Hex),
    BadHp {
        most: i32,
    },
    NoSuchSide {
        most: usize,
    },
    NoSuchType(String),
    FightTooLarge,
    /// The unit there is no enemy, or is petrified.
    NoTarget(Hex),
    BadTargets,
    BadRisk,
    BadLink,
    NewerLink,
    LinkTooLarge,
    /// There is no map, or the window shows none of it.
    NothingToShare,
}

/// Something that could not be modelled, and may change the figures that it comes with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Note {
    Version(String),
    Addon(String),
    /// A whole sentence on what could not be read of an add-on.
    Unread(Message),
    UnknownType(String),
    UnknownTerrain(String),
    UnknownEffect(String),
    /// A special or an ability whose tag the game's engine does not carry out.
    Scripted(String),
    /// An event that changes units runs during this attack.
    Event(String),
    Unsupported {
        rule: String,
        part: String,
    },
    ChangesMidFight(String),
    UnknownNeighbour(String),
    /// A rule that the calculator cannot apply without the board.
    NeedsMap(String),
    TurnNotBegun,
    OutOfBounds,
    TooMuchWork,
    /// The save was played with other units, terrains and macros in place of the game's own.
    OtherCore(String),
    /// A berserk asks for more rounds than are followed.
    EndlessFight(String),
    /// A unit has more HP than its maximum, which only a board allows.
    AboveMaximum(String),
    LastTurn,
    ScenarioOver,
}

pub type Notes = BTreeSet<Note>;

fn cut(name: &str) -> String {
    shorten(name, 60)
}

impl From<skirmish_archive::Problem> for Problem {
    fn from(problem: skirmish_archive::Problem) -> Self {
        Self::Packing(problem)
    }
}

impl Problem {
    pub fn message(&self) -> Message {
        match self {
            Self::Empty => message!("The file is empty."),
            Self::NotText => message!("This is no saved game: it holds no text."),
            Self::Packing(problem) => problem.message(),
            Self::NoSaveInArchive => message!("This archive holds no saved game."),
            Self::SeveralSaves(paths) => message!(
                "This archive holds several saved games: {names}. Unpack it, and open one.",
                names = shorten(&paths.join(", "), 300)
            ),
            Self::TooMuchToSearch => message!("This archive holds more than 256 MB of text. Unpack it first."),
            Self::TooLarge => message!("The save is larger than 64 MB unpacked."),
            Self::Markup(wml::Error { fault, line }) => match fault {
                Fault::CutShort => message!("The save is cut short, at line {line}.", line),
                Fault::TooDeep => {
                    message!("The save nests tags more than {most} deep, at line {line}.", most = wml::MAX_DEPTH, line)
                }
                Fault::TooMany => {
                    message!("The save's position has over 1.5 million tags and values, by line {line}.", line)
                }
                Fault::Unbalanced => message!("The save is damaged: line {line} closes a tag that is not open.", line),
                Fault::Unexpected => message!("This is no saved game, or a damaged one: line {line} is not WML.", line),
            },
            Self::NotASave => message!("This is no saved game: it holds no turn, start of a scenario or replay."),
            Self::Version(version) => {
                message!(
                    "The save is from Wesnoth “{version}”. Saves of 1.14 to 1.20 can be opened.",
                    version = cut(version)
                )
            }
            Self::BadMap => message!("The save's map is missing, or its rows differ in length."),
            Self::MapTooLarge => message!("The save's map is larger than 256 × 256 hexes."),
            Self::TooManyUnits => message!("The save has more than 5,000 units."),
            Self::TooManySides => message!("The save has more than 200 sides."),
            Self::NoSideToMove => message!("The save is damaged: the side to move is not among its sides."),
            Self::BadCampaignFile => message!("The file with this campaign's units is damaged."),
            Self::TooManyAttacks => message!("This position has too many attacks to list."),
            Self::NoSuchAttack => message!("No such attack can be worked out on this board."),
            Self::NoSuchOutcome => message!("The attack cannot end in that outcome."),
            Self::NoUnit(hex) => message!("No unit can be seen on the hex {hex}.", hex),
            Self::NotOurs(hex) => message!("The unit on the hex {hex} is not of the side to move.", hex),
            Self::OutOfReach { from, to } => message!("The unit on {from} cannot move to the hex {to}.", from, to),
            Self::NotFree(hex) => message!("The hex {hex} is taken, under shroud or off the map.", hex),
            Self::BadHp { most } => message!("The unit's HP must be from 1 to {most}.", most),
            Self::NoSuchSide { most } => message!("The side must be from 1 to {most}.", most),
            Self::NoSuchType(id) => message!("There is no unit type “{id}” in this game.", id = cut(id)),
            Self::NoTarget(hex) => message!("The unit on the hex {hex} is no enemy that can be attacked.", hex),
            Self::BadLink => message!("The position in this link is cut short or damaged."),
            Self::NewerLink => message!("The position in this link is of a newer version of Skirmish."),
            Self::LinkTooLarge => message!("This position is too large for a link. Share a smaller part of the map."),
            Self::NothingToShare => message!("There is no part of a map here to share."),
            Self::BadTargets => message!("The targets must be one to three different enemies."),
            Self::BadRisk => message!("The limit on the leader's risk must be a chance from 0 to 1."),
            Self::FightTooLarge => message!("This fight is too large to work out."),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(out)
    }
}

impl std::error::Error for Problem {}

impl Note {
    /// Whether the figures may be wrong because of it. The others only explain them.
    pub fn casts_doubt(&self) -> bool {
        !matches!(self, Self::LastTurn | Self::ScenarioOver)
    }

    pub fn message(&self) -> Message {
        match self {
            Self::Version(version) => {
                message!("Saved by Wesnoth “{version}”; the figures are those of 1.18.", version = cut(version))
            }
            Self::Addon(name) => {
                message!("The add-on “{name}” is not loaded, and may change units or rules.", name = cut(name))
            }
            Self::Unread(sentence) => sentence.limited(),
            Self::UnknownType(id) => {
                message!("The unit type “{id}” is unknown, so only what the save says of it counts.", id = cut(id))
            }
            Self::UnknownTerrain(code) => {
                message!("The terrain “{code}” is unknown, and counts as impassable with no defense.", code = cut(code))
            }
            Self::UnknownEffect(name) => message!("The effect “{name}” is left out.", name = cut(name)),
            Self::Scripted(name) => message!("“{name}” is carried out by a script, and is left out.", name = cut(name)),
            Self::Event(name) => {
                message!("An event on “{name}” may change the units, and is left out.", name = cut(name))
            }
            Self::Unsupported { rule, part } => {
                message!(
                    "“{rule}” is left out, since “{part}” in it cannot be worked out.",
                    rule = cut(rule),
                    part = cut(part)
                )
            }
            Self::ChangesMidFight(name) => {
                message!("“{name}” can change between strikes; the odds keep it as it starts.", name = cut(name))
            }
            Self::UnknownNeighbour(id) => message!("The abilities of the nearby “{id}” are unknown.", id = cut(id)),
            Self::NeedsMap(name) => message!("“{name}” depends on the map, and is left out here.", name = cut(name)),
            Self::TurnNotBegun => message!("Saved before the turn began: its healing and fresh moves are missing."),
            Self::OutOfBounds => message!("A number or a list is too large to model, and was cut down."),
            Self::OtherCore(name) => message!(
                "The game was played with the core “{name}”; the figures are those of the game's own.",
                name = cut(name)
            ),
            Self::EndlessFight(name) => message!(
                "“{name}” fights on for more than {most} rounds; the odds stop there.",
                name = cut(name),
                most = skirmish_combat::MAX_ROUNDS
            ),
            Self::AboveMaximum(name) => {
                message!("“{name}” has more HP than its maximum, which is raised to match here.", name = cut(name))
            }
            Self::LastTurn => message!("This is the last turn, so a side that has moved does not move again."),
            Self::ScenarioOver => message!("The scenario is over, so no turn follows."),
            Self::TooMuchWork => message!("This takes too much work, and is incomplete."),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(out)
    }
}

/// The label of a rule that the calculator shows but does not apply.
pub(crate) fn left_out(name: &str) -> String {
    name.replace('_', " ") + NOT_COUNTED
}
