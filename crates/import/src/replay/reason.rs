//! Why a record cannot be followed further, and the words for it.

use super::Source;
use skirmish_game::{Hex, Problem};
use skirmish_rules::{Note, Unsupported};
use skirmish_text::{Message, message, shorten};

pub(super) type Followed<T = ()> = Result<T, Reason>;

pub(super) enum Reason {
    /// The rules refuse a command.
    Refused(Problem),
    UnknownType(String),
    /// A script or a command uses this tag, key or variable, which is not understood.
    Script(String),
    /// A rule that cannot be modelled bears on a step that the record does not spell out.
    Rule(Note),
    MoveEndsElsewhere(Hex),
    OtherFight(Hex),
    OtherTime,
    OutOfTurn,
    OtherDraws,
    OtherUnitCount,
    OtherAdvancement,
    OtherSnapshot,
    NoStart,
    /// The record ends in the middle of a command.
    CutShort,
}

impl From<Problem> for Reason {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

impl From<Unsupported> for Reason {
    fn from(Unsupported(part): Unsupported) -> Self {
        Self::Script(part)
    }
}

impl Reason {
    pub fn lacks_type(&self) -> bool {
        matches!(self, Self::UnknownType(_))
    }

    pub fn words(&self, source: &Source) -> Message {
        match self {
            Self::Refused(problem @ (Problem::HistoryTooLarge | Problem::TooManyCommands(_))) => problem.message(),
            Self::Refused(problem) => problem.message().after(&message!("The record does not fit the board")),
            Self::UnknownType(id) if source.missing_addons.is_empty() => Problem::NoSuchType(id.clone()).message(),
            Self::UnknownType(id) => message!(
                "The unit type “{id}” needs an add-on that is not loaded: {names}.",
                id = shorten(id, 60),
                names = shorten(&source.missing_addons.join(", "), 200)
            ),
            Self::Script(part) => {
                message!("A script changes the game with “{part}”, which cannot be followed.", part = shorten(part, 60))
            }
            Self::Rule(note) => note.message(),
            Self::MoveEndsElsewhere(hex) => message!("The move from {hex} ends elsewhere in the record.", hex),
            Self::OtherFight(hex) => message!("The attack from {hex} goes differently in the record.", hex),
            Self::OtherTime => message!("The record has another turn or time of day."),
            Self::OutOfTurn => message!("The record has a command out of turn."),
            Self::OtherDraws => message!("The record's random numbers do not fit what happens."),
            Self::OtherUnitCount => message!("The record counts another number of units."),
            Self::OtherAdvancement => message!("The record's advancements do not fit the units."),
            Self::OtherSnapshot => message!("The record does not end in the saved position."),
            Self::NoStart => message!("The file does not hold the start of the game."),
            Self::CutShort => message!("The record ends in the middle of an action."),
        }
    }
}
