//! Who stands where, and where each can go.

use crate::{Change, Hex, Question, Recruit, Reply, Session, Topic, messages, texts};
use serde::{Deserialize, Serialize};
use skirmish_board::{Board, Piece, Power};
use skirmish_text::{Message, Word, shorten};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub name: String,
    pub range: String,
    pub damage_type: String,
    pub damage: i32,
    pub strikes: i32,
    pub specials: Vec<String>,
}

/// A unit as the page shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    pub hex: Hex,
    /// Its own, which may be empty.
    pub name: String,
    /// The name of its type.
    pub kind: String,
    pub race: String,
    pub side: usize,
    pub level: i32,
    pub alignment: String,
    /// Each of these is what it has, and its maximum.
    pub hp: [i32; 2],
    pub xp: [i32; 2],
    pub moves: [i32; 2],
    pub can_attack: bool,
    pub is_leader: bool,
    /// Those of `slowed`, `poisoned` and `petrified` that it is.
    pub states: Vec<String>,
    /// Their ids.
    pub traits: Vec<String>,
    pub abilities: Vec<String>,
    pub weapons: Vec<Weapon>,
    pub defense: Option<u32>,
    pub notes: Vec<Message>,
}

fn names(powers: &[Rc<Power>]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in powers.iter().map(|power| shorten(&power.name, 40)) {
        names.extend((!name.is_empty() && !names.contains(&name)).then_some(name));
    }
    names
}

pub(crate) fn token(piece: &Piece, board: &Board) -> Token {
    let weapons = piece.weapons.iter().map(|arm| Weapon {
        name: shorten(&arm.name, 40),
        range: shorten(&arm.range, 20),
        damage_type: shorten(&arm.damage_type, 20),
        damage: arm.damage,
        strikes: arm.strikes,
        specials: names(&arm.specials),
    });
    let states =
        [("slowed", piece.is("slowed")), ("poisoned", piece.is("poisoned")), ("petrified", piece.is_petrified)];
    Token {
        hex: piece.hex,
        name: shorten(&piece.name, 60),
        kind: shorten(&piece.kind_name, 60),
        race: shorten(&piece.race, 40),
        side: piece.side,
        level: piece.level,
        alignment: piece.alignment.id().to_owned(),
        hp: [piece.hp, piece.max_hp],
        xp: [piece.xp, piece.max_xp],
        moves: [piece.moves, piece.max_moves],
        can_attack: piece.attacks_left > 0,
        is_leader: piece.is_leader,
        states: texts(states.into_iter().filter_map(|(name, is_on)| is_on.then_some(name))),
        traits: piece.traits.iter().map(|id| shorten(id, 40)).collect(),
        abilities: names(&piece.abilities),
        weapons: weapons.collect(),
        defense: board.defense(piece, piece.hex),
        notes: messages(&piece.notes),
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PositionNow;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub tokens: Vec<Token>,
    /// Each village that is seen to be owned, with its side.
    pub flags: Vec<(Hex, usize)>,
}

impl Position {
    pub fn at(&self, hex: Hex) -> Option<&Token> {
        self.tokens.iter().find(|token| token.hex == hex)
    }

    fn of(board: &Board) -> Self {
        Self {
            tokens: board.pieces().iter().map(|piece| token(piece, board)).collect(),
            flags: board.hexes().filter_map(|hex| Some((hex, board.owner(hex)?))).collect(),
        }
    }
}

impl Question for PositionNow {
    type Answer = Position;
    const TOPIC: Topic = Topic::Position;

    fn answer(self, session: &mut Session) -> Reply<Position> {
        Ok(Position::of(session.board()?))
    }
}

/// The position that one more change would give.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PositionAfter(pub Change);

impl Question for PositionAfter {
    type Answer = Position;
    const TOPIC: Topic = Topic::PositionAfter;

    fn answer(self, session: &mut Session) -> Reply<Position> {
        Ok(Position::of(&session.board()?.after(&self.0).map_err(|problem| problem.message())?))
    }
}

/// With the moves that it has left if its side is to move, else with all of them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReachOf(pub Hex);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// Each hex that is not under shroud, with the unit's defense there.
    pub hexes: Vec<(Hex, u32)>,
    /// On the unit and on its reach.
    pub notes: Vec<Message>,
}

impl Question for ReachOf {
    type Answer = Reach;
    const TOPIC: Topic = Topic::Reach;

    fn answer(self, session: &mut Session) -> Reply<Reach> {
        let (board, index) = (session.board()?, session.index_at(self.0)?);
        let piece = &board.pieces()[index];
        let reach =
            if piece.side == board.side_to_move().number { board.reach(index) } else { board.full_reach(index) };
        let hexes = reach.hexes.iter().filter_map(|&hex| Some((hex, board.defense(piece, hex)?))).collect();
        Ok(Reach { hexes, notes: messages(&board.notes(index)) })
    }
}

/// The types that can be put on the board.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recruits;

impl Question for Recruits {
    type Answer = Vec<Recruit>;
    const TOPIC: Topic = Topic::Recruits;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        Ok(session.board()?.recruits())
    }
}
