//! What can be wrong with a save, and what cannot be modelled in one, with their English.

use crate::Hex;
use serde::{Deserialize, Serialize};
use skirmish_text::shorten;
use skirmish_wml::{self as wml, Fault};
use std::collections::BTreeSet;
use std::fmt;

/// Why a file cannot be opened, or a question about it answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Empty,
    Zip,
    NotText,
    /// The gzip or bzip2 stream is broken.
    Damaged,
    PackedTooOften,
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
    Unread(String),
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
}

pub type Notes = BTreeSet<Note>;

fn quoted(name: &str) -> String {
    format!("“{}”", shorten(name, 60))
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Empty => "The file is empty.",
            Self::Zip => "This is a zip archive, not a saved game.",
            Self::NotText => "This is no saved game: it holds neither text, gzip nor bzip2.",
            Self::Damaged => "The file is cut short or damaged, and cannot be unpacked.",
            Self::PackedTooOften => "The file is packed more than three times over.",
            Self::TooLarge => "The save is larger than 64 MB unpacked.",
            Self::Markup(wml::Error { fault, line }) => {
                return out.write_str(&match fault {
                    Fault::CutShort => format!("The save is cut short, at line {line}."),
                    Fault::TooDeep => format!("The save nests tags more than {} deep, at line {line}.", wml::MAX_DEPTH),
                    Fault::TooMany => {
                        format!("The save's position has over 1.5 million tags and values, by line {line}.")
                    }
                    Fault::Unbalanced => format!("The save is damaged: line {line} closes a tag that is not open."),
                    Fault::Unexpected => format!("This is no saved game, or a damaged one: line {line} is not WML."),
                });
            }
            Self::NotASave => "This is no saved game: it holds no turn, start of a scenario or replay.",
            Self::Version(version) => {
                return write!(
                    out,
                    "The save is from Wesnoth {}. Saves of 1.14 to 1.20 can be opened.",
                    quoted(version)
                );
            }
            Self::BadMap => "The save's map is missing, or its rows differ in length.",
            Self::MapTooLarge => "The save's map is larger than 256 × 256 hexes.",
            Self::TooManyUnits => "The save has more than 5,000 units.",
            Self::TooManySides => "The save has more than 200 sides.",
            Self::NoSideToMove => "The save is damaged: the side to move is not among its sides.",
            Self::BadCampaignFile => "The file with this campaign's units is damaged.",
            Self::TooManyAttacks => "This position has too many attacks to list.",
            Self::NoSuchAttack => "No such attack can be worked out on this board.",
            Self::NoSuchOutcome => "The attack cannot end in that outcome.",
            Self::NoUnit(hex) => return write!(out, "No unit can be seen on the hex {hex}."),
            Self::NotOurs(hex) => return write!(out, "The unit on the hex {hex} is not of the side to move."),
            Self::OutOfReach { from, to } => return write!(out, "The unit on {from} cannot move to the hex {to}."),
            Self::NotFree(hex) => return write!(out, "The hex {hex} is taken, under shroud or off the map."),
            Self::BadHp { most } => return write!(out, "The unit's HP must be from 1 to {most}."),
            Self::NoSuchSide { most } => return write!(out, "The side must be from 1 to {most}."),
            Self::NoSuchType(id) => return write!(out, "There is no unit type {} in this game.", quoted(id)),
            Self::NoTarget(hex) => return write!(out, "The unit on the hex {hex} is no enemy that can be attacked."),
            Self::BadLink => "The position in this link is cut short or damaged.",
            Self::NewerLink => "The position in this link is of a newer version of Skirmish.",
            Self::LinkTooLarge => "This position is too large for a link. Share a smaller part of the map.",
            Self::NothingToShare => "There is no part of a map here to share.",
            Self::BadTargets => "The targets must be one to three different enemies.",
            Self::BadRisk => "The limit on the leader's risk must be a chance from 0 to 1.",
            Self::FightTooLarge => "This fight is too large to work out.",
        })
    }
}

impl std::error::Error for Problem {}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::Version(version) => format!("Saved by Wesnoth {}; the figures are those of 1.18.", quoted(version)),
            Self::Addon(name) => format!("The add-on {} is not loaded, and may change units or rules.", quoted(name)),
            Self::Unread(sentence) => sentence.clone(),
            Self::UnknownType(id) => {
                format!("The unit type {} is unknown, so only what the save says of it counts.", quoted(id))
            }
            Self::UnknownTerrain(code) => {
                format!("The terrain {} is unknown, and counts as impassable with no defense.", quoted(code))
            }
            Self::UnknownEffect(name) => format!("The effect {} is left out.", quoted(name)),
            Self::Scripted(name) => format!("{} is carried out by a script, and is left out.", quoted(name)),
            Self::Event(name) => format!("An event on {} may change the units, and is left out.", quoted(name)),
            Self::Unsupported { rule, part } => {
                format!("{} is left out, since {} in it cannot be worked out.", quoted(rule), quoted(part))
            }
            Self::ChangesMidFight(name) => {
                format!("{} can change between strikes; the odds keep it as it starts.", quoted(name))
            }
            Self::UnknownNeighbour(id) => format!("The abilities of the nearby {} are unknown.", quoted(id)),
            Self::NeedsMap(name) => format!("{} depends on the map, and is left out here.", quoted(name)),
            Self::TurnNotBegun => "Saved before the turn began: its healing and fresh moves are missing.".to_owned(),
            Self::OutOfBounds => "A number or a list is too large to model, and was cut down.".to_owned(),
            Self::TooMuchWork => "This takes too much work, and is incomplete.".to_owned(),
        })
    }
}

/// The label of a rule that the calculator shows but does not apply.
pub(crate) fn left_out(name: &str) -> String {
    format!("{} (not counted)", name.replace('_', " "))
}
