//! The Game view's state. The game itself is not part of it, only its link.

use super::ViewState;
use crate::flat::{FlatKey, Keys, Opt, Writer};
use skirmish_combat::Result;
use skirmish_text::{self as text, Word, words};
use std::rc::Rc;

words! {
    /// What a plan against several targets is to achieve.
    #[derive(Default)]
    Aim { #[default] KillAll = "kill-all", MostKills = "most-kills" }
}

words! {
    /// What a puzzle's verdict counts. Tactics leave out recruits, and where units stand for later turns.
    Puzzle { Tactics = "tactics", WholeTurn = "whole-turn" }
}

/// The most attackers that a limit can name. No more can stand around one target.
pub const MOST_ATTACKERS: usize = 6;

/// What a link asks of the plans on its board. Each unit is named by the column and the row of its hex.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkedLimits {
    pub held_back: Vec<[i32; 2]>,
    /// Enemies to kill besides the one that is picked.
    pub other_targets: Vec<[i32; 2]>,
    pub aim: Aim,
    pub finisher: Option<[i32; 2]>,
    /// In percent.
    pub leader_risk: Option<u32>,
    pub most_attackers: Option<usize>,
}

/// A board as a link spells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardLink {
    /// Without a position, the board shows the last save that was opened, or else the example.
    pub position: Option<Rc<str>>,
    /// The hex of the unit that is picked, as `x,y`.
    pub hex: Option<String>,
    pub limits: LinkedLimits,
    /// The arrows and marks of a diagram. The board reads this text, so that the first download need not.
    pub drawing: Option<String>,
    pub caption: Option<String>,
    /// With this, the board is a puzzle.
    pub puzzle: Option<Puzzle>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameState {
    /// What the address holds. A save that the user opens stays out of it, and so out of the browser's history.
    pub opened: BoardLink,
    /// What is on the board now, for a link that the user asks for.
    pub shown: Option<BoardLink>,
    pub left_out: Option<LeftOut>,
}

/// What a link to the open game cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    PartOfTheMap,
    /// The file has no position, or it could not be written as a link.
    Everything,
}

fn read_hex(typed: &str) -> Result<[i32; 2]> {
    let (x, y) = typed.split_once(',').unwrap_or((typed, ""));
    Ok([text::whole(x, 1..=256)? as i32, text::whole(y, 1..=256)? as i32])
}

/// Reads hexes that spaces or semicolons part, such as `12,7 13,8`.
fn read_hexes(typed: &str) -> Result<Vec<[i32; 2]>> {
    typed.split([' ', ';']).filter(|hex| !hex.is_empty()).map(read_hex).collect()
}

fn hexes_text(hexes: &[[i32; 2]]) -> Option<String> {
    hexes.iter().map(|[x, y]| format!("{x},{y}")).reduce(|all, next| all + " " + &next)
}

impl LinkedLimits {
    pub const KEYS: [Opt; 6] =
        [Opt::HoldBack, Opt::AlsoKill, Opt::Aim, Opt::Finisher, Opt::LeaderRisk, Opt::MostAttackers];

    fn read(keys: &mut Keys) -> Self {
        Self {
            held_back: keys.option(Opt::HoldBack, read_hexes).unwrap_or_default(),
            other_targets: keys.option(Opt::AlsoKill, read_hexes).unwrap_or_default(),
            aim: keys.option(Opt::Aim, Aim::parse).unwrap_or_default(),
            finisher: keys.option(Opt::Finisher, read_hex),
            leader_risk: keys.option(Opt::LeaderRisk, |typed| Ok(text::percent(typed, 0..=100)? as u32)),
            most_attackers: keys
                .option(Opt::MostAttackers, |typed| Ok(text::whole(typed, 1..=MOST_ATTACKERS as i64)? as usize)),
        }
    }

    fn write(&self, writer: &mut Writer) {
        writer.option(Opt::HoldBack, hexes_text(&self.held_back));
        writer.option(Opt::AlsoKill, hexes_text(&self.other_targets));
        writer.word(Opt::Aim, self.aim != Aim::default(), self.aim.id());
        writer.option(Opt::Finisher, hexes_text(self.finisher.as_slice()));
        writer.option(Opt::LeaderRisk, self.leader_risk.map(|percent| percent.to_string()));
        writer.option(Opt::MostAttackers, self.most_attackers.map(|most| most.to_string()));
    }
}

impl ViewState for GameState {
    fn uses(key: &FlatKey, _: &Keys) -> bool {
        let FlatKey::Option(key) = key else { return false };
        matches!(key, Opt::Position | Opt::Hex | Opt::Drawing | Opt::Caption | Opt::Puzzle)
            || LinkedLimits::KEYS.contains(key)
    }

    fn read(keys: &mut Keys) -> Self {
        let (limits, puzzle) = (LinkedLimits::read(keys), keys.option(Opt::Puzzle, Puzzle::parse));
        let typed = |key| keys.get(&FlatKey::Option(key)).map(text::trim);
        let [hex, drawing, caption] = [Opt::Hex, Opt::Drawing, Opt::Caption].map(|key| typed(key).map(str::to_owned));
        let opened = BoardLink { position: typed(Opt::Position).map(Rc::from), hex, limits, drawing, caption, puzzle };
        Self { opened, ..Self::default() }
    }

    fn write(&self, writer: &mut Writer) {
        let link = self.shown.as_ref().filter(|_| writer.is_for_sharing).unwrap_or(&self.opened);
        writer.option(Opt::Hex, link.hex.clone());
        link.limits.write(writer);
        writer.option(Opt::Puzzle, link.puzzle.map(|goal| goal.id().to_owned()));
        writer.option(Opt::Caption, link.caption.clone());
        writer.option(Opt::Drawing, link.drawing.clone());
        writer.option(Opt::Position, link.position.as_deref().map(str::to_owned));
    }
}
