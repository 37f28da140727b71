//! Trying a line: the board after a move, an attack or a "what if". What the side sees of the map stays as it was.

use crate::save::MAX_UNITS;
use crate::{Board, End, Game, Hex, Piece, Problem};
use serde::{Deserialize, Serialize};
use skirmish_combat::Role;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// A unit of the side to move spends its moves. Any other is put on a hex of its full reach.
    Move {
        from: Hex,
        to: Hex,
    },
    /// `weapon` is an index, and `outcome` the `ends` of one of [`Board::outcomes`].
    Attack {
        from: Hex,
        via: Hex,
        target: Hex,
        weapon: usize,
        outcome: [End; 2],
    },
    SetHp {
        hex: Hex,
        hp: i32,
    },
    /// `kind` is the id of one of [`Board::recruits`]. The unit has its moves and its attack.
    Add {
        hex: Hex,
        side: usize,
        kind: String,
    },
    Remove {
        hex: Hex,
    },
    /// Leaves what a link to the part of the map between these two corners would show.
    Crop([Hex; 2]),
}

/// A unit type that can be added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recruit {
    pub id: String,
    pub name: String,
    pub race: String,
    pub level: i32,
}

impl Board {
    pub fn after(&self, change: &Change) -> Result<Self, Problem> {
        self.world.budget.renew();
        match *change {
            Change::Move { to, .. } if self.ground(to).is_none() => Err(Problem::NotFree(to)),
            Change::Move { from, to } => self.moved(from, to),
            Change::Attack { from, via, target, weapon, outcome } => {
                self.approached(from, via)?.fought([via, target], weapon, outcome)
            }
            Change::SetHp { hex, hp } => {
                let piece = &self.pieces[self.find(hex)?];
                let most = piece.max_hp.max(piece.hp);
                if !(1..=most).contains(&hp) {
                    return Err(Problem::BadHp { most });
                }
                Ok(self.replaced([(hex, Some(Piece { hp, ..piece.clone() }))]))
            }
            Change::Add { hex, side, ref kind } => self.joined(hex, side, kind),
            Change::Crop(corners) => Ok(Game::from_link(&self.to_link(Some(corners))?)?.board),
            Change::Remove { hex } => self.find(hex).map(|_| self.replaced([(hex, None)])),
        }
    }

    /// Every type of the core, the campaign and the add-ons, by name.
    pub fn recruits(&self) -> Vec<Recruit> {
        let catalog = &self.world.catalog;
        let recruit = |id: &String| {
            let kind = catalog.inherited(id)?;
            let (name, race) = (kind.given("name").unwrap_or(id).to_owned(), kind.text("race").to_owned());
            Some(Recruit { id: id.clone(), name, race, level: kind.int("level").unwrap_or(0) })
        };
        let mut recruits: Vec<_> = catalog.types.keys().filter_map(recruit).collect();
        recruits.sort_by(|one, other| one.name.cmp(&other.name));
        recruits
    }

    /// After the move that an attack begins with.
    pub(crate) fn approached(&self, from: Hex, via: Hex) -> Result<Self, Problem> {
        self.world.budget.renew();
        self.find_ours(from)?;
        self.moved(from, via)
    }

    pub(crate) fn find_ours(&self, hex: Hex) -> Result<usize, Problem> {
        Some(self.find(hex)?)
            .filter(|&index| self.pieces[index].side == self.world.playing)
            .ok_or(Problem::NotOurs(hex))
    }

    pub(crate) fn is_free(&self, hex: Hex) -> bool {
        self.world.map.is_in_play(hex) && self.ground(hex).is_some() && self.index_at(hex).is_none()
    }

    fn moved(&self, from: Hex, to: Hex) -> Result<Self, Problem> {
        let index = self.find(from)?;
        let is_ours = self.pieces[index].side == self.world.playing;
        let reach = if is_ours { self.reach(index) } else { self.full_reach(index) };
        let left = reach.left_on(to).ok_or(Problem::OutOfReach { from, to })?;
        Ok(self.put(index, to, if is_ours { left } else { self.pieces[index].moves }))
    }

    /// With a unit on another hex, where it takes a village if there is one.
    pub(crate) fn put(&self, index: usize, hex: Hex, moves: i32) -> Self {
        let (mut world, mut pieces) = (self.world.clone(), self.pieces.clone());
        let piece = &mut pieces[index];
        if hex != piece.hex {
            (piece.hex, piece.moves, piece.is_resting) = (hex, moves, false);
            if world.map.ground(hex).is_some_and(|ground| ground.is_village) && world.owner(hex) != Some(piece.side) {
                Rc::make_mut(&mut world.villages).insert(hex, piece.side);
                piece.moves = 0;
            }
        }
        self.with(world, pieces)
    }

    fn fought(&self, hexes: [Hex; 2], weapon: usize, outcome: [End; 2]) -> Result<Self, Problem> {
        let skirmish = self.skirmish(hexes[0], hexes[1], weapon)?;
        skirmish.outcomes().get(&outcome).ok_or(Problem::NoSuchOutcome)?;
        Ok(self.replaced(Role::BOTH.map(|role| (hexes[role], skirmish.left_by(outcome, role)))))
    }

    fn joined(&self, hex: Hex, side: usize, kind: &str) -> Result<Self, Problem> {
        if !self.is_free(hex) {
            Err(Problem::NotFree(hex))
        } else if !(1..=self.sides().len()).contains(&side) {
            Err(Problem::NoSuchSide { most: self.sides().len() })
        } else if !self.world.catalog.types.contains_key(kind) {
            Err(Problem::NoSuchType(kind.to_owned()))
        } else if self.pieces.len() >= MAX_UNITS {
            Err(Problem::TooManyUnits)
        } else {
            Ok(self.replaced([(hex, Some(Piece::fresh(kind, "", side, hex, &self.world)))]))
        }
    }

    /// With these units, or none, on these hexes. The others keep their order.
    fn replaced(&self, changes: impl IntoIterator<Item = (Hex, Option<Piece>)>) -> Self {
        let mut pieces = self.pieces.clone();
        for (hex, new) in changes {
            let old = pieces.iter().position(|piece| piece.hex == hex);
            pieces.splice(old.map_or(pieces.len()..pieces.len(), |index| index..index + 1), new);
        }
        self.with(self.world.clone(), pieces)
    }
}
