//! The coordinates of a hex, and its neighbours.

use serde::{Deserialize, Serialize};
use skirmish_rules::DIRECTIONS;
use std::fmt;

/// A hex's column and row as the game's status bar shows them, from 1,1 at the top left. Even columns lie half a hex
/// lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hex {
    pub x: i32,
    pub y: i32,
}

impl Hex {
    /// The six adjacent hexes, clockwise from north.
    #[inline]
    pub fn neighbours(self) -> [Self; 6] {
        let Self { x, y } = self;
        let upper = y - (x & 1);
        [(x, y - 1), (x + 1, upper), (x + 1, upper + 1), (x, y + 1), (x - 1, upper + 1), (x - 1, upper)]
            .map(|(x, y)| Self { x, y })
    }

    /// The index of a named direction in [`DIRECTIONS`]. The game also writes `-ne` for the opposite direction, and
    /// `ne:cw` for the next one clockwise.
    pub fn direction(name: &str) -> Option<usize> {
        let (name, back) = name.strip_prefix('-').map_or((name, 0), |name| (name, 3));
        let (name, turn) = match name.split_once(':') {
            Some((name, "cw")) => (name, 1),
            Some((name, "ccw")) => (name, 5),
            _ => (name, 0),
        };
        DIRECTIONS.iter().position(|&own| own == name).map(|index| (index + back + turn) % 6)
    }

    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        let slant = |hex: Self| hex.y - (hex.x + 1).div_euclid(2);
        let (across, down) = (other.x - self.x, slant(other) - slant(self));
        across.abs().max(down.abs()).max((across + down).abs())
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}
