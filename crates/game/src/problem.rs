//! What can be wrong with a save, or with a command, with the words for it.

use crate::Hex;
use skirmish_text::{Message, message, shorten};
use skirmish_wml::{self as wml, Fault};
use std::fmt;

/// Why a file cannot be opened, or a question about it answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Empty,
    NotText,
    Packing(skirmish_archive::Problem),
    NoSaveInArchive,
    /// The archive holds several saves, which have these paths.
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
    /// The hex is taken, under shroud or off the map.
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
    /// No turn follows this one.
    GameOver,
    /// No leader on a keep can bring a unit to that hex.
    NoCastle(Hex),
    NotRecruitable(String),
    NotEnoughGold,
    /// The file holds no record of the game's commands.
    NoRecord,
    NoSuchMoment,
    /// A replay has more commands than this.
    TooManyCommands(usize),
    /// Following a replay would take too much memory or time.
    HistoryTooLarge,
    /// The game is not over, so only the view of the side with this number is given.
    OnlyViewOf(usize),
    OffTheMap(Hex),
    BadBoardSize {
        most: i32,
    },
    NoSuchTrait(String),
}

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
            Self::GameOver => message!("The scenario is over."),
            Self::NoCastle(hex) => message!("No leader on a keep can bring a unit to the hex {hex}.", hex),
            Self::NotRecruitable(id) => message!("The side cannot recruit or recall “{id}”.", id = cut(id)),
            Self::NotEnoughGold => message!("The side has too little gold."),
            Self::NoRecord => message!("The file holds no record of the game."),
            Self::NoSuchMoment => message!("The record does not reach that far."),
            Self::TooManyCommands(most) => message!("The replay has more than {most} commands.", most),
            Self::HistoryTooLarge => message!("The game is too large to follow any further."),
            Self::OnlyViewOf(side) => message!("The game is not over, so only what side {side} saw is shown.", side),
            Self::OffTheMap(hex) => message!("The hex {hex} is off the map.", hex),
            Self::BadBoardSize { most } => message!("A board's width and height must be from 1 to {most}.", most),
            Self::NoSuchTrait(name) => message!("The unit cannot gain or lose the trait “{name}”.", name = cut(name)),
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

impl From<Problem> for Message {
    fn from(problem: Problem) -> Self {
        problem.message()
    }
}

impl std::error::Error for Problem {}
