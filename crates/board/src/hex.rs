use serde::{Deserialize, Serialize};
use skirmish_wml::{items, leading_int};
use std::fmt;
use std::ops::RangeInclusive;

/// As the game's status bar shows it: from 1,1 at the top left. Even columns lie half a hex lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hex {
    pub x: i32,
    pub y: i32,
}

/// Clockwise, as [`Hex::neighbours`] lists them.
pub(crate) const DIRECTIONS: [&str; 6] = ["n", "ne", "se", "s", "sw", "nw"];

impl Hex {
    /// Clockwise from north.
    pub fn neighbours(self) -> [Self; 6] {
        let Self { x, y } = self;
        let upper = y - (x & 1);
        [(x, y - 1), (x + 1, upper), (x + 1, upper + 1), (x, y + 1), (x - 1, upper + 1), (x - 1, upper)]
            .map(|(x, y)| Self { x, y })
    }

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

/// Such as `ne`, `-ne` for its opposite, or `ne:cw` for the next.
pub(crate) fn direction(name: &str) -> Option<usize> {
    let (name, back) = name.strip_prefix('-').map_or((name, 0), |name| (name, 3));
    let (name, turn) = match name.split_once(':') {
        Some((name, "cw")) => (name, 1),
        Some((name, "ccw")) => (name, 5),
        _ => (name, 0),
    };
    DIRECTIONS.iter().position(|&own| own == name).map(|index| (index + back + turn) % 6)
}

pub(crate) fn directions(list: &str) -> Vec<usize> {
    items(list).filter_map(direction).take(6).collect()
}

/// Numbers as the game lists them, such as `1,4-6`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranges(pub Vec<RangeInclusive<i32>>);

impl Ranges {
    pub fn read(list: &str) -> Self {
        let range = |item: &str| {
            let dash = item.match_indices('-').map(|(place, _)| place).find(|&place| place > 0);
            let (low, high) = dash.map_or((item, item), |place| (&item[..place], &item[place + 1..]));
            let number = |text: &str| match text.trim() {
                "infinity" => i32::MAX,
                "-infinity" => i32::MIN,
                text => leading_int(text).unwrap_or(0),
            };
            number(low)..=number(high).max(number(low))
        };
        Self(items(list).map(range).collect())
    }

    pub fn contains(&self, number: i32) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }
}

/// The rectangles that a list of columns and a list of rows make, pair by pair.
#[derive(Clone, Debug)]
pub(crate) struct Area(pub Vec<[RangeInclusive<i32>; 2]>);

impl Area {
    pub fn read(xs: &str, ys: &str) -> Self {
        let lists = [xs, ys].map(Ranges::read);
        let pair = |index| lists.each_ref().map(|list| list.0.get(index).cloned().unwrap_or(i32::MIN..=i32::MAX));
        Self((0..lists[0].0.len().max(lists[1].0.len())).map(pair).collect())
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.0.iter().any(|[xs, ys]| xs.contains(&hex.x) && ys.contains(&hex.y))
    }
}
