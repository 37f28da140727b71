//! What cannot be modelled, and its words.

use crate::{Id, Layer};
use serde::{Deserialize, Serialize};
use skirmish_text::{Message, message, shorten};
use std::collections::BTreeSet;
use std::fmt;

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
                "The game was played with the core “{name}”; the figures are those of the game's own core.",
                name = cut(name)
            ),
            Self::EndlessFight(name) => message!(
                "“{name}” can make a fight last longer than Skirmish follows it. The odds stop after round {most}.",
                name = cut(name),
                most = crate::MAX_ROUNDS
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

impl Layer {
    /// The notes on these unit types, as messages. A note that only some of the types have is given for each of those,
    /// with its name.
    pub fn notes_on(&self, ids: &[Id]) -> Vec<Message> {
        let kinds: Vec<_> =
            self.units.iter().filter(|kind| kind.variation.is_none() && ids.contains(&kind.id)).collect();
        let (mut messages, mut seen) = (Vec::new(), BTreeSet::new());
        for (kind, note) in kinds.iter().flat_map(|kind| kind.notes.iter().map(move |note| (kind, note))) {
            let name = (!kinds.iter().all(|other| other.notes.contains(note))).then(|| cut(kind.name()));
            if seen.insert((note, name.clone())) {
                messages.push(name.map_or_else(|| note.message(), |name| note.message().about(&name)));
            }
        }
        messages
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(out)
    }
}
